"""A model is built without a field that its framework requires.

`Signup(email=email)` after `city: str` was added to `class Signup(BaseModel)`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from gate.facts.file import Facts, symbol_id
from gate.proofs import causes
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Rule
from gate.resolve.frameworks import Implied
from gate.resolve.values import Instance

if TYPE_CHECKING:
    from gate.proofs.change import Change


class OmittedFieldRule(Rule):
    name = "omitted-field"
    explanation = (
        "A model that validates its fields is built without one that has no default. Pass the field, or give it a"
        " default."
    )
    standard_of_proof = (
        "It is always a suspect, and reported only if the same symbol did not omit that field at the base. A model that"
        " may fill its own fields, by a constructor, a validator or the environment, is left alone."
    )

    def inspect_implied(self, path: str, facts: Facts, implied: Sequence[Implied]) -> Iterable[Fault]:
        for each in implied:
            if each.omitted and type(model := each.found.within) is Instance:
                symbol, field = symbol_id(path, facts.symbols[each.owner].qualified), each.found.targets[0].decl
                yield Fault(symbol, each.line, self.name, each.name, owner=model.type.decls[0].id, required=field.id)

    def is_proved(self, fault: Fault, before: str | None, change: Change) -> bool:
        return not change.is_sample(fault.path)

    def judge(self, fault: Fault, before: str | None, change: Change) -> Finding | None:
        return Finding(fault, None, "only the framework checks this, when the call runs")

    def cause(self, finding: Finding, change: Change) -> Cause:
        return causes.first_edited(change, finding.fault.required, finding.fault.owner)

    def message(self, fault: Fault, cause: Cause) -> str:
        return f"{causes.quoted(fault.owner)} needs `{fault.name}`, which this call omits; pass it, or add a default."


RULE = OmittedFieldRule()
