"""What a bare name may mean in Kotlin, in the order in which the compiler tries it.

`postage()` is a member or an extension of each implicit receiver, from the inside out; then an import, a function of
the package, one from a wildcard import, and last one of the standard library.
"""

from __future__ import annotations

from collections.abc import Iterator

from gate.facts.exprs import ANY, CALLABLE, TYPE, Space
from gate.facts.file import scopes_of, table_key
from gate.languages.java import packages
from gate.languages.kotlin import library, members, receivers
from gate.languages.kotlin.flags import PRELUDE_PATH
from gate.resolve import tables
from gate.resolve.members import ordinary
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    ABSENT,
    FOUND,
    OPAQUE,
    UNLISTED,
    External,
    Found,
    Namespace,
    Site,
    Target,
    Value,
    options,
)

_OUTSIDE_ROOTS = ("java", "javax", "kotlin", "kotlinx", "android", "androidx", "org", "com", "io")


def lookup(resolver: Resolver, name: str, space: Space, site: Site) -> Found:
    hidden = None
    for found in meanings(resolver, name, space, site):
        if members.is_accessible(resolver, found, site):
            return found
        hidden = hidden or found
    if shows_every_name(resolver, name, space, site):
        return hidden or Found(External(name) if name[:1].isupper() else OPAQUE, state=ABSENT)
    return Found(External(name) if name[:1].isupper() else OPAQUE, state=UNLISTED)


def meanings(resolver: Resolver, name: str, space: Space, site: Site) -> Iterator[Found]:
    """All that a name may be. A call takes the first that its arguments fit."""
    possible: list[Found] = []
    for scope in list(scopes_of(site.scope)):
        if space == TYPE:
            for value in receivers.of_scope(resolver, scope, site) if scope.this is not None else ():
                found = ordinary(resolver, value, name, TYPE, site)
                yield from [found] if found.targets else ()
        else:
            for value in receivers.of_scope(resolver, scope, site):
                for option in options(value):
                    yield from members.sure_meanings(resolver, option, name, space, site, possible)
        if scope.table:
            yield from _in_table(resolver, table_key(scope.table, site.path), name, space, site)
    yield from possible
    yield from _from_libraries(resolver, name, space, site)


def _in_table(resolver: Resolver, table: str, name: str, space: Space, site: Site) -> list[Found]:
    found = tables.in_table(resolver, table, name, ANY, site)
    if found.state == FOUND and not found.targets:
        return [found]
    return members.regrouped(resolver, [each for each in found.targets if each.decl.receiver is None], space)


def _from_libraries(resolver: Resolver, name: str, space: Space, site: Site) -> Iterator[Found]:
    described = [Target(decl, decl) for decl in resolver.view.get(library.TABLE, name) if decl.receiver is None]
    yield from members.regrouped(resolver, described, space, complete=False)
    if name[:1].isupper() or site.path == PRELUDE_PATH:
        is_mapped = library.is_global(name) and resolver.view.get(resolver.prelude, name)
        if is_mapped or site.path == PRELUDE_PATH:
            yield resolver.builtin(name)
        elif not library.is_global(name) and (found := resolver.semantics.modules.other_name(resolver, name, site)):
            yield found
    if library.is_global(name):
        yield Found(External(f"kotlin.{name}"))
    if name[:1].islower() and space != CALLABLE:
        package = packages.named(resolver, name)
        yield from [Found(package)] if type(package) is Namespace or name in _OUTSIDE_ROOTS else ()


def shows_every_name(resolver: Resolver, name: str, space: Space, site: Site) -> bool:
    """Whether no wildcard import or implicit receiver can bring an unseen `name`."""
    for scope in list(scopes_of(site.scope)):
        if scope.table and not tables.through_wildcards(resolver, table_key(scope.table, site.path), name)[1]:
            return False
        for value in receivers.of_scope(resolver, scope, site) if space != TYPE or scope.this is not None else ():
            if any(_may_have(resolver, option, name, space, site) for option in options(value)):
                return False
    return True


def _may_have(resolver: Resolver, value: Value, name: str, space: Space, site: Site) -> bool:
    found = members.absence(resolver, value, name, space, site)
    return found.state != ABSENT
