"""An assignment to a member that only its own type may assign to, if any.

`order.Total = 0` after `Total` lost its setter, or became `readonly` or `final`.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from gate.facts.file import ASSIGNED, USES, WRITES, scopes_of
from gate.languages.obligations import obligations_of
from gate.languages.proofs import CERTAIN, LIKELY, Use
from gate.proofs import causes, lines
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Inspects, Rule
from gate.resolve.values import instances, is_standard

if TYPE_CHECKING:
    from gate.proofs.change import Change


class NotWritableRule(Rule):
    name = "not-writable"
    explanation = (
        "A field or property is assigned to from another type, and has no setter that this may use, or is `readonly`"
        " or `final`. Restore the setter, or stop assigning to it. In Python it is a suspect."
    )
    inspects = (Inspects(kinds=[WRITES, USES], has_targets=True),)

    def is_for(self, family: str) -> bool:
        return obligations_of(family).has_read_only

    def concerns(self, use: Use) -> bool:
        rules, decls = obligations_of(use.family), [target.decl for target in use.found.targets]
        if decls[0].kind not in ("field", "property", "constant") or not rules.is_read_only(use):
            return False
        return rules.is_checked(use.site.path) and all(each.symbol and not is_standard(each) for each in decls)

    def inspect(self, use: Use) -> Iterable[Fault]:
        if use.ref.kind != WRITES and not use.ref.usage & ASSIGNED:
            return ()
        target = use.found.targets[0]
        if not obligations_of(use.family).unenforced and _is_inside(use, target.decl.table):
            return ()  # A constructor may, and any method may use a private setter.
        return self.fault(use, LIKELY if target.inferred else CERTAIN, target=target.decl.id)

    def is_proved(self, fault: Fault, before: str | None, change: Change) -> bool:
        """A mapped type can take `readonly` away unseen, so there the member must be what changed."""
        is_edited = fault.target in change.diff.edits
        is_exact = not obligations_of(change.family(fault.path)).tests_narrow
        return is_edited or (is_exact and super().is_proved(fault, before, change))

    def judge(self, fault: Fault, before: str | None, change: Change) -> Finding | None:
        is_silenced = lines.is_silenced(change, fault.path, fault.line)
        return None if is_silenced else Finding(fault, before, obligations_of(change.family(fault.path)).unenforced)

    def message(self, fault: Fault, cause: Cause) -> str:
        return (
            f"{causes.quoted(fault.target)} cannot be assigned to from here{cause.was_and_now};"
            " make it writable again, or stop assigning to it."
        )


RULE = NotWritableRule()


def _is_inside(use: Use, table: str) -> bool:
    around = [use.resolver.value(scope.this, use.site) for scope in scopes_of(use.site.scope) if scope.this is not None]
    return any(each.type.table == table for value in around for each in instances(value))
