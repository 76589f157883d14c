"""Lists the changed dependencies, tables and columns of a change beside its changed symbols.

After `tabulator==1.0.0` becomes `tabulator==2.0.0`, the report has Change("requirements.txt::tabulator", "body", ...).
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from gate.impact.radius import Radius
from gate.impact.settings import Settings
from gate.model import Change, PossibleCaller, path_of
from gate.proofs.boundaries import BoundaryChange


def with_boundary_changes(
    changes: Sequence[Change], boundaries: Sequence[BoundaryChange], radii: Mapping[str, Radius], settings: Settings
) -> list[Change]:
    listed = {each.id: each for each in changes}
    for each in boundaries:
        if each.id in listed:
            _add_possible_users(listed[each.id], each, settings)
    others = [each for each in boundaries if each.id in radii and each.id not in listed]
    return [*changes, *[_change(each, radii[each.id], settings) for each in others]]


def _add_possible_users(change: Change, changed: BoundaryChange, settings: Settings) -> None:
    known = {each.id for each in change.dependents if each.depth == 1}
    for user in changed.users:
        path = path_of(user.symbol)
        is_counted = user.symbol not in known and not settings.is_test(path) and not settings.is_excluded(path)
        if user.confidence < settings.min_confidence and is_counted:
            known.add(user.symbol)
            change.possible.append(PossibleCaller(user.symbol, path, user.line))
    change.possible_callers = len(change.possible)


def mark_updated_users(boundaries: Sequence[BoundaryChange], radii: Mapping[str, Radius]) -> None:
    """As with a function's callers: a symbol whose every use this change wrote is rated as a change of its own."""
    for each in boundaries:
        written = {user.symbol for user in each.users} - {user.symbol for user in each.users if not user.is_written}
        for dependent in radii[each.id].dependents if each.id in radii else ():
            dependent.updated |= dependent.depth == 1 and dependent.edited and dependent.id in written


def _change(changed: BoundaryChange, radius: Radius, settings: Settings) -> Change:
    is_compatible = changed.keeps_names or (changed.upgrade is not None and changed.upgrade.compatible)
    return Change(
        changed.id,
        changed.kind,
        changed.path,
        changed.line,
        moved_to=f"{changed.path}::{changed.new_name}" if changed.new_name else None,
        effect="behaviour" if is_compatible else "contract",
        effect_reasons=[changed.reason],
        counts=radius.counts,
        dependents=radius.dependents,
        processes=radius.processes,
        modules=radius.modules,
        symbol_kind=changed.subject,
        test=settings.is_test(changed.path),
        upgrade=changed.upgrade,
    )
