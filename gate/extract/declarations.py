"""What the languages do alike when they declare types.

Inside `class Box<T>`, `this_of(table, "Box", [T])` is the value of `this`.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.facts.exprs import SELF, TYPE, Attr, Expr, Of, Table, Var


def this_of(table: str, name: str, type_params: Sequence[Expr] = ()) -> Expr:
    """The `Self` value of the type that is declared as `name` in `table`."""
    return Var(SELF, Of(Attr(Table(table), name, TYPE), tuple(type_params)))
