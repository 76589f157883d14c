"""Two operands that went together at the base, and do not now.

`price() * 2` after `price` came to return a string, or `mode === "dark"` after that string left the union.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import FUNCTION_KINDS, STATED, USES, Flow, Ref
from gate.languages.type_checks import Written
from gate.proofs import retyped
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.origins import described, is_declared, own_parameter, untested
from gate.proofs.passing import is_exempt
from gate.proofs.retyped import Affected, Body, attempt
from gate.proofs.rule import Rule
from gate.proofs.type_names import type_name
from gate.resolve.assignability import NO, YES, assignable
from gate.resolve.literals import texts_of
from gate.resolve.values import Value, options, widened, without_null

if TYPE_CHECKING:
    from gate.proofs.change import Change

EQUALITIES = ("==", "!=", "===", "!==")


class OperandMismatchRule(Rule):
    name = "operand-mismatch"
    explanation = (
        "A value is compared or computed with one of another type: a number with a string, a string with an object, in"
        " Go and Rust two kinds of number, or a string with a union that does not list it. Convert one of them, or"
        " restore the old type."
    )
    standard_of_proof = (
        "It is reported only if the two went together by the declarations of the base, and neither type defines"
        " operators. In Python it is a suspect. So is a new comparison with a string outside a TypeScript union."
    )
    is_last_resort = True

    def suspects(self, change: Change) -> Iterator[Finding]:
        taken = {(place.path, place.line) for place in change.reported}
        for symbol in retyped.affected(change):
            body = symbol.head
            for flow in body.flows if body.checks.scalars and body.checks.is_checked(body.path) else ():
                is_open = flow.role == "operand" and (body.path, flow.line) not in taken
                if is_open and (finding := attempt(self._finding, change, symbol, flow)):
                    taken.add((body.path, flow.line))
                    yield finding

    def _finding(self, change: Change, symbol: Affected, flow: Flow) -> Finding | None:
        body, site = symbol.head, symbol.head.site(flow.scope)
        left, right = _operands(body, flow)
        is_outside_union = flow.name in EQUALITIES and _is_outside_union(body, flow, left, right)
        spelled = _pointer_clash(body, flow) if not _pointer_clash(symbol.unchanged, flow) else None
        if not (is_outside_union or spelled or _types_clash(body, flow.name, widened(left), widened(right))):
            return None
        doubt = body.checks.doubt(body.path, left, right)
        if not _go_together(symbol.unchanged, *_operands(symbol.unchanged, flow), by_strings=is_outside_union):
            if not is_outside_union or doubt is not None or not body.is_new(symbol.base, flow.line):
                return None
            doubt = "the base has no such place to compare it with"
        if body.is_excused(flow.line) or is_exempt(body, Ref(0, USES, flow.value, flow.scope, flow.line, 0), site):
            return None
        names = [f"`{each}`" for each in spelled or ()] or [type_name(each, is_outside_union) for each in (left, right)]
        one, other = (
            f"{described(body, expr)} ({name})" if is_declared(body, expr) and type(expr) is not x.Of else name
            for expr, name in zip((flow.value, flow.wanted), names, strict=True)
        )
        source = retyped.blamed(change, body, Written(flow.value, site), Written(flow.wanted, site))
        words = f"applies `{flow.name}` to {one} and {other}, which do not go together"
        name = x.last_name(flow.value) or x.last_name(flow.wanted) or flow.name
        return Finding(Fault(body.id, flow.line, self.name, name, owner=source, misfit=words), None, doubt)

    def cause(self, finding: Finding, change: Change) -> Cause:
        return retyped.cause(change, finding.fault)

    def message(self, fault: Fault, cause: Cause) -> str:
        return f"This {fault.misfit}{cause.was_and_now}; update it, or change the type."


RULE = OperandMismatchRule()


def _operands(body: Body, flow: Flow) -> tuple[Value, Value]:
    site = body.site(flow.scope)
    left, right = (without_null(body.checks.value_of(body.resolver, each, site)) for each in (flow.value, flow.wanted))
    return left, right


def _pointer_clash(body: Body, flow: Flow) -> tuple[str, str] | None:
    """The two types in `retries > 3`, once `retries` is a `*int`. Only where operands must be of one type."""
    if body.checks.numbers_mix:
        return None
    left, right = (Written(each, body.site(flow.scope)) for each in (flow.value, flow.wanted))
    reverse = body.checks.spelled_misfit(body.resolver, right, left)
    return (reverse[1], reverse[0]) if reverse else body.checks.spelled_misfit(body.resolver, left, right)


def _go_together(body: Body, left: Value, right: Value, by_strings: bool) -> bool:
    if by_strings:
        return not texts_of(left).isdisjoint(texts_of(right)) or bool(texts_of(left)) != bool(texts_of(right))
    left, right = widened(left), widened(right)
    answers = {assignable(body.resolver, left, right), assignable(body.resolver, right, left)}
    # A constant such as `3` has no one type, so it is only known not to clash with a `u32`.
    are_numbers = body.checks.scalar(left) == body.checks.scalar(right) == "number"
    return YES in answers or (are_numbers and NO not in answers)


def _types_clash(body: Body, operator: str, left: Value, right: Value) -> bool:
    """One side must be a scalar, since what an operator takes between two other types is the types' own business."""
    checks, resolver = body.checks, body.resolver
    kinds = [checks.scalar(left), checks.scalar(right)]
    if not any(kinds) or (kinds[0] == kinds[1] and (kinds[0] != "number" or checks.numbers_mix)):
        return False
    if operator == "+" and "string" in kinds and checks.joins_any_value:
        return False
    others = [each for value in (left, right) for each in options(value) if not checks.scalar(each)]
    if others and (operator in "*/" or any(checks.may_define_operators(resolver, each) for each in others)):
        return False  # `2 * timeout` scales a duration.
    answers = {assignable(resolver, left, right), assignable(resolver, right, left)}
    # Nothing is ever assigned to a constant such as `1`, so that direction is unknown.
    return answers == {NO} or (all(kinds) and kinds[0] != kinds[1] and YES not in answers)


def _is_outside_union(body: Body, flow: Flow, left: Value, right: Value) -> bool:
    if not body.checks.has_unions or not texts_of(left) or not texts_of(right) or texts_of(left) & texts_of(right):
        return False
    sides = ((flow.value, left, flow.wanted), (flow.wanted, right, flow.value))
    return any(
        type(other) is x.Text and len(texts_of(value)) > 1 and _has_stated_type(body, flow, expr)
        for expr, value, other in sides
    )


def _has_stated_type(body: Body, flow: Flow, expr: x.Expr) -> bool:
    """`state.mode` may hold any string after `const state = { mode: dark ? "a" : "b" }`."""
    if own_parameter(body, expr) is not None:
        return True
    decls = [each.decl for each in body.resolver.find(untested(expr), body.site(flow.scope)).targets]
    return bool(decls) and all(
        type(x.without_null(decl.value)) is x.Of if decl.kind in FUNCTION_KINDS else decl.flags & STATED
        for decl in decls
    )
