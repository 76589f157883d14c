"""The risk matrix."""

from __future__ import annotations

from collections.abc import Container

from gate.model import HARMLESS_EFFECTS, RISKS, Change, Counts, Lowering, Reason, Risk
from gate.policy.model import COUNTS, Policy
from gate.text import plural

_LEVELS: tuple[Risk, ...] = ("CRITICAL", "HIGH", "MEDIUM")
WIDE_SHARE = 0.1
"""A radius is wide if it holds this share of the symbols outside tests. docs/policy.md has the measurement."""
_WIDE_FLOOR, _SMALL_WIDE_SHARE = 30, 1 / 3
"""In a small repository a tenth is a handful, so a radius also needs this many symbols, or this share."""
_RELATIVE = frozenset({"processes", "modules"})
"""In an application nearly any helper reaches five routes, so a preset's limits of these need a wide radius."""
_NOUNS = {
    "direct": ("direct dependent",),
    "total": ("dependent",),
    "processes": ("process", "processes"),
    "modules": ("module",),
}


def rate(counts: Counts, policy: Policy, skipped: Container[str] = ()) -> tuple[Risk, Reason | None]:
    """The highest level at which any count reaches its threshold, and that count. At least LOW.

    The `skipped` counts cannot make it CRITICAL: at their critical limit they make it HIGH.
    """
    capped = None
    for level in _LEVELS:
        limits = policy.thresholds[level.lower()]
        for count in COUNTS:
            if count in limits and (value := getattr(counts, count)) >= limits[count]:
                if level != "CRITICAL" or count not in skipped:
                    return level, Reason(count, value, limits[count])
                capped = capped or Reason(count, value, limits[count])
        if capped is not None and level == "HIGH":
            return "HIGH", capped
    return "LOW", None


def is_wide(counts: Counts, size: int) -> bool:
    """Whether a radius holds a large share of a repository that has `size` symbols outside tests."""
    return counts.total >= max(WIDE_SHARE * size, min(_WIDE_FLOOR, _SMALL_WIDE_SHARE * size))


def rate_changes(changes: list[Change], policy: Policy, size: int = 0) -> list[Change]:
    """The changes with their reach and risk set, riskiest first. Test code has neither."""
    for change in changes:
        change.reach, change.reason = ("NONE", None) if change.test else rate(change.counts, policy)
        change.risk, change.lowered_by = change.reach, None
        if change.upgrade and not change.test:
            _lower_dependency(change, policy, change.upgrade.compatible)
        elif policy.rate_by == "effect" and not change.test:
            _lower(change, policy, size)
    return sorted(changes, key=lambda c: (-RISKS.index(c.risk), -c.counts.total, -c.counts.direct, c.id, c.kind))


def _lower(change: Change, policy: Policy, size: int) -> None:
    """Apply the three rules in turn. The last that lowers the risk is the one that is named."""
    counts = change.rated_counts or change.counts
    steps: list[tuple[Lowering, tuple[Risk, Reason | None]]] = [("effect", ("LOW", None))]
    if change.effect not in HARMLESS_EFFECTS:
        relative = () if is_wide(counts, size) else _RELATIVE - policy.own_critical_limits
        steps = [("updated-callers", rate(counts, policy)), ("not-wide", rate(counts, policy, relative))]
    for rule, (risk, reason) in steps:
        if RISKS.index(risk) < RISKS.index(change.risk):
            change.lowered_by = rule
        if RISKS.index(risk) <= RISKS.index(change.risk):
            change.risk, change.reason = risk, reason


def _lower_dependency(change: Change, policy: Policy, is_compatible: bool) -> None:
    """A framework's users are the whole application, and its upgrade cannot be made narrower, so it only warns."""
    skipped = set(COUNTS) - policy.own_critical_limits
    change.risk, change.reason = ("LOW", None) if is_compatible else rate(change.counts, policy, skipped)
    if change.risk != change.reach:
        change.lowered_by = "compatible" if is_compatible else "dependency"


def in_words(count: str, value: int) -> str:
    """`31 direct dependents`."""
    return plural(value, *_NOUNS[count])
