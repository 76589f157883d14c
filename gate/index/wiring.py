"""Joins what the files say about HTTP into routes and requests, and makes the REQUESTS edges.

A route's URL depends on files that its own file never names, so this follows resolving. Its result depends on nothing
but the table `wiring` and the gateways, which keeps an updated index equal to a new one.

rejoin(database, None)     # {key("web/boat.ts")}: its request now has another route, or none
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import astuple

from gate.facts.file import REQUESTS
from gate.index.database import Database, among
from gate.index.keys import NO_KEY, Key, key
from gate.index.tables import EdgeRow, RequestRow, RouteRow
from gate.model import path_of

if TYPE_CHECKING:
    from gate.contracts.http.matching import Match
    from gate.contracts.http.requests import Request
    from gate.contracts.http.routes import Route

Gateways = Mapping[str, str]
_NOTHING_DECLARED = "{}"


def declared_by(database: Database, files: Collection[Key]) -> dict[Key, str]:
    """What these files declare, encoded. If that stays the same, so do the routes and all other files' requests."""
    query = f"SELECT file, declared FROM wiring WHERE {among('file', files)} AND declared <> '{_NOTHING_DECLARED}'"
    return dict(database.rows(query))


def route_key(route: Route) -> Key:
    return key(f"{route.verb} {route.pattern} {route.handler} {route.stated_by[0]} {route.name}")


def stored_gateways(database: Database) -> Gateways:
    return msgspec.json.decode(database.note("gateways") or "{}", type=dict[str, str])


def use_gateways(database: Database, gateways: Gateways) -> None:
    """Match every request again if the stored graph was made with other gateways."""
    if gateways != stored_gateways(database):
        with database.transaction():
            database.set_note("gateways", msgspec.json.encode(gateways).decode())
            rejoin(database, None)


def rejoin(database: Database, only: Collection[Key] | None) -> set[Key]:
    """Match the requests of `only` these files, or with None make all routes anew and match every request.

    Gives the files whose requests now stand otherwise than they were stored.
    """
    condition = "true" if only is None else among("file", only)
    sending = database.rows(f"SELECT file, sends FROM wiring WHERE {condition} AND sends <> '[]'")
    if not sending and (only is not None or not (database.count("wiring") or database.count("route"))):
        return set()
    from gate.contracts.http.matching import Matcher
    from gate.contracts.http.pieces import Declared, Send
    from gate.contracts.http.requests import requests_of
    from gate.contracts.http.routes import Wiring

    query = f"SELECT declared FROM wiring JOIN file USING (file) WHERE declared <> '{_NOTHING_DECLARED}' ORDER BY path"
    wiring = Wiring(msgspec.json.decode(data, type=Declared) for (data,) in database.rows(query))
    routes = wiring.routes()
    if only is None:
        database.run("DELETE FROM route")
        database.insert("route", [_route_row(route) for route in routes])
    matcher = Matcher(routes, stored_gateways(database))
    stored: dict[Key, set[tuple[object, ...]]] = defaultdict(set)
    for row in database.rows("FROM request") if only is None else ():
        stored[RequestRow(*row).file].add(row)
    changed, request_rows, edge_rows = set(), list[RequestRow](), list[EdgeRow]()
    for file, data in sending:
        sends = msgspec.json.decode(data, type=list[Send])
        matches = {request: matcher.match(request) for send in sends for request in requests_of(send, wiring)}
        rows = list(dict.fromkeys(_request_rows(file, matches)))
        if set(map(astuple, rows)) != stored[file]:
            changed.add(file)
            request_rows += rows
            edge_rows += _edge_rows(file, matches)
    if changed and only is None:
        files = among("file", changed)
        database.run(f"DELETE FROM request WHERE {files}; DELETE FROM edge WHERE {files} AND kind = '{REQUESTS}'")
    database.insert("request", request_rows)
    database.insert("edge", edge_rows)
    return changed


def _route_row(route: Route) -> RouteRow:
    handler, view = (key(each) if each else NO_KEY for each in (route.handler, route.view))
    data = msgspec.json.encode(route).decode()
    return RouteRow(key(route.path), route_key(route), handler, view, route.verb, route.url, route.name, data)


def _request_rows(file: Key, matches: Mapping[Request, Match]) -> Iterator[RequestRow]:
    for request, match in matches.items():
        data = msgspec.json.encode(request).decode()
        for route in [route_key(each) for each in match.routes] or [NO_KEY]:
            yield RequestRow(
                file, key(request.source), request.line, request.verb, request.url, request.name, request.host, route,
                match.confidence, data,
            )  # fmt: skip


def _edge_rows(file: Key, matches: Mapping[Request, Match]) -> Sequence[EdgeRow]:
    """In `client.post(reverse("boats"))` only the handler of POST is requested, though the name is also that of GET."""
    sent = {(request.source, request.name) for request in matches if request.name and not request.is_link}
    edges: dict[tuple[str, str], EdgeRow] = {}
    ranked = sorted(matches.items(), key=lambda each: (each[0].is_link, -each[1].confidence, each[0].line))
    for request, match in ranked:
        for route in () if request.is_link and (request.source, request.name) in sent else match.routes:
            if route.handler and route.handler != request.source:
                edge = EdgeRow(
                    file, key(request.source), key(route.handler), key(path_of(route.handler)), REQUESTS,
                    match.confidence, request.line, request.label, NO_KEY, False,
                    request.is_link and not request.in_test,
                )  # fmt: skip
                edges.setdefault((request.source, route.handler), edge)
    return list(edges.values())
