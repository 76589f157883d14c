"""A condition that was a boolean at the base, and is something else now.

`if (!check(given))` after `check` came to return `{ ok, reason }`: an object is always true, so everybody is let in.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import TESTED, Ref
from gate.languages.type_checks import Written
from gate.proofs import retyped
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.origins import described, untested
from gate.proofs.passing import is_exempt
from gate.proofs.retyped import Affected, attempt
from gate.proofs.rule import Rule
from gate.proofs.type_names import type_name
from gate.resolve.assignability import NO, assignable
from gate.resolve.values import instances, may_be_null, options

if TYPE_CHECKING:
    from gate.proofs.change import Change


class ConditionMismatchRule(Rule):
    name = "condition-mismatch"
    explanation = (
        "A result or a field that was a boolean is still tested, and has another type now. In Python and JavaScript it"
        " is an object, a tuple or a method, which is always true. Test the part that holds the answer, or return a"
        " boolean again."
    )
    standard_of_proof = (
        "It is reported only on a line that the change left alone. It is broken where the compiler takes only a"
        " boolean, and otherwise a suspect."
    )
    is_last_resort = True

    def suspects(self, change: Change) -> Iterator[Finding]:
        taken = {(place.path, place.line) for place in change.reported}
        for symbol in retyped.affected(change) if retyped.retyped(change) else ():
            for ref in symbol.head.refs:
                is_open = ref.usage & TESTED and not ref.guarded and (symbol.head.path, ref.line) not in taken
                if is_open and (finding := attempt(self._finding, change, symbol, ref)):
                    yield finding

    def _finding(self, change: Change, symbol: Affected, ref: Ref) -> Finding | None:
        body, old, checks, site = symbol.head, symbol.unchanged, symbol.head.checks, symbol.head.site(ref.scope)
        before = checks.value_of(old.resolver, ref.expr, old.site(ref.scope))
        if checks.scalar(before) != "boolean":
            return None
        now = checks.value_of(body.resolver, ref.expr, site)
        if checks.tests_only_booleans:
            # Go tests a `type Flag bool` too.
            if assignable(body.resolver, now, before) is not NO or any(e.type.kind == "type" for e in instances(now)):
                return None
            words = "and no boolean"
            doubt = "`!` also negates a number" if checks.negates_numbers and checks.scalar(now) == "number" else None
        elif not may_be_null(now) and {checks.is_always_true(body.resolver, each) for each in options(now)} == {True}:
            words, doubt = "and so always true", "any value may be tested"
        else:
            return None
        # The test of a local may be far from its call, and the change may have adapted it.
        is_adapted = symbol.is_edited and (body.is_new(symbol.base, ref.line) or _is_read_from(symbol, ref))
        if is_adapted or body.is_excused(ref.line) or is_exempt(body, ref, site):
            return None
        words = f"tests {described(body, ref.expr)}, which is now {type_name(now, False)} {words}"
        source = retyped.blamed(change, body, Written(ref.expr, site))
        fault = Fault(body.id, ref.line, self.name, x.last_name(ref.expr), owner=source, misfit=words)
        return Finding(fault, None, doubt)

    def cause(self, finding: Finding, change: Change) -> Cause:
        return retyped.cause(change, finding.fault)

    def message(self, fault: Fault, cause: Cause) -> str:
        return f"This {fault.misfit}{cause.was_and_now}; test what holds the answer, or restore the old type."


RULE = ConditionMismatchRule()


def _is_read_from(symbol: Affected, tested: Ref) -> bool:
    """As in `outcome && outcome.ok`."""
    refs = [ref.expr for ref in symbol.head.refs if ref is not tested]
    return any(type(each) is x.Attr and untested(each.base) is tested.expr for each in retyped.mentioned(*refs))
