"""A query or a model that still names a column or a table which a migration of the change drops or renames.

`db.query("select berth from boat")`, beside a new `ALTER TABLE boat DROP COLUMN berth`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.model import name_of, path_of
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Rule
from gate.proofs.stale_uses import stale_uses

if TYPE_CHECKING:
    from gate.proofs.change import Change


class DroppedColumnRule(Rule):
    name = "dropped-column"
    explanation = (
        "A migration of this change drops or renames a column or a table, and a query or a model still names it. That"
        " fails as soon as the migration has run. Use the new name, or remove the use."
    )
    standard_of_proof = (
        "It is always a suspect: no database is read. A query must name the column's table too. Down migrations, older"
        " migrations, and a column or a table that the change makes again under its old name are not reported."
    )

    def suspects(self, change: Change) -> Iterator[Finding]:
        return stale_uses(change, self.name, "column", "table")

    def cause(self, finding: Finding, change: Change) -> Cause:
        return Cause(finding.before)

    def message(self, fault: Fault, cause: Cause) -> str:
        name, migration = name_of(fault.target), path_of(fault.target)
        if fault.misfit.startswith("renamed"):
            return f"`{name}` is {fault.misfit} by {migration}; use the new name here."
        return f"`{name}` is dropped by {migration}; stop using it here, or keep it."


RULE = DroppedColumnRule()
