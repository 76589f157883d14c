"""Questions about a graph's routes and requests.

routes(graph)                  # [Route("GET", "/boats/{key}", "boats.py::show", ...)]
unmatched_requests(graph)      # [Request("web/boat.ts::berth", 2, "GET", "/boat")]
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from gate.contracts.http.requests import Request
from gate.contracts.http.routes import Route
from gate.index.graph import Graph, among_files
from gate.index.keys import NO_KEY

_decode_route = msgspec.json.Decoder(Route).decode
_decode_request = msgspec.json.Decoder(Request).decode


class Matched(NamedTuple):
    """A request with the routes that it reaches, which may be none."""

    request: Request
    routes: list[Route]
    confidence: float


def _routes_where(graph: Graph, condition: str) -> list[Route]:
    found = graph.remembered(f"SELECT data FROM route WHERE {condition} ORDER BY url, verb, data")
    return [_decode_route(data) for (data,) in found]


def routes(graph: Graph) -> list[Route]:
    """In order of URL."""
    return _routes_where(graph, "true")


def unrequested_routes(graph: Graph, by_tests: bool = False) -> list[Route]:
    """Those that no request matches or, with `by_tests`, none in a test's file."""
    counted = "contains(data, '\"in_test\":true')" if by_tests else "true"
    return _routes_where(graph, f"key NOT IN (SELECT route FROM request WHERE {counted})")


def requests(graph: Graph, paths: Iterable[str] | None = None) -> list[Matched]:
    """Those in these files, or all, in order of place."""
    condition = "true" if paths is None else among_files("q.file", paths)
    query = f"""SELECT q.data, q.confidence, r.data FROM request q LEFT JOIN route r ON r.key = q.route
        WHERE {condition} ORDER BY ALL"""
    found: dict[tuple[str, float], list[Route]] = defaultdict(list)
    for request, confidence, route in graph.database.rows(query):
        found[request, confidence] += [_decode_route(route)] if route else []
    matched = [Matched(_decode_request(data), reached, confidence) for (data, confidence), reached in found.items()]
    return sorted(matched, key=lambda each: (each.request.path, each.request.line))


def unmatched_requests(graph: Graph) -> list[Request]:
    """Those to other hosts, those whose URL is not known, and those for a route that is not there."""
    found = graph.database.rows(f"SELECT DISTINCT data FROM request WHERE route = {NO_KEY} ORDER BY data")
    return [_decode_request(data) for (data,) in found]
