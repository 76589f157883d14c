"""Code that still names an entity which a protobuf, Prisma, GraphQL or OpenAPI schema has lost.

`prisma.boat.findMany({ where: { berth: 1 } })`, once `Boat` has no `berth`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.proofs import causes
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Rule
from gate.proofs.stale_uses import stale_uses

if TYPE_CHECKING:
    from gate.proofs.change import Change


class StaleSchemaUseRule(Rule):
    name = "stale-schema-use"
    explanation = (
        "This change removes or renames an entity of a protobuf, Prisma, GraphQL or OpenAPI schema, and code still uses"
        " it: in a query, or by the name that a generator gives it. Use the new name, remove the use, or restore the"
        " entity. A Prisma `create` that lacks a newly required field is reported too."
    )
    standard_of_proof = (
        "It is always a suspect: no generator is run. Where generated code is committed with the change, the ordinary"
        " rules can prove the same site broken, and then it is reported as that. On a value of unknown type, the name"
        " must be distinctive, and nothing else may have it."
    )

    def suspects(self, change: Change) -> Iterator[Finding]:
        return stale_uses(change, self.name, "entity")

    def message(self, fault: Fault, cause: Cause) -> str:
        entity, edit = causes.quoted(fault.target), cause.edit
        if edit is None or edit.new is None or edit.kind == "moved":
            return causes.what_became_of(cause) or f"{entity} is gone; update this use."
        if fault.name == edit.new.symbol.name:
            return f"{entity} is now required (`{cause.new_signature}`); give it a value here, or a default."
        return f"{entity} no longer takes `{fault.name}`{cause.was_and_now}; update this use."

    def cause(self, finding: Finding, change: Change) -> Cause:
        return causes.first_edited(change, finding.before)


RULE = StaleSchemaUseRule()
