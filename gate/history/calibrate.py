"""Fits the risk thresholds to a history."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from gate.model import Counts

MIN_CHANGES = 10
"""A shorter history says too little, and keeps the default thresholds."""
_HEADROOM = 1.25
_MOST_CAUTION = 0.02
_TIGHTEST = 2
_RELATIVE = ("processes", "modules")

Limits = dict[str, int]


class Peaks(NamedTuple):
    """The highest counts of one change. A preset's limit is held against `rated`, and a policy file's against both."""

    rated: Counts
    absolute: Counts

    def reach(self, limits: Limits, usual: Limits) -> bool:
        """Whether they reach one of `limits`, if a policy file sets those that differ from `usual`."""
        return any(
            getattr(self.rated if limit == usual[count] else self.absolute, count) >= limit
            for count, limit in limits.items()
        )


def blocked(peaks: Sequence[Peaks], limits: Limits, usual: Limits) -> int:
    return sum(each.reach(limits, usual) for each in peaks)


def calibrate(
    peaks: Sequence[Peaks], default: dict[str, Limits], block_rate: float, *, tighten: bool = False, broken: int = 0
) -> dict[str, Limits]:
    """Thresholds under which about `block_rate` of the changes fail, `broken` of them whatever their risk.

    Every count is cut at the same rank of its own history. One fitted number generalises better than four would.
    """
    if len(peaks) < MIN_CHANGES:
        return default
    allowed, preset = _allowance(len(peaks), block_rate, broken), default["critical"]
    for rank in range(allowed, -1, -1):
        critical = {count: _fitted(peaks, count, rank, usual, tighten) for count, usual in preset.items()}
        if blocked(peaks, critical, preset) <= allowed:
            break
    for count in _RELATIVE:
        # To set one of these gives up the rule for narrow radii, so it is raised only where the target needs that.
        if critical[count] > preset[count] and blocked(peaks, critical | {count: preset[count]}, preset) <= allowed:
            critical[count] = preset[count]
    high = {
        count: min(max(math.ceil(usual * critical[count] / default["critical"][count]), _TIGHTEST), critical[count])
        for count, usual in default["high"].items()
    }
    medium = {count: min(usual, high.get(count, usual)) for count, usual in default["medium"].items()}
    return {"critical": critical, "high": high, "medium": medium}


def _allowance(changes: int, block_rate: float, broken: int) -> int:
    """How many changes risk may stop: a standard error under the target, because risky changes come in bursts."""
    target = round(block_rate * changes, 6)
    if target < 0.5:
        return 0
    cautious = int(target - min(math.sqrt(target), _MOST_CAUTION * changes) + 0.5)
    return min(max(cautious - broken, cautious // 2, 1), changes - 1)


def _fitted(peaks: Sequence[Peaks], count: str, rank: int, usual: int, tighten: bool) -> int:
    """The limit of one count. A raised one is absolute, so it must clear every narrow radius that `usual` let pass."""
    pairs = [(getattr(each.rated, count), getattr(each.absolute, count)) for each in peaks]
    limit = _limit(sorted((rated for rated, _ in pairs), reverse=True), rank, usual, False)
    if limit > usual:
        return max([limit, *(int(absolute * _HEADROOM) + 1 for rated, absolute in pairs if rated < usual <= absolute)])
    return min(usual, _limit(sorted((absolute for _, absolute in pairs), reverse=True), rank, usual, tighten))


def _limit(ranked: list[int], rank: int, usual: int, tighten: bool) -> int:
    """A limit that stops at most `rank` of the values, with room above the others for the code to grow."""
    passing = ranked[rank]
    stopped = [value for value in ranked[:rank] if value > passing]
    if passing < usual and not (tighten and stopped):
        return usual
    return max(min([int(passing * _HEADROOM) + 1, *stopped]), _TIGHTEST)
