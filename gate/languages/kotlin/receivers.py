"""Finds the implicit receivers around a place, and tells whether a value can be the receiver of an extension.

Inside `class Desk { fun f() = parcel.run { ... } }` they are the parcel, the desk, and the desk's companion object.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from gate.facts.exprs import Expr
from gate.facts.file import Decl, Scope
from gate.languages.java.conversions import PRIMITIVES
from gate.languages.java.packages import is_outside_member
from gate.languages.kotlin import names
from gate.languages.kotlin.flags import OBJECT
from gate.languages.nominal.standard_library import standard_name
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Answer
from gate.resolve.values import (
    NEVER,
    Class,
    External,
    Function,
    Instance,
    Lambda,
    MissingModule,
    Opaque,
    Site,
    Value,
    Variable,
    concrete,
    instances,
    options,
    without_null,
)

YES, NO, UNKNOWN = Answer.YES, Answer.NO, Answer.UNKNOWN


@contextmanager
def in_scope(site: Site, scope: Scope) -> Iterator[None]:
    before, site.scope = site.scope, scope
    try:
        yield
    finally:
        site.scope = before


def of_scope(resolver: Resolver, scope: Scope, site: Site) -> list[Value]:
    """The receivers that one scope adds. A lambda's is worked out in the scope around it, where its call stands."""
    expr = scope.this or scope.receiver
    if expr is None:
        return []
    key = ("receivers", id(scope))
    if key not in site.own:
        site.own[key] = (scope, _of_scope(resolver, scope, expr, site))
    found: list[Value] = site.own[key][1]
    return found


def _of_scope(resolver: Resolver, scope: Scope, expr: Expr, site: Site) -> list[Value]:
    with in_scope(site, scope.parent or scope):
        value = without_null(resolver.value(expr, site))
    if scope.this is None:
        return [] if value == NEVER else [value]
    ancestors = [each for own in instances(value) for each in inheritance.lineage(resolver, own.type)]
    return [value, *[found for each in ancestors if (found := companion_of(resolver, each)) is not None]]


def companion_of(resolver: Resolver, value: Value) -> Value | None:
    markers = resolver.view.get(value.type.table, names.COMPANION) if type(value) is Instance else ()
    return resolver.declared(markers[0], markers[0].value).value if markers else None


def as_value(resolver: Resolver, value: Value) -> Value:
    """The name of an object is its one value."""
    held = value.instance if type(value) is Class else None
    return resolver.instance(value) if type(held) is Instance and held.type.decls[0].flags & OBJECT else value


def is_unknown(value: Value) -> bool:
    """An outside name that is no type's, such as `okio.FileSystem.SYSTEM`, says nothing of its value's type."""
    if type(value) is External:
        return not value.name or is_outside_member(value)
    return type(value) is Opaque or type(value) is MissingModule


def extends(resolver: Resolver, extension: Decl, value: Value) -> Answer:
    wanted = resolver.declared(extension, extension.receiver).value if extension.receiver is not None else NEVER
    answers = {_fits(resolver, each, one) for each in options(concrete(value)) for one in options(wanted)}
    return YES if YES in answers else NO if answers == {NO} else UNKNOWN


def _fits(resolver: Resolver, value: Value, wanted: Value) -> Answer:
    value = concrete(value)
    if type(wanted) is Variable:
        bounds = {_fits(resolver, value, each) for each in options(wanted.bound)}
        return YES if type(wanted.bound) is Opaque or bounds == {YES} else NO if NO in bounds else UNKNOWN
    if type(wanted) is Instance and wanted.type.standard and wanted.type.name == "Object":
        return YES
    if is_unknown(value) or type(wanted) is Opaque:
        return UNKNOWN
    if type(value) is Lambda or type(value) is Function or type(wanted) is Lambda:
        return YES if type(wanted) is Lambda and isinstance(value, Lambda | Function) else NO
    if type(value) is Instance:
        if inheritance.as_ancestor(resolver, value, wanted) is not None:
            return YES
        lineage = inheritance.lineage(resolver, value.type)
        if type(wanted) is External and any(standard_name(each) == inheritance.short_name(wanted) for each in lineage):
            return YES  # A library's `Closeable` is an alias for Java's.
        has_outside_base = any(type(each) is not Instance for each in lineage)
        if type(wanted) is External:
            return UNKNOWN if not is_primitive(wanted) and (has_outside_base or value.type.standard) else NO
        return UNKNOWN if has_outside_base and standard_name(wanted) else NO
    if inheritance.same_type(value, wanted):
        return YES
    if type(value) is not External or is_primitive(wanted) or (type(wanted) is Instance and not wanted.type.standard):
        return NO
    if is_primitive(value):
        return YES if type(wanted) is Instance and wanted.type.name in ("Number", "Comparable") else NO
    return UNKNOWN


def is_primitive(value: Value) -> bool:
    return type(value) is External and value.name in PRIMITIVES.widenings
