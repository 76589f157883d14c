"""Records a match or a switch that has no arm for whatever else its subject may be.

`switch (size) { case "s": ... case "m": ... default: assertNever(size) }` is one MATCHES reference with two arms.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.extract.context import Context
from gate.facts.exprs import NEVER, Expr, TupleOf
from gate.facts.file import MATCHES


def record_match(cx: Context, node: Node, subject: Expr, arms: Sequence[Expr], rest: Expr = NEVER) -> None:
    """`MATCHES` explains the arguments. The match is reported at `node`."""
    if arms:
        cx.refer(TupleOf((subject, TupleOf(tuple(arms)), rest)), node, MATCHES)


def peek(cx: Context, node: Node | None) -> Expr:
    """The value of a name, a path or a literal that another handler reads too. It records no reference."""
    count = len(cx.refs)
    value = cx.expr(node)
    del cx.refs[count:]
    return value
