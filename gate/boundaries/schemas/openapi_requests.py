"""The requests and handlers of an OpenAPI document's operations, where code spells the URL and has no generated client.

`(await fetch("/v1/boats/7")).json().berth` uses the operation `GET /boats/{key}` and, by its response, `Boat.berth`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from gate.boundaries.schemas.catalogue import Catalogue
from gate.boundaries.schemas.generated import is_generated
from gate.boundaries.schemas.wanted import Wanted
from gate.contracts.http import patterns
from gate.facts.file import CALLS, IMPLEMENTS
from gate.index import routes
from gate.proofs.boundaries import User
from gate.resolve.link import INFERRED

_DOUBT = "the server may still answer as it did"


class OperationUses:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._code = catalogue, catalogue.head

    @cached_property
    def _requests(self) -> list[routes.Matched]:
        found = routes.requests(self._code.graph)
        return [each for each in found if each.request.url and not is_generated(self._code, each.request.path)]

    def of(self, wanted: Wanted) -> Iterator[User]:
        """A request that a route of this repository answers is judged by that route, and not by the document."""
        schema = self._catalogue.of(wanted)
        base, members = schema.options.get("base", ""), schema.members()
        operations = [each for each in schema.entities if each.kind == "function"]
        current = [each.signature for each in self._catalogue.at_head(wanted.path, "openapi").entities]
        for request, answering, _ in self._requests:
            if wanted.kind == "function" and _matches(wanted.old_signature, base, request.verb, request.url):
                is_left = not answering and not any(_matches(each, base, request.verb, request.url) for each in current)
                yield User(request.source, request.line, request.label, INFERRED, CALLS, _DOUBT if is_left else None)
            elif wanted.kind == "field" and request.reads:
                results = [e.holds for e in operations if _matches(e.signature, base, request.verb, request.url)]
                for field, line in request.reads if results else ():
                    if wanted.names in _fields_along(results[0], field.split("."), members):
                        doubt = _DOUBT if wanted.is_gone and not answering else None
                        yield User(request.source, line, wanted.name, INFERRED, doubt=doubt)
        for route in routes.routes(self._code.graph) if wanted.kind == "function" else ():
            if route.handler and _matches(wanted.old_signature, base, route.verb, route.url, is_route=True):
                handler = self._code.graph.by_id([route.handler])[route.handler]
                yield User(route.handler, handler.start_line, route.label, INFERRED, IMPLEMENTS)


def _matches(operation: str, base: str, verb: str, url: str, is_route: bool = False) -> bool:
    """`operation` is `GET /boats/{key}`. A request gives a parameter its value, and may leave its base to a setting."""
    method, _, template = operation.partition(" /")
    parts = map(re.escape, patterns.shape(f"/{template}").split("{}"))
    path = (r"\{\}" if is_route else "[^/]+").join(parts)
    pattern = rf"(?:\{{\}})?(?:{re.escape(base)})?{path}"
    return bool(template) and verb in ("", method) and re.fullmatch(pattern, patterns.shape(url)) is not None


def _fields_along(owner: str, names: list[str], members: dict[str, dict[str, str]]) -> Iterator[tuple[str, ...]]:
    for name in names:
        if name in members.get(owner, ()):
            yield owner, name
            owner = members[owner][name]
        elif name.isidentifier():
            return
