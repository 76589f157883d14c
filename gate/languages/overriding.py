"""Compares a method with the one that it overrides. Each comparison gives the misfit in words, or "".

Under `Object get()`, an override `private String get()` has a fitting result and "is less visible".
"""

from __future__ import annotations

from collections.abc import Container, Iterator
from typing import NamedTuple

from gate.facts.exprs import SELF, Expr
from gate.facts.file import FINAL, INTERNAL, PRIVATE, PROTECTED, RECEIVER, STATIC, Decl, Param
from gate.languages.nominal.standard_library import standard_name
from gate.resolve.assignability import NO, assignable
from gate.resolve.resolver import Resolver
from gate.resolve.values import OPAQUE, Instance, Value, bindings_of, substitute

_FROM_HIDDEN_TO_OPEN = (PRIVATE, INTERNAL, PROTECTED)
OTHER_RESULT = "returns another type"


class Override(NamedTuple):
    """`method`, and its namesake `base` in `ancestor`."""

    resolver: Resolver
    method: Decl
    base: Decl
    ancestor: Instance

    def own(self, expr: Expr) -> Value:
        """The value of one of the expressions of `method`."""
        return self.resolver.declared(self.method, expr).value

    def promised(self, expr: Expr) -> Value:
        """The same for `base`, with the type arguments that the subtype gives."""
        bindings = bindings_of(self.ancestor) | dict.fromkeys((SELF, *self.base.type_params), OPAQUE)
        return substitute(self.resolver.declared(self.base, expr).value, bindings)

    def parameter_types(self) -> Iterator[tuple[Param, Value, Value]]:
        """Each parameter of `method` with its type, and that of the parameter of `base` at its position."""
        for own, promised in zip(parameters(self.method), parameters(self.base), strict=False):
            yield own, self.own(own.type), self.promised(promised.type)


def parameters(method: Decl) -> list[Param]:
    return [param for param in method.params if not param.flags & RECEIVER]


def other_parameter(param: Param) -> str:
    return f"takes another type as `{param.name}`" if param.name else "takes a parameter of another type"


def result_misfit(pair: Override) -> str:
    fits = assignable(pair.resolver, pair.own(pair.method.value), pair.promised(pair.base.value))
    return OTHER_RESULT if fits is NO else ""


def nominal_result_misfit(pair: Override, primitives: Container[str]) -> str:
    """In Java and C#, a result may be a subclass of the promised one. It may not be `Object`, nor another primitive."""
    own, promised = pair.own(pair.method.value), pair.promised(pair.base.value)
    given, needed = standard_name(own), standard_name(promised)
    is_other_primitive = given != needed and given in primitives and needed in primitives
    if is_other_primitive or (given == "Object" and needed != given and type(promised) is Instance):
        return OTHER_RESULT
    return result_misfit(pair)


def parameter_misfit(pair: Override) -> str:
    """Only where neither type fits the other, which is wrong however a language lets parameters vary."""
    for param, own, promised in pair.parameter_types():
        if assignable(pair.resolver, promised, own) is NO and assignable(pair.resolver, own, promised) is NO:
            return other_parameter(param)
    return ""


def modifier_misfit(pair: Override) -> str:
    if pair.base.flags & FINAL:
        return "replaces what may not be overridden"
    if pair.method.flags & STATIC != pair.base.flags & STATIC:
        return "is static" if pair.method.flags & STATIC else "is not static"
    return ""


def visibility_misfit(pair: Override) -> str:
    return "is less visible" if _openness(pair.method) < _openness(pair.base) else ""


def _openness(decl: Decl) -> int:
    """C#'s `protected internal` counts as `protected`, which is how another assembly overrides it."""
    ranks = [rank for rank, flag in enumerate(_FROM_HIDDEN_TO_OPEN) if decl.flags & flag]
    return max(ranks, default=len(_FROM_HIDDEN_TO_OPEN))
