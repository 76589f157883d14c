"""The one comment that the gate keeps on a pull request or merge request."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, Protocol

from gate.forge.api import Api, ApiError

MARKER = "<!-- blast-gate -->"
_LIMIT = 65_000
_SHORT = 8_000
_ATTEMPTS = 3


class Posted(NamedTuple):
    id: int
    body: str


class Thread(Protocol):
    api: Api

    def own_comment(self) -> Posted | None:
        """The comment that starts with the marker. Anyone can type that, so its author has to be the token's user."""

    def create(self, body: str) -> None: ...

    def update(self, id: int, body: str) -> None: ...


def keep_comment(thread: Thread, render: Callable[[int], str], *, create: bool) -> None:
    """Bring the comment up to date. `render` gives the report within a number of bytes."""
    limit = _LIMIT
    for attempt in range(1, _ATTEMPTS + 1):
        # Listed on every attempt: a POST that seemed to fail may have made the comment.
        existing = thread.own_comment()
        body = f"{MARKER}\n{render(limit)}"
        try:
            if existing is None:
                if create:
                    thread.create(body)
            elif existing.body.strip() != body.strip():
                thread.update(existing.id, body)
            return
        except ApiError as error:
            too_long = error.status == 422 and limit > _SHORT
            uncertain = existing is None and (error.status == 0 or error.status >= 500) and error.transient
            if attempt == _ATTEMPTS or not (too_long or (uncertain and thread.api.wait(attempt))):
                raise
            limit = _SHORT if too_long else limit
