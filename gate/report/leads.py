"""What may use a symbol although no counted edge says so: suspects, possible callers and unread files.

Leads.of(report).radius(change)
-> "no confirmed dependents, but 3 suspects and 1 possible caller"
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gate.model import Broken, Change, Counts, Gap, Impact, PossibleCaller, Reason, Report, name_of
from gate.report import phrases
from gate.text import plural

_AFTER_A_MOVE = {"no dependents": "no reference left behind", "no known dependents": "no known reference left behind"}


class Possible(NamedTuple):
    """The possible callers to show. `total` is more than `listed` where the analysis kept only the first places."""

    total: int
    listed: list[PossibleCaller]


class Leads:
    def __init__(
        self,
        gaps: Sequence[Gap] = (),
        suspects: Sequence[Broken] = (),
        broken: Sequence[Broken] = (),
        *,
        in_doubt: bool = False,
    ) -> None:
        self._broken = Counter(site.cause for site in broken)
        self._suspects = Counter(site.cause for site in suspects)
        self._reported = {(site.path, site.line, site.name) for site in (*broken, *suspects)}
        self._unread = Counter(name for gap in gaps for name in set(re.findall("`([^`]+)`", gap.reason)))
        # A gap names only one of the symbols that its file spells, and a suspect may have no known cause.
        self._in_doubt = in_doubt or bool(gaps or suspects)

    @classmethod
    def of(cls, result: Report | Impact) -> Leads:
        if isinstance(result, Impact):
            return cls(result.gaps)
        guessed = any(change.possible_callers for change in result.changes)
        return cls(result.gaps, result.suspects, result.broken, in_doubt=guessed)

    def possible(self, result: Change | Impact) -> Possible:
        """Without those that the report already shows as broken or as suspects."""
        name = _bare(_symbol(result))
        listed = [one for one in result.possible if (one.path, one.line, name) not in self._reported]
        return Possible(max(result.possible_callers - len(result.possible), 0) + len(listed), listed)

    def radius(self, result: Change | Impact) -> str:
        """The whole counts. A reason that was read from fewer is left to the line that explains the level."""
        reason = None if isinstance(result, Change) and result.is_rated_on_fewer else result.reason
        words = self.counts(_symbol(result), result.counts, self.possible(result).total, reason, result.risk)
        # The dependents of a move are only those that failed to follow it.
        is_moved = isinstance(result, Change) and result.kind == "moved"
        return _AFTER_A_MOVE.get(words, words) if is_moved else words

    def counts(
        self, symbol: str, counts: Counts, possible: int, reason: Reason | None = None, risk: str | None = None
    ) -> str:
        """The counts of a radius. An empty one is "no dependents" only if nothing suggests otherwise."""
        if counts.total or counts.processes:
            return phrases.radius(counts, reason, risk)
        if leads := self._named(symbol, possible):
            return f"no confirmed dependents, but {leads}"
        return "no known dependents" if self._in_doubt else "no dependents"

    def named(self, change: Change) -> str:
        """`3 suspects and 1 possible caller`, or nothing."""
        return self._named(change.id, self.possible(change).total)

    def _named(self, symbol: str, possible: int) -> str:
        found = [
            (self._broken[symbol], "broken reference", ""),
            (self._suspects[symbol], "suspect", ""),
            (possible, "possible caller", ""),
            (self._unread[_bare(symbol)], "unread file that spells its name", "unread files that spell its name"),
        ]
        return " and ".join(plural(count, one, many) for count, one, many in found if count)


def _symbol(result: Change | Impact) -> str:
    return result.id if isinstance(result, Change) else result.target


def _bare(symbol: str) -> str:
    """`put` for `A.java::A.put(String,int)`."""
    return name_of(symbol).partition("(")[0].rpartition(".")[2]
