"""What the rules about promises share: whether a call gives one, and what the same call did at the base.

A coroutine, a task and a future all count. After `check` becomes `async`, `history` says BECAME_ASYNC of its calls.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple

from gate.facts import exprs as x
from gate.facts.file import AWAITED, CALLS, FUNCTION_KINDS, Ref
from gate.languages.proofs import Use
from gate.languages.shapes import shapes_of
from gate.proofs import counterparts, guards
from gate.proofs.edits import is_rebound, per_change, text_of
from gate.proofs.faults import Fault
from gate.regex import lazy
from gate.resolve.values import (
    External,
    Function,
    Instance,
    Lambda,
    Opaque,
    Value,
    concrete,
    is_standard,
    may_be_null,
    options,
)

if TYPE_CHECKING:
    from gate.proofs.change import Change, Item, Side

AWAITED_AT_BASE = "its type is not known, but the base awaited it"
_WORD = lazy(rb"[\w$]+")


class Promise(NamedTuple):
    """What is known of a call that gives a promise."""

    is_lazy: bool
    is_only_option: bool
    """The call gives nothing else, and nothing unknown."""
    may_be_null: bool
    is_async: bool
    """The function is marked `async`, so each call gives a new promise."""
    is_stated: bool
    """It is `async`, or its result has an annotation."""


class History(Enum):
    BECAME_ASYNC = "the call gave no promise at the base"
    LOST_AWAIT = "the base awaited it"
    NEW = "the base did not have the call"


def type_name(value: Value | None) -> str:
    """The name of a standard or an outside type, as `Shapes` lists it. "" for any other value."""
    if type(value) is Instance and value.type.standard:
        return value.type.name.partition(x.ARITY)[0]
    return value.name if type(value) is External else ""


def is_promise(use: Use, value: Value | None) -> bool:
    return type_name(value) in shapes_of(use.family).promise_types


def receiver(use: Use) -> x.Expr | None:
    """`load()` in `load().name`, and in `user.name` after `user = load()`."""
    base = use.named.base if type(use.named) is x.Attr else None
    while type(base) is x.Narrowed:
        base = base.value
    return base


def is_read_from_promise(use: Use) -> bool:
    """Whether a member that was not found was sought on the promise that a call gave."""
    return is_promise(use, use.found.within) and type(receiver(use)) is x.Call


def may_give_promise(use: Use) -> bool:
    """A quick test of a call, by the declared results of the repository's own functions."""
    if type(use.ref.expr) is not x.Call:
        return False
    resolver = use.resolver
    for callee in options(resolver.value(use.ref.expr.callee, use.site)):
        if type(callee) is Function:
            ours = [target.shape for target in callee.targets if not is_standard(target.decl)]
            results = [resolver.declared(decl, decl.value).value for decl in ours]
        else:
            results = [callee.returns] if type(callee) is Lambda else []
        if any(is_promise(use, option) for result in results for option in options(result)):
            return True
    return False


def promise_of(use: Use, call: x.Expr) -> Promise | None:
    if type(call) is not x.Call:
        return None
    found = use.resolver.find(call, use.site)
    held = options(concrete(found.value))
    names = [type_name(option) for option in held if is_promise(use, option)]
    if not names:
        return None
    results = [target.shape.value for target in found.targets if target.decl.kind in FUNCTION_KINDS]
    if type(call.callee) is x.Indirect and type(local := call.callee.value) is x.Func:
        results = [local.returns]
    stated = [result.type for result in results if type(result) is x.Of]
    is_stated = bool(results) and len(stated) == len(results)
    return Promise(
        is_lazy=shapes_of(use.family).lazy_types.issuperset(names),
        is_only_option=len(names) == len(held) and not found.ambiguous,
        may_be_null=may_be_null(found.value),
        is_async=is_stated and all(type(each) is x.Builtin for each in stated),
        is_stated=is_stated,
    )


def callee_id(use: Use, call: x.Expr) -> str:
    ours = [target.decl for target in use.resolver.find(call, use.site).targets if not is_standard(target.decl)]
    return next((decl.id for decl in reversed(ours) if decl.symbol), "")


