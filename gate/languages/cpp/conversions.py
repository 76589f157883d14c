"""Ranks how well an argument converts to a parameter, by the order of C++'s overload resolution.

For a `char` argument, `f(char)` is exact, `f(int)` a promotion, `f(double)` a conversion, and `f(char*)` no match.
"""

from __future__ import annotations

from gate.facts.file import NEW, OPEN, OPTIONAL, REST
from gate.languages.cpp.tables import CONVERSION, EXPLICIT, OBJECT_LIKE, POINTER
from gate.languages.cpp.tokens import words
from gate.resolve import inheritance
from gate.resolve.overloads import EXACT, NO, UNDECIDED
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    NULL,
    External,
    Function,
    Instance,
    Lambda,
    Opaque,
    Value,
    Variable,
    concrete,
    is_generic,
    options,
)

TEMPLATE, PROMOTED, STANDARD, USER_DEFINED = 90, 70, 55, 30
_SMALL = words("bool char short int8_t int16_t")
_NUMBERS = _SMALL | words("int long unsigned float double intptr_t uintptr_t ptrdiff_t wchar_t")
_MAX_EXPANSIONS = 4
_NULL_POINTER = 1
"""An `int` fits a pointer only if it is the literal 0, so it ranks just above `UNDECIDED`."""
_OTHER_TEMPLATE_ARGUMENTS = USER_DEFINED - 10
_POINTER_TO_BOOL = STANDARD - 5
_POINTER_TO_TEMPLATE = TEMPLATE + 5
"""`T*` is more specialised than `T`."""
_BASE_CLASS_COST = 3
"""For each step from the argument's class up to the parameter's."""
_GENERIC_COST = 2


def is_number(value: Value) -> bool:
    return type(value) is External and value.name.partition(" ")[0] in _NUMBERS


def is_pointer(value: Value) -> bool:
    return type(value) is External and value.name == POINTER and bool(value.args)


def is_primitive(value: Value) -> bool:
    return is_number(value) or is_pointer(value) or value is NULL or value == External("void")


def expanded(resolver: Resolver, value: Value) -> Value:
    """What an object-like macro stands for; any other value as it is."""
    for _ in range(_MAX_EXPANSIONS):
        if type(value) is not Function or not value.targets or not value.targets[0].decl.flags & OBJECT_LIKE:
            break
        macro = value.targets[0].decl
        value = resolver.declared(macro, macro.value).value
    return value


def score(resolver: Resolver, argument: Value, parameter: Value, converts: bool = True) -> int:
    """The best rank among the types that each may have. With `converts`, one constructor or operator may help."""
    argument = concrete(expanded(resolver, argument))
    given = (NULL,) if argument is NULL else options(argument)
    return max(
        [_score(resolver, one, other, converts) for one in given for other in options(parameter)], default=UNDECIDED
    )


def _score(resolver: Resolver, argument: Value, parameter: Value, converts: bool) -> int:
    if type(argument) is Opaque or type(parameter) is Opaque:
        return UNDECIDED
    if type(parameter) is Variable:
        return TEMPLATE
    if isinstance(argument, Lambda | Function):
        if type(parameter) is Lambda or (type(parameter) is Instance and parameter.type.name == "function"):
            return STANDARD
        return NO if is_primitive(parameter) else UNDECIDED
    if is_primitive(argument) and is_primitive(parameter):
        return _between_primitives(resolver, argument, parameter)
    if type(argument) is Instance:
        seen = inheritance.as_ancestor(resolver, argument, parameter)
        if seen is not None:
            return _with_arguments(resolver, seen[0], parameter) - _BASE_CLASS_COST * seen[1]
        if argument.type.kind == "enum" and is_number(parameter):
            return PROMOTED if parameter == External("int") else STANDARD
    elif not is_primitive(argument):
        return EXACT if inheritance.same_type(argument, parameter) else UNDECIDED
    if type(parameter) is not Instance and not is_primitive(parameter):
        return UNDECIDED
    return _by_user(resolver, argument, parameter) if converts else NO


def _with_arguments(resolver: Resolver, argument: Value, parameter: Value) -> int:
    """The rank of a type against the same template, by their arguments: `vector<int>` against `vector<T>`."""
    if not isinstance(argument, Instance | External) or not isinstance(parameter, Instance | External):
        return EXACT
    inner = [score(resolver, one, other, False) for one, other in zip(argument.args, parameter.args, strict=False)]
    if any(each not in (EXACT, UNDECIDED) and each < TEMPLATE for each in inner):
        return _OTHER_TEMPLATE_ARGUMENTS
    return EXACT - _GENERIC_COST * is_generic(parameter)


def _between_primitives(resolver: Resolver, argument: Value, parameter: Value) -> int:
    if argument is NULL:
        return STANDARD if is_pointer(parameter) else NO
    assert type(argument) is External and type(parameter) is External
    if is_number(argument) and is_number(parameter):
        if argument.name == parameter.name:
            return EXACT
        wider = "int" if argument.name.rpartition(" ")[2] in _SMALL else "double" if argument.name == "float" else ""
        return PROMOTED if parameter.name == wider else STANDARD
    if is_pointer(argument) and is_pointer(parameter):
        held, wanted = argument.args[0], parameter.args[0]
        if wanted == External("void") and held != wanted:
            return STANDARD
        if is_number(held) and is_number(wanted) and held != wanted:
            return NO
        inner = EXACT if held == wanted and type(held) is not Opaque else score(resolver, held, wanted, False)
        return _POINTER_TO_TEMPLATE if inner == TEMPLATE else inner
    if is_pointer(parameter):
        return _NULL_POINTER if argument.name == "int" else NO
    return _POINTER_TO_BOOL if is_pointer(argument) and parameter.name == "bool" else NO


def _by_user(resolver: Resolver, argument: Value, parameter: Value) -> int:
    """The rank of a conversion through a constructor of the parameter's type, or an operator of the argument's."""
    best = NO
    if type(parameter) is Instance:
        for decl in resolver.view.get(parameter.type.table, NEW):
            params = decl.params
            if params and not decl.flags & EXPLICIT and all(each.flags & (OPTIONAL | REST) for each in params[1:]):
                inner = score(resolver, argument, resolver.declared(decl, params[0].type).value, False)
                best = max(best, USER_DEFINED if inner > _NULL_POINTER else min(inner, UNDECIDED))
            elif decl.kind == "alias":
                best = max(best, UNDECIDED)
        if resolver.view.get(parameter.type.table, OPEN):
            best = max(best, UNDECIDED)
    if type(argument) is Instance:
        for decl, _ in inheritance.candidates(resolver, argument.type, CONVERSION):
            if not decl.flags & EXPLICIT:
                inner = score(resolver, resolver.declared(decl, decl.value).value, parameter, False)
                best = max(best, USER_DEFINED if inner > _NULL_POINTER else min(inner, UNDECIDED))
        if any(type(each) is not Instance for each in inheritance.lineage(resolver, argument.type)):
            best = max(best, UNDECIDED)
    return best
