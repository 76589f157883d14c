"""Finds the files that offer others something else, though none of their symbols changed: re-exports and prototypes.

`export { rate } from "./tax"` is dropped from index.ts, or `int rate(int);` becomes `int rate(long);` in tax.h:
the file counts as edited, for the users of `rate` alone.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence, Set

from gate.diff.ledger import Ledger
from gate.diff.outlines import Pair, Version
from gate.diff.outside_imports import Imports, is_retargeted
from gate.diff.references import ReferenceDiff, as_links
from gate.facts import exprs as x
from gate.facts.file import BINDS, CALLS, IMPORTS, PROTOTYPE, STAR, TYPE_KINDS, USES, Decl, symbol_id
from gate.index.graph import Graph, Link
from gate.model import SymbolId
from gate.resolve.link import IMPORTED


def add_changed_reexports(references: ReferenceDiff, ledger: Ledger, pair: Pair, was: Imports, now: Imports) -> None:
    """A re-export counts if it was dropped, leads somewhere else, or no longer passes a value on."""
    old, new = was.version, now.version
    rebound, reexports = pair.rebound_names(), was.language.reexports
    offered = {(decl.table, decl.name) for decl in new.facts.decls if decl.kind != "alias" or reexports(new.path, decl)}
    retargeted = {link.name for link, target_now in references.lost if link.source == new.path and target_now}
    for decl in old.facts.decls:
        if decl.kind in ("alias", "module") and not decl.symbol and reexports(old.path, decl):
            is_dropped = (decl.table, decl.name) not in offered and (decl.table, STAR) not in offered
            # `export { rate }` goes with the file's own `rate`, whose removal is an edit already.
            went_with_symbol = (
                type(decl.value) is x.Name and references.diff.at_head(f"{old.path}::{decl.value.name}") is None
            )
            if (is_dropped and not went_with_symbol) or (
                decl.name in rebound and x.last_name(decl.value) in retargeted
            ):
                ledger.file_changed(pair)
            elif decl.name in rebound and is_retargeted(was, now, decl.name):
                ledger.first_hops[ledger.file_changed(pair)] += _users_by_name(references, new.path, decl.name)
    for decl in pair.made_type_only():
        if reexports(new.path, decl) and not now.names_only_a_type(decl):
            ledger.first_hops[ledger.file_changed(pair)] += _users_by_name(references, new.path, decl.name)


def prototypes_at_head(pairs: Sequence[Pair]) -> set[Hashable]:
    """Those of all changed files, so that one that only moved to another header is still among them."""
    decls = (decl for pair in pairs if pair.new is not None for decl in pair.new.facts.decls)
    return {_signature(decl) for decl in decls if decl.flags & PROTOTYPE}


def add_changed_prototypes(references: ReferenceDiff, ledger: Ledger, pair: Pair, at_head: Set[Hashable]) -> None:
    """Count a header as edited if `int rate(int);` changed in it.

    That reaches the users of the definition of `rate` or, if a library has that, the includers that name it.
    """
    old, new, head = pair.old, pair.new, references.head
    assert old is not None and new is not None
    edited = {decl.name for decl in old.facts.decls if decl.flags & PROTOTYPE and _signature(decl) not in at_head}
    for name in sorted(edited):
        was, now = _definitions(references.base, old.path, name), _definitions(head, new.path, name)
        if unedited := (was & now) - ledger.edits.keys():
            ledger.first_hops[ledger.file_changed(pair)] += head.links(references.floor, targets=unedited)
        elif not was and not now and _declares_function_or_variable(old, name):
            users = _users_by_name(references, new.path, name, transitively=True)
            ledger.first_hops[ledger.file_changed(pair)] += users


def _users_by_name(references: ReferenceDiff, path: str, name: str, transitively: bool = False) -> list[Link]:
    """Who uses an outside symbol that a file passes on. The graph has no edges to such a symbol.

    `transitively` is for `#include`, which passes a name on to the includer's includers.
    """
    importers, frontier = {SymbolId(path)} if transitively else set(), {SymbolId(path)}
    while frontier:
        links = references.head.links(references.floor, targets=frontier)
        found = {link.source for link in links if link.kind == IMPORTS} - importers
        importers, frontier = importers | found, found if transitively else set()
    users = []
    for source, facts in references.head.facts(importers).items():
        for ref in facts.refs:
            if ref.kind in (CALLS, USES) and x.last_name(ref.expr) == name:
                user = SymbolId(symbol_id(source.path, facts.symbols[ref.owner].qualified))
                users.append(Link(user, SymbolId(path), ref.kind, IMPORTED, False, ref.line, name))
    return users


def _definitions(graph: Graph, header: str, name: str) -> set[SymbolId]:
    """What a header's prototypes of `name` announce."""
    bindings = [edge for edge in graph.edges_from([header]) if edge.kind == BINDS and edge.name == name]
    return {link.target for link in as_links(graph, bindings)}


def _declares_function_or_variable(version: Version, name: str) -> bool:
    """`struct Node;` says nothing that its users depend on, and a member's prototype is part of its class."""
    return any(
        decl.name == name and decl.flags & PROTOTYPE and decl.kind not in TYPE_KINDS and decl.scope.this is None
        for decl in version.facts.decls
    )


def _signature(decl: Decl) -> Hashable:
    """All of a prototype that its users depend on. The names of its parameters are not part of that."""
    params = tuple([(param.type, param.flags) for param in decl.params])
    return decl.table, decl.name, decl.key, params, decl.value, decl.data, decl.flags
