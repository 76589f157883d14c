"""How well a Java argument suits a parameter, which is what chooses between overloads.

For an `int`, `f(int)` beats `f(long)`, which beats `f(Integer)`: widening comes before boxing.
"""

from __future__ import annotations

from gate.languages.java.builtin_types import ARRAY
from gate.languages.java.packages import is_outside_member
from gate.languages.nominal.primitives import Primitives
from gate.languages.nominal.semantics import NominalCalls, fit
from gate.languages.nominal.standard_library import standard_name
from gate.resolve import overloads
from gate.resolve.resolver import Resolver
from gate.resolve.values import OPAQUE, External, Instance, Value, concrete

_BOXES = {
    "boolean": "Boolean", "byte": "Byte", "short": "Short", "char": "Character", "int": "Integer", "long": "Long",
    "float": "Float", "double": "Double",
}  # fmt: skip
_UNBOXED = {box: name for name, box in _BOXES.items()}
_NUMBERS = ("byte", "short", "int", "long", "float", "double")
_WIDENINGS = {name: _NUMBERS[at + 1 :] for at, name in enumerate(_NUMBERS)} | {"char": _NUMBERS[2:], "boolean": ()}
PRIMITIVES = Primitives(_WIDENINGS, ("String", "boolean", "double", "float", "long", "int"), _UNBOXED)

_BOXING_DIVISOR = 6
"""Scales the score of a boxed argument to below that of any conversion without boxing."""
_UNBOXES = 16
"""The score of an `Integer` for an `int`: that of an exact match after boxing."""
_UNBOXES_AND_WIDENS = 15


class JavaCalls(NominalCalls):
    primitives = PRIMITIVES

    def rest_item(self, argument: Value) -> Value:
        """`Arrays.asList(names)` of a `String[]` is a list of strings. That of an `int[]` is a list of one array."""
        if type(argument) is not Instance or standard_name(argument) != ARRAY or not argument.args:
            return argument
        return argument if standard_name(argument.args[0]) in _BOXES else argument.args[0]

    def conversion(self, resolver: Resolver, argument: Value, parameter: Value) -> int | None:
        if is_outside_member(argument):
            return fit(resolver, External(), parameter)
        if is_outside_member(parameter):
            return fit(resolver, argument, External())
        score = super().conversion(resolver, argument, parameter)
        given, wanted = standard_name(concrete(argument)), standard_name(parameter)
        if score is None and given in _BOXES and parameter is not OPAQUE:
            box = resolver.instance(resolver.builtin(_BOXES[given]).value)
            boxed = fit(resolver, box, parameter)
            return boxed // _BOXING_DIVISOR if boxed > 0 else boxed
        if score is None and wanted in _BOXES and type(concrete(argument)) is Instance:
            unboxed = _UNBOXED.get(given, "")
            if unboxed == wanted:
                return _UNBOXES
            return _UNBOXES_AND_WIDENS if wanted in _WIDENINGS.get(unboxed, ()) else overloads.NO
        return score
