"""A type's ancestors, its lineage, and the members that it has from them.

For `class Square(Shape)`, the lineage is Square, Shape, object, and `area` is looked for in that order.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.facts.exprs import ANY, ARITY, Space
from gate.facts.file import (
    BASES,
    FUNCTION_KINDS,
    OPEN,
    WEAK,
    Decl,
    extension_table,
)
from gate.resolve import spaces
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    OPAQUE,
    External,
    Instance,
    TypeDef,
    Value,
    Variable,
    bindings_of,
    concrete,
    instances,
    options,
    substitute,
)


def lineage(resolver: Resolver, type_: TypeDef) -> tuple[Value, ...]:
    """The type, then its ancestors in lookup order, in terms of its own type parameters."""
    unknown: tuple[Value, ...] = (type_.generic, OPAQUE)
    return resolver.view.memo(type_.key, unknown, _lineage, resolver, type_)


def _lineage(resolver: Resolver, type_: TypeDef) -> tuple[Value, ...]:
    this = type_.generic
    inherited: list[Value] = []
    for base in direct_bases(resolver, type_):
        if type(base) is Instance:
            given = bindings_of(base)
            inherited += [base, *[substitute(ancestor, given) for ancestor in lineage(resolver, base.type)[1:]]]
        else:
            inherited.append(base)
    if (own_order := resolver.semantics.inheritance.lookup_order(resolver, type_, inherited)) is not None:
        return (this, *own_order)
    root = resolver.semantics.inheritance.root_type
    if root and not (type_.standard and type_.name == root):
        inherited.append(resolver.instance(resolver.builtin(root).value))
    # A base that several share comes after all of them.
    seen: set[object] = {type_}
    ordered: list[Value] = []
    for ancestor in reversed(inherited):
        identity = (
            ancestor.type if type(ancestor) is Instance else ancestor.name if type(ancestor) is External else None
        )
        if identity not in seen:
            seen.add(identity)
            ordered.append(ancestor)
    return (this, *reversed(ordered))


def direct_bases(resolver: Resolver, type_: TypeDef) -> list[Value]:
    decls: Sequence[Decl] = type_.decls
    if resolver.semantics.members.extensions:
        decls = [*decls, *extensions_of(resolver, type_.generic, BASES)]
    bases = [resolver.declared(decl, base).value for decl in decls for base in decl.bases]
    return [OPAQUE if type(option) is Variable else option for base in bases for option in options(base)]


def extensions_of(resolver: Resolver, value: Value, name: str) -> list[Decl]:
    """The members called `name` that are declared outside the type of `value`, for exactly that type."""
    type_name = value.type.name if type(value) is Instance else short_name(value)
    found = []
    for decl in resolver.view.get(extension_table(resolver.semantics.family, type_name), name) if type_name else ():
        extended = options(concrete(resolver.declared(decl, decl.receiver).value)) if decl.receiver is not None else ()
        if any(same_type(each, value) for each in extended):
            found.append(decl)
    return found


def short_name(value: Value) -> str:
    return value.name.rpartition(".")[2].partition(ARITY)[0] if type(value) is External else ""


def same_type(one: Value, other: Value) -> bool:
    if type(one) is Instance:
        return type(other) is Instance and one.type.table == other.type.table
    return type(other) is External and (name := short_name(one)) != "" and name == short_name(other)


def as_ancestor(resolver: Resolver, value: Instance, wanted: Value) -> tuple[Value, int] | None:
    """`value` seen as the type of `wanted`, and how far up its lineage that is."""
    for at, ancestor in enumerate(lineage(resolver, value.type)):
        if same_type(ancestor, wanted):
            return (substitute(ancestor, bindings_of(value)) if at else value), at
    return None


def shows_all(resolver: Resolver, ancestor: Value, name: str) -> bool:
    """Whether the source lists every member called `name` that this one type declares."""
    if type(ancestor) is not Instance:
        return False
    type_, semantics = ancestor.type, resolver.semantics
    if type_.standard:
        return type_.name in semantics.inheritance.complete_types or resolver.frameworks.shows_all(type_, name)
    if semantics.members.extensions and resolver.view.get(extension_table(semantics.family, type_.name), OPEN):
        return False
    for opening in resolver.view.get(type_.table, OPEN):
        if not resolver.frameworks.keeps_members(resolver, opening):
            return False
    return not semantics.inheritance.is_open(resolver, type_, name)


def all_show(resolver: Resolver, ancestors: Sequence[Value], name: str) -> bool:
    for ancestor in ancestors:  # noqa: SIM110 - a generator here costs a few per cent of resolving
        if not shows_all(resolver, ancestor, name):
            return False
    return True


def is_complete(resolver: Resolver, type_: TypeDef, name: str) -> bool:
    """Whether the absence of `name` from a type of this repository proves that it has no such member."""
    return not type_.standard and all_show(resolver, lineage(resolver, type_), name)


Candidate = tuple[Decl, int]
"""A member, and the position in the lineage of the type that has it."""


def candidates(resolver: Resolver, type_: TypeDef, name: str) -> tuple[Candidate, ...]:
    """Every declaration of `name` along a type's lineage, nearest first."""
    return resolver.view.memo((type_.key, name), (), _candidates, resolver, type_, name)


