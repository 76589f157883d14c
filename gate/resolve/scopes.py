"""Looks a name up through scopes, tables and wildcard imports."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gate.facts.exprs import ANY, CALLABLE, TYPE, VALUE
from gate.facts.file import FUNCTION_KINDS, STAR, TYPE_KINDS, WILD, Decl, Scope, table_key
from gate.resolve import members
from gate.resolve.values import (
    ABSENT,
    FOUND,
    NOT_LISTED,
    OPAQUE,
    UNLISTED,
    Class,
    External,
    Found,
    Function,
    Namespace,
    Site,
    Target,
    Value,
    options,
)

if TYPE_CHECKING:
    from gate.resolve.resolver import Resolver

_TYPE_SPACE = TYPE_KINDS | {"module", "namespace"}
_ABSENT = Found(OPAQUE, state=ABSENT)
_Listing = tuple[tuple[Decl, ...], bool]


def in_space(decl: Decl, space: int) -> bool:
    if space == ANY or decl.kind == "alias":
        return True
    if space == CALLABLE:
        return decl.kind in FUNCTION_KINDS
    return (decl.kind in _TYPE_SPACE) == (space == TYPE)


def preferred(decls: Sequence[Decl], space: int) -> Sequence[Decl]:
    """Those of `decls` in `space`, if there are any."""
    if space == ANY or len(decls) < 2:
        return decls
    return [decl for decl in decls if in_space(decl, space)] or decls


def lookup(resolver: Resolver, name: str, space: int, site: Site) -> Found:
    """What a free name means. The innermost scope that has it in `space` wins, else the innermost that has it."""
    key = (id(site.scope), name, space)
    found = site.names.get(key)
    if found is None:
        found = site.names[key] = _lookup(resolver, name, space, site)
    return found


def _lookup(resolver: Resolver, name: str, space: int, site: Site) -> Found:
    semantics = resolver.semantics
    fallback: Found | None = None
    hidden: Found | None = None
    complete = True
    scope: Scope | None = site.scope
    while scope is not None:
        if scope.this is not None and semantics.implicit_self:
            found = members.implicit(resolver, resolver.value(scope.this, site), name, space, site)
            if found.targets and not any(semantics.accessible(resolver, target, site) for target in found.targets):
                # A base's private member does not hide what an outer scope has.
                hidden, found = hidden or found, Found(OPAQUE, state=ABSENT)
        elif scope.table:
            found = site.lacking.get((scope.table, name)) or _in_scope(resolver, scope.table, name, space, site)
        else:
            scope = scope.parent
            continue
        if found.state == FOUND:
            if not complete and semantics.implicit_self and type(found.value) is Function:
                # An inner type's outside base may have a method of this name, which would come first.
                found = Found(Function(found.value.targets, False), found.targets)
            if space == ANY or not found.targets or any(in_space(target.decl, space) for target in found.targets):
                return found
            if space == VALUE and not semantics.implicit_self:
                return found
            fallback = fallback or found
        complete = complete and found.state != UNLISTED
        scope = scope.parent
    if fallback is not None and (space != TYPE or not resolver.view.get(resolver.prelude, name)):
        return fallback
    if (semantics.prelude_is_global or name in semantics.globals) and resolver.view.get(resolver.prelude, name):
        return resolver.builtin(name, space)
    if name in semantics.globals:
        return Found(External(name))
    other = semantics.other_name(resolver, name, site)
    return other or (hidden if complete else None) or Found(External(name), state=ABSENT if complete else UNLISTED)


def _in_scope(resolver: Resolver, own: str, name: str, space: int, site: Site) -> Found:
    """A file looks for the same outside names in the same tables from each of its scopes."""
    table = table_key(own, site.path)
    if not resolver.view.get(table, name):
        imported, complete = _imported(resolver, table, name)
        if not imported:
            lacking = site.lacking[own, name] = _ABSENT if complete else NOT_LISTED
            return lacking
    return in_table(resolver, table, name, space, site)


def in_table(resolver: Resolver, table: str, name: str, space: int, site: Site) -> Found:
    decls: Sequence[Decl] = resolver.view.get(table, name)
    complete = True
    if decls:
        decls = resolver.semantics.narrow(resolver, decls, site)
    if not decls:
        decls, complete = _imported(resolver, table, name)
        if decls:
            decls = resolver.semantics.narrow(resolver, decls, site)
    if not decls:
        return Found(OPAQUE, state=ABSENT if complete else UNLISTED)
    whole = complete or not resolver.semantics.overloads_inherited
    return resolver.reach([Target(decl, decl) for decl in preferred(decls, space)], space, whole)


def in_namespace(resolver: Resolver, namespace: Namespace, name: str, space: int, site: Site) -> Found:
    state = ABSENT
    for table in namespace.tables:
        found = in_table(resolver, table, name, space, site)
        if found.state == FOUND:
            return found
        if found.state == UNLISTED:
            state = UNLISTED
    return Found(OPAQUE, state=state, within=namespace)


def _imported(resolver: Resolver, table: str, name: str) -> _Listing:
    """What a table's wildcard imports give for `name`, and whether the source shows all that they give."""
    view = resolver.view
    if not view.get(table, STAR):
        return (), not view.get(table, WILD)
    nothing: _Listing = ((), True)
    return view.memo(("imported", table, name), nothing, _search_stars, resolver, table, name)


def _search_stars(resolver: Resolver, table: str, name: str) -> _Listing:
    found: list[Decl] = []
    complete = not resolver.view.get(table, WILD)
    for star in resolver.view.get(table, STAR):
        for source in options(resolver.declared(star, star.value).value):
            decls, shown = _offered(resolver, source, name)
            complete = complete and shown
            found += [decl for decl in decls if not any(decl is seen for seen in found)]
    return tuple(found), complete


def _offered(resolver: Resolver, source: Value, name: str) -> _Listing:
    if type(source) is Class:
        return members.declared_in(resolver, source.instance, name)
    if type(source) is not Namespace:
        return (), False
    complete = True
    for table in source.tables:
        decls = resolver.view.get(table, name)
        if not decls:
            decls, shown = _imported(resolver, table, name)
            complete = complete and shown
        if decls:
            return tuple(
                [decl for decl in decls if resolver.semantics.star_imports(resolver, source, name, decl)]
            ), True
    return (), complete
