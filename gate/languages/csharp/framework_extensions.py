"""Finds the extension methods that a framework's stubs declare. They count where their namespace is imported.

Under `using Microsoft.EntityFrameworkCore;`, `orders.ToListAsync()` on an `IQueryable<Order>` gives the orders.
"""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from gate.facts import exprs as x
from gate.facts.exprs import SELF
from gate.facts.file import FILE, Decl, Facts, Scope, extension_table, table_key
from gate.languages.csharp import namespaces
from gate.languages.csharp.members import BY_NAME
from gate.resolve import generics, inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import External, Found, Instance, Site, Target, Value, Variable, concrete, is_generic

_LISTED_IN = "<extensions>"
"""In the table of a stub's namespace. Its `data` is the table of the stub's extension methods."""


def entries(path: str, facts: Facts) -> Iterator[Decl]:
    """Publish a stub's extension methods in a table of its own, since only such tables are loaded on demand."""
    listed = [decl for decl in facts.decls if decl.table == extension_table("csharp", BY_NAME)]
    own = table_key(FILE + _LISTED_IN, path)
    if listed:
        yield Decl(namespaces.around(listed[0].scope)[0], _LISTED_IN, "marker", Scope(FILE), data=(own,))
    yield from (replace(decl, table=own) for decl in listed)


def find(resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
    sight = namespaces.sight(resolver, site)
    tables: list[str] = resolver.view.memo(("stub extensions", sight.outside), [], _tables, resolver, sight.outside)
    decls = [decl for table in tables for decl in resolver.view.get(table, name)]
    fitting = [each for decl in decls if (each := _applied(resolver, decl, value, site)) is not None]
    # Of `ThenInclude` for a collection and for anything else, the first that fits counts.
    targets = [each for each in fitting if each.decl.receiver == fitting[0].decl.receiver]
    return resolver.reach(targets, complete=False) if targets else None


def _tables(resolver: Resolver, imported: frozenset[str]) -> list[str]:
    return [each.data[0] for name in sorted(imported) for each in resolver.view.get(namespaces.table(name), _LISTED_IN)]


def _applied(resolver: Resolver, decl: Decl, value: Value, site: Site) -> Target | None:
    """A value from outside, such as `builder.Services`, may be of any type that takes no type arguments."""
    extended, held = resolver.declared(decl, decl.receiver or x.UNKNOWN).value, concrete(value)
    bindings: dict[str, Value] = {SELF: value}
    if type(held) is External:
        return None if is_generic(extended) else Target(decl, decl, bindings, bound=True)
    ancestor = inheritance.as_ancestor(resolver, held, extended) if type(held) is Instance else None
    if ancestor is None:
        return None
    generics.unify(resolver, extended, ancestor[0], bindings, site)
    wanted = {each.name for each in _variables(extended)}
    return Target(decl, decl, bindings, bound=True) if wanted <= bindings.keys() else None


def _variables(value: Value) -> Iterator[Variable]:
    if type(value) is Variable:
        yield value
    for each in value.args if type(value) is Instance else ():
        yield from _variables(each)