def _candidates(resolver: Resolver, type_: TypeDef, name: str) -> tuple[Candidate, ...]:
    found: list[Candidate] = []
    ancestors = lineage(resolver, type_)
    for at, ancestor in enumerate(ancestors):
        if type(ancestor) is Instance:
            for decl in resolver.view.get(ancestor.type.table, name):
                found.append((decl, at))
        if resolver.semantics.members.extensions:
            for decl in extensions_of(resolver, ancestor, name):
                found.append((decl, at))
    if resolver.semantics.members.extensions:
        found += [
            (decl, len(ancestors)) for decl in resolver.view.get(extension_table(resolver.semantics.family, "*"), name)
        ]
    return tuple(found)


def nearest(resolver: Resolver, found: Sequence[Candidate], space: Space = ANY) -> Sequence[Candidate]:
    """Those of `found` that no nearer member hides: `Square.area` hides `Shape.area`."""
    if len(found) < 2:
        return found
    if space != ANY:
        found = [(decl, at) for decl, at in found if spaces.in_space(decl, space)] or found
    strong = [(decl, at) for decl, at in found if not decl.flags & WEAK]
    if not strong:
        # An attribute that several classes assign belongs to the first base that does.
        return sorted(found, key=lambda each: -each[1])
    first, level = strong[0]
    if resolver.semantics.calls.overloads_inherited and first.kind in FUNCTION_KINDS:
        levels: dict[str, int] = {}
        return [(d, at) for d, at in strong if d.kind in FUNCTION_KINDS and levels.setdefault(d.key, at) == at]
    chosen = [(decl, at) for decl, at in strong if at == level]
    if any(decl.scope.contract is None for decl, _ in chosen):
        # A method of `impl Boat` comes before its namesake in `impl Display for Boat`.
        chosen = [(decl, at) for decl, at in chosen if decl.scope.contract is None]
    # With `store = None` in the class, it is `self.store = Store()` in a method that gives the field its type.
    return chosen + [(decl, at) for decl, at in found if decl.flags & WEAK and first.kind == "field"]


def declared_in(resolver: Resolver, value: Value, name: str) -> tuple[tuple[Decl, ...], bool]:
    """A type's declarations of `name`, and whether the source shows all its members."""
    types = [instance.type for instance in instances(value)]
    decls = tuple([decl for type_ in types for decl, _ in nearest(resolver, candidates(resolver, type_, name))])
    return decls, bool(types) and all(is_complete(resolver, type_, name) for type_ in types)
