"""A migration that its tool cannot place: its parent is missing, it is a second head, or its version is taken.

`down_revision = "a1"` in a new Alembic migration, when another already follows `a1`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Rule
from gate.proofs.stale_uses import stale_uses

if TYPE_CHECKING:
    from gate.proofs.change import Change


class MigrationChainRule(Rule):
    name = "migration-chain"
    explanation = (
        "This change breaks the chain of migrations: one names a parent that is missing, there are two heads, or two"
        " have the same version. The migration tool then refuses to run. Make the new migration follow the latest one."
    )
    standard_of_proof = (
        "It is always a suspect: the tool's settings are not read, and may name other folders. It is reported only if"
        " the base did not have the same break. Alembic's labelled branches and Django's squashes are followed."
    )

    def suspects(self, change: Change) -> Iterator[Finding]:
        return stale_uses(change, self.name, "migration")

    def cause(self, finding: Finding, change: Change) -> Cause:
        return Cause()

    def message(self, fault: Fault, cause: Cause) -> str:
        return f"{fault.misfit}."


RULE = MigrationChainRule()
