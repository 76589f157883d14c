"""What the languages do alike when they declare types.

For `class Box<T> extends Crate`, `read_base` marks `Crate` as a base, and `this_of(table, "Box", [T])` is `this`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gate.extract.context import Context
from gate.facts.exprs import SELF, TYPE, Attr, Expr, Of, Table, Var
from gate.facts.file import RefKind


def this_of(table: str, name: str, type_params: Sequence[Expr] = ()) -> Expr:
    """The `Self` value of the type that is declared as `name` in `table`."""
    return Var(SELF, Of(Attr(Table(table), name, TYPE), tuple(type_params)))


def read_base(cx: Context, kind: RefKind, read: Callable[[], Expr]) -> Expr:
    """Run `read` on a base type, and make the reference to it, not those to its type arguments, one of `kind`."""
    first = len(cx.refs)
    base = read()
    for ref in cx.refs[first:]:
        if type(base) is Of and ref.expr is base.type:
            ref.kind = kind
            break
    return base
