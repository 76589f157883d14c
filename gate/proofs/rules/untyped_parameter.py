"""A read in a helper without annotations, of a value whose type this change altered before it was handed in.

`is_boss(verify(token))` after `verify` became `-> Claims`: `who.role` in `is_boss` is a suspect.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from gate.facts import exprs as x
from gate.facts.file import CALLS, KEYWORD_REST, REST, USES, Decl, Param, Ref
from gate.languages.proofs import VALID, Use
from gate.languages.shapes import shapes_of
from gate.languages.type_checks import Written
from gate.model import path_of
from gate.proofs import causes, retyped
from gate.proofs.causes import Cause, quoted
from gate.proofs.faults import Fault, Finding
from gate.proofs.origins import is_tested
from gate.proofs.passing import signatures
from gate.proofs.retyped import Affected, Body, attempt
from gate.proofs.rule import Rule
from gate.proofs.rules.lost_key import is_set_anew
from gate.proofs.type_names import type_name
from gate.proofs.untyped import Opened, is_untyped, open_parameter
from gate.resolve import arguments
from gate.resolve.values import (
    ABSENT,
    FOUND,
    OPAQUE,
    Instance,
    Record,
    Site,
    Value,
    instances,
    may_be_null,
    options,
    without_null,
)

if TYPE_CHECKING:
    from gate.proofs.change import Change


class _Handed(NamedTuple):
    """An argument that goes to an untyped parameter."""

    function: Decl
    param: Param
    now: Value
    before: Value
    path: tuple[str, ...]
    """The ids that it has passed through, from the symbol that first hands it on."""
    source: str
    """The id of the symbol that gave it another type, or ""."""


class UntypedParameterRule(Rule):
    name = "untyped-parameter"
    explanation = (
        "A value changed its type, and is handed to a parameter without an annotation, where a member that it no longer"
        " has is read, or it is read though it may now be null. Update the read, or pass what it expects."
    )
    standard_of_proof = (
        "It is a suspect, reported at the read with the path to it, which is at most `max_depth` calls long. The read"
        " must have fitted the value at the base. A function that reassigns the parameter or asks its type is passed"
        " over."
    )
    is_last_resort = True

    def suspects(self, change: Change) -> Iterator[Finding]:
        pending = [
            each
            for symbol in retyped.affected(change)
            for ref in symbol.head.refs
            if ref.kind == CALLS and not ref.guarded
            for each in attempt(_first_handed, change, symbol, ref) or ()
        ]
        seen, taken = set(), {(place.path, place.line) for place in change.reported}
        for handed in pending:
            key = (handed.function.id, handed.param.name, type_name(handed.now), type_name(handed.before))
            if key in seen or len(handed.path) > change.max_depth:
                continue
            seen.add(key)
            helper = open_parameter(change, handed.function, handed.param)
            for ref in helper.refs if helper is not None else ():
                assert helper is not None
                pending += attempt(_handed_on, change, helper, ref, handed) or ()
                words = attempt(_lost_key if ref.guarded else _misread, change, helper, ref, handed)
                if words and (helper.body.path, ref.line) not in taken:
                    taken.add((helper.body.path, ref.line))
                    yield self._finding(helper, ref, handed, words)

    def _finding(self, helper: Opened, ref: Ref, handed: _Handed, words: str) -> Finding:
        path = tuple(dict.fromkeys(filter(None, (handed.source, *handed.path, helper.body.id))))
        steps = " -> ".join(map(quoted, path))
        keyed = shapes_of(helper.body.file.family).key_read(ref.expr)
        fault = Fault(
            helper.body.id, ref.line, self.name, keyed.key if keyed else x.last_name(ref.expr), owner=handed.source,
            misfit=f"{words} (through {steps})", handed_through=path,
        )  # fmt: skip
        return Finding(fault, None, f"`{helper.name}` has no annotation")

    def cause(self, finding: Finding, change: Change) -> Cause:
        fault = finding.fault
        return causes.first_edited(change, fault.owner or None, *fault.handed_through, chain=fault.handed_through)

    def message(self, fault: Fault, cause: Cause) -> str:
        return f"This reads {fault.misfit}; update it, or pass what it expects."


RULE = UntypedParameterRule()


def _untyped_arguments(body: Body, call: x.Call, site: Site) -> Iterator[tuple[Decl, Param, int]]:
    targets = signatures(body, call, site) if call.args and not call.spread else ()
    for target in targets if len(targets) == 1 else ():
        for at, param in enumerate(arguments.assign(arguments.parameters(target), call)):
            if param is not None and is_untyped(param) and not param.flags & (REST | KEYWORD_REST):
                yield target.decl, param, at


def _first_handed(change: Change, symbol: Affected, ref: Ref) -> list[_Handed]:
    body, call, site = symbol.head, ref.expr, symbol.head.site(ref.scope)
    found = []
    for function, param, at in _untyped_arguments(body, call, site) if type(call) is x.Call else ():
        assert type(call) is x.Call
        now = body.resolver.value(call.args[at], site)
        if not _has_known_members(now):
            continue
        source = retyped.blamed(change, body, Written(call.args[at], site))
        found.append(_Handed(function, param, now, _at_base(symbol, ref, call, at), (body.id,), source))
    return [each for each in found if _may_differ(change, each.now, each.before)]


def _at_base(symbol: Affected, ref: Ref, call: x.Call, at: int) -> Value:
    """What the argument was at the base: in the same call there, or else among the base's declarations."""
    base, old = symbol.base, symbol.unchanged
    alike = [
        (each.expr.args[at], each.scope)
        for each in (base.refs if base is not None and symbol.is_edited else ())
        if type(each.expr) is x.Call and x.spelling(each.expr) == x.spelling(call) and at < len(each.expr.args)
    ]
    if base is not None and len(alike) == 1:
        return base.resolver.value(alike[0][0], base.site(alike[0][1]))
    return old.resolver.value(call.args[at], old.site(ref.scope))


