"""Finds the types around a place in the source.

In `class Outer { class Inner { int n = size(); } }`, `enclosing_types` of the call gives `Inner`, then `Outer`.
"""

from __future__ import annotations

from gate.facts.file import Decl, scopes_of, table_key
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import Instance, Site, instances


def enclosing_types(resolver: Resolver, site: Site) -> list[Instance]:
    """The types whose bodies hold a site, innermost first."""
    selves = [scope.this for scope in scopes_of(site.scope) if scope.this is not None]
    return [instance for this in selves for instance in instances(resolver.value(this, site))]


def may_inherit(resolver: Resolver, site: Site, member: Decl) -> bool:
    """Whether a site is inside the type that declares `member`, or one that may derive from it."""
    table = table_key(member.table, member.path)
    for instance in enclosing_types(resolver, site):
        for ancestor in inheritance.lineage(resolver, instance.type):
            if type(ancestor) is not Instance or ancestor.type.table == table:
                return True
    return False
