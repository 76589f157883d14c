"""Puts each request that lost its route down to the edit that moved or removed the route.

`include_router(boats, prefix="/api")` becomes `prefix="/v2"` in main.py:
ledger.first_hops["main.py"] gains each function that still fetches `/api/boats`.
"""

from __future__ import annotations

from msgspec.structs import replace

from gate.diff.ledger import Ledger
from gate.diff.references import ReferenceDiff
from gate.facts.file import REQUESTS
from gate.model import path_of


def blame_lost_routes(references: ReferenceDiff, ledger: Ledger) -> None:
    lost = [each.link for each in references.lost if each.link.kind == REQUESTS]
    if not lost:
        return
    from gate.index import routes

    written = routes.requests(references.head, {path_of(link.source) for link in lost})
    lines = {(each.request.source, each.request.label): each.request.line for each in reversed(written)}
    stated_by = {route.handler: route.stated_by for route in routes.routes(references.base)}
    for link in lost:
        if (line := lines.get((link.source, link.name))) is not None:
            ids = (link.target, *stated_by.get(link.target, ()))
            edited = [id_ for each in ids for id_ in (each, references.diff.at_head(each)) if id_ in ledger.edits]
            # An edit of the handler's body alone cannot have moved its route, so other causes go first.
            edited.sort(key=lambda id_: id_ == link.target and ledger.edits[id_].kind == "body")
            for id_ in edited[:1]:
                ledger.first_hops[id_].append(replace(link, line=line))
