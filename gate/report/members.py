"""Folds the members of a type, or the contents of a file, into it when they were added, removed or moved with it.

folded = folded_members(report)       # {"cart.py::Cart": [Change("cart.py::Cart.add", "moved", ...), ...]}
with_members(cart, folded)            # "moved to shop/cart.py, with 12 members"
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from gate.model import RISKS, Change, Report
from gate.report import phrases
from gate.text import plural

Folded = Mapping[str, Sequence[Change]]


def needing_attention(report: Report) -> set[str | None]:
    """The symbols that a violation names, or that cause a broken site or a suspect."""
    named: set[str | None] = {symbol for violation in report.violations for symbol in violation.symbols}
    return named | {site.cause for site in (*report.broken, *report.suspects)}


def folded_members(report: Report) -> Folded:
    """By the id of the outermost holder. A member that leaves something behind stays a change of its own."""
    whole = {one.id: one for one in report.changes if one.kind in ("added", "removed", "moved") and not one.test}
    named = needing_attention(report)
    folded: dict[str, list[Change]] = defaultdict(list)
    for change in whole.values():
        if change.dependents or change.possible_callers or change.id in named:
            continue
        holders = (whole[id_] for id_ in _holders(change.id) if id_ in whole)
        if holder := next((each for each in holders if _goes_with(change, each)), None):
            folded[holder.id].append(change)
    return dict(folded)


def with_members(change: Change, folded: Folded) -> str:
    """What changed, and how much went with it."""
    what, count = f"{phrases.subject(change)} {phrases.what_changed(change)}".lstrip(), len(folded.get(change.id, ()))
    return f"{what}, with {plural(count, 'member' if '::' in change.id else 'symbol')}" if count else what


def _holders(id_: str) -> Iterator[str]:
    """Outermost first: `a.py`, then `a.py::A`, for `a.py::A.run(int)`."""
    path, _, name = id_.partition("::")
    if name:
        yield path
        names = name.partition("(")[0].split(".")
        yield from (f"{path}::{'.'.join(names[:count])}" for count in range(1, len(names)))


def _goes_with(member: Change, holder: Change) -> bool:
    if member.kind != holder.kind or RISKS.index(member.risk) > RISKS.index(holder.risk):
        return False
    if member.moved_to and holder.moved_to:
        return member.moved_to == holder.moved_to + member.id.removeprefix(holder.id)
    return True
