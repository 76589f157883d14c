"""Compares a method's signature with the one that an interface asks for.

`Close() int` does not match `Close() error`. A type from outside may be an alias of any other, so it matches all.
"""

from __future__ import annotations

from gate.facts.file import REST, Decl
from gate.languages.go.names import BASIC_TYPES
from gate.resolve.resolver import Resolver
from gate.resolve.values import External, Instance, Tuple, Value


def may_match(resolver: Resolver, method: Decl, required: Decl) -> bool:
    """False only where the source shows that a parameter or a result differs."""
    if [param.flags & REST for param in method.params] != [param.flags & REST for param in required.params]:
        return False
    return not any(map(_differ, _types(resolver, method), _types(resolver, required)))


def _types(resolver: Resolver, decl: Decl) -> list[Value]:
    """The parameters' types, then the results as one tuple."""
    *params, result = [resolver.declared(decl, each).value for each in (*[p.type for p in decl.params], decl.value)]
    return [*params, result if type(result) is Tuple else Tuple((result,))]


def _differ(one: Value, other: Value) -> bool:
    if type(one) is Tuple and type(other) is Tuple:
        return len(one.items) != len(other.items) or any(map(_differ, one.items, other.items))
    if type(one) is Instance and type(other) is Instance:
        return one.type != other.type or any(map(_differ, one.args, other.args))
    return _is_known(one) and _is_known(other) and one != other


def _is_known(value: Value) -> bool:
    """An outside type may be an alias of any other, so only the predeclared ones count."""
    return type(value) is Instance or (type(value) is External and value.name in BASIC_TYPES)
