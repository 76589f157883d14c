"""An argument, an assignment, a literal's value or a result that cannot have the type that is wanted.

`wait("5s")` after the parameter became a number. In Python, which enforces no annotation, it is a suspect.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gate.proofs import retyped
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.origins import described, is_declared, is_in_a_condition, is_known, is_tested, own_parameter
from gate.proofs.passing import Compared, Passing, compared
from gate.proofs.retyped import Body, attempt
from gate.proofs.rule import Rule
from gate.proofs.type_names import type_name
from gate.resolve.assignability import NO, YES, assignable
from gate.resolve.literals import texts_of
from gate.resolve.values import NULL, OPAQUE, Instance, Record, Value, options, without_null

if TYPE_CHECKING:
    from gate.proofs.change import Change


class TypeMismatchRule(Rule):
    name = "type-mismatch"
    explanation = (
        "An argument, an assigned value, a literal's field, a prop or a result cannot have the type that is wanted:"
        " an unrelated class, another primitive, a value for a pointer, or a string outside its union. Convert the"
        " value, or widen the type."
    )
    standard_of_proof = (
        "It is reported only where the source gives both types and none of the value's possible types fits. It is"
        " broken if a compiler rejects it and the same place had no such fault at the base. In Python it is a suspect,"
        " and only if it fitted at the base. A misfit in a place that is new is a suspect, and so is a union"
        " that fitted as a whole and now fits only in part."
    )
    is_last_resort = True

    def suspects(self, change: Change) -> Iterator[Finding]:
        taken = {(place.path, place.line) for place in change.reported}
        for symbol in compared(change):
            body = symbol.body
            misfits = [
                (each, types)
                for each in symbol.passings
                if (types := attempt(misfit, body, each) or attempt(_respelled, change, symbol, each))
            ]
            has_misfit_key = any(each.key[0] == "key" for each, _ in misfits)
            for passing, (given, wanted) in misfits:
                # The key that does not fit says more than the literal that holds it.
                is_told = (body.path, passing.line) in taken or (has_misfit_key and type(passing.value) is Record)
                if not is_told and not body.is_excused(passing.line):
                    words = f"{passing.action.format(given)}, where {wanted} is wanted"
                    fault = Fault(
                        body.id, passing.line, self.name, passing.name, owner=passing.blamed(change, body),
                        target=passing.target, misfit=words,
                    )  # fmt: skip
                    yield from attempt(_judged, change, symbol, passing, fault) or ()

            for passing in symbol.passings if retyped.retyped(change) else ():
                finding = attempt(self._widened, change, symbol, passing)
                yield from [finding] if finding and (body.path, passing.line) not in taken else ()

    def _widened(self, change: Change, symbol: Compared, passing: Passing) -> Finding | None:
        """A value of which every option fitted at the base, and now only some do: `int | str` for an `int`."""
        body, expr = symbol.body, passing.given.expr
        unfit = _unfit_part(body, passing)
        if unfit is None or passing.is_loose or not is_declared(body, expr) or is_tested(body, expr):
            return None
        param, resolver = own_parameter(body, expr), symbol.symbol.unchanged.resolver
        before = symbol.at_base(passing) if param is not None else symbol.before_retyping(passing)
        if not before or any(assignable(resolver, without_null(e.value), e.wanted) is not YES for e in before):
            return None
        if body.is_excused(passing.line) or (param is not None and is_in_a_condition(body, param.name)):
            return None
        what = f"{described(body, expr)}, which may be {type_name(unfit)},"
        words = f"{passing.action.format(what).rstrip(',')}, where {type_name(passing.wanted)} is wanted"
        fault = Fault(body.id, passing.line, self.name, passing.name, owner=passing.blamed(change, body), misfit=words)
        return Finding(fault, None, "a test that is not followed may rule that out")

    def cause(self, finding: Finding, change: Change) -> Cause:
        return retyped.cause(change, finding.fault)

    def message(self, fault: Fault, cause: Cause) -> str:
        return f"This {fault.misfit}{cause.was_and_now}; convert the value, or change the type."


RULE = TypeMismatchRule()


def misfit(body: Body, passing: Passing) -> tuple[str, str] | None:
    """The type that is given and the one that is wanted, in words, if the first cannot fit. Null has its own rule."""
    value, wanted = without_null(passing.value), passing.wanted
    if value is OPAQUE or wanted is OPAQUE:
        return None
    if value is not NULL and assignable(body.resolver, value, wanted) is NO:
        with_strings = any(map(texts_of, options(wanted)))
        return type_name(value, with_strings), type_name(wanted)
    spelled = passing.place and body.checks.spelled_misfit(body.resolver, passing.given, passing.place)
    return (f"`{spelled[0]}`", f"`{spelled[1]}`") if spelled else None


def _unfit_part(body: Body, passing: Passing) -> Value | None:
    """An option of a value that cannot fit, if another can: a type of its union, or one of its strings."""
    parts = list(options(passing.value)) if body.checks.has_unions else []
    if len(parts) == 1 and type(parts[0]) is Instance:
        parts = [replace(parts[0], literal=frozenset([text])) for text in sorted(texts_of(parts[0]))]
    if len(parts) < 2 or not is_known(passing.value):
        return None
    answers = [assignable(body.resolver, each, passing.wanted) for each in parts]
    return parts[answers.index(NO)] if NO in answers and YES in answers else None


def _respelled(change: Change, symbol: Compared, passing: Passing) -> tuple[str, str] | None:
    """Like `misfit`, for an argument that is as it was at the base, where it compiled for the parameter's old type."""
    changed, body = retyped.retyped(change), symbol.body
    if symbol.symbol.is_edited or passing.target not in changed or passing.place is None or passing.is_loose:
        return None
    for before in symbol.before_retyping(passing):
        spelled = before.place and body.checks.respelled(before.place.expr, passing.place.expr)
        # The type of `name.into()` follows the parameter's, and that of `load()` may have changed along with it.
        is_fixed = assignable(body.resolver, passing.value, passing.wanted) is YES
        if spelled and is_fixed and not retyped.blamed(change, body, passing.given, hops=0):
            return f"`{spelled[0]}`", f"`{spelled[1]}`"
    return None


def _judged(change: Change, symbol: Compared, passing: Passing, fault: Fault) -> list[Finding]:
    before, same = symbol.at_base(passing), symbol.before_retyping(passing)
    base, unchanged = symbol.symbol.base, symbol.symbol.unchanged
    if base is not None and any(misfit(base, each) for each in before):
        return []
    was_sound = [each for each in same if not misfit(unchanged, each)]
    fitted = any(
        assignable(unchanged.resolver, without_null(each.value), each.wanted) is YES for each in (*before, *was_sound)
    )
    doubt = symbol.body.checks.doubt(fault.path, without_null(passing.value), passing.wanted)
    if doubt is not None or change.is_sample(fault.path):
        return [Finding(fault, None, doubt)] if fitted else []
    return [Finding(fault, None, None if before or fitted else "the base has no such place to compare it with")]
