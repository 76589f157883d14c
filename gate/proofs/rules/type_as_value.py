"""A name that is imported or exported only as a type, and is used at run time.

`new Cart()` after its import became `import type { Cart }`, or its re-export `export type { Cart }`.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from gate.facts.file import CALLS, EXTENDS, USES
from gate.languages.obligations import obligations_of
from gate.languages.proofs import CERTAIN, Use
from gate.proofs import causes, lines
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Inspects, Rule
from gate.resolve.values import FOUND

if TYPE_CHECKING:
    from gate.proofs.change import Change


class TypeAsValueRule(Rule):
    name = "type-as-value"
    explanation = (
        "A name comes through `import type` or `export type`, which the compiler erases, and is called, constructed or"
        " read as a value. Drop the `type` there."
    )
    inspects = (Inspects(kinds=[CALLS, USES, EXTENDS], states=[FOUND]),)

    def is_for(self, family: str) -> bool:
        return obligations_of(family).has_type_imports

    def concerns(self, use: Use) -> bool:
        return obligations_of(use.family).type_import(use) is not None

    def inspect(self, use: Use) -> Iterable[Fault]:
        """`Cart` and `Cart.create` are two references, and only the first is at fault."""
        alias = obligations_of(use.family).type_import(use)
        return self.fault(use, CERTAIN, module=alias.path) if alias is not None else ()

    def judge(self, fault: Fault, before: str | None, change: Change) -> Finding | None:
        line = lines.lines_of(change, change.head, fault.path)[fault.line - 1]
        needs_value = obligations_of(change.family(fault.path)).needs_value(fault.name, line)
        return Finding(fault, before) if needs_value and not lines.is_silenced(change, fault.path, fault.line) else None

    def cause(self, finding: Finding, change: Change) -> Cause:
        return causes.first_edited(change, finding.fault.module, finding.before)

    def message(self, fault: Fault, cause: Cause) -> str:
        how = "this file imports" if fault.module == fault.path else f"{fault.module} exports"
        return f"`{fault.name}` is used as a value, and {how} only its type; drop the `type` there."


RULE = TypeAsValueRule()
