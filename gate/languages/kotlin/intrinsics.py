"""Evaluates the operations that only Kotlin has. `names.py` says what each is.

For `items.map { it.price }`, PARAMETER gives `it` the type of an item, and RECEIVER says that there is no new `this`.
"""

from __future__ import annotations

from gate.facts.exprs import Intrinsic
from gate.facts.file import NEW, Scope
from gate.languages.kotlin import library, names, receivers
from gate.languages.kotlin.flags import IN_CONSTRUCTOR
from gate.languages.kotlin.semantics import ANY_ARITY, split_receiver
from gate.resolve import generics
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    NEVER,
    OPAQUE,
    Class,
    External,
    Function,
    Lambda,
    Site,
    Value,
    instances,
)

_WITHOUT_RECEIVER = frozenset({
    "all", "also", "any", "associate", "associateBy", "associateWith", "count", "filter",
    "filterNot", "find", "first", "firstOrNull", "flatMap", "fold", "forEach", "forEachIndexed", "getOrElse",
    "getOrPut", "groupBy", "joinToString", "let", "map", "mapIndexed", "mapNotNull", "mapValues", "none", "onEach",
    "onFailure", "onSuccess", "remember", "repeat", "sortedBy", "sumOf", "synchronized", "takeIf", "takeUnless", "use",
    "withLock", "assertFails", "assertFailsWith", "assertThrows", "require", "check", "requireNotNull", "checkNotNull",
})  # fmt: skip
"""The lambdas of these outside functions have no receiver, whatever they are called on."""


def _receiver(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    function = generics.signature(resolver, resolver.value(expr.args[0], site), site)
    if function is None:
        return NEVER if expr.name in _WITHOUT_RECEIVER else OPAQUE
    return split_receiver(function)[0]


def _parameter(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    function = generics.signature(resolver, resolver.value(expr.args[0], site), site)
    if function is None:
        return OPAQUE
    params, index = split_receiver(function)[1], int(expr.name)
    return params[index] if index < len(params) else NEVER


def _first(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    value = resolver.value(expr.args[0], site)
    return resolver.value(expr.args[1], site) if value == NEVER else value


def _within(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    """While a file is linked, the names in the expression have been looked up already, each in its own scope."""
    scope = Scope("", site.scope, receiver=expr.args[0])
    site.own["within", id(scope)] = (scope, None)
    with receivers.in_scope(site, scope):
        return resolver.value(expr.args[1], site)


def _instance(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    value = resolver.value(expr.args[0], site)
    return resolver.instance(value) if type(value) is Class else value


def _reference(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    value = resolver.value(expr.args[0], site)
    if type(value) is Class:
        return Lambda(ANY_ARITY, resolver.instance(value))
    return value if type(value) is Function else Lambda(ANY_ARITY, value)


def _built(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    found = resolver.find(expr.args[0], site)
    if any(each.decl.kind == "constructor" or each.decl.name == "copy" for each in found.targets):
        for made in instances(found.value):
            listed = resolver.view.get(made.type.table, expr.name)
            primary = resolver.view.get(made.type.table, NEW)[:1]
            is_primary = any(each.decl.symbol == one.symbol for each in found.targets for one in primary)
            if is_primary and any(each.flags & IN_CONSTRUCTOR for each in listed):
                return made
    return External("")


def _standard(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    args = tuple([resolver.value(each, site) for each in expr.args])
    return resolver.instance(library.standard_type(resolver, expr.name).value, args)


INTRINSICS = {
    names.RECEIVER: _receiver,
    names.PARAMETER: _parameter,
    names.FIRST: _first,
    names.WITHIN: _within,
    names.INSTANCE: _instance,
    names.REFERENCE: _reference,
    names.LOCAL_OR_FUNCTION: lambda resolver, expr, site: resolver.value(expr.args[0], site),
    names.BUILT: _built,
    names.STANDARD: _standard,
}
