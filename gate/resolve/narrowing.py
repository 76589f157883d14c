"""Evaluates what a test leaves of a value.

Of a `Cat | Dog | None`, `pet is not None` leaves `Cat | Dog`, and `isinstance(pet, Cat)` leaves `Cat`.
"""

from __future__ import annotations

from gate.facts.exprs import Narrowed
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import NULL, OPAQUE, Instance, Site, Value, concrete, may_be_null, options, union


def narrowed(resolver: Resolver, expr: Narrowed, site: Site) -> Value:
    value, tested = resolver.value(expr.value, site), resolver.value(expr.tested, site)
    passing = [each for each in options(value) if _is_surely(resolver, each, tested)]
    others = [each for each in options(value) if each not in passing]
    if not expr.passed:
        left = [*others, NULL] if may_be_null(value) and not may_be_null(tested) else others
        # With nothing left, the types that the source states are wrong, and so prove nothing.
        return union(left) if left else OPAQUE
    if tested is NULL:
        return NULL
    if not passing:
        # `isinstance(shape, Serializable)`: it is still a shape, and has the members of both.
        return union([tested, *others])
    # An option of which too little is known may pass the test too, and so may a base of the tested type.
    undecided = [each for each in others if type(each) is not Instance]
    narrower = [each for each in options(tested) if any(_is_surely(resolver, each, other) for other in others)]
    null = [NULL] if may_be_null(value) and may_be_null(tested) else []
    return union([*passing, *narrower, *([tested, *undecided] if undecided else []), *null])


def _is_surely(resolver: Resolver, value: Value, tested: Value) -> bool:
    """Whether the type of `value` is one of those of `tested`, or inherits from one."""
    value = concrete(value)
    if type(value) is Instance:
        return any(inheritance.as_ancestor(resolver, value, each) for each in options(tested))
    return any(inheritance.same_type(value, each) for each in options(tested))
