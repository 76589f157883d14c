"""A type's ancestors, what they require of it, and which of its methods stand in for theirs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gate.facts.exprs import ARITY
from gate.facts.file import (
    ABSTRACT,
    BASES,
    CONTRACT_KINDS,
    FUNCTION_KINDS,
    RECEIVER,
    TYPE_KINDS,
    WILD,
    Decl,
    extension_table,
)
from gate.resolve import members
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
    is_generic,
    options,
    substitute,
)

if TYPE_CHECKING:
    from gate.resolve.resolver import Resolver


def requirement_table(family: str) -> str:
    """Where a structurally typed language lists the methods of all its interfaces."""
    return f"requires|{family}"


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
    if resolver.semantics.structural:
        return (this, *_shallowest_first(resolver, type_, inherited))
    root = resolver.semantics.root_type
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


def _shallowest_first(resolver: Resolver, type_: TypeDef, inherited: list[Value]) -> list[Value]:
    """Embedded types, each once. Of two members with one name, the less deeply embedded is promoted."""
    depths: dict[TypeDef | None, int] = {type_: 0}
    queue = [type_]
    for outer in queue:
        for base in direct_bases(resolver, outer):
            inner = base.type if type(base) is Instance else None
            if inner not in depths:
                depths[inner] = depths[outer] + 1
                queue += [inner] if inner is not None else []
    kept = {each.type if type(each) is Instance else None: each for each in reversed(inherited)}
    return [kept[inner] for inner in depths if inner in kept and inner != type_]


def direct_bases(resolver: Resolver, type_: TypeDef) -> list[Value]:
    decls: Sequence[Decl] = type_.decls
    if resolver.semantics.extensions:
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
        return type_.name in semantics.complete_types
    if semantics.extensions and resolver.view.get(extension_table(semantics.family, type_.name), WILD):
        return False
    return not resolver.view.get(type_.table, WILD) and not semantics.is_open(resolver, type_, name)


def all_show(resolver: Resolver, ancestors: Sequence[Value], name: str) -> bool:
    for ancestor in ancestors:  # noqa: SIM110 - a generator here costs a few per cent of resolving
        if not shows_all(resolver, ancestor, name):
            return False
    return True


def is_complete(resolver: Resolver, type_: TypeDef, name: str) -> bool:
    """Whether the absence of `name` from a type of this repository proves that it has no such member."""
    return not type_.standard and all_show(resolver, lineage(resolver, type_), name)


def required(resolver: Resolver, type_: TypeDef) -> tuple[Decl, ...]:
    """The members that a type itself declares for others to supply."""
    return resolver.view.memo(("required", type_.table), (), _required, resolver, type_)


def _required(resolver: Resolver, type_: TypeDef) -> tuple[Decl, ...]:
    return tuple([d for d in resolver.view.every(type_.table) if d.flags & ABSTRACT and d.kind not in TYPE_KINDS])


def arity(decl: Decl) -> int:
    return sum(not param.flags & RECEIVER for param in decl.params)


def overridden(resolver: Resolver, method: Decl, inherited: Sequence[Decl]) -> Sequence[Decl]:
    """Those of `inherited`, which have its name, that `method` overrides."""
    if not resolver.semantics.overloads or method.kind not in FUNCTION_KINDS:
        return inherited
    same = [decl for decl in inherited if decl.key == method.key]
    # A type parameter of the base is spelled differently in the override.
    return same or [decl for decl in inherited if arity(decl) == arity(method) and _is_generic(resolver, decl)]


def _is_generic(resolver: Resolver, decl: Decl) -> bool:
    return any(is_generic(resolver.declared(decl, param.type).value) for param in decl.params)


def suppliers(resolver: Resolver, type_: TypeDef, need: Decl, contract: Instance) -> list[Decl]:
    """The members of a type that may meet a requirement."""
    found = []
    for decl, _ in members.candidates(resolver, type_, need.name):
        if decl.flags & ABSTRACT and not resolver.semantics.structural:
            continue
        callable_ = decl.kind in FUNCTION_KINDS and need.kind in FUNCTION_KINDS
        exact = resolver.semantics.overloads or resolver.semantics.structural
        if (not callable_ or not exact or arity(decl) == arity(need)) and resolver.semantics.satisfies(
            resolver, decl, need, contract
        ):
            found.append(decl)
    return found


def unmet(resolver: Resolver, type_: TypeDef, contract: Value | None = None) -> list[Decl]:
    """What a type's ancestors, or else `contract`, require and the type provably lacks."""
    contracts = lineage(resolver, type_) if contract is None else _with_bases(resolver, contract)
    missing = []
    for ancestor in contracts:
        if type(ancestor) is Instance and (
            not ancestor.type.standard or ancestor.type.name in resolver.semantics.binding_types
        ):
            missing += [
                need for need in required(resolver, ancestor.type) if not suppliers(resolver, type_, need, ancestor)
            ]
    return [
        need
        for need in missing
        if is_complete(resolver, type_, need.name) or _only_own(resolver, type_, need, contract)
    ]


def _only_own(resolver: Resolver, type_: TypeDef, need: Decl, contract: Value | None) -> bool:
    """In a block that implements one contract, no base can supply what the block lacks."""
    if contract is None or resolver.semantics.structural:
        return False
    return not resolver.view.get(extension_table(resolver.semantics.family, type_.name), WILD)


def _with_bases(resolver: Resolver, contract: Value) -> Sequence[Value]:
    held = instances(contract)
    if not resolver.semantics.structural:
        return held
    return [
        each for instance in held if instance.type.kind in CONTRACT_KINDS for each in lineage(resolver, instance.type)
    ]


def implied_contracts(resolver: Resolver, type_: TypeDef) -> tuple[Instance, ...]:
    """The interfaces that a type implements by having their methods."""
    if not resolver.semantics.structural:
        return ()
    return resolver.view.memo(("implied", type_.key), (), _implied_contracts, resolver, type_)


def _implied_contracts(resolver: Resolver, type_: TypeDef) -> tuple[Instance, ...]:
    tried = {type_}
    found = []
    for contract in _contracts_sharing_a_method(resolver, type_):
        if contract.type not in tried:
            tried.add(contract.type)
            parts = [each for each in lineage(resolver, contract.type) if type(each) is Instance]
            if all(suppliers(resolver, type_, need, part) for part in parts for need in required(resolver, part.type)):
                found.append(contract)
    return tuple(found)


def _contracts_sharing_a_method(resolver: Resolver, type_: TypeDef) -> Iterator[Instance]:
    view, table = resolver.view, requirement_table(resolver.semantics.family)
    tables = [each.type.table for each in lineage(resolver, type_) if type(each) is Instance]
    names = sorted({decl.name for each in tables for decl in view.every(each) if decl.kind in FUNCTION_KINDS})
    # An interface that embeds others is listed under BASES, since it may declare no method of its own.
    for name in [*names, BASES] if names else ():
        for listed in view.get(table, name):
            for contract in instances(resolver.declared(listed, listed.value).value):
                if any(
                    required(resolver, each.type) for each in lineage(resolver, contract.type) if type(each) is Instance
                ):
                    yield contract
