"""How well a C# argument suits a parameter, which is what chooses between overloads."""

from __future__ import annotations

from gate.languages.csharp.expressions import COLLECTION
from gate.languages.csharp.members import VALUE_TYPE
from gate.languages.nominal import NominalLanguage
from gate.resolve import arguments, generics, inheritance
from gate.resolve.overloads import CONVERTS, EXACT, NO, UNDECIDED
from gate.resolve.resolver import Resolver
from gate.resolve.values import External, Function, Instance, Lambda, Opaque, Union, Value, Variable, instances, options

_REAL = ("Single", "Double", "Decimal")
_WIDENINGS = {
    "SByte": ("Int16", "Int32", "Int64", *_REAL),
    "Byte": ("Int16", "UInt16", "Int32", "UInt32", "Int64", "UInt64", *_REAL),
    "Int16": ("Int32", "Int64", *_REAL),
    "UInt16": ("Int32", "UInt32", "Int64", "UInt64", *_REAL),
    "Char": ("UInt16", "Int32", "UInt32", "Int64", "UInt64", *_REAL),
    "Int32": ("Int64", *_REAL),
    "UInt32": ("Int64", "UInt64", *_REAL),
    "Int64": _REAL,
    "UInt64": _REAL,
    "Single": ("Double",),
    "Double": (),
    "Decimal": (),
    "Boolean": (),
}


def is_value_type(value: Value) -> bool:
    """Whether `value` is of a struct or enum, or of a type parameter that must be one."""
    held = instances(value) if isinstance(value, Instance | Variable) else ()
    return any(each.type.decls[0].flags & VALUE_TYPE for each in held)


class Conversions(NominalLanguage):
    widenings = _WIDENINGS
    promotions = ("String", "Boolean", "Decimal", "Double", "Single", "UInt64", "Int64", "UInt32", "Int32")

    def conversion(self, resolver: Resolver, argument: Value, parameter: Value) -> int | None:
        if type(argument) is Opaque or (type(argument) is Union and argument.options):
            return None
        if type(argument) is External and ("." in argument.name or not argument.name):
            # It is a member of an outside type, so its own type is unknown.
            return None if inheritance.same_type(argument, parameter) else UNDECIDED
        given, wanted = self.standard_name(argument), self.standard_name(parameter)
        if given == COLLECTION and type(argument) is Instance:
            if type(parameter) is Variable or wanted in (self.root_type, "String") or wanted in self.widenings:
                return NO
            held = [each for one in instances(parameter) for each in inheritance.lineage(resolver, one.type)]
            lists = "Span" in wanted or any(self.standard_name(each) == "IEnumerable" for each in held)
            return CONVERTS + ("Span" in wanted) if lists else 1
        if type(parameter) is Variable:
            return self._inferred(resolver, argument, parameter)
        if isinstance(argument, Lambda | Function):
            return self._to_delegate(resolver, argument, parameter)
        if type(argument) is Union:
            return NO if is_value_type(parameter) and wanted != "Nullable" else CONVERTS
        if type(parameter) is Instance and parameter.args and given != wanted:
            if wanted == "Nullable":
                return _less(self.fit(resolver, argument, parameter.args[0]))
            if "Span" in wanted and given in ("__Array", "Span", "String"):
                return CONVERTS + 1
        said = super().conversion(resolver, argument, parameter)
        if said == NO and given == "Int32" and wanted not in ("Boolean", "Char"):
            return 1  # A constant converts to any integer type that holds it.
        return said

    def _inferred(self, resolver: Resolver, argument: Value, parameter: Variable) -> int:
        """A type parameter is inferred to be the argument's own type, so only an exact match is better."""
        if isinstance(argument, Union | Lambda | Function):
            return 1 if type(argument) is Union else NO
        return EXACT - 1 if all(self._meets(resolver, argument, each) for each in options(parameter.bound)) else NO

    def _meets(self, resolver: Resolver, argument: Value, constraint: Value) -> bool:
        given, wanted = self.standard_name(argument), self.standard_name(constraint)
        if wanted == "ValueType":
            return type(argument) is not Instance or (is_value_type(argument) and given != "Nullable")
        # The prelude does not list every interface of a standard type.
        return bool(given and wanted and given != "Nullable") or self.fit(resolver, argument, constraint) != NO

    def _to_delegate(self, resolver: Resolver, argument: Lambda | Function, parameter: Value) -> int | None:
        if type(parameter) is not Instance:
            return None
        if parameter.type.kind != "type":
            return 1 if self.standard_name(parameter) in (self.root_type, "Delegate") else NO
        site = self.nowhere
        wanted = generics.signature(resolver, parameter, site)
        if wanted is None:
            return None
        if isinstance(argument, Function):
            counts = [len(arguments.parameters(target)) for target in argument.targets]
            if len(wanted.params) not in counts:
                return NO
        elif len(argument.params) != len(wanted.params):
            return NO
        given = generics.signature(resolver, argument, site) or wanted
        if type(argument) is Lambda and NO in [
            self.fit(resolver, b, a) for a, b in zip(given.params, wanted.params, strict=True)
        ]:
            return 1
        gives, wants = self.standard_name(given.returns), self.standard_name(wanted.returns)
        if "Void" in (gives, wants):
            return CONVERTS + EXACT // 2 if gives == wants else CONVERTS if wants == "Void" else NO
        result = self.fit(resolver, given.returns, wanted.returns)
        return 1 if result == NO else max(CONVERTS + result - EXACT // 2, CONVERTS + (result > UNDECIDED))


def _less(score: int) -> int:
    return score - 1 if score > 1 else score
