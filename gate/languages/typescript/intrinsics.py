"""Evaluates the operations that only TypeScript and JavaScript have.

For `pet: Cat | Dog`, `pet instanceof Cat` rules out `Dog`: that is the value of `Intrinsic(RULED_OUT, (Cat, pet))`.
"""

from __future__ import annotations

from gate.facts.exprs import Intrinsic
from gate.languages.typescript.names import (
    ALL_REQUIRED,
    AWAIT_RESULT,
    CONTENT,
    EXPECTED_KEYS,
    GLOBAL_SCOPE,
    HELD,
    INTERSECTION,
    READ_ONLY_ARRAY,
    RULED_OUT,
    UTILITY_TYPE,
)
from gate.resolve import members
from gate.resolve.inheritance import as_ancestor
from gate.resolve.resolver import Resolver
from gate.resolve.values import NULL, OPAQUE, External, Lambda, Site, Value, instances, options, union


def _first_argument(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    return resolver.value(expr.args[0], site)


def _expected_keys(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    """Where `Partial<State> | ((state: State) => State)` is expected, a literal is no function."""
    value = resolver.value(expr.args[0], site)
    objects = [each for each in options(value) if type(each) is not Lambda]
    return union(objects) if 0 < len(objects) < len(options(value)) else value


def _intersection(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    return union([resolver.value(part, site) for part in expr.args])


def _content(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    held = resolver.value(expr.args[0], site)
    return members.content(resolver, held, HELD, site) or members.content(resolver, held, AWAIT_RESULT, site) or OPAQUE


def _global_scope(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    return External("globalThis")


def _ruled_out(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    """Null, and the other classes of a union. An interface stays, since `Cat & Tagged` is read as a union too."""
    tested, stated = (resolver.value(arg, site) for arg in expr.args)
    classes = [each for each in instances(stated) if each.type.kind == "class"]
    others = [each for each in classes if not as_ancestor(resolver, each, tested)]
    if len(others) == len(classes):
        return NULL
    bases = [each for each in others if any(as_ancestor(resolver, one, each) for one in instances(tested))]
    return union([*[each for each in others if each not in bases], NULL])


INTRINSICS = {
    EXPECTED_KEYS: _expected_keys,
    ALL_REQUIRED: _first_argument,
    READ_ONLY_ARRAY: _first_argument,
    UTILITY_TYPE: _first_argument,
    INTERSECTION: _intersection,
    CONTENT: _content,
    GLOBAL_SCOPE: _global_scope,
    RULED_OUT: _ruled_out,
}
