"""Why a change has its level, in one line, and which changes are too harmless to need more than a mention.

levels.explain(change)
-> "effect neutral (only a log statement), reach CRITICAL, lowered to LOW: no existing use is affected"
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gate.model import HARMLESS_EFFECTS, Change, Report, name_of
from gate.report import members, phrases
from gate.text import plural

KEY = (
    "Reach rates how much depends on a symbol, and effect says what the edit does to that code. "
    "Processes are the routes, commands and jobs that run it."
)
"""For a reviewer who meets these words for the first time."""
NAMED_HARMLESS = 3
"""How many harmless changes their one line names."""
_REASONS = 4
"""How many of an effect's reasons a line gives. The JSON has them all."""


def explain(change: Change) -> str:
    """The effect with its reasons, the reach, and what lowered it. Test code has no level to explain."""
    if change.test:
        return ""
    said = reasons(change)
    line = f"effect {change.effect}{f' ({said})' if said else ''}, reach {change.reach}"
    if change.lowered_by:
        return f"{line}, lowered to {change.risk}: {_why_lower(change)}"
    if change.is_rated_on_fewer:
        return f"{line}, and still {change.risk}: {_updated_callers(change)}"
    if change.effect in HARMLESS_EFFECTS and change.risk != "LOW":
        return f"{line}, not lowered: rate_by is reach"
    return line


def reasons(change: Change) -> str:
    """What changed, in words. Nothing if they would only repeat the kind of change, as "its body changed" does."""
    words = change.effect_reasons
    kind = (change.kind, phrases.what_changed(change), "own code changed")
    if len(words) == 1 and words[0].removeprefix("its ").replace("`", "") in kind:
        return ""
    return "; ".join([*words[:_REASONS], *([f"{len(words) - _REASONS:,} more"] if words[_REASONS:] else [])])


def _why_lower(change: Change) -> str:
    if change.lowered_by == "effect":
        return "no existing use is affected"
    if change.lowered_by == "compatible":
        return "its ecosystem's versioning calls the step compatible"
    if change.lowered_by == "dependency":
        return "a dependency is at most HIGH under the preset's limits"
    if change.lowered_by == "updated-callers":
        return _updated_callers(change)
    if change.rated_counts not in (None, change.counts):
        return f"{_updated_callers(change)}, and the rest is a narrow radius for this repository"
    return "the radius is narrow for this repository"


def _updated_callers(change: Change) -> str:
    updated, direct = change.counts.direct - (change.rated_counts or change.counts).direct, change.counts.direct
    if updated == direct:
        words = f"this change updates {'its only caller' if direct == 1 else f'all {direct:,} callers'}"
    else:
        words = f"this change updates {updated:,} of {direct:,} callers"
    words += " outside tests"
    if change.reason and change.is_rated_on_fewer:
        words += f", which leaves {phrases.reached(change.reason, change.risk)}"
    return words


def split(report: Report) -> tuple[list[Change], list[Change]]:
    """The changes outside tests: those to show, and the harmless ones, led by those that were lowered.

    One that a violation names, or that causes a broken site or a suspect, is shown whatever its effect. Members
    that fold into their type are in neither list.
    """
    named = members.needing_attention(report)
    folded = {member.id for found in members.folded_members(report).values() for member in found}
    shown: list[Change] = []
    harmless: list[Change] = []
    for change in report.changes:
        if not change.test and change.id not in folded:
            is_mild = change.effect in HARMLESS_EFFECTS or bool(change.upgrade and change.upgrade.compatible)
            is_harmless = is_mild and change.risk == "LOW" and change.id not in named
            (harmless if is_harmless else shown).append(change)
    return shown, sorted(harmless, key=lambda change: change.lowered_by is None)


def harmless_line(
    changes: Sequence[Change],
    name: Callable[[Change], str] = lambda change: name_of(change.id),
    quote: Callable[[str], str] = str,
) -> str:
    """`2 harmless changes, rated LOW: wrap (neutral: only a log statement; reach HIGH), fmt (additive: new)`."""
    named = [f"{name(change)} ({quote(_in_brief(change))})" for change in changes[:NAMED_HARMLESS]]
    more = f" and {len(changes) - len(named):,} more" if changes[NAMED_HARMLESS:] else ""
    return f"{plural(len(changes), 'harmless change')}, rated LOW: {', '.join(named)}{more}"


def _in_brief(change: Change) -> str:
    if change.upgrade:
        return f"compatible: {change.upgrade.old} to {change.upgrade.new}"
    words = ": ".join(filter(None, [change.effect, reasons(change)]))
    return f"{words}; reach {change.reach}" if change.lowered_by else words
