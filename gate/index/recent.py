"""What a process carries from one change to the next, when it checks several in a row.

recent = RecentFacts(advances=True)
for span in history: analyse(repo, span, settings, recent=recent)   # one change's head is the next one's base
"""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gate.facts.file import Facts
    from gate.index.keys import Key
    from gate.syntax.fingerprints import Fingerprinter

_FILES_KEPT = 300


class RecentFacts:
    def __init__(self, advances: bool = False) -> None:
        self.advances = advances
        """Whether a head is likely to be the next base, as in a push or a replay. The index then stays at the head."""
        self._by_key: dict[Key, Facts] = {}

    def for_next_change(self) -> dict[Key, Facts]:
        """The newest facts, by facts key, for a reader to use and add to."""
        self._by_key = dict(list(self._by_key.items())[-_FILES_KEPT:])
        return self._by_key

    @cached_property
    def fingerprinter(self) -> Fingerprinter:
        from gate.syntax.fingerprints import Fingerprinter

        return Fingerprinter()