def doubt(change: Change, use: Use, promise: Promise) -> str | None:
    """Why a call that looks wrong may not be."""
    if not promise.is_only_option:
        return "a decorator, an overload or another path may give something else"
    # A call of a local is guarded because its arguments prove nothing. Its result does.
    if use.ref.guarded and type(use.named) is not x.Indirect:
        return guards.doubt(change, use) or use.proofs.guard_doubt
    return None


def spelled_name(side: Side, use: Use) -> str:
    """What the source calls the function. A reference to a local one, such as a component's handler, keeps no name."""
    if use.name:
        return use.name
    line = side.text(use.site.path).split("\n")[use.ref.line - 1 : use.ref.line]
    word = _WORD.match("".join(line).encode(), use.ref.column)
    return word.group().decode() if word else ""


def history(change: Change, fault: Fault, name: str) -> History:
    """What the fault's symbol did at the base with its calls of `name`."""

    def is_namesake(ref: Ref) -> bool:
        return ref.kind == CALLS and x.last_name(ref.expr) == fault.name

    old = [use for use in counterparts.at_base(change, fault, is_namesake) if spelled_name(change.base, use) == name]
    new = [use for use in counterparts.at_head(change, fault, is_namesake) if spelled_name(change.head, use) == name]
    if sum(bool(use.ref.usage & AWAITED) for use in old) > sum(bool(use.ref.usage & AWAITED) for use in new):
        return History.LOST_AWAIT
    is_edited = fault.symbol in change.diff.edits
    for use in old:
        # In an edited symbol, `a.save()` may be old and `b.save()` new.
        callee = callee_id(use, use.ref.expr)
        is_same_call = not is_edited or (change.diff.at_head(callee) if callee else "") == fault.target
        if is_same_call and promise_of(use, use.ref.expr) is None:
            return History.BECAME_ASYNC
    return History.NEW


@per_change
def unawaited_outside_calls(change: Change) -> list[Use]:
    """The calls that lost their `await`, and whose result has no known type, as with a library's function.

    A function whose header changed is left out, since it may have moved to a library's synchronous twin.
    """
    found: list[Use] = []
    for edit in change.diff.edits.values():
        if edit.kind == "body" and edit.old is not None and edit.new is not None:
            found += _no_longer_awaited(change, edit.old, edit.new)
    return found


def _no_longer_awaited(change: Change, old: Item, new: Item) -> Iterator[Use]:
    before = _calls(change, old)
    awaited = Counter(x.spelling(ref.expr) for ref in before if ref.usage & AWAITED)
    if not awaited:
        return
    lost = awaited - Counter(x.spelling(ref.expr) for ref in _calls(change, new) if ref.usage & AWAITED)
    for ref in before:
        if not ref.usage & AWAITED:
            del lost[x.spelling(ref.expr)]
    unawaited = [ref for ref in _calls(change, new) if not ref.usage & AWAITED]
    places = {(ref.line, ref.column) for ref in unawaited if x.spelling(ref.expr) in lost}
    file = change.head.file(new.version.path) if places else None
    if file is None or not file.is_compiled:
        return
    # `job.then(...)` counts as waiting too, and may only have moved to a helper that is handed the job.
    was, now = (text_of(change, item).rest for item in (old, new))
    lines = change.head.text(file.path).split("\n")
    if now.count("await") >= was.count("await"):
        places = {(line, column) for line, column in places if lines[line - 1] not in was.split("\n")}
    for ref in file.facts.refs:
        if ref.kind == CALLS and (ref.line, ref.column) in places and (use := file.resolve(ref)) is not None:
            value, is_ours = use.found.value, any(not is_standard(each.decl) for each in use.found.targets)
            is_unknown = not is_ours and (type(value) is Opaque or is_promise(use, value))
            if is_unknown and use.name and not is_rebound(change, file.path, x.spelling(ref.expr)[0]):
                yield use


def _calls(change: Change, item: Item) -> list[Ref]:
    return [ref for ref in counterparts.references_in(change, item) if ref.kind == CALLS]
