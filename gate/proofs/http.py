"""What a rule may ask about the routes and requests of a change. `change.routes` is None if the base has no routes.

`routes.before.match(request)` gives the routes that a request of the head would have reached at the base.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from gate.contracts.http.changes import RouteChanges
    from gate.contracts.http.matching import Matcher
    from gate.contracts.http.requests import Request


class Routes(Protocol):
    @property
    def changes(self) -> RouteChanges: ...

    @property
    def before(self) -> Matcher: ...

    @property
    def after(self) -> Matcher: ...

    def affected_requests(self) -> Sequence[Request]:
        """Those of the head, in the files that were edited or whose requests have another URL or route now."""

    def all_requests(self) -> Sequence[Request]: ...

    def base_requests(self, paths: Iterable[str]) -> Sequence[Request]: ...
