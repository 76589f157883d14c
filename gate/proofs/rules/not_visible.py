"""A symbol that is used where its visibility does not allow.

`cart.total()` from another class, after `total` became private.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from gate.languages.proofs import LIKELY, Use, proofs_of
from gate.proofs import causes, guards, lines
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Inspects, Rule
from gate.proofs.rules import missing_name
from gate.resolve.values import is_standard

if TYPE_CHECKING:
    from gate.proofs.change import Change


class NotVisibleRule(Rule):
    name = "not-visible"
    explanation = (
        "A symbol is used from a place that its visibility does not allow. Widen the visibility again, or stop"
        " using the symbol there."
    )
    inspects = (Inspects(has_targets=True),)

    def concerns(self, use: Use) -> bool:
        resolver, targets = use.resolver, use.found.targets
        # Of a class and its constructor, or a function's overloads, the last kind reached is what the site uses.
        kind = targets[-1].decl.kind
        for target in targets:
            if target.decl.kind == kind and (
                resolver.semantics.members.accessible(resolver, target, use.site) or is_standard(target.decl)
            ):
                return False
        return True

    def inspect(self, use: Use) -> Iterable[Fault]:
        proofs, targets = use.proofs, use.found.targets
        if (name := proofs.name_out_of_scope(use)) is not None:
            # Another file's `static` function, or a trait that is not imported: no modifier here would help.
            return missing_name.RULE.fault(use, LIKELY, name, sees_unlisted_names=proofs.sees_unlisted_names(use))
        hidden = next(each.decl for each in targets if each.decl.kind == targets[-1].decl.kind)
        return self.fault(use, proofs.inaccessibility(use), target=hidden.id)

    def is_supplied(self, fault: Fault, before: str | None, change: Change) -> bool:
        hidden, proofs = lines.symbol_of(change.head, fault.target), proofs_of(change.family(fault.path))
        return hidden is not None and proofs.grants_access(fault.path, hidden.signature, change.tree)

    def suspects(self, change: Change) -> Iterator[Finding]:
        """Uses that only some builds compile, as under `#if DEBUG`."""
        for use, before in guards.guarded_uses(change):
            for fault in self.faults_at(use) if use.found.targets else ():
                doubt = guards.doubt(change, use) if fault.certain and fault.target == before else None
                if doubt and not self.is_excused(fault, before, change):
                    yield Finding(fault, before, doubt)

    def message(self, fault: Fault, cause: Cause) -> str:
        return (
            f"{causes.quoted(fault.target)} is not visible from here{cause.was_and_now};"
            " widen its visibility again, or stop using it here."
        )


RULE = NotVisibleRule()
