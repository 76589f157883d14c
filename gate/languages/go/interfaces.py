"""Go's embedding, and the interfaces that a type implements by having their methods.

A struct with `Close() error` finds `Closer` in a table that lists each interface under its methods' names.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from gate.facts.exprs import TYPE, Attr, Of, Table
from gate.facts.file import (
    ABSTRACT,
    BASES,
    CONTRACT_KINDS,
    FUNCTION_KINDS,
    Decl,
    Facts,
)
from gate.resolve.inheritance import direct_bases, lineage
from gate.resolve.requirements import required, suppliers
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    Instance,
    TypeDef,
    Value,
    instances,
)

_INTERFACES = "requires|go"
"""The table that lists every interface under the names of its methods."""


def shallowest_first(resolver: Resolver, type_: TypeDef, inherited: list[Value]) -> list[Value]:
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


def implied_contracts(resolver: Resolver, type_: TypeDef) -> tuple[Instance, ...]:
    """The interfaces that a type implements by having their methods."""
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
    view, table = resolver.view, _INTERFACES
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


def listed_interfaces(facts: Facts) -> Iterable[Decl]:
    """List each interface under the names of its methods, for the types that have them to find."""
    table = _INTERFACES
    needs: dict[str, list[str]] = {}
    for decl in facts.decls:
        if decl.flags & ABSTRACT:
            needs.setdefault(decl.table, []).append(decl.name)
    for decl in facts.decls:
        if decl.kind in CONTRACT_KINDS and decl.members:
            value = Of(Attr(Table(decl.table), decl.name, TYPE))
            for name in needs.get(decl.members) or ([BASES] if decl.bases else []):
                yield Decl(table, name, "variable", decl.scope, value)
