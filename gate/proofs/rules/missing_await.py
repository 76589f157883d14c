"""A promise that is used as if it were its result.

`if (!checkPassword(given))` after `checkPassword` became `async`: a promise is always true, so everybody is let in.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from gate.facts import exprs as x
from gate.facts.file import (
    AS_PREDICATE,
    AWAITED,
    CALLS,
    COMPARED,
    COMPUTED,
    FOR_IDENTITY,
    INDEXED,
    STORED,
    TESTED,
    UNPACKED,
    USES,
    WITH_OTHERS,
    Ref,
)
from gate.languages.proofs import CERTAIN, LIKELY, Use
from gate.languages.shapes import shapes_of
from gate.proofs import counterparts, promises, retyped
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.promises import History, Promise
from gate.proofs.rule import Inspects, Rule
from gate.resolve.values import ABSENT, FOUND, OPAQUE, UNLISTED, is_standard, parts

if TYPE_CHECKING:
    from gate.proofs.change import Change

_TESTS = "is tested here in place of its result"
_MISUSES = {
    TESTED: _TESTS,
    COMPUTED: "is computed with here in place of its result",
    UNPACKED: "is taken apart here in place of its result",
    INDEXED: "is indexed here in place of its result",
    COMPARED: "is compared here in place of its result",
}
_ANY_MISUSE = TESTED | COMPUTED | UNPACKED | INDEXED | COMPARED
_ASKS_IF_THERE_IS_ONE = TESTED | COMPARED
"""What is sound for a variable that may or may not hold a promise."""


class _Misuse(NamedTuple):
    call: x.Call
    promise: Promise
    words: str
    is_certain: bool
    may_be_meant: bool = False
    """Code that knows it has a promise does this too, as in `if (pending) track(pending)`."""


class MissingAwaitRule(Rule):
    name = "missing-await"
    explanation = (
        "A promise, coroutine, task or future is used as if it were its result: it is tested, compared, computed with,"
        " iterated over or indexed, or a member of the result is read from it. A promise is always true, so a check"
        " such as `if (!isAllowed(user))` then never refuses. Await it, or keep the function synchronous. The value"
        " is followed through local variables and through functions that return it. One that is also awaited or"
        " chained with `then` is no fault. It is a suspect if a decorator may change the result, or if an `await`"
        " went away from a call whose type is not known."
    )
    inspects = (
        Inspects(kinds=[CALLS], states=[FOUND], guarded=True),
        Inspects(kinds=[CALLS, USES], states=[ABSENT, UNLISTED], guarded=True),
    )

    def is_for(self, family: str) -> bool:
        return bool(shapes_of(family).promise_types)

    def concerns(self, use: Use) -> bool:
        if use.found.state != FOUND:
            return promises.is_read_from_promise(use)
        return bool(use.found.targets or use.ref.usage & _ANY_MISUSE) and promises.may_give_promise(use)

    def inspect(self, use: Use) -> Iterable[Fault]:
        misuse = _misuse(use)
        if misuse is None:
            return ()
        certainty, target = CERTAIN if misuse.is_certain else LIKELY, promises.callee_id(use, misuse.call)
        return self.fault(use, certainty, x.last_name(misuse.call), target=target, misfit=_sentence(use, misuse.words))

    def meant_before(self, fault: Fault, change: Change) -> str | None:
        return None

    def is_proved(self, fault: Fault, before: str | None, change: Change) -> bool:
        return True  # It depends on what the base did with the call, which `judge` looks at.

    def judge(self, fault: Fault, before: str | None, change: Change) -> Finding | None:
        uses = counterparts.at_head(change, fault, lambda ref: ref.line == fault.line and ref.kind in (CALLS, USES))
        for use in uses:
            misuse = _misuse(use) if self.concerns(use) else None
            if misuse is not None and x.last_name(misuse.call) == fault.name:
                return self._finding(change, fault, use, misuse)
        return None

    def _finding(self, change: Change, fault: Fault, use: Use, misuse: _Misuse) -> Finding | None:
        calls = counterparts.at_head(change, fault, lambda ref: ref.expr is misuse.call)
        made = calls[0] if calls else use
        if made.ref is not use.ref and self.concerns(made) and (at_call := _misuse(made)) and at_call.is_certain:
            return None  # One `await` mends both, so the call is reported alone.
        name = promises.spelled_name(change.head, made)
        history, doubt = promises.history(change, fault, name), promises.doubt(change, made, misuse.promise)
        if history is History.NEW and (not misuse.is_certain or change.is_sample(fault.path)):
            return None
        if misuse.may_be_meant and history is History.BECAME_ASYNC and fault.symbol in change.diff.edits:
            return None  # The change may have adapted this very code.
        if misuse.may_be_meant and (made.ref.usage & WITH_OTHERS or misuse.promise.may_be_null):
            doubt = doubt or "the test may allow for a promise"
        return Finding(replace(fault, name=name), None, doubt)

    def suspects(self, change: Change) -> Iterator[Finding]:
        for use in promises.unawaited_outside_calls(change):
            fault = Fault(use.symbol, use.ref.line, self.name, use.name)
            words = _usage_words(use.ref) or _member_words(change, fault, use)
            if words:
                yield Finding(replace(fault, misfit=_sentence(use, words)), None, promises.AWAITED_AT_BASE)
        for symbol in retyped.affected(change) if retyped.retyped(change) else ():
            for ref in symbol.head.refs:
                if ref.usage & AS_PREDICATE and (finding := retyped.attempt(self._predicate, symbol, ref)):
                    yield finding

    def _predicate(self, symbol: retyped.Affected, ref: Ref) -> Finding | None:
        """`doors.filter(isOpen)` keeps every door once `isOpen` is `async`."""
        call = x.Call(ref.expr, spread=True)
        now, before = (
            Use(body.id, ref, body.resolver.find(ref.expr, site), site, body.resolver, body.file.proofs)
            for body in (symbol.head, symbol.unchanged)
            for site in [body.site(ref.scope)]
        )
        promise = promises.promise_of(now, call)
        if promise is None or not promise.is_only_option or not before.found.targets:
            return None
        if promises.promise_of(before, call) is not None or symbol.head.is_new(symbol.base, ref.line):
            return None
        target, misfit = promises.callee_id(now, call), _sentence(now, _TESTS)
        fault = Fault(now.symbol, ref.line, self.name, now.name, target=target, misfit=misfit)
        return Finding(fault, None, "a library's function of this name may wait for it")

    def cause(self, finding: Finding, change: Change) -> Cause:
        return counterparts.origin_of_value(change, finding.fault) if finding.fault.target else Cause()

    def message(self, fault: Fault, cause: Cause) -> str:
        return counterparts.about_value(fault, cause)


RULE = MissingAwaitRule()


def _sentence(use: Use, words: str) -> str:
    shapes = shapes_of(use.family)
    always = " and is always true" if words == _TESTS and _is_dynamic(use) else ""
    return f"gives a {shapes.promise_word}, which {words}{always}; {shapes.advice_to_wait(use.site.path)}"


def _is_dynamic(use: Use) -> bool:
    return shapes_of(use.family).tests_any_value


def _usage_words(ref: Ref) -> str:
    return "" if ref.usage & AWAITED else next((words for usage, words in _MISUSES.items() if ref.usage & usage), "")


def _misuse(use: Use) -> _Misuse | None:
    return _misused_result(use) if use.found.state == FOUND else _misread_member(use)


def _misused_result(use: Use) -> _Misuse | None:
    call, usage, words = use.ref.expr, use.ref.usage, _usage_words(use.ref)
    promise = promises.promise_of(use, call) if words else None
    if promise is None or type(call) is not x.Call:
        return None
    only_asks = not usage & _ANY_MISUSE & ~_ASKS_IF_THERE_IS_ONE
    if only_asks and promise.may_be_null:
        may_be_meant = True
    elif usage & TESTED or not only_asks:
        may_be_meant = only_asks and bool(usage & STORED) and (bool(usage & WITH_OTHERS) or not promise.is_async)
    else:
        # Only the dynamic languages record what a value is compared with. `if (task != null)` is common in the others.
        may_be_meant = bool(usage & (FOR_IDENTITY | WITH_OTHERS)) or not _is_dynamic(use)
        may_be_meant |= bool(usage & STORED) and not promise.is_async
    # An abstract `async def stream(self)` stands for the generators that override it.
    may_be_overridden = bool(usage & UNPACKED) and any(target.receiver for target in use.found.targets)
    is_certain = promise.is_only_option and promise.is_stated and not may_be_meant and not may_be_overridden
    return _Misuse(call, promise, words, is_certain, may_be_meant)


def _is_member_of_result(use: Use, name: str) -> bool:
    """Names such as `__iter__` and `<index>` are implied by syntax, and `Ref.usage` has those uses."""
    is_implied = not name.isidentifier() or (name.startswith("__") and not name.endswith("enter__"))
    return not is_implied and name not in shapes_of(use.family).promise_members


def _misread_member(use: Use) -> _Misuse | None:
    call = promises.receiver(use)
    promise = promises.promise_of(use, call) if call is not None and _is_member_of_result(use, use.name) else None
    if promise is None or type(call) is not x.Call:
        return None
    # A library can give promises further methods, as Rust's extension traits and C#'s extension methods do.
    is_certain = promise.is_only_option and promise.is_async and _is_dynamic(use) and not use.ref.guarded
    is_certain = is_certain or (promise.is_only_option and _result_has(use))
    return _Misuse(call, promise, _lacks(use.name), is_certain, may_be_meant=not is_certain)


def _result_has(use: Use) -> bool:
    """Whether the member is one that the repository declares on what the promise gives."""
    results = parts(use.found.within or OPAQUE)[-1:]
    found = [use.resolver.member(result, use.name, x.ANY, use.site) for result in results]
    return any(target.decl.symbol and not is_standard(target.decl) for each in found for target in each.targets)


def _lacks(member: str) -> str:
    return "is entered here in place of its result" if member.endswith("enter__") else f"has no `{member}`"


def _member_words(change: Change, fault: Fault, call: Use) -> str:
    """For a call of unknown type: a member that is read from its result, as the base read it after awaiting."""
    for use in counterparts.at_head(change, fault, lambda ref: ref.kind in (CALLS, USES)):
        is_read = promises.receiver(use) is call.ref.expr and _is_member_of_result(use, use.name)
        if is_read and any(old.name == use.name for old in counterparts.at_base(change, fault, lambda ref: True)):
            return _lacks(use.name)
    return ""
