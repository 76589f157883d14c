"""A call of a function that suspends, from one that cannot.

`load()` in a plain Kotlin function, after `fun load()` became `suspend fun load()`.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from gate.facts.file import CALLS, CANNOT_WAIT
from gate.languages.obligations import obligations_of
from gate.languages.proofs import CERTAIN, LIKELY, Use
from gate.proofs import causes
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Inspects, Rule

if TYPE_CHECKING:
    from gate.proofs.change import Change


class NeedsCoroutineRule(Rule):
    name = "needs-coroutine"
    explanation = (
        "A Kotlin `suspend` function is called from a function, accessor or initialiser that is not `suspend`, and not"
        " from a lambda that may be a coroutine. Make the caller `suspend`, or start a coroutine there."
    )
    inspects = (Inspects(kinds=[CALLS], has_targets=True),)

    def is_for(self, family: str) -> bool:
        return bool(obligations_of(family).suspends)

    def concerns(self, use: Use) -> bool:
        return all(target.decl.flags & obligations_of(use.family).suspends for target in use.found.targets)

    def inspect(self, use: Use) -> Iterable[Fault]:
        if not use.ref.usage & CANNOT_WAIT:
            return ()
        target = use.found.targets[0]
        return self.fault(use, LIKELY if target.inferred else CERTAIN, target=target.decl.id)

    def cause(self, finding: Finding, change: Change) -> Cause:
        return causes.first_redeclared(change, finding.fault.target, finding.fault.symbol)

    def message(self, fault: Fault, cause: Cause) -> str:
        return (
            f"{causes.quoted(fault.target)} suspends, and is called outside a coroutine{cause.was_and_now};"
            " make the caller `suspend`, or start a coroutine here."
        )


RULE = NeedsCoroutineRule()
