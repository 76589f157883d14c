"""Evaluates the operations that only Go has. `names.py` lists them.

For `User{Name: "a"}`, KEYS gives a `User`, on which `Name` is then looked up.
"""

from __future__ import annotations

from collections.abc import Callable

from gate.facts.exprs import Intrinsic
from gate.languages.go import names, packages
from gate.languages.templates import lookup
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import OPAQUE, Namespace, Site, Value, instances, widened


def _keys(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    """The keys of `T{key: 1}` are names in the package if `T` can be indexed, and else fields of `T`."""
    literal = resolver.value(expr.args[0], site)
    if any(inheritance.candidates(resolver, each.type, names.ITEM) for each in instances(literal)):
        return Namespace(packages.KEYS_NAMESPACE, packages.own_package(resolver, site.path).tables)
    return literal


def _same_type(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    return widened(resolver.value(expr.args[0], site))


def _same_value(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    return resolver.value(expr.args[0], site)


def _no_value(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    """The expression is only recorded as a reference, for its arguments. Nothing is built on it."""
    return OPAQUE


INTRINSICS: dict[str, Callable[[Resolver, Intrinsic, Site], Value]] = {
    lookup.CALLED: lookup.called,
    names.KEYS: _keys,
    names.SAME_TYPE: _same_type,
    names.ADDRESS: _same_value,
    names.POINTEE: _same_value,
    names.UNKEYED: _no_value,
    names.LOOKUP: _no_value,
}
