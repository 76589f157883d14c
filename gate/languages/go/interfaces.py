"""Go's embedding, and the interfaces that a type implements by having their methods.

A struct with `Close() error` finds `Closer` in a table that lists each interface under its methods' names.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from gate.facts.exprs import TYPE, Attr, Of, Table
from gate.facts.file import (
    ABSTRACT,
    BASES,
    CONTRACT_KINDS,
    FUNCTION_KINDS,
    Decl,
    Facts,
    has_arity_of,
)
from gate.languages.go import packages, signatures
from gate.languages.go.members import declared_on_aliases
from gate.resolve.inheritance import direct_bases, lineage
from gate.resolve.requirements import required, suppliers
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Inheritance
from gate.resolve.values import (
    Instance,
    TypeDef,
    Value,
    instances,
)

_INTERFACES = "requires|go"
"""The table that lists every interface under the names of its methods."""


class GoInheritance(Inheritance):
    complete_types = frozenset({
        "_slice", "_map", "_chan", "error", "fmt_Stringer", "context_Context", "sort_Interface", "sync_Mutex",
        "sync_RWMutex", "sync_WaitGroup", "sync_Once", "sync_Locker", "io_Reader", "io_Writer", "io_Closer",
        "io_Seeker", "io_ReadWriter", "io_ReadCloser", "io_WriteCloser", "io_ReadWriteCloser", "io_ReadSeeker",
        "io_StringWriter", "http_Handler", "http_ResponseWriter", "http_Flusher", "http_Hijacker", "http_CloseNotifier",
        "http_RoundTripper",
    })  # fmt: skip

    def lookup_order(self, resolver: Resolver, type_: TypeDef, inherited: list[Value]) -> Sequence[Value]:
        return _shallowest_first(resolver, type_, inherited)

    def implied_contracts(self, resolver: Resolver, type_: TypeDef) -> Sequence[Instance]:
        return resolver.view.memo(("implied", type_.key), (), _implied_contracts, resolver, type_)

    def is_open(self, resolver: Resolver, type_: TypeDef, name: str) -> bool:
        return bool(declared_on_aliases(resolver, type_, name)) or packages.may_gain_methods(resolver, type_.decls[0])

    def dispatches_from(self, ancestor: TypeDef) -> bool:
        """Embedding a struct lends its methods, but a call on it never comes back to the outer type."""
        return ancestor.kind in CONTRACT_KINDS

    def can_supply(self, resolver: Resolver, member: Decl, required: Decl) -> bool:
        """A struct that embeds an interface has its methods, though they have no body."""
        return has_arity_of(member, required)

    def satisfies(self, resolver: Resolver, member: Decl, required: Decl, contract: Instance) -> bool:
        return member.kind == "method" and signatures.may_match(resolver, member, required)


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


def _implied_contracts(resolver: Resolver, type_: TypeDef) -> tuple[Instance, ...]:
    """The interfaces that a type implements by having their methods."""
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
    view = resolver.view
    tables = [each.type.table for each in lineage(resolver, type_) if type(each) is Instance]
    methods = sorted({decl.name for each in tables for decl in view.every(each) if decl.kind in FUNCTION_KINDS})
    # An interface that embeds others is listed under BASES, since it may declare no method of its own.
    for name in [*methods, BASES] if methods else ():
        for listed in view.get(_INTERFACES, name):
            for contract in instances(resolver.declared(listed, listed.value).value):
                if any(
                    required(resolver, each.type) for each in lineage(resolver, contract.type) if type(each) is Instance
                ):
                    yield contract


def listed_interfaces(facts: Facts) -> Iterable[Decl]:
    """List each interface under the names of its methods, for the types that have them to find."""
    needs: dict[str, list[str]] = {}
    for decl in facts.decls:
        if decl.flags & ABSTRACT:
            needs.setdefault(decl.table, []).append(decl.name)
    for decl in facts.decls:
        if decl.kind in CONTRACT_KINDS and decl.members:
            value = Of(Attr(Table(decl.table), decl.name, TYPE))
            for name in needs.get(decl.members) or ([BASES] if decl.bases else []):
                yield Decl(_INTERFACES, name, "variable", decl.scope, value)
