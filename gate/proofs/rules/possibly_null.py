"""A value that this change lets be null, and that is read without a test or handed to what does not take null.

`pick(0).size` after `pick` became `-> Box | None`, or `slot.value = null` after `value` became a plain `string`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import ABSTRACT, FUNCTION_KINDS, USES, Decl, Flow, Ref
from gate.languages.type_checks import Written
from gate.proofs import retyped
from gate.proofs.causes import Cause
from gate.proofs.edits import declarations, text_of
from gate.proofs.faults import Fault, Finding
from gate.proofs.origins import described, is_declared, is_in_a_condition, is_known, is_tested, own_parameter, untested
from gate.proofs.passing import Compared, Passing, compared
from gate.proofs.retyped import Affected, Body, attempt
from gate.proofs.rule import Rule
from gate.proofs.rules.operand_mismatch import EQUALITIES
from gate.regex import lazy
from gate.resolve.assignability import NO, YES, takes_null
from gate.resolve.values import NULL, may_be_null, without_null

if TYPE_CHECKING:
    from gate.proofs.change import Change, Edit

_CALLS = "calls"
_NULL_ARM = lazy(r"\belse None\b|\bNone if\b|\s[?:] (null|undefined)\b")
_RETURNS_NULL = lazy(r"\breturn( None| null| undefined)?;?\s*$", re.MULTILINE)
_GIVES_NULL = lazy(r"(\breturn|[^=!]=|[(,?:>])\s*null\b")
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
        taken = {(place.path, place.line) for place in change.reported}
        found = [
            attempt(self._read, change, symbol, ref, *read)
            for symbol in (retyped.affected(change) if retyped.retyped(change) else ())
            for ref in symbol.head.refs
            for read in _reads(ref)
        ]
        found += [
            attempt(self._read, change, symbol, *operand, "computes with")
            for symbol in (retyped.affected(change) if retyped.retyped(change) else ())
            for operand in _operands(symbol.head)
        ]
        found += [attempt(self._handed, change, each, one) for each in compared(change) for one in each.passings]
        yield from (each for each in found if each and (each.fault.path, each.fault.line) not in taken)

    def _read(self, change: Change, symbol: Affected, ref: Ref, expr: x.Expr, verb: str) -> Finding | None:
        body, value = symbol.head, Written(expr, symbol.head.site(ref.scope))
        if not _became_optional(change, symbol, value) or body.is_excused(ref.line):
            return None
        if body.checks.takes_null_receiver(body.path, x.last_name(ref.expr)):
            return None
        targets = body.resolver.find(_named(ref), value.site).targets
        if any(_extends_null(body, each.decl) for each in targets) or (
            verb == _CALLS and _is_callee_tested(body, ref, expr)
        ):
            return None
        name, source = x.last_name(ref.expr) or x.last_name(value.expr), retyped.blamed(change, body, value)
        words = f"{verb} {described(body, value.expr)}, which may now be null"
        return Finding(Fault(body.id, ref.line, self.name, name, owner=source, misfit=words), None, _MAY_BE_RULED_OUT)

    def _handed(self, change: Change, symbol: Compared, passing: Passing) -> Finding | None:
        body, expr = symbol.body, passing.given.expr
        if not _is_refused(body, passing) or body.is_excused(passing.line):
            return None
        before = symbol.at_base(passing) or symbol.before_retyping(passing)
        was_taken = bool(before) and all(takes_null(symbol.symbol.unchanged.resolver, e.wanted) is YES for e in before)
        doubt = body.checks.null_doubt(body.resolver, body.path, passing.wanted)
        is_written = _is_written(body, passing)
        if was_taken:
            is_at_fault = is_written or (is_declared(body, expr) and not is_tested(body, expr))
        elif is_written:
            # A test passes null to see it refused, where nothing stops it.
            is_allowed = doubt is not None and change.is_test(body.path)
            is_allowed |= takes_null(body.resolver, passing.wanted) is not NO
            is_at_fault = bool(before) and not is_allowed and not any(may_be_null(each.value) for each in before)
        else:
            is_at_fault = _became_optional(change, symbol.symbol, passing.given)
        key = passing.place if passing.key[0] == "key" else None
        if not is_at_fault or (key is not None and not body.checks.requires_key(body.resolver, key)):
            return None
        is_null = type(expr) is x.Null
        what = "null" if is_null else f"{described(body, expr)}, which may {'' if was_taken else 'now '}be null,"
        words = f"{passing.action.format(what).rstrip(',')}, where null is {'no longer' if was_taken else 'not'} taken"
        source = passing.blamed(change, body) if was_taken else retyped.blamed(change, body, passing.given)
        fault = Fault(body.id, passing.line, self.name, passing.name, owner=source, misfit=words)
        return Finding(fault, None, doubt if is_null else _MAY_BE_RULED_OUT)

    def cause(self, finding: Finding, change: Change) -> Cause:
        return retyped.cause(change, finding.fault)

    def message(self, fault: Fault, cause: Cause) -> str:
        return f"This {fault.misfit}{cause.was_and_now}; handle null here, or change the type."


RULE = PossiblyNullRule()


def _reads(ref: Ref) -> Iterator[tuple[x.Expr, str]]:
    """The values that a reference needs not to be null, each with the words that lead up to it in a message."""
    named = _named(ref)
    if ref.guarded:
        return
    if type(named) is x.Attr and not named.name.startswith(("__", "<")):
        yield named.base, f"reads `{named.name}` of"
    if type(ref.expr) is x.Call and not ref.expr.new and not ref.expr.spread:
        yield named, _CALLS
    elif type(named) is x.Taken and named.operation not in ("spread", "called"):
        yield named.value, "measures" if named.operation == "measured" else "takes apart"


def _extends_null(body: Body, member: Decl) -> bool:
    """An extension method is called on null too, unless a compiler heeds its receiver's type, as Kotlin's does."""
    if not member.receiver or not body.checks.rejects_null_reads(body.path):
        return bool(member.receiver)
    wanted = body.resolver.declared(member, member.receiver).value
    return may_be_null(wanted) or not body.checks.refuses_null(body.resolver, body.path, wanted)


def _operands(body: Body) -> Iterator[tuple[Ref, x.Expr]]:
    """Each value that arithmetic or `<` needs not to be null, with a reference that stands for its place."""
    for flow in body.flows if body.checks.null_operands_fail else ():
        may_be_joined = flow.name == "+" and body.checks.joins_any_value and not _adds_numbers(body, flow)
        if flow.role == "operand" and flow.name not in EQUALITIES and not may_be_joined:
            for operand in (flow.value, flow.wanted):
                yield Ref(flow.owner, USES, operand, flow.scope, flow.line, 0), operand


def _adds_numbers(body: Body, flow: Flow) -> bool:
    values = [attempt(body.resolver.value, each, body.site(flow.scope)) for each in (flow.value, flow.wanted)]
    return all(each is not None and body.checks.scalar(without_null(each)) == "number" for each in values)


def _is_callee_tested(body: Body, ref: Ref, callee: x.Expr) -> bool:
    """The call in `if (this.close) this.close()` or `close?.()` is of the member itself, whatever a test showed."""
    name = param.name if (param := own_parameter(body, callee)) is not None else x.last_name(untested(callee))
    is_optional_call = any("?.(" in line for line in body.statement(ref.line))
    return not name or is_optional_call or is_tested(body, callee) or is_in_a_condition(body, name)


def _named(ref: Ref) -> x.Expr:
    return ref.expr.callee if type(ref.expr) is x.Call else ref.expr


def _is_refused(body: Body, passing: Passing) -> bool:
    if not may_be_null(passing.value) or may_be_null(passing.wanted) or passing.is_loose:
        return False
    return body.checks.refuses_null(body.resolver, body.path, passing.wanted)


def _is_written(body: Body, passing: Passing) -> bool:
    """Whether the statement itself gives null: as the value, or as one arm of it, as in `total if known else None`."""
    expr = passing.given.expr
    if type(expr) is not x.Either or own_parameter(body, expr) is not None:
        return type(expr) is x.Null
    has_null = any(type(each) is x.Null for each in expr.options)
    return has_null and any(map(_NULL_ARM.search, body.statement(passing.line)))


def _became_optional(change: Change, symbol: Affected, written: Written) -> bool:
    """Whether a value may be null, and the declarations of the base ruled that out."""
    body, old, (expr, site) = symbol.head, symbol.unchanged, written
    if type(expr) is x.Unknown or not may_be_null(value := body.checks.value_of(body.resolver, expr, site)):
        return False
    if not is_known(value) or not is_declared(body, expr) or (symbol.is_edited and is_tested(body, expr)):
        return False
    # A test passes the inputs for which there is a result.
    if change.is_test(body.path) and body.checks.null_doubt(body.resolver, body.path, value) is not None:
        return False
    if any(type(each.decl.value) is x.Null for each in body.resolver.find(untested(expr), site).targets):
        return False  # `self.db = None` in a constructor leaves the field for later.
    earlier = [expr]
    if (param := own_parameter(body, expr)) is not None and symbol.base is not None:
        earlier = [each.type for decl in symbol.base.decls for each in decl.params if each.name == param.name]
    values = [old.checks.value_of(old.resolver, each, old.site(site.scope)) for each in earlier]
    was_plain = bool(values) and all(is_known(each) and not may_be_null(each) for each in values)
    if not was_plain or body.checks.rules_out_null(body.resolver, Written(untested(expr), site)):
        return False
    return not _is_only_stated(change, body, written)


def _is_only_stated(change: Change, body: Body, written: Written) -> bool:
    """Whether a declaration says what its code always did, as when `@Nullable` is all that the change adds.

    A compiler that rejects the read does not care. Elsewhere, null must be able to arrive in a new way.
    """
    edit = change.diff.edits.get(retyped.blamed(change, body, written))
    if edit is None or edit.old is None or edit.new is None or body.checks.rejects_null_reads(body.path):
        return False
    is_result = edit.new.symbol.kind in FUNCTION_KINDS and own_parameter(body, written.expr) is None
    if body.checks.any_reference_may_be_null:
        name = edit.new.symbol.name
        if is_result and any(decl.flags & ABSTRACT for decl in declarations(edit.new)):
            return False  # The mark is all that a caller can know.
        # An override's body counts for a result. A field or a parameter can be given null anywhere.
        edits = [each for each in change.diff.edits.values() if not is_result or each.item.symbol.name == name]
        rewritten = [each for each in edits if is_result and _has_other_body(each)]
        return all(_gave_null(change, each) for each in rewritten) and not any(_gains_null(change, e) for e in edits)
    is_unenforced = body.checks.null_doubt(body.resolver, body.path, NULL) is not None
    return is_unenforced and is_result and _gave_null(change, edit) and not _has_other_body(edit)


def _gave_null(change: Change, edit: Edit) -> bool:
    return edit.old is not None and _RETURNS_NULL.search(text_of(change, edit.old).rest) is not None


def _has_other_body(edit: Edit) -> bool:
    old, new = (item.digests(nameless=True)[1] if item is not None else None for item in (edit.old, edit.new))
    return old != new


def _gains_null(change: Change, edit: Edit) -> bool:
    old, new = (len(_GIVES_NULL.findall(text_of(change, e).rest)) if e is not None else 0 for e in (edit.old, edit.new))
    return new > old
