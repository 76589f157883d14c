"""Which values a TypeScript type takes. Types are structural, so their names decide nothing.

A `string` does not fit `number`, and an `{ id: string }` does not fit `{ id: number }`.
"""

from __future__ import annotations

from collections.abc import Iterator

from gate.facts.exprs import VALUE
from gate.facts.file import FUNCTION_KINDS, STATED, STATIC, Decl, Scope
from gate.languages.typescript.names import CALL, TYPED
from gate.resolve import generics, inheritance
from gate.resolve.assignability import NO, UNKNOWN, YES, as_base, assignable
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Answer, Types
from gate.resolve.values import FOUND, Function, Instance, Lambda, Record, Site, Tuple, Value, widened, without_null

_PRIMITIVES = frozenset({"String", "Number", "Boolean"})
_CONTAINERS = frozenset({"Array", "Map", "Set", "Promise"})
_SAME_AS = {"TypeGuard": "Boolean"}
_OF_PRIMITIVES = frozenset({"length", "toString", "valueOf", "toFixed", "slice", "includes", "indexOf", "concat"})
"""A type that asks for one of these may be meant for a string or a number."""


class TypeScriptTypes(Types):
    def converts(self, resolver: Resolver, value: Value, wanted: Value, depth: int) -> Answer:
        if (inherited := as_base(resolver, value, wanted, depth)) is not None:
            return inherited
        given, needed = _kind(value), _kind(wanted)
        if not depth and needed and type(value) is Instance and value.type.standard and value.type.name == "Void":
            return NO
        if not given or not needed:
            return UNKNOWN
        if given in _PRIMITIVES or needed in _PRIMITIVES:
            if given == needed:
                return YES
            other = wanted if given in _PRIMITIVES else value
            if type(other) is Instance and not other.type.standard:
                return NO if is_never_primitive(resolver, other, is_wanted=other is wanted) else UNKNOWN
            return NO
        if given == needed == "function":
            return _result_fits(resolver, value, wanted, depth)
        if needed == "object":
            return _members_fit(resolver, value, wanted, depth) if given == "object" else UNKNOWN
        if given == "object" and type(value) is Instance:
            has_unseen_members = not inheritance.is_complete(resolver, value.type, CALL)
            is_standard = any(_kind(each) in _CONTAINERS for each in inheritance.lineage(resolver, value.type))
            # A class with `then`, `length` or a call signature may do for a promise, an array or a function.
            mimics = any(inheritance.candidates(resolver, value.type, name) for name in (CALL, "then", "length", "has"))
            return UNKNOWN if has_unseen_members or is_standard or mimics else NO
        if type(value) is Record and (not value.complete or {"then", "length", "has"} & {*value.names}):
            return UNKNOWN
        return UNKNOWN if given == needed or {given, needed} == {"function", "Array"} else NO

    def takes_null(self, resolver: Resolver, wanted: Value) -> Answer:
        """Under `strictNullChecks`."""
        return NO if _kind(wanted) else UNKNOWN

    def compares_arguments(self, wanted: Value) -> bool:
        """A type of the repository need not use its type parameters."""
        return _kind(wanted) in _CONTAINERS


def _kind(value: Value) -> str:
    """The name of a primitive or a container, "function", "object", or "" for anything else."""
    if type(value) is Instance:
        if not value.type.standard:
            return "object" if all(decl.flags & TYPED or not decl.name for decl in value.type.decls) else ""
        name = _SAME_AS.get(value.type.name, value.type.name)
        return name if name in _PRIMITIVES or name in _CONTAINERS else ""
    if isinstance(value, Function | Lambda):
        return "function"
    return "Array" if type(value) is Tuple else "object" if type(value) is Record else ""


def _members(resolver: Resolver, value: Instance) -> Iterator[Decl]:
    for each in inheritance.lineage(resolver, value.type):
        if type(each) is Instance and not each.type.standard:
            for decl in resolver.view.every(each.type.table):
                if decl.name.isidentifier() and not decl.flags & STATIC:
                    yield decl


def is_never_primitive(resolver: Resolver, value: Instance, is_wanted: bool) -> bool:
    """`{}` and `{ length: number }` take a string, and `{ _brand: "Id" }` is half of `string & { _brand: "Id" }`."""
    names = {decl.name for decl in _members(resolver, value)}
    if is_wanted:
        return bool(names - _OF_PRIMITIVES)
    return any(name[0] != "_" and "brand" not in name.lower() for name in names)


def _result_fits(resolver: Resolver, value: Value, wanted: Value, depth: int) -> Answer:
    """A function that gives or takes a `string` is no `(n: number) => number`. Any result will do for `void`."""
    if any(type(each) is Function and len(each.targets) != 1 for each in (value, wanted)):
        return UNKNOWN
    given, needed = (generics.signature(resolver, each, Site("", Scope(""))) for each in (value, wanted))
    if given is None or needed is None:
        return UNKNOWN
    for one, other in zip(given.params, needed.params, strict=False):
        if _kind(one) in _PRIMITIVES and _kind(other) in _PRIMITIVES and _kind(one) != _kind(other):
            return NO
    results = without_null(given.returns), needed.returns
    return NO if _kind(results[0]) and assignable(resolver, *results, depth + 1) is NO else UNKNOWN


def _members_fit(resolver: Resolver, value: Value, wanted: Value, depth: int) -> Answer:
    """NO if a field that both have cannot fit. Whether one is missing is not asked: `Partial<T>` is read as `T`."""
    if type(wanted) is not Instance:
        return UNKNOWN
    site = Site("", Scope(""))
    for name in sorted({decl.name for decl in _members(resolver, wanted) if decl.kind not in FUNCTION_KINDS}):
        given = resolver.member(value, name, VALUE, site)
        if given.state == FOUND and _kind(held := without_null(given.value)):
            place = resolver.member(wanted, name, VALUE, site)
            # `typeof defaults` takes any string for the `mode` of `const defaults = { mode: "a" }`.
            needed = place.value if all(each.decl.flags & STATED for each in place.targets) else widened(place.value)
            if assignable(resolver, held, needed, depth + 2) is NO:
                return NO
    return UNKNOWN
