"""Binds an item's type parameters to their bounds.

In `fn f<T>(a: T) where T: Hull`, `T` becomes a type variable that has the members of `Hull`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.languages.rust.context import RustContext
from gate.languages.rust.syntax import identifier, where_clause
from gate.languages.rust.types import read_bounds, read_type, with_all_bounds
from gate.syntax.nodes import children

_MAX_BOUND_SIZE = 40
"""Bounds that mention each other, as in `A: Into<B>, B: Into<A>`, would grow at each reading."""


def bind_generics(cx: RustContext, item: Node) -> list[str]:
    """Bind an item's type parameters in the current block, with the bounds of its `where` clause, and name them."""
    stated: dict[str, list[Node]] = {}
    names, others = [], []
    listed, clause = item.child_by_field_name("type_parameters"), where_clause(item)
    if listed is None and clause is None:
        return []
    for param in children(listed):
        name = identifier(param.child_by_field_name("name"))
        if param.type in ("type_parameter", "const_parameter"):
            names.append(name)
            cx.bind_type(name, x.Var(name))
            stated[name] = param.children_by_field_name("bounds")
            others += [*param.children_by_field_name("default_type"), *param.children_by_field_name("type")]
    for predicate in children(clause):
        left, bounds = predicate.child_by_field_name("left"), predicate.children_by_field_name("bounds")
        if type(cx.local_type(identifier(left))) is x.Var:
            stated.setdefault(identifier(left), []).extend(bounds)
        else:
            others += [*predicate.children_by_field_name("left"), *bounds]
    before = {name: cx.local_type(name) for name in stated}
    if sum(map(bool, stated.values())) > 1:
        # In `<F: Fn(T), T: Hull>`, the first bound needs the second, so they are read twice.
        with cx.without_references():
            _bind_bounds(cx, stated, before)
    _bind_bounds(cx, stated, before)
    for other in others:
        read_type(cx, other)
    return names


def _bind_bounds(cx: RustContext, stated: dict[str, list[Node]], before: dict[str, Expr | None]) -> None:
    """Bind each parameter with its `stated` bounds, added to those that it had `before`, from its `impl`."""
    for name, lists in stated.items():
        outer = before[name]
        bounds = [outer.bound] if type(outer) is x.Var and outer.bound != UNKNOWN else []
        bounds += [bound for each in lists for bound in read_bounds(cx, each)]
        callable_ = next((bound for bound in bounds if type(bound) is x.Func), None)
        cx.bind_type(name, callable_ or x.Var(name, x.bounded(with_all_bounds(bounds), _MAX_BOUND_SIZE)))
