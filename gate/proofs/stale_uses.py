"""Turns the users that a change at a boundary left behind into suspects.

After `DROP COLUMN berth`, `stale_uses(change, "dropped-column", "column")` has the query that selects `berth`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.proofs.boundaries import Subject
from gate.proofs.faults import Fault, Finding

if TYPE_CHECKING:
    from gate.proofs.change import Change


def stale_uses(change: Change, rule: str, *subjects: Subject) -> Iterator[Finding]:
    """A suspect for each user that the change left behind. Its `target` is the changed id, its `misfit` the reason."""
    for each in change.boundaries:
        for user in each.users if each.subject in subjects else ():
            fault = Fault(user.symbol, user.line, rule, user.name, target=each.id, misfit=each.reason)
            if user.doubt is not None and fault.place not in change.reported and not change.is_sample(fault.path):
                yield Finding(fault, each.id, user.doubt)
