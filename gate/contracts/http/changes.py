"""What became of the routes of a change's base.

RouteChanges(before, after, at_head).successors(route)     # for `GET /boat`: [`GET /vessel`], which has its handler
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence

from gate.contracts.http import patterns
from gate.contracts.http.routes import Route
from gate.model import name_of


class RouteChanges:
    """`at_head` gives the id that a symbol of the base has now."""

    def __init__(self, before: Sequence[Route], after: Sequence[Route], at_head: Callable[[str], str | None]) -> None:
        self.before, self.after, self._at_head = before, after, at_head
        self._old = {_identity(route) for route in before}
        self._by_handler: dict[str, list[Route]] = defaultdict(list)
        for route in after:
            self._by_handler[route.handler].append(route)

    def is_new(self, route: Route) -> bool:
        return _identity(route) not in self._old

    def of_handler(self, route: Route) -> list[Route]:
        """All that the handler of a route of the base answers now."""
        return self._by_handler.get(self._at_head(route.handler) or "?", []) if route.handler else []

    def successors(self, route: Route) -> list[Route]:
        """The new routes of its handler, the most alike first. A file or a class handles many, so only those count."""
        from difflib import SequenceMatcher

        new = [each for each in self.of_handler(route) if self.is_new(each)]
        if not self.of_handler(route):
            # A file that moved to another folder has a handler of the same name, though not always of the same body.
            new = [each for each in self.after if self.is_new(each) and name_of(each.handler) == name_of(route.handler)]
        alike = [each for each in new if each.verb == route.verb] or new
        return sorted(alike, key=lambda each: -SequenceMatcher(None, each.url, route.url).ratio())

    def gone(self) -> list[Route]:
        """The routes whose method and URL no route has now, apart from those that tests declare."""
        standing = {(route.verb, patterns.shape(route.pattern)) for route in self.after}
        return [
            route
            for route in self.before
            if not route.in_test
            and standing.isdisjoint((verb, patterns.shape(route.pattern)) for verb in (route.verb, ""))
        ]


def _identity(route: Route) -> tuple[str, str, str]:
    return route.verb, route.pattern, route.name
