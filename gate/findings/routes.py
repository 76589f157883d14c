"""Answers what the rules ask about a change's routes and requests, and tells which routes it moved or removed.

CheckedRoutes(drift, resolved, settings).notices()     # ["Routes changed: GET /api/boat is now GET /api/vessel."]
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from gate.contracts.http.changes import RouteChanges
from gate.contracts.http.matching import Matcher
from gate.contracts.http.requests import Request
from gate.diff.drift import Drift
from gate.impact.settings import Settings
from gate.index import routes

_MAX_LISTED = 3


class CheckedRoutes:
    def __init__(self, drift: Drift, resolved: Sequence[str], settings: Settings) -> None:
        self._drift, self._resolved, self._settings = drift, resolved, settings
        self.changes = RouteChanges(routes.routes(drift.base), routes.routes(drift.head), drift.diff.at_head)

    @cached_property
    def before(self) -> Matcher:
        return Matcher(self.changes.before, self._settings.gateways)

    @cached_property
    def after(self) -> Matcher:
        return Matcher(self.changes.after, self._settings.gateways)

    def affected_requests(self) -> list[Request]:
        return [each.request for each in routes.requests(self._drift.head, self._resolved)]

    def all_requests(self) -> list[Request]:
        return [each.request for each in routes.requests(self._drift.head)]

    def base_requests(self, paths: Iterable[str]) -> list[Request]:
        return [each.request for each in routes.requests(self._drift.base, paths)]

    def notices(self) -> Iterator[str]:
        """Callers outside the repository may use a route that nothing here requests."""
        gone = [each for each in self.changes.gone() if not self._settings.is_excluded(each.path)]
        told = dict.fromkeys(
            f"{route.label} is now {now[0].label}"
            if (now := self.changes.successors(route))
            else f"{route.label} is gone"
            for route in gone
        )
        if told:
            more = f", and {len(told) - _MAX_LISTED} more" if len(told) > _MAX_LISTED else ""
            yield f"Routes changed: {'; '.join(list(told)[:_MAX_LISTED])}{more}."
