"""Looks a name up in one table, and then in those that its wildcard imports open.

In a module that says `from .shapes import *`, `Square` is found in the table of `shapes`.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.facts.exprs import Space
from gate.facts.file import OPEN, STAR, Decl
from gate.resolve import barrels, inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.spaces import preferred
from gate.resolve.values import (
    ABSENT,
    FOUND,
    OPAQUE,
    UNLISTED,
    Class,
    External,
    Found,
    MissingModule,
    Namespace,
    Site,
    State,
    Target,
    Value,
    options,
)

_Listing = tuple[tuple[Decl, ...], bool]
"""The declarations of a name, and whether the source shows that there are no others."""


def in_table(resolver: Resolver, table: str, name: str, space: Space, site: Site) -> Found:
    decls: Sequence[Decl] = resolver.view.get(table, name)
    complete = True
    if decls:
        decls = resolver.semantics.modules.available(resolver, decls, site)
    if not decls:
        decls, complete = through_wildcards(resolver, table, name)
        if decls:
            decls = resolver.semantics.modules.available(resolver, decls, site)
    if not decls:
        return Found(OPAQUE, state=ABSENT if complete else UNLISTED)
    whole = complete or not resolver.semantics.calls.overloads_inherited
    return resolver.reach([Target(decl, decl) for decl in preferred(decls, space)], space, whole)


def in_namespace(resolver: Resolver, namespace: Namespace, name: str, space: Space, site: Site) -> Found:
    state: State = ABSENT
    for table in namespace.tables:
        found = in_table(resolver, table, name, space, site)
        if found.state == FOUND:
            return found
        if found.state == UNLISTED:
            state = UNLISTED
    return Found(OPAQUE, state=state, within=namespace)


def through_wildcards(resolver: Resolver, table: str, name: str) -> _Listing:
    """What a table's wildcard imports give for `name`, and whether the source shows all that they give."""
    view = resolver.view
    if not view.get(table, STAR):
        return (), not view.get(table, OPEN)
    nothing: _Listing = ((), True)
    return view.memo(("imported", table, name), nothing, _search_stars, resolver, table, name)


def _search_stars(resolver: Resolver, table: str, name: str) -> _Listing:
    found: list[Decl] = []
    complete = not resolver.view.get(table, OPEN)
    for star in barrels.stars_to_search(resolver, table, name):
        for source in options(resolver.declared(star, star.value).value):
            decls, shown = _offered(resolver, source, name)
            complete = complete and shown
            found += [decl for decl in decls if not any(decl is seen for seen in found)]
    return tuple(found), complete


def _offered(resolver: Resolver, source: Value, name: str) -> _Listing:
    if type(source) is Class:
        return inheritance.declared_in(resolver, source.instance, name)
    if isinstance(source, External | MissingModule) and (stub := resolver.frameworks.module_table(source.name)):
        return resolver.view.get(stub, name), False
    if type(source) is not Namespace:
        return (), False
    complete = True
    for table in source.tables:
        decls = resolver.view.get(table, name)
        if not decls:
            decls, shown = through_wildcards(resolver, table, name)
            complete = complete and shown
        if decls:
            return tuple(
                [decl for decl in decls if resolver.semantics.modules.star_imports(resolver, source, name, decl)]
            ), True
    return (), complete
