"""Reads the bodies of statements and lambdas.

The `i` of `for (int i = 0; ; ) { }` ends with its loop, and `() -> { return cart; }` gives a cart.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.context import Context
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import RETURNED
from gate.languages.nominal.context import NominalContext
from gate.syntax.nodes import children

MAX_ALTERNATIVES = 3
"""How many of the results of a lambda or a `switch` are followed."""


def read_in_block(cx: Context, node: Node) -> None:
    """The handler of any node whose locals end with it."""
    with cx.locals.block():
        cx.descend(node)


def read_lambda_body(cx: NominalContext, body: Node | None, result: Expr, void: Expr) -> Expr:
    """Read a lambda's body inside `cx.function()`, and give what it returns. `void` is the value of no result."""
    before, cx.result = cx.result, result
    value = cx.expecting(result, body)
    cx.result = before
    if body is None or body.type != "block":
        return cx.use(value, RETURNED)
    if cx.frames[-1].returns:
        return x.either(*cx.frames[-1].returns[:MAX_ALTERNATIVES])
    return UNKNOWN if any(each.type == "throw_statement" for each in children(body)) else void
