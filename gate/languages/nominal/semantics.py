"""What the resolver is told of every nominal language. Each language subclasses these to add its own rules.

A bare `size()` may be an inherited method, and `put(int)` does not implement `put(String)`.
"""

from __future__ import annotations

from gate.facts.file import FUNCTION_KINDS, Decl, Scope
from gate.languages.nominal.declarations import ANY_ARGUMENTS
from gate.languages.nominal.primitives import Primitives
from gate.languages.nominal.standard_library import standard_name
from gate.resolve import inheritance, overloads
from gate.resolve.overloads import CONVERTS, EXACT, GENERIC, NO, UNDECIDED
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Calls, Inheritance, Members
from gate.resolve.values import NULL, OPAQUE, Instance, Site, Value, Variable, is_generic, without_null

NOWHERE = Site("", Scope(""))
"""A site for questions about types alone."""


class NominalMembers(Members):
    implicit_self = True
    types_apart = True


class NominalInheritance(Inheritance):
    primitives: Primitives

    def satisfies(self, resolver: Resolver, member: Decl, required: Decl, contract: Instance) -> bool:
        """False only where a parameter has a known type on both sides, and the two differ."""
        if (member.kind in FUNCTION_KINDS) != (required.kind in FUNCTION_KINDS):
            return False
        if member.key == required.key or member.params == ANY_ARGUMENTS:
            return True
        for own, other in zip(member.params, required.params, strict=False):
            given, wanted = resolver.declared(member, own.type).value, resolver.declared(required, other.type).value
            given, wanted = without_null(given), without_null(wanted)
            are_known = type(given) is Instance and type(wanted) is Instance
            are_known = are_known or bool(standard_name(given) and standard_name(wanted) in self.primitives.widenings)
            are_known = are_known or bool(standard_name(wanted) and standard_name(given) in self.primitives.widenings)
            if (
                are_known
                and not is_generic(given)
                and not is_generic(wanted)
                and not inheritance.same_type(given, wanted)
            ):
                return False
        return True


class NominalCalls(Calls):
    overloads = True
    overloads_inherited = True
    primitives: Primitives

    def conversion(self, resolver: Resolver, argument: Value, parameter: Value) -> int | None:
        given, wanted = standard_name(argument), standard_name(parameter)
        if argument is NULL:
            return NO if wanted in self.primitives.widenings else CONVERTS
        if type(argument) is Variable and argument.bound is OPAQUE and type(parameter) is Instance:
            return GENERIC - 1 if wanted == resolver.semantics.inheritance.root_type else UNDECIDED
        if given in self.primitives.widenings and wanted in self.primitives.widenings:
            wider = self.primitives.widenings[given]
            return EXACT if given == wanted else EXACT - 1 - wider.index(wanted) if wanted in wider else NO
        return None


def fit(resolver: Resolver, argument: Value, parameter: Value) -> int:
    """How well one type suits another, wherever the call stands."""
    return overloads.fit(resolver, argument, parameter, NOWHERE)
