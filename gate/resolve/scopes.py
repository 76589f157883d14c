"""Looks a free name up, from the innermost scope out to the prelude.

In a Java method, `size` is tried as a member of the class, then in the file's imports, then in its package.
"""

from __future__ import annotations

from gate.facts.exprs import ANY, TYPE, VALUE, Space
from gate.facts.file import Scope, table_key
from gate.resolve import members
from gate.resolve.resolver import Resolver
from gate.resolve.spaces import in_space
from gate.resolve.tables import in_table, through_wildcards
from gate.resolve.values import (
    ABSENT,
    FOUND,
    NOT_LISTED,
    OPAQUE,
    UNLISTED,
    External,
    Found,
    Function,
    Site,
)

_ABSENT = Found(OPAQUE, state=ABSENT)


def lookup(resolver: Resolver, name: str, space: Space, site: Site) -> Found:
    """What a free name means. The innermost scope that has it in `space` wins, else the innermost that has it."""
    key = (id(site.scope), name, space)
    found = site.names.get(key)
    if found is None:
        own = resolver.semantics.modules.own_name(resolver, name, space, site)
        found = site.names[key] = own or _lookup(resolver, name, space, site)
    return found


def _lookup(resolver: Resolver, name: str, space: Space, site: Site) -> Found:
    semantics = resolver.semantics
    fallback: Found | None = None
    hidden: Found | None = None
    complete = True
    scope: Scope | None = site.scope
    while scope is not None:
        if scope.this is not None and semantics.members.implicit_self:
            found = members.implicit(resolver, resolver.value(scope.this, site), name, space, site)
            if found.targets and not any(
                semantics.members.accessible(resolver, target, site) for target in found.targets
            ):
                # A base's private member does not hide what an outer scope has.
                hidden, found = hidden or found, Found(OPAQUE, state=ABSENT)
        elif scope.table:
            found = site.lacking.get((scope.table, name)) or _in_scope(resolver, scope.table, name, space, site)
        else:
            scope = scope.parent
            continue
        if found.state == FOUND:
            if not complete and semantics.members.implicit_self and type(found.value) is Function:
                # An inner type's outside base may have a method of this name, which would come first.
                found = Found(Function(found.value.targets, False), found.targets)
            if space == ANY or not found.targets or any(in_space(target.decl, space) for target in found.targets):
                return found
            if space == VALUE and not semantics.members.implicit_self:
                return found
            fallback = fallback or found
        complete = complete and found.state != UNLISTED
        scope = scope.parent
    if fallback is not None and (space != TYPE or not resolver.view.get(resolver.prelude, name)):
        return fallback
    if (semantics.modules.prelude_is_global or name in semantics.modules.globals) and resolver.view.get(
        resolver.prelude, name
    ):
        return resolver.builtin(name, space)
    if name in semantics.modules.globals:
        return Found(External(name))
    other = semantics.modules.other_name(resolver, name, site)
    return other or (hidden if complete else None) or Found(External(name), state=ABSENT if complete else UNLISTED)


def _in_scope(resolver: Resolver, own: str, name: str, space: Space, site: Site) -> Found:
    """`name` in one scope's table. A miss is kept in `site.lacking`, since every inner scope would repeat it."""
    table = table_key(own, site.path)
    if not resolver.view.get(table, name):
        imported, complete = through_wildcards(resolver, table, name)
        if not imported:
            lacking = site.lacking[own, name] = _ABSENT if complete else NOT_LISTED
            return lacking
    return in_table(resolver, table, name, space, site)
