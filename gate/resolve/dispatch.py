"""Which methods of a file may run when a base or interface method is called.

With `class Packed(Relay)`, a call of `Relay.send` on a `Relay` may run `Packed.send`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from gate.facts.exprs import TYPE, Attr, Expr, Of, Table
from gate.facts.file import (
    ABSTRACT,
    CONTRACT_KINDS,
    NEW,
    PROTOTYPE,
    STATIC,
    TYPE_KINDS,
    Decl,
    Facts,
    symbol_id,
)
from gate.resolve import inheritance, requirements
from gate.resolve.resolver import Resolver
from gate.resolve.values import Instance, Site, Target, TypeDef, instances, is_standard

_Override = tuple[str, str, str]


def overrides(resolver: Resolver, path: str, facts: Facts) -> Iterator[_Override]:
    """(method, receiver, base method) for the methods that this file defines, and those that its types inherit."""
    owners: dict[int, list[Instance]] = {}
    ancestries: dict[int, tuple[list[Instance], list[str]]] = {}
    for decl in facts.decls:
        this = decl.scope.this
        if decl.symbol and this is not None and decl.kind in ("method", "property", "field") and decl.name != NEW:
            if id(this) not in owners:
                owners[id(this)] = instances(resolver.value(this, Site(path, decl.scope.parent or decl.scope)))
            if decl.scope.contract is not None:
                yield from _in_block(resolver, path, decl, decl.scope.contract, owners[id(this)])
            elif not decl.flags & (PROTOTYPE | STATIC):
                for owner in owners[id(this)]:
                    if id(owner) not in ancestries:
                        ancestries[id(owner)] = _ancestry(resolver, owner.type)
                    ancestors, tables = ancestries[id(owner)]
                    # Most methods override nothing, which the tables alone show.
                    if resolver.semantics.members.extensions or any(
                        resolver.view.get(table, decl.name) for table in tables
                    ):
                        yield from _overrides_of(resolver, symbol_id(path, decl.symbol), decl, ancestors)
    for _, type_ in declared_types(resolver, path, facts):
        if len(inheritance.direct_bases(resolver, type_)) > 1 or resolver.semantics.inheritance.implied_contracts(
            resolver, type_
        ):
            yield from _inherited(resolver, type_)


def _in_block(resolver: Resolver, path: str, method: Decl, stated: Expr, owners: list[Instance]) -> Iterator[_Override]:
    """A method in `impl Display for Boat` overrides that contract's member only, whatever else `Boat` implements."""
    for contract in instances(resolver.value(stated, Site(path, method.scope))):
        ancestors = [each for owner in owners for each in _ancestors(resolver, owner.type)]
        receivers = [contract, *[each for each in ancestors if inheritance.as_ancestor(resolver, each, contract)]]
        for base in resolver.view.get(contract.type.table, method.name):
            if base.symbol and not is_standard(base):
                yield from ((symbol_id(path, method.symbol), each.type.table, base.id) for each in receivers)


def implied(resolver: Resolver, path: str, facts: Facts) -> Iterator[tuple[str, str]]:
    """(type, interface) for each interface that a type of this file implements without saying so."""
    for decl, type_ in declared_types(resolver, path, facts):
        for contract in (
            resolver.semantics.inheritance.implied_contracts(resolver, type_)
            if type_.kind not in CONTRACT_KINDS
            else ()
        ):
            if decl.symbol and not contract.type.standard and contract.type.decls[0].symbol:
                yield symbol_id(path, decl.symbol), contract.type.decls[0].id


def declared_types(resolver: Resolver, path: str, facts: Facts) -> Iterator[tuple[Decl, TypeDef]]:
    for decl in facts.decls:
        if decl.members and decl.kind in TYPE_KINDS:
            value = resolver.value(Of(Attr(Table(decl.table), decl.name, TYPE)), Site(path, decl.scope))
            yield from ((decl, instance.type) for instance in instances(value))


def _ancestors(resolver: Resolver, type_: TypeDef) -> list[Instance]:
    """The repository's types through which a call can reach a value of `type_`."""
    found = [
        *inheritance.lineage(resolver, type_)[1:],
        *resolver.semantics.inheritance.implied_contracts(resolver, type_),
    ]
    kept = [each for each in found if type(each) is Instance and not each.type.standard]
    return [each for each in kept if resolver.semantics.inheritance.dispatches_from(each.type)]


def _ancestry(resolver: Resolver, type_: TypeDef) -> tuple[list[Instance], list[str]]:
    """A type's `_ancestors`, and the tables of all that they have."""
    ancestors = _ancestors(resolver, type_)
    above = [each for ancestor in ancestors for each in inheritance.lineage(resolver, ancestor.type)]
    return ancestors, list({each.type.table: None for each in above if type(each) is Instance})


def _overrides_of(
    resolver: Resolver, method_id: str, method: Decl, ancestors: Sequence[Instance]
) -> Iterator[_Override]:
    for ancestor in ancestors:
        nearest = inheritance.nearest(resolver, inheritance.candidates(resolver, ancestor.type, method.name))
        if not nearest:
            continue
        reached = resolver.reach(
            [Target(decl, decl) for decl, _ in nearest if decl.kind != "field" or decl.flags & ABSTRACT]
        )
        shapes = requirements.overridden(resolver, method, [target.shape for target in reached.targets])
        for target in reached.targets:
            base = target.decl
            if (
                base.symbol
                and not is_standard(base)
                and base.id != method_id
                and any(target.shape is s for s in shapes)
                and resolver.semantics.inheritance.is_virtual(resolver, ancestor.type, target.shape)
            ):
                yield method_id, ancestor.type.table, base.id


def _inherited(resolver: Resolver, type_: TypeDef) -> Iterator[_Override]:
    """In `class A extends B implements I`, the `run` that `A` inherits from `B` overrides `I.run`."""
    ancestors = _ancestors(resolver, type_)
    supplied = {
        id(decl): decl
        for ancestor in ancestors
        for need in requirements.required(resolver, ancestor.type)
        for decl in requirements.suppliers(resolver, type_, need, ancestor)[:1]
    }
    for decl in supplied.values():
        if decl.symbol and not is_standard(decl) and not decl.flags & PROTOTYPE:
            yield from _overrides_of(resolver, decl.id, decl, ancestors)
