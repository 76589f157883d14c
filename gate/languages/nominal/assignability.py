"""Which values a type takes where only declared inheritance relates two types, as in Java and C#.

An `int` fits `long`, and a `Cat` fits `Animal`. A `String` fits neither, and nor does a `List<Cat>`.
"""

from __future__ import annotations

from gate.facts.file import Scope
from gate.languages.nominal.primitives import Primitives
from gate.languages.nominal.standard_library import standard_name
from gate.resolve import generics, inheritance
from gate.resolve.assignability import NO, UNKNOWN, YES, as_base, shows_all_bases
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Answer, Types
from gate.resolve.values import Instance, Lambda, Site, Value

_STRING = "String"
_VOID = ("void", "Void")


class NominalTypes(Types):
    primitives: Primitives
    constants_narrow_to: frozenset[str]
    """The types that take a constant of the plain integer type, if it is small enough: `byte b = 1`."""
    containers: frozenset[str]
    """Standard types that are neither a number nor a string, and that no type of the repository is a base of."""

    def converts(self, resolver: Resolver, value: Value, wanted: Value, depth: int) -> Answer:
        if (inherited := as_base(resolver, value, wanted, depth)) is not None:
            return inherited
        if type(value) is Lambda:
            return UNKNOWN if depth else _takes_as_many(resolver, value, wanted)
        given, needed = self._scalar(value), self._scalar(wanted)
        if given and needed:
            if given == needed or needed in self.primitives.widenings.get(given, ()):
                return YES
            is_constant = given == self.primitives.promotions[-1] and needed in self.constants_narrow_to
            return UNKNOWN if is_constant else NO
        if self.has_conversion(resolver, value) or self.has_conversion(resolver, wanted):
            return UNKNOWN
        # No result is no more a number or one of our types than a container is.
        is_container = standard_name(value) in self.containers or (not depth and standard_name(value) in _VOID)
        if _is_ours(wanted):
            is_closed = _is_ours(value) and type(value) is Instance and shows_all_bases(resolver, value)
            return NO if given or is_container or is_closed else UNKNOWN
        if needed:
            return NO if is_container or _is_ours(value) else UNKNOWN
        if standard_name(wanted) not in self.containers:
            return UNKNOWN
        # The prelude does not list every interface of a standard type.
        return NO if given or (_is_ours(value) and _inherits_only_ours(resolver, value)) else UNKNOWN

    def takes_null(self, resolver: Resolver, wanted: Value) -> Answer:
        name = standard_name(wanted)
        return NO if name in self.primitives.widenings else YES if name in self.primitives.unboxed else UNKNOWN

    def has_conversion(self, resolver: Resolver, value: Value) -> bool:
        """Whether a type has conversions beside inheritance."""
        return False

    def _scalar(self, value: Value) -> str:
        """The name of a primitive type, boxed or not, or of the string type; else ""."""
        name = standard_name(value)
        name = self.primitives.unboxed.get(name, name)
        return name if name == _STRING or name in self.primitives.widenings else ""


def _takes_as_many(resolver: Resolver, function: Lambda, wanted: Value) -> Answer:
    """NO for `(a) -> ...` where two parameters are wanted. C#'s `delegate { ... }` lists none, and takes any."""
    is_stated = type(wanted) is Lambda or _is_ours(wanted)
    needed = generics.signature(resolver, wanted, Site("", Scope(""))) if is_stated and function.params else None
    return UNKNOWN if needed is None else YES if len(needed.params) == len(function.params) else NO


def _is_ours(value: Value) -> bool:
    return type(value) is Instance and not value.type.standard


def _inherits_only_ours(resolver: Resolver, value: Value) -> bool:
    roots = (resolver.semantics.inheritance.root_type, "Enum", "Record", "ValueType")
    lineage = inheritance.lineage(resolver, value.type) if type(value) is Instance else ()
    return all(_is_ours(each) or standard_name(each) in roots for each in lineage)
