"""Which members a value has, and who may use them.

`cart.items_` is out of reach if `items_` is private, unless the use is in `Cart` or one of its friends.
"""

from __future__ import annotations

from gate.facts.exprs import ANY
from gate.facts.file import PRIVATE, PROTECTED, TYPE_KINDS, scopes_of
from gate.languages.cpp import conversions, lookup
from gate.languages.cpp.lookup import may_be_generated
from gate.languages.cpp.tables import FRIEND, MEMBER
from gate.resolve import inheritance, members
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Members
from gate.resolve.values import Class, Found, Function, Instance, Namespace, Site, Target, Value, instances


class CppMembers(Members):
    implicit_self = True
    extensions = True

    def accessible(self, resolver: Resolver, target: Target, site: Site) -> bool:
        """A C function must be declared.

        A private member is for its class and friends, and a protected one for subclasses too.
        """
        shape = target.shape
        if target.inferred and shape.kind == "function" and site.path.endswith(".c"):
            return may_be_generated(resolver, shape.name)
        if not shape.flags & (PRIVATE | PROTECTED) or shape.kind in TYPE_KINDS or not shape.flags & MEMBER:
            return True
        if shape.flags & PROTECTED and not target.bound:
            return True
        around = [resolver.value(scope.this, site) for scope in scopes_of(site.scope) if scope.this is not None]
        types = [each.type for value in around for each in instances(value)]
        if len(types) < len(around) or any(each.table == shape.table for each in types):
            return True
        friends = resolver.view.get(shape.table, FRIEND)
        if any(not friend.data or friend.data[0] in [each.name for each in types] for friend in friends):
            return True
        if shape.flags & PROTECTED:
            inherited = [each for type_ in types for each in inheritance.lineage(resolver, type_)]
            derived = [each.type.table for each in (target.receiver,) if each is not None]
            befriended = any(resolver.view.get(table, FRIEND) for table in derived if table != shape.table)
            return befriended or any(type(each) is not Instance or each.type.table == shape.table for each in inherited)
        return False

    def other_member(self, resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
        if type(value) is Namespace:
            return lookup.namespace_member(resolver, value, name, site)
        if base := lookup.base_named(resolver, value.instance if type(value) is Class else value, name):
            return base
        meant = conversions.expanded(resolver, value)
        return (
            members.member(resolver, meant, name, ANY, site)
            if type(meant) is not Function and meant is not value
            else None
        )
