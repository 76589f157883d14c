"""Which values a C or C++ type takes, by the conversions that overload resolution knows.

A `char` fits `double`. A `Cart` does not fit `Cart*`, nor a `User` that has no constructor for it.
"""

from __future__ import annotations

from gate.languages.cpp import conversions
from gate.resolve import overloads
from gate.resolve.assignability import NO, UNKNOWN, YES
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Answer, Types
from gate.resolve.values import External, Function, Instance, Lambda, Value

_VOID = External("void")
_INT = External("int")


class CppTypes(Types):
    def converts(self, resolver: Resolver, value: Value, wanted: Value, depth: int) -> Answer:
        if value == _VOID and not depth and conversions.score(resolver, _INT, wanted) > overloads.UNDECIDED:
            return NO  # The result of a function that has none, for a number.
        if isinstance(value, Function | Lambda) or _VOID in (value, wanted):
            return UNKNOWN
        # The prelude lists few constructors, and C takes an `int` for an enum.
        if type(wanted) is Instance and (wanted.type.standard or wanted.type.kind == "enum"):
            return UNKNOWN
        if type(value) is Instance and (value.type.standard or value.type.kind == "enum"):
            return UNKNOWN
        if type(wanted) is Instance and resolver.view.get(wanted.type.table, wanted.type.name):
            return UNKNOWN  # In a header that looks like C, a constructor is read as a method.
        if depth and not (type(value) is Instance and type(wanted) is Instance):
            return UNKNOWN  # `char*` passes for `unsigned char*` in C, and a template may convert its arguments.
        score = conversions.score(resolver, value, wanted)
        return NO if score == overloads.NO else YES if score > overloads.UNDECIDED else UNKNOWN

    def compares_arguments(self, wanted: Value) -> bool:
        return conversions.is_pointer(wanted)
