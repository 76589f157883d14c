"""Which methods override which.

Under `virtual void add(Item) = 0;`, a subclass's `add(Item)` is virtual and supplies it. Its `add(bool)` does not.
"""

from __future__ import annotations

from gate.facts.file import Decl, extension_table
from gate.languages.cpp.conversions import is_primitive
from gate.languages.cpp.tables import FAMILY, VIRTUAL
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Inheritance
from gate.resolve.values import External, Instance, TypeDef, Value


class CppInheritance(Inheritance):
    complete_types = frozenset({"Test", "TestWithParam", "exception", "runtime_error", "enable_shared_from_this"})

    def is_virtual(self, resolver: Resolver, type_: TypeDef, method: Decl) -> bool:
        """A method is virtual if it says so, or if one that it overrides does or may."""
        if any(decl.flags & VIRTUAL for decl, _ in inheritance.candidates(resolver, type_, method.name)):
            return True
        return not all(
            type(each) is Instance and not each.type.standard for each in inheritance.lineage(resolver, type_)
        )

    def satisfies(self, resolver: Resolver, member: Decl, required: Decl, contract: Instance) -> bool:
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
    return _category(one) != _category(other)


def _category(value: Value) -> str:
    """What sets a type apart on every platform. All integer types give ""."""
    return (
        "class" if type(value) is not External else value.name if value.name in ("*", "bool", "float", "double") else ""
    )
