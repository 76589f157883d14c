"""The facts of recently changed files, for a process that checks several changes in a row.

recent = RecentFacts()
for span in history: analyse(repo, span, settings, recent=recent)   # one change's head is the next one's base
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gate.facts.file import Facts
    from gate.index.keys import Key

_FILES_KEPT = 300


class RecentFacts:
    def __init__(self) -> None:
        self._by_key: dict[Key, Facts] = {}

    def for_next_change(self) -> dict[Key, Facts]:
        """The newest facts, by facts key, for a reader to use and add to."""
        self._by_key = dict(list(self._by_key.items())[-_FILES_KEPT:])
        return self._by_key
