"""What C and C++ allow: access, overriding, and which faults the source really proves."""

from __future__ import annotations

from gate.facts.file import PRIVATE, PROTECTED, TYPE_KINDS, Decl, extension_table
from gate.languages.cpp.conversions import is_primitive
from gate.languages.cpp.lookup import chain, may_be_generated
from gate.languages.cpp.tables import FAMILY, FRIEND, MEMBER, VIRTUAL
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import External, Instance, Site, Target, TypeDef, Value, instances


def accessible(resolver: Resolver, target: Target, site: Site) -> bool:
    """A function must be declared. A private member is for its class and friends, a protected one for heirs too."""
    shape = target.shape
    if target.inferred and shape.kind == "function" and site.path.endswith(".c"):
        return may_be_generated(resolver, shape.name)
    if not shape.flags & (PRIVATE | PROTECTED) or shape.kind in TYPE_KINDS or not shape.flags & MEMBER:
        return True
    if shape.flags & PROTECTED and not target.bound:
        return True
    around = [resolver.value(scope.this, site) for scope in chain(site) if scope.this is not None]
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


def is_virtual(resolver: Resolver, type_: TypeDef, method: Decl) -> bool:
    """A method is virtual if it says so, or if one that it overrides does or may."""
    if any(decl.flags & VIRTUAL for decl, _ in inheritance.candidates(resolver, type_, method.name)):
        return True
    return not all(type(each) is Instance and not each.type.standard for each in inheritance.lineage(resolver, type_))


def satisfies(resolver: Resolver, member: Decl, required: Decl, contract: Instance) -> bool:
    """A pure virtual method's own body does not supply it, nor does a namesake that takes other types."""
    if member.table in (required.table, extension_table(FAMILY, contract.type.name)):
        return False
    for own, wanted in zip(member.params, required.params, strict=False):
        if _differ(resolver.declared(member, own.type).value, resolver.declared(required, wanted.type).value):
            return False
    return True


def _differ(one: Value, other: Value) -> bool:
    """Whether two types are surely not the same. Integer types are not told apart, since platforms alias them."""
    if type(one) is Instance and type(other) is Instance:
        return one.type != other.type
    if not all(type(each) is Instance or is_primitive(each) for each in (one, other)):
        return False
    return _sort(one) != _sort(other)


def _sort(value: Value) -> str:
    return (
        "class" if type(value) is not External else value.name if value.name in ("*", "bool", "float", "double") else ""
    )
