"""What the rules about taking a value apart share: where the value comes from, and when a misfit is a change's doing.

`ok, grams = weigh(n)` takes apart the result of `weigh`. If that is a `bool`, the source alone proves the fault.
`for ok, grams in rows` rests on more inference, so it is a fault only if the same loop fitted at the base.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import FUNCTION_KINDS, Ref
from gate.languages import language_of
from gate.languages.proofs import CERTAIN, LIKELY, Use
from gate.proofs import counterparts, guards, promises
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Rule
from gate.proofs.subtypes import subtypes
from gate.resolve.values import NULL, Target, Value, concrete, is_standard, options

if TYPE_CHECKING:
    from gate.proofs.change import Change

OVERRIDDEN = "an override may give something else"
_IMPLIED_BY_SYNTAX = frozenset({"awaited", "into_iter", "next", "iterator", "GetEnumerator", "Current"})


class TakingRule(Rule):
    """A rule that holds each value that a site may have against what the site does with it."""

    def taken(self, ref: Ref) -> x.Taken | None:
        """What a reference does with a value, if that concerns the rule."""
        raise NotImplementedError

    def misfit(self, use: Use, taken: x.Taken, value: Value) -> str:
        """What is wrong with one value, in words, or ""."""
        raise NotImplementedError

    def misfits(self, use: Use, taken: x.Taken) -> list[str]:
        """One entry for each value that the site may have. A promise is left to `missing-await`."""
        whole = concrete(use.resolver.value(taken.value, use.site))
        # A variable that starts as null gets another value somewhere. A function that returns only null does not.
        held = (NULL,) if whole is NULL and _functions(use, taken.value) else options(whole)
        return ["" if promises.is_promise(use, value) else self.misfit(use, taken, value) for value in held]

    def inspect(self, use: Use) -> Iterable[Fault]:
        taken = self.taken(use.ref)
        misfits = self.misfits(use, taken) if taken is not None else []
        if taken is None or not any(misfits):
            return ()
        source = source_of(taken.value)
        # A union that is written out is mostly told apart by a test that is not followed, as `typeof a === "function"`.
        is_inferred = type(source) is x.Call and language_of(use.family).is_dynamic(use.site.path)
        if not all(misfits) and (not is_inferred or taken.operation == "called"):
            return ()
        certainty = CERTAIN if all(misfits) and _functions(use, taken.value) else LIKELY
        target, misfit = promises.callee_id(use, source), next(filter(None, misfits))
        return self.fault(use, certainty, x.last_name(source), target=target, misfit=misfit)

    def meant_before(self, fault: Fault, change: Change) -> str | None:
        return None

    def is_proved(self, fault: Fault, before: str | None, change: Change) -> bool:
        return True  # It depends on what the base had at the site, which `judge` looks at.

    def judge(self, fault: Fault, before: str | None, change: Change) -> Finding | None:
        is_namesake = self._takes(fault.name)
        for use in counterparts.at_head(change, fault, lambda ref: ref.line == fault.line and is_namesake(ref)):
            taken = self.taken(use.ref)
            misfits = self.misfits(use, taken) if taken is not None else []
            if taken is not None and any(misfits):
                return self._finding(change, fault, use, taken, all(misfits))
        return None

    def _takes(self, name: str) -> Callable[[Ref], bool]:
        return lambda ref: (taken := self.taken(ref)) is not None and x.last_name(source_of(taken.value)) == name

    def _finding(self, change: Change, fault: Fault, use: Use, taken: x.Taken, always: bool) -> Finding | None:
        doubt = guards.doubt(change, use) if use.ref.guarded else self.doubt(change, use, taken)
        if use.ref.guarded and doubt is None:
            return None
        if not use.ref.guarded and is_overridden(change, use, _functions(use, taken.value)):
            doubt = OVERRIDDEN
        # What a subclass or an override may allow is a finding only where it used to fit.
        is_plain = doubt is None or use.ref.guarded
        if fault.certain and is_plain and not change.is_sample(fault.path):
            return Finding(fault, None, doubt)
        line = _line(change.head.text(fault.path), fault.line)
        old = counterparts.at_base(change, fault, self._takes(fault.name))
        if not any(_line(change.base.text(each.site.path), each.ref.line) == line for each in old):
            return None
        if fault.symbol not in change.diff.edits:
            return Finding(fault, None, doubt if always else "only some of the values that it may have are like that")
        if not always or not counterparts.origin_of_value(change, fault).id:
            return None
        return Finding(fault, None, doubt or "the function was edited, and the value's type is only inferred")

    def doubt(self, change: Change, use: Use, taken: x.Taken) -> str | None:
        """Why a misfit of every value proves nothing."""
        return None

    def cause(self, finding: Finding, change: Change) -> Cause:
        return counterparts.origin_of_value(change, finding.fault)

    def message(self, fault: Fault, cause: Cause) -> str:
        return counterparts.about_value(fault, cause)


def source_of(value: x.Expr) -> x.Expr:
    """The last thing that the source names on the way to a value: `rows()` for an element of `await rows()`."""
    while True:
        name = x.last_name(value)
        is_implied = name.startswith(("__", "<")) or name in _IMPLIED_BY_SYNTAX
        if isinstance(value, x.Narrowed | x.Indirect):
            value = value.value
        elif isinstance(value, x.Unwrap | x.Item) or (type(value) is x.Attr and is_implied):
            value = value.base
        elif type(value) is x.Call and is_implied:
            value = value.callee
        else:
            return value


def _functions(use: Use, value: x.Expr) -> list[Target]:
    """The repository's functions whose result a value is, with nothing else to infer."""
    if type(value) is x.Unwrap:
        return _functions(use, value.base)
    if type(value) is x.Narrowed and type(value.tested) is x.Null:
        return _functions(use, value.value)
    found = use.resolver.find(value, use.site) if type(value) is x.Call else None
    targets = found.targets if found is not None and not found.ambiguous else ()
    return [each for each in targets if each.decl.kind in FUNCTION_KINDS and not is_standard(each.decl)]


def is_overridden(change: Change, use: Use, methods: Iterable[Target]) -> bool:
    """In a dynamic language, nothing holds an override to the result of the method that the site names."""
    return language_of(use.family).is_dynamic(use.site.path) and any(
        use.resolver.view.get(subtype.table, method.decl.name)
        for method in methods
        if method.receiver is not None
        for subtype in subtypes(change, use.family, method.receiver.type.decls[0].id)
    )


def _line(text: str, number: int) -> str:
    return "".join(text.split("\n")[number - 1 : number]).strip()
