"""A member of one standard type, used on a value that has become another.

`tags().append(tag)` after `tags` came to return a set, or `user.id.toUpperCase()` after `id` became a number.

A prelude lists only what inference needs, so `missing-member` cannot tell that a standard type lacks a member.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import CALLS, USES, Ref
from gate.languages.type_checks import Written, standard_type
from gate.proofs import retyped
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.origins import described, is_declared
from gate.proofs.passing import is_exempt
from gate.proofs.retyped import Affected, Body, attempt
from gate.proofs.rule import Rule
from gate.proofs.type_names import type_name
from gate.resolve.values import Value, is_standard, without_null

if TYPE_CHECKING:
    from gate.proofs.change import Change

_INFERRED = "the value's type is only inferred"


class ReceiverMismatchRule(Rule):
    name = "receiver-mismatch"
    explanation = (
        "A value went from one standard type to another, as from a list to a set or from a string to a number, and a"
        " member that only the old one has is still used; or in C and C++ it became a pointer, or ceased to be one."
        " Use it as the new type allows, or restore the old one."
    )
    standard_of_proof = (
        "It is reported only if the declarations of the base gave the value a type with that member. It is broken"
        " where a compiler rejects it and the value comes straight from a declaration, and otherwise a suspect."
    )
    is_last_resort = True

    def suspects(self, change: Change) -> Iterator[Finding]:
        taken = {(place.path, place.line) for place in change.reported}
        for symbol in retyped.affected(change) if retyped.retyped(change) else ():
            body = symbol.head
            usual = frozenset[str]().union(*body.checks.usual_members.values())
            for ref in body.refs:
                named = ref.expr.callee if type(ref.expr) is x.Call else ref.expr
                is_open = ref.kind in (CALLS, USES) and not ref.guarded and (body.path, ref.line) not in taken
                if is_open and type(named) is x.Attr and named.name in usual:
                    yield from attempt(self._findings, change, symbol, ref, named) or ()
                elif is_open and type(named) is x.Attr:
                    yield from attempt(self._misreached, change, symbol, ref, named) or ()

    def _misreached(self, change: Change, symbol: Affected, ref: Ref, named: x.Attr) -> list[Finding]:
        """`find().size` after `find` came to return a pointer."""
        body, old, site = symbol.head, symbol.unchanged, symbol.head.site(ref.scope)
        how = body.checks.access_misfit(body.resolver, named, site)
        if not how or old.checks.access_misfit(old.resolver, named, old.site(ref.scope)):
            return []
        reached = old.resolver.find(named, old.site(ref.scope)).targets
        if not reached or body.is_excused(ref.line) or is_exempt(body, ref, site):
            return []
        source, words = retyped.blamed(change, body, Written(named.base, site)), f"reads `{named.name}` {how}"
        doubt = _INFERRED if symbol.is_edited or not source else None
        return [Finding(Fault(body.id, ref.line, self.name, named.name, owner=source, misfit=words), None, doubt)]

    def _findings(self, change: Change, symbol: Affected, ref: Ref, named: x.Attr) -> list[Finding]:
        body, checks, site = symbol.head, symbol.head.checks, symbol.head.site(ref.scope)
        now = _receiver(body, ref, named)
        listed = checks.usual_members.get(standard_type(now))
        if listed is None or named.name in listed:
            return []
        before = _receiver(symbol.unchanged, ref, named)
        if named.name not in checks.usual_members.get(standard_type(before), ()):
            return []
        is_extension = any(not is_standard(each.decl) for each in body.resolver.find(named, site).targets)
        if is_extension or body.is_excused(ref.line) or is_exempt(body, ref, site):
            return []
        doubt = checks.doubt(body.path, now, before)
        if not checks.is_checked(body.path) or not is_declared(body, named.base) or symbol.is_edited:
            doubt = doubt or _INFERRED
        was, is_now = type_name(before, False), type_name(now, False)
        words = f"reads `{named.name}` of {described(body, named.base)}, which went from {was} to {is_now} and lacks it"
        source = retyped.blamed(change, body, Written(named.base, site))
        return [Finding(Fault(body.id, ref.line, self.name, named.name, owner=source, misfit=words), None, doubt)]

    def cause(self, finding: Finding, change: Change) -> Cause:
        return retyped.cause(change, finding.fault)

    def message(self, fault: Fault, cause: Cause) -> str:
        return f"This {fault.misfit}{cause.was_and_now}; use it as the new type allows, or restore the old one."


RULE = ReceiverMismatchRule()


def _receiver(body: Body, ref: Ref, named: x.Attr) -> Value:
    return without_null(body.checks.value_of(body.resolver, named.base, body.site(ref.scope)))
