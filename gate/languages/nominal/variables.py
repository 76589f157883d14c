"""What a variable holds: always its declared type, and null only if its value may be.

After `Cart cart = find();`, `cart` is a `Cart`, or null if `find` is declared to return that.
"""

from __future__ import annotations

from gate.facts import exprs as x
from gate.facts.exprs import NULL, UNKNOWN, Expr
from gate.resolve import values
from gate.resolve.resolver import Resolver
from gate.resolve.values import Function, Site, Value

HOLDS = "holds"
"""The intrinsic for a variable. Its arguments are the declared type and the value that it was given."""
_NEVER_NULL = (x.Of, x.Var, x.Unknown, x.Text, x.Concat, x.Keyed, x.Func, x.Shape)


def can_be_null(value: Expr) -> bool:
    """False where the syntax alone shows that resolving finds no null, as for `new Cart()` or a plain `Cart`."""
    if type(value) is x.Call:
        return not value.new
    if type(value) is x.Intrinsic and value.operation == HOLDS:
        return value.args[1] is not UNKNOWN
    return type(value) not in _NEVER_NULL and type(value) is not x.Narrowed


def not_null(value: Expr) -> Expr:
    return x.Narrowed(value, NULL, False) if can_be_null(value) else value


def declared_type(value: Expr) -> Expr:
    """`value` without what tests, assignments and literals have shown of it."""
    while type(value) is x.Narrowed:
        value = value.value
    return value.args[0] if type(value) is x.Intrinsic and value.operation == HOLDS else x.widened(value)


def initialised(stated: Expr, value: Expr) -> Expr:
    """A local that is declared as `stated` and starts as `value`. `Cart cart = null;` only leaves it for later."""
    if type(value) in (x.Text, x.Concat) and x.last_name(stated) == "String":
        return value
    is_primitive = type(stated) is x.Of and type(stated.type) is x.Builtin and not stated.args
    if value is NULL or stated is UNKNOWN or (is_primitive and x.last_name(stated) != "String"):
        return stated
    if can_be_null(value):
        return x.Intrinsic(HOLDS, (stated, value), x.last_name(stated))
    return reassigned(stated)


def reassigned(value: Expr) -> Expr:
    """A variable after an assignment: of the same type, but no longer known to be null or a certain literal."""
    stated = declared_type(value)
    return x.Intrinsic(HOLDS, (stated, UNKNOWN), x.last_name(stated)) if can_be_null(stated) else stated


def evaluate_holds(resolver: Resolver, expr: x.Intrinsic, site: Site) -> Value:
    stated = values.widened(values.without_null(resolver.value(expr.args[0], site)))
    return values.union([stated, values.NULL]) if _may_give_null(resolver, expr.args[1], site) else stated


def _may_give_null(resolver: Resolver, value: Expr, site: Site) -> bool:
    """Inferring the result of a call is costly, so that is done only for a method that is declared to give null."""
    if type(value) is x.Call and type(callee := resolver.value(value.callee, site)) is Function:
        results = [resolver.declared(each.shape, each.shape.value).value for each in callee.targets]
        if not any(map(values.may_be_null, results)):
            return False
    return values.may_be_null(resolver.value(value, site))
