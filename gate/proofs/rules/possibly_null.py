"""A value that this change lets be null, and that is read without a test or handed to what does not take null.

`pick(0).size` after `pick` became `-> Box | None`, or `slot.value = null` after `value` became a plain `string`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import COMPARED, TESTED, Param, Ref, Scope
from gate.languages.type_checks import Written
from gate.proofs import retyped
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.passing import Compared, Passing, compared
from gate.proofs.retyped import Affected, Body, attempt
from gate.proofs.rule import Rule
from gate.resolve.assignability import YES, takes_null
from gate.resolve.values import NULL, OPAQUE, Value, may_be_null, options

if TYPE_CHECKING:
    from gate.proofs.change import Change

_MAY_BE_RULED_OUT = "something that is not followed may rule null out here"


class PossiblyNullRule(Rule):
    name = "possibly-null"
    explanation = (
        "A result, field or parameter became optional, and is read without a test or handed to something that does not"
        " take null; or null is given where it is no longer taken. Test the value first, or keep the old type."
    )
    standard_of_proof = (
        "It is reported only if the declarations of the base ruled null out, or took it. It is a suspect, except for a"
        " written null that the compiler rejects, as under TypeScript's `strict`."
    )
    is_last_resort = True

    def suspects(self, change: Change) -> Iterator[Finding]:
        if not retyped.retyped(change):
            return
        taken = {(place.path, place.line) for place in change.reported}
        found = [
            attempt(self._read, change, symbol, ref)
            for symbol in retyped.affected(change)
            for ref in symbol.head.refs
            if not ref.guarded
        ]
        found += [attempt(self._handed, change, each, one) for each in compared(change) for one in each.passings]
        yield from (each for each in found if each and (each.fault.path, each.fault.line) not in taken)

    def _read(self, change: Change, symbol: Affected, ref: Ref) -> Finding | None:
        body, read = symbol.head, what_is_read(ref)
        if read is None or not _became_optional(change, symbol, read[0], ref.scope):
            return None
        site = body.site(ref.scope)
        # An extension method is called on null too.
        is_extension = any(each.decl.receiver is not None for each in body.resolver.find(_named(ref), site).targets)
        if is_extension or body.is_excused(ref.line) or (type(ref.expr) is x.Call and _is_tested(body, read[0])):
            return None
        words = f"{read[1]} {_spelled(symbol, read[0])}, which may now be null"
        name = x.last_name(ref.expr) or x.last_name(read[0])
        source = retyped.blamed(change, body, Written(read[0], site))
        fault = Fault(body.id, ref.line, self.name, name, owner=source, misfit=words)
        return Finding(fault, None, _MAY_BE_RULED_OUT)

    def _handed(self, change: Change, symbol: Compared, passing: Passing) -> Finding | None:
        body, (expr, site) = symbol.body, passing.given
        if not may_be_null(passing.value) or may_be_null(passing.wanted) or passing.is_overloaded:
            return None
        if not body.checks.refuses_null(body.resolver, body.path, passing.wanted) or body.is_excused(passing.line):
            return None
        before = symbol.at_base(passing) or symbol.before_retyping(passing)
        was_taken = bool(before) and all(_took_null(symbol.symbol.unchanged, each) for each in before)
        if type(expr) is x.Null:
            doubt = body.checks.null_doubt(body.resolver, body.path, passing.wanted)
            words = f"{passing.action.format('null')}, where null is no longer taken"
            fault = Fault(
                body.id, passing.line, self.name, passing.name, owner=passing.blamed(change, body), misfit=words
            )
            return Finding(fault, None, doubt) if was_taken else None
        if was_taken:
            is_at_fault = _is_followed(symbol.symbol, expr) and not _is_tested(body, expr)
            what = f"{_spelled(symbol.symbol, expr)}, which may be null,"
        else:
            is_required = passing.key[0] != "key" or body.checks.requires_key(
                body.resolver, passing.place or passing.given
            )
            is_at_fault = is_required and _became_optional(change, symbol.symbol, expr, site.scope)
            what = f"{_spelled(symbol.symbol, expr)}, which may now be null,"
        words = f"{passing.action.format(what).rstrip(',')}, where null is {'no longer' if was_taken else 'not'} taken"
        source = passing.blamed(change, body) if was_taken else retyped.blamed(change, body, passing.given)
        fault = Fault(body.id, passing.line, self.name, passing.name, owner=source, target=passing.target, misfit=words)
        return Finding(fault, None, _MAY_BE_RULED_OUT) if is_at_fault else None

    def cause(self, finding: Finding, change: Change) -> Cause:
        return retyped.cause(change, finding.fault)

    def message(self, fault: Fault, cause: Cause) -> str:
        return f"This {fault.misfit}{cause.was_and_now}; handle null here, or restore the type."


RULE = PossiblyNullRule()


def what_is_read(ref: Ref) -> tuple[x.Expr, str] | None:
    """The value that a reference needs not to be null, and the words that lead up to it in a message."""
    expr = _named(ref)
    if type(expr) is x.Attr and not expr.name.startswith(("__", "<")):
        return expr.base, f"reads `{expr.name}` of"
    if type(expr) is x.Taken and expr.operation != "spread":
        return expr.value, "calls" if expr.operation == "called" else "takes apart"
    return None


def _named(ref: Ref) -> x.Expr:
    return ref.expr.callee if type(ref.expr) is x.Call else ref.expr


def _untested(expr: x.Expr) -> x.Expr:
    while isinstance(expr, x.Narrowed | x.Indirect):
        expr = expr.value
    return expr


def _is_known(value: Value) -> bool:
    return bool(options(value)) and OPAQUE not in options(value)


def _own_parameter(body: Body | None, expr: x.Expr) -> Param | None:
    """The parameter that `expr` is. A local is replaced by what it holds, so only its type tells."""
    return next((param for decl in body.decls for param in decl.params if param.type == expr), None) if body else None


def _is_followed(symbol: Affected, expr: x.Expr) -> bool:
    """Whether a value comes straight from a declaration. A local that several branches assign is followed loosely."""
    expr = _untested(expr)
    if _own_parameter(symbol.head, expr) is not None:
        return True
    is_expected_type = (type(expr) is x.Intrinsic and not expr.name) or (type(expr) is x.Call and expr.new)
    return type(expr) is not x.Either and not is_expected_type


def _became_optional(change: Change, symbol: Affected, expr: x.Expr, scope: Scope) -> bool:
    body = symbol.head
    if type(expr) is x.Unknown or not may_be_null(value := body.resolver.value(expr, body.site(scope))):
        return False
    if value is NULL or not _is_known(value) or not _is_followed(symbol, expr):
        return False
    # A test passes the inputs for which there is a result.
    if change.is_test(body.path) and body.checks.null_doubt(body.resolver, body.path, value) is not None:
        return False
    if symbol.is_edited and _is_tested(body, expr):
        return False
    if body.checks.rules_out_null(body.resolver, Written(_untested(expr), body.site(scope))):
        return False
    old = symbol.unchanged
    if (param := _own_parameter(body, _untested(expr))) is not None and symbol.base is not None:
        # Of two parameters with one type, either may be meant, so both must be new to null.
        names = {each.name for decl in body.decls for each in decl.params if each.type == param.type}
        before = [each.type for decl in symbol.base.decls for each in decl.params if each.name in names]
        values = [old.resolver.value(each, old.site(scope)) for each in before]
        return len(before) >= len(names) and all(_is_known(each) and not may_be_null(each) for each in values)
    targets = body.resolver.find(_untested(expr), body.site(scope)).targets
    if any(type(each.decl.value) is x.Null for each in targets):
        return False  # `self.db = None` in a constructor leaves the field for later.
    earlier = old.resolver.value(expr, old.site(scope))
    return _is_known(earlier) and not may_be_null(earlier)


def _is_tested(body: Body, expr: x.Expr) -> bool:
    """Whether the symbol tests the value anywhere, perhaps in a way that narrowing does not follow."""
    spelled = x.spelling(_untested(expr))
    return any(ref.usage & (TESTED | COMPARED) and x.spelling(ref.expr) == spelled for ref in body.refs)


def _took_null(body: Body, passing: Passing) -> bool:
    return takes_null(body.resolver, passing.wanted) is YES


def _spelled(symbol: Affected, expr: x.Expr) -> str:
    expr = _untested(expr)
    if (param := _own_parameter(symbol.head, expr)) is not None and param.name:
        return f"`{param.name}`"
    while isinstance(expr, x.Unwrap) or (type(expr) is x.Intrinsic and expr.args):
        expr = _untested(expr.base if isinstance(expr, x.Unwrap) else expr.args[-1])
    name = x.last_name(expr) if isinstance(expr, x.Call | x.Attr | x.Name) else ""
    return "a value" if not name.isidentifier() else f"the result of `{name}`" if type(expr) is x.Call else f"`{name}`"
