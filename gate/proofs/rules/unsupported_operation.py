"""A value that cannot be indexed, iterated over, unpacked, spread, called or awaited, as its site does.

`format(**login())` after `login` came to return an object in place of a dictionary.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.exprs import Operation
from gate.facts.file import AWAITED, CALLS, CONFORMS, FUNCTION_KINDS, SIGNATURE_UNKNOWN, Ref
from gate.languages import language_of
from gate.languages.proofs import Use
from gate.languages.shapes import shapes_of
from gate.model import path_of
from gate.proofs import promises
from gate.proofs.edits import MIN_PROOF_CONFIDENCE, declarations, text_of
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Inspects
from gate.proofs.subtypes import subtypes
from gate.proofs.takings import OVERRIDDEN, TakingRule, is_overridden
from gate.resolve import inheritance
from gate.resolve.values import FOUND, Function, Instance, Null, Opaque, Record, Tuple, TypeDef, Value, instances

if TYPE_CHECKING:
    from gate.proofs.change import Change, Item

_WORDS: dict[Operation, str] = {
    "unpacked": "unpacked",
    "iterated": "iterated over",
    "indexed": "indexed",
    "spread": "spread as a mapping",
    "called": "called",
    "awaited": "awaited",
    "measured": "given to `len`",
    "tried": "followed by `?`",
    "optional": "matched with `Some`",
    "fallible": "matched with `Ok` or `Err`",
}
_UNNAMED: dict[type, str] = {Tuple: "a tuple", Record: "a plain object", Function: "a function", Null: "nothing"}


class UnsupportedOperationRule(TakingRule):
    name = "unsupported-operation"
    explanation = (
        "A value is indexed, iterated over, unpacked, spread as a mapping, called or awaited, and its type does not"
        " allow that: a list became a number, a dictionary an object, a method a property, or an `async` function a"
        " plain one. Use the value as what it is now, or"
        " restore its type. Where the value is not directly a function's result, the site is reported only if it"
        " fitted at the base. It is a suspect if a subclass allows the operation."
    )
    inspects = (Inspects(kinds=[CONFORMS], guarded=True), Inspects(kinds=[CALLS], states=[FOUND]))

    def concerns(self, use: Use) -> bool:
        if use.ref.kind == CONFORMS:
            return type(use.ref.expr) is x.Taken
        if any(target.decl.kind in FUNCTION_KINDS for target in use.found.targets):
            return False
        taken = self.taken(use.ref)
        return taken is not None and any(self.misfits(use, taken))

    def taken(self, ref: Ref) -> x.Taken | None:
        if ref.kind == CALLS and type(ref.expr) is x.Call and not ref.expr.new:
            return x.Taken(ref.expr.callee, "called")
        return ref.expr if type(ref.expr) is x.Taken else None

    def misfit(self, use: Use, taken: x.Taken, value: Value) -> str:
        shapes, operation = shapes_of(use.family), taken.operation
        if shapes.counts_results and operation == "unpacked":
            return ""  # Those are results, and no value's parts.
        # An outside type and its values have one name, and `float("inf")` calls the type.
        is_listed = type(value) is Instance or operation != "called"
        is_refused = is_listed and promises.type_name(value) in shapes.refusing_types.get(operation, ())
        is_lacking = type(value) is Instance and _lacks_members(use, value.type, operation)
        if not (is_refused or is_lacking or shapes.refuses(use, value, operation)):
            return ""
        name = value.type.name.partition(x.ARITY)[0] if type(value) is Instance else promises.type_name(value)
        what = _UNNAMED.get(type(value)) or f"the type `{name}`"
        return _sentence(what, operation)

    def suspects(self, change: Change) -> Iterator[Finding]:
        """`await save()` after `save` ceased to be `async`, where it has no result whose type could show that."""
        for id_, edit in change.diff.edits.items():
            if edit.kind == "signature" and edit.old and edit.new and _has_no_result_now(change, edit.old, edit.new):
                yield from self._awaiters(change, id_, edit.new)

    def _awaiters(self, change: Change, id_: str, function: Item) -> Iterator[Finding]:
        callers = {path_of(link.source) for link in change.head.links_to([function.id], MIN_PROOF_CONFIDENCE)}
        for use in [use for file in change.head.files(callers) for use in file.uses(function.symbol.name)]:
            targets = use.found.targets
            is_awaited = use.ref.usage & AWAITED and not use.ref.guarded and type(use.found.value) is Opaque
            if is_awaited and [target.decl.id for target in targets] == [function.id]:
                misfit = _sentence("nothing", "awaited")
                fault = Fault(use.symbol, use.ref.line, self.name, use.name, target=id_, misfit=misfit)
                yield Finding(fault, id_, OVERRIDDEN if is_overridden(change, use, targets) else None)

    def doubt(self, change: Change, use: Use, taken: x.Taken) -> str | None:
        if not language_of(use.family).is_dynamic(use.site.path):
            return None
        ours = [each.type for each in instances(use.resolver.value(taken.value, use.site)) if not each.type.standard]
        below = (subtype for each in ours for subtype in subtypes(change, use.family, each.decls[0].id))
        return None if all(_lacks_members(use, each, taken.operation) for each in below) else "a subclass may allow it"


RULE = UnsupportedOperationRule()


def _sentence(what: str, operation: Operation) -> str:
    advice = "remove the `await`" if operation == "awaited" else "use it as what it is"
    return f"gives {what}, which cannot be {_WORDS[operation]}; {advice}, or restore the old type"


def _has_no_result_now(change: Change, old: Item, new: Item) -> bool:
    shapes = shapes_of(new.version.source.dialect.family)
    if not any(x.last_name(decl.value) in shapes.lazy_types for decl in declarations(old)):
        return False
    is_plain = all(type(decl.value) is x.Unknown and not decl.flags & SIGNATURE_UNKNOWN for decl in declarations(new))
    return is_plain and shapes.gives_nothing(text_of(change, new).rest)


def _lacks_members(use: Use, type_: TypeDef, operation: Operation) -> bool:
    """What the root type lists is there for classes themselves, as Python's `__call__` is."""
    needed, resolver = shapes_of(use.family).needed_members.get(operation), use.resolver
    if not needed or type_.standard:
        return False
    root = f".{resolver.semantics.inheritance.root_type}"
    return all(
        inheritance.is_complete(resolver, type_, name)
        and all(f".{decl.symbol}".startswith(f"{root}.") for decl, _ in inheritance.candidates(resolver, type_, name))
        for name in needed
    )
