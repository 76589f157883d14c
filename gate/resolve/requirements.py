"""What a type's ancestors require of it, and which of its members stand in for theirs.

For `class File implements Closeable {}`, `unmet` gives `Closeable.close`.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.facts.file import (
    ABSTRACT,
    CONTRACT_KINDS,
    FUNCTION_KINDS,
    TYPE_KINDS,
    Decl,
    arity,
)
from gate.resolve.inheritance import candidates, is_complete, lineage
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    Instance,
    TypeDef,
    Value,
    instances,
    is_generic,
)


def required(resolver: Resolver, type_: TypeDef) -> tuple[Decl, ...]:
    """The members that a type itself declares for others to supply."""
    return resolver.view.memo(("required", type_.table), (), _required, resolver, type_)


def _required(resolver: Resolver, type_: TypeDef) -> tuple[Decl, ...]:
    return tuple([d for d in resolver.view.every(type_.table) if d.flags & ABSTRACT and d.kind not in TYPE_KINDS])


def overridden(resolver: Resolver, method: Decl, inherited: Sequence[Decl]) -> Sequence[Decl]:
    """Those of `inherited`, which have its name, that `method` overrides."""
    if not resolver.semantics.calls.overloads or method.kind not in FUNCTION_KINDS:
        return inherited
    same = [decl for decl in inherited if decl.key == method.key]
    # A type parameter of the base is spelled differently in the override.
    return same or [decl for decl in inherited if arity(decl) == arity(method) and _is_generic(resolver, decl)]


def _is_generic(resolver: Resolver, decl: Decl) -> bool:
    return any(is_generic(resolver.declared(decl, param.type).value) for param in decl.params)


def suppliers(resolver: Resolver, type_: TypeDef, need: Decl, contract: Instance) -> list[Decl]:
    """The members of a type that may meet a requirement."""
    rules = resolver.semantics.inheritance
    return [
        decl
        for decl, _ in candidates(resolver, type_, need.name)
        if rules.can_supply(resolver, decl, need) and rules.satisfies(resolver, decl, need, contract)
    ]


def unmet(resolver: Resolver, type_: TypeDef, contract: Value | None = None) -> list[Decl]:
    """What a type's ancestors, or else `contract`, require and the type provably lacks."""
    contracts = lineage(resolver, type_) if contract is None else _with_bases(resolver, contract)
    missing = []
    for ancestor in contracts:
        if type(ancestor) is Instance and (
            not ancestor.type.standard or ancestor.type.name in resolver.semantics.inheritance.binding_types
        ):
            missing += [
                need for need in required(resolver, ancestor.type) if not suppliers(resolver, type_, need, ancestor)
            ]
    return [need for need in missing if is_complete(resolver, type_, need.name)]


def _with_bases(resolver: Resolver, contract: Value) -> Sequence[Value]:
    held = instances(contract)
    return [
        each for instance in held if instance.type.kind in CONTRACT_KINDS for each in lineage(resolver, instance.type)
    ]
