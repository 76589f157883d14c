"""How well a C# argument suits a parameter, which is what chooses between overloads.

For an `int`, `F(int)` beats `F<T>(T)`, which beats `F(long)`. A lambda suits a delegate with as many parameters.
"""

from __future__ import annotations

from gate.facts import exprs as x
from gate.languages.csharp.builtin_types import COLLECTION, ROOT_TYPE
from gate.languages.csharp.flags import NEEDS_TYPE_ARGUMENTS, VALUE_TYPE
from gate.languages.nominal.primitives import Primitives
from gate.languages.nominal.semantics import NOWHERE, NominalCalls, fit
from gate.languages.nominal.standard_library import standard_name
from gate.resolve import arguments, generics, inheritance
from gate.resolve.overloads import CONVERTS, EXACT, NO, UNDECIDED
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    NULL,
    External,
    Function,
    Instance,
    Lambda,
    Opaque,
    Site,
    Union,
    Value,
    Variable,
    instances,
    options,
)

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


PRIMITIVES = Primitives(
    _WIDENINGS, ("String", "Boolean", "Decimal", "Double", "Single", "UInt64", "Int64", "UInt32", "Int32")
)
_UNLIKELY = 1
"""The score of an argument that may convert, and that loses to any which surely does."""


def is_value_type(value: Value) -> bool:
    """Whether `value` is of a struct or enum, or of a type parameter that must be one."""
    held = instances(value) if isinstance(value, Instance | Variable) else ()
    return any(each.type.decls[0].flags & VALUE_TYPE for each in held)


class CSharpCalls(NominalCalls):
    primitives = PRIMITIVES
    hooks_read_arguments = True
    call_member = "Invoke"

    def candidates(self, resolver: Resolver, function: Function, call: x.Call, site: Site) -> Function:
        """A generic method needs its type arguments given, or else each among its parameters."""
        if call.type_args or call.spread or len(function.targets) < 2:
            return function
        kept = [each for each in function.targets if not each.shape.flags & NEEDS_TYPE_ARGUMENTS]
        return Function(tuple(kept), function.complete) if 0 < len(kept) < len(function.targets) else function

    def conversion(self, resolver: Resolver, argument: Value, parameter: Value) -> int | None:
        if type(argument) is Union and not argument.options:
            argument = NULL  # `null!` has no value to report, but chooses an overload as `null` does.
        if type(argument) is Opaque or type(argument) is Union:
            return None
        if type(argument) is External and ("." in argument.name or not argument.name):
            # It is a member of an outside type, so its own type is unknown.
            return None if inheritance.same_type(argument, parameter) else UNDECIDED
        given, wanted = standard_name(argument), standard_name(parameter)
        if given == COLLECTION and type(argument) is Instance:
            if type(parameter) is Variable or wanted in (ROOT_TYPE, "String") or wanted in _WIDENINGS:
                return NO
            held = [each for one in instances(parameter) for each in inheritance.lineage(resolver, one.type)]
            lists = "Span" in wanted or any(standard_name(each) == "IEnumerable" for each in held)
            return CONVERTS + ("Span" in wanted) if lists else _UNLIKELY
        if type(parameter) is Variable:
            return _inferred(resolver, argument, parameter)
        if isinstance(argument, Lambda | Function):
            return _to_delegate(resolver, argument, parameter)
        if argument is NULL:
            return NO if is_value_type(parameter) and wanted != "Nullable" else CONVERTS
        if type(parameter) is Instance and parameter.args and given != wanted:
            if wanted == "Nullable":
                return _one_step_worse(fit(resolver, argument, parameter.args[0]))
            if "Span" in wanted and given in ("__Array", "Span", "String"):
                return CONVERTS + 1
        score = super().conversion(resolver, argument, parameter)
        if score == NO and given == "Int32" and wanted not in ("Boolean", "Char"):
            return _UNLIKELY  # A constant converts to any integer type that holds it.
        return score


def _inferred(resolver: Resolver, argument: Value, parameter: Variable) -> int:
    """A type parameter is inferred to be the argument's own type, so only an exact match is better."""
    if argument is NULL or isinstance(argument, Lambda | Function):
        return _UNLIKELY if argument is NULL else NO
    return EXACT - 1 if all(_meets(resolver, argument, each) for each in options(parameter.bound)) else NO


def _meets(resolver: Resolver, argument: Value, constraint: Value) -> bool:
    """Whether an argument may meet one constraint of `where T : struct, IComparable`."""
    given, wanted = standard_name(argument), standard_name(constraint)
    if wanted == "ValueType":
        return type(argument) is not Instance or (is_value_type(argument) and given != "Nullable")
    # The prelude does not list every interface of a standard type.
    return bool(given and wanted and given != "Nullable") or fit(resolver, argument, constraint) != NO


def _to_delegate(resolver: Resolver, argument: Lambda | Function, parameter: Value) -> int | None:
    """How well `x => x.Id` or a method suits a delegate: by the number of parameters, and then by the result."""
    if type(parameter) is not Instance:
        return None
    if parameter.type.kind != "type":
        return _UNLIKELY if standard_name(parameter) in (ROOT_TYPE, "Delegate") else NO
    wanted = generics.signature(resolver, parameter, NOWHERE)
    if wanted is None:
        return None
    if isinstance(argument, Function):
        counts = [len(arguments.parameters(target)) for target in argument.targets]
        if len(wanted.params) not in counts:
            return NO
    elif len(argument.params) != len(wanted.params):
        return NO
    given = generics.signature(resolver, argument, NOWHERE) or wanted
    if type(argument) is Lambda and NO in [
        fit(resolver, b, a) for a, b in zip(given.params, wanted.params, strict=True)
    ]:
        return _UNLIKELY
    gives, wants = standard_name(given.returns), standard_name(wanted.returns)
    if "Void" in (gives, wants):
        return CONVERTS + EXACT // 2 if gives == wants else CONVERTS if wants == "Void" else NO
    result = fit(resolver, given.returns, wanted.returns)
    return _UNLIKELY if result == NO else max(CONVERTS + result - EXACT // 2, CONVERTS + (result > UNDECIDED))


def _one_step_worse(score: int) -> int:
    return score - 1 if score > _UNLIKELY else score
