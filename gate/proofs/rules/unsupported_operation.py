"""A value that cannot be indexed, iterated over, unpacked, spread or called, as its site does.

`format(**login())` after `login` came to return an object in place of a dictionary.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.exprs import Operation
from gate.facts.file import CALLS, CONFORMS, FUNCTION_KINDS, Ref
from gate.languages import language_of
from gate.languages.proofs import Use
from gate.languages.shapes import shapes_of
from gate.proofs import promises
from gate.proofs.rule import Inspects
from gate.proofs.subtypes import subtypes
from gate.proofs.takings import TakingRule
from gate.resolve import inheritance
from gate.resolve.values import FOUND, Function, Instance, Record, Tuple, TypeDef, Value, instances

if TYPE_CHECKING:
    from gate.proofs.change import Change

_WORDS: dict[Operation, str] = {
    "unpacked": "unpacked",
    "iterated": "iterated over",
    "indexed": "indexed",
    "spread": "spread as a mapping",
    "called": "called",
}
_UNNAMED: dict[type, str] = {Tuple: "a tuple", Record: "a plain object", Function: "a function"}


class UnsupportedOperationRule(TakingRule):
    name = "unsupported-operation"
    explanation = (
        "A value is indexed, iterated over, unpacked, spread as a mapping or called, and its type does not allow that:"
        " a list became a number, a dictionary an object, or a method a property. Use the value as what it is now, or"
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
        is_refused = promises.type_name(value) in shapes.refusing_types.get(operation, ())
        is_lacking = type(value) is Instance and _lacks_members(use, value.type, operation)
        if not (is_refused or is_lacking or shapes.refuses(use, value, operation)):
            return ""
        name = value.type.name.partition(x.ARITY)[0] if type(value) is Instance else promises.type_name(value)
        what = _UNNAMED.get(type(value)) or f"the type `{name}`"
        return f"gives {what}, which cannot be {_WORDS[operation]}; use it as what it is, or restore the old type"

    def doubt(self, change: Change, use: Use, taken: x.Taken) -> str | None:
        if not language_of(use.family).is_dynamic(use.site.path):
            return None
        ours = [each.type for each in instances(use.resolver.value(taken.value, use.site)) if not each.type.standard]
        below = (subtype for each in ours for subtype in subtypes(change.head, use.family, each.decls[0].id))
        return None if all(_lacks_members(use, each, taken.operation) for each in below) else "a subclass may allow it"


RULE = UnsupportedOperationRule()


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
