"""Tells Go's pointers from values. The resolver reads `*Cart` as `Cart`, so this follows what the source spells.

`Count(cart)` for `func Count(cart *Cart)` passes a `Cart` where a `*Cart` is wanted, and `nil` is no `Cart`.
"""

from __future__ import annotations

from typing import NamedTuple

from gate.facts import exprs as x
from gate.facts.file import FUNCTION_KINDS, TYPE_KINDS, Decl
from gate.languages.go import names
from gate.languages.go.assignability import NUMERIC
from gate.languages.type_checks import TypeChecks, Written, scalars
from gate.resolve.assignability import YES, assignable
from gate.resolve.resolver import Resolver
from gate.resolve.values import NULL, External, Instance, Site, is_standard

_MAX_STEPS = 12
"""How many variables, fields and aliases are followed. They may form a cycle."""


class _Type(NamedTuple):
    """`[]*Cart` is _Type(0, SLICE, (_Type(1, "Cart"),)). An argument that is not known is None."""

    pointers: int
    name: str
    args: tuple[_Type | None, ...] = ()

    def __str__(self) -> str:
        args = [str(each or "?") for each in self.args]
        is_slice, is_map = self.name == names.SLICE and args, self.name == names.MAP and args
        spelled = f"[]{args[0]}" if is_slice else f"map[{args[0]}]{args[1]}" if is_map else self.name.lstrip("_")
        return "*" * self.pointers + spelled


class GoTypeChecks(TypeChecks):
    scalars = scalars((*NUMERIC, names.NUMBER), ("string", names.TEXT), ("bool",))
    numbers_mix = False
    tests_only_booleans = True

    def type_arguments_of(self, function: Decl) -> range | None:
        """The last ones may be inferred."""
        return range(len(function.type_params) + 1)

    def spelled_misfit(self, resolver: Resolver, value: Written, wanted: Written) -> tuple[str, str] | None:
        needed = _type_of(resolver, *wanted)
        if needed is None:
            return None
        held, place = resolver.value(*value), resolver.value(*wanted)
        is_basic = type(place) is External and place.name in names.BASIC_TYPES - {"any"}
        if held is NULL:
            is_struct = type(place) is Instance and place.type.kind == "struct" and not place.type.standard
            return ("nil", str(needed)) if not needed.pointers and (is_struct or is_basic) else None
        if type(held) is Instance and held.type.standard and held.type.name in (names.TEXT, names.NUMBER):
            # A constant has no address, but `name := "a"` has, and reads the same.
            is_literal = type(value.expr) in (x.Text, x.Concat, x.Of) and not _pointers(value.expr)
            kind = "string" if held.type.name == names.TEXT else "number"
            return (kind, str(needed)) if is_literal and is_basic and needed.pointers else None
        given = _type_of(resolver, *value)
        if given is None or not _differ(given, needed) or assignable(resolver, held, place) is not YES:
            return None
        is_namesake = type(held) is External and type(place) is External and held.name != place.name
        return None if is_namesake else (str(given), str(needed))  # `*os.File` is an `http.File`.


TYPE_CHECKS = GoTypeChecks()


def _pointers(expr: x.Expr) -> int:
    return expr.pointers if type(expr) is x.Of else 0


def _differ(one: _Type | None, other: _Type | None) -> bool:
    if one is None or other is None or one.name != other.name:
        return False
    return one.pointers != other.pointers or any(map(_differ, one.args, other.args))


def _type_of(resolver: Resolver, expr: x.Expr, site: Site, steps: int = 0) -> _Type | None:
    expr = x.widened(expr)
    if steps > _MAX_STEPS:
        return None
    if type(expr) is x.Of:
        return _named(resolver, expr, site, steps)
    if type(expr) is x.Intrinsic and expr.operation in (names.ADDRESS, names.POINTEE, names.SAME_TYPE):
        inner = _type_of(resolver, expr.args[0], site, steps + 1)
        added = (expr.operation == names.ADDRESS) - (expr.operation == names.POINTEE)
        return inner._replace(pointers=inner.pointers + added) if inner and inner.pointers + added >= 0 else None
    if type(expr) is x.Call and expr.new:
        return _named(resolver, x.Of(expr.callee), site, steps)
    if type(expr) is x.Attr and expr.name in (names.ITEM, names.SECOND):
        container = _type_of(resolver, expr.base, site, steps + 1)
        is_container = container is not None and container.name in (names.SLICE, names.MAP)
        return container.args[-1] if container is not None and is_container and container.args else None
    call = expr.base if type(expr) is x.Item else expr
    decl = _declaration(resolver, call, site) if isinstance(call, x.Call | x.Attr | x.Name) else None
    if decl is None or decl.kind in TYPE_KINDS or (decl.kind in FUNCTION_KINDS) != (type(call) is x.Call):
        return None
    held = decl.value
    if type(expr) is x.Item:
        if type(held) is not x.TupleOf or expr.index >= len(held.items):
            return None
        held = held.items[expr.index]
    return _type_of(resolver, held, Site(decl.path, decl.scope), steps + 1)


def _named(resolver: Resolver, expr: x.Of, site: Site, steps: int) -> _Type | None:
    """An alias may hide a pointer, as `type Handle = *File` does. So may a type from outside, but hardly of itself."""
    decl = _declaration(resolver, expr.type, site)
    if decl is not None and not decl.members:
        inner = _type_of(resolver, decl.value, Site(decl.path, decl.scope), steps + 1)
        return inner._replace(pointers=inner.pointers + expr.pointers) if inner else None
    args = tuple([_type_of(resolver, each, site, steps + 1) for each in expr.args])
    return _Type(expr.pointers, x.last_name(expr), args)


def _declaration(resolver: Resolver, expr: x.Expr, site: Site) -> Decl | None:
    targets = resolver.find(expr, site).targets
    return targets[0].decl if len(targets) == 1 and not is_standard(targets[0].decl) else None