def _has_known_members(value: Value) -> bool:
    return bool(options(value)) and all(isinstance(each, Instance | Record) for each in options(value))


def _may_differ(change: Change, now: Value, before: Value) -> bool:
    """Whether a value has another type than at the base, or one from an edited file. Reading a helper is costly."""
    if not _has_known_members(now) or not _has_known_members(before):
        return False
    own = [decl.path for each in instances(now) for decl in each.type.decls]
    return _outline(now) != _outline(before) or any(path in change.diff.new_files for path in own)


def _outline(value: Value) -> object:
    return [_keys(each) or type_name(each, False) for each in options(value)], may_be_null(value)


def _keys(value: Value) -> tuple[str, ...] | None:
    """Those of a literal object or dictionary."""
    literal = value.literal if type(value) is Instance else value
    return literal.names if type(literal) is Record else None


def _handed_on(change: Change, helper: Opened, ref: Ref, handed: _Handed) -> list[_Handed]:
    body, call = helper.body, ref.expr
    if type(call) is not x.Call or ref.guarded:
        return []
    site, old = helper.site(ref.scope, handed.now), helper.site(ref.scope, handed.before)
    resolver, path = change.base.resolver(body.file.family), (*handed.path, body.id)
    found = [
        _Handed(function, param, body.resolver.value(arg, site), resolver.value(arg, old), path, handed.source)
        for function, param, at in _untyped_arguments(body, call, site)
        for arg in call.args[at : at + 1]
        if any(each in helper.mentions for each in retyped.mentioned(arg))
    ]
    return [each for each in found if _may_differ(change, each.now, each.before)]


def _misread(change: Change, helper: Opened, ref: Ref, handed: _Handed) -> str | None:
    """What a reference reads in vain, in words, if it was sound for the value of the base."""
    body, read = helper.body, ref.expr.callee if type(ref.expr) is x.Call else ref.expr
    if type(read) is not x.Attr or ref.kind not in (CALLS, USES) or body.is_excused(ref.line):
        return None
    site, old = helper.site(ref.scope, handed.now), helper.site(ref.scope, handed.before)
    base = change.base.resolver(body.file.family)
    if (words := _lost_key(change, helper, ref, handed)) is not None:
        return words
    holder, earlier = body.resolver.value(read.base, site), base.value(read.base, old)
    if earlier is OPAQUE or base.find(read, old).state != FOUND or not _has_known_members(holder):
        return None
    if _lacks(Use(body.id, ref, body.resolver.find(read, site), site, body.resolver, body.file.proofs), holder):
        was = type_name(earlier, False)
        is_now = type_name(holder, False)
        if was == is_now:
            return f"`{read.name}` of a value of the type {is_now}, which no longer has it"
        return f"`{read.name}` of a value whose type went from {was} to {is_now}, which lacks it"
    if (
        may_be_null(holder)
        and not may_be_null(earlier)
        and not is_tested(body, read.base)
        and not change.is_test(path_of(handed.path[0]))
    ):
        return f"`{read.name}` of a value that may now be null"
    return None


def _lost_key(change: Change, helper: Opened, ref: Ref, handed: _Handed) -> str | None:
    """Like `_misread`, for `row["total"]`. A call that only the syntax makes is always guarded."""
    body, keyed = helper.body, shapes_of(helper.body.file.family).key_read(ref.expr)
    if keyed is None or keyed.key == x.last_name(ref.expr):
        return None
    base = change.base.resolver(body.file.family)
    had = _keys(base.value(keyed.holder, helper.site(ref.scope, handed.before)))
    has = _keys(body.resolver.value(keyed.holder, helper.site(ref.scope, handed.now)))
    is_lost = had and has and keyed.key in had and keyed.key not in has and not is_set_anew(change, keyed.key)
    return f"the key `{keyed.key}` of a dictionary that no longer has it" if is_lost else None


def _lacks(use: Use, holder: Value) -> bool:
    found = use.found
    if type(held := without_null(holder)) is Record:
        return held.complete and use.name not in held.names
    if found.state != ABSENT or type(found.within) is not Instance:
        return False
    return use.proofs.member_absence(use, found.within) is not VALID
