"""Which values a Go type takes. Nothing converts by itself, so two named types never fit each other.

An `int` does not fit `int64`, and an `Admin` that embeds `User` is no `User`. `"a"` fits `type Name string`.
"""

from __future__ import annotations

from gate.facts.file import Scope
from gate.languages.go.names import BASIC_TYPES, CALL, CHANNEL, MAP, NUMBER, SLICE, TEXT
from gate.resolve import generics, inheritance, requirements
from gate.resolve.assignability import NO, UNKNOWN, YES, all_of, assignable
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Answer, Types
from gate.resolve.values import External, Function, Instance, Lambda, Site, Tuple, Value

_UNNAMED = frozenset({SLICE, MAP, CHANNEL, "func"})
NUMERIC = BASIC_TYPES - {"any", "bool", "comparable", "string"}
_STANDARD = ("time.Duration", "time.Time")
"""Outside types that are known to be no interface and no alias."""
_STRUCT, _INTERFACE, _DEFINED = "struct", "interface", "type"


class GoTypes(Types):
    arguments_are_exact = True

    def is_plain_bound(self, bound: Value) -> bool:
        """`any`, `comparable` and `~string` stand for sets of types."""
        return _kind(bound) == _INTERFACE

    def converts(self, resolver: Resolver, value: Value, wanted: Value, depth: int) -> Answer:
        given, needed = _kind(value), _kind(wanted)
        if needed == "any" and not depth:
            return YES
        if not given or not needed or needed in (TEXT, NUMBER):
            return UNKNOWN
        if type(wanted) is Instance and needed == _INTERFACE:
            # Which methods a named type lacks is a question for `requirements`.
            has_methods = given in (_STRUCT, _INTERFACE, _DEFINED, *_STANDARD)
            return NO if not has_methods and requirements.required(resolver, wanted.type) else UNKNOWN
        if given in (TEXT, NUMBER) and type(wanted) is Instance and needed == _DEFINED:
            underlying = _underlying(resolver, wanted)
            return UNKNOWN if underlying is None else assignable(resolver, value, underlying, depth + 1)
        if given == TEXT:
            return YES if needed == "string" else NO
        if given == NUMBER:
            return YES if needed in NUMERIC or needed == "time.Duration" else NO
        if given == needed == "func":
            return _signature_fits(resolver, value, wanted, depth)
        if type(wanted) is Instance and needed == _DEFINED:
            underlying = _underlying(resolver, wanted)
            if underlying is None:
                return UNKNOWN  # It may be an interface, as `type Source io.Reader` is.
            if given in _UNNAMED:
                return assignable(resolver, value, underlying, depth + 1)
        if type(value) is Instance and given == _DEFINED and needed in _UNNAMED:
            underlying = _underlying(resolver, value)
            return UNKNOWN if underlying is None else assignable(resolver, underlying, wanted, depth + 1)
        return NO


def _kind(value: Value) -> str:
    """The name of a basic type, the kind of a named or unnamed one, or "" where that is not known."""
    if type(value) is External:
        return value.name if value.name in BASIC_TYPES or value.name in _STANDARD else ""
    if type(value) is Instance:
        name, kind = value.type.name, value.type.kind
        if value.type.standard:
            return name if name in _UNNAMED or name in (TEXT, NUMBER) else kind if kind == _INTERFACE else ""
        return kind
    return "func" if isinstance(value, Function | Lambda) else ""


def _underlying(resolver: Resolver, value: Instance) -> Value | None:
    """`[]User` for `type Users []User`. None unless it is a basic or an unnamed type."""
    if calls := resolver.view.get(value.type.table, CALL):
        return resolver.declared(calls[0], calls[0].value).value
    decl, bases = value.type.decls[0], inheritance.direct_bases(resolver, value.type)
    if not bases and decl.data and decl.data[0] in BASIC_TYPES - {"any"}:
        return External(decl.data[0])
    return bases[0] if len(bases) == 1 and _kind(bases[0]) in _UNNAMED and not value.args else None


def _signature_fits(resolver: Resolver, value: Value, wanted: Value, depth: int) -> Answer:
    if any(type(each) is Function and len(each.targets) != 1 for each in (value, wanted)):
        return UNKNOWN
    given, needed = (generics.signature(resolver, each, Site("", Scope(""))) for each in (value, wanted))
    if given is None or needed is None:
        return UNKNOWN
    answers = []
    for one, other in ((given.params, needed.params), (_results(given), _results(needed))):
        if len(one) != len(other):
            return NO
        answers += [assignable(resolver, a, b, depth + 1) for a, b in zip(one, other, strict=True)]
    return all_of(answers)


def _results(function: Lambda) -> tuple[Value, ...]:
    return function.returns.items if type(function.returns) is Tuple else (function.returns,)
