"""Reads LINQ's query syntax.

In `from order in orders select order.Id`, `order` is an element of `orders`, and the result a sequence of ids.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts.exprs import UNKNOWN, Expr
from gate.languages.csharp.builtin_types import element_of, generic
from gate.languages.csharp.context import CSharpContext
from gate.languages.csharp.names import read_type
from gate.languages.csharp.statements import bind_names
from gate.languages.csharp.syntax import operand
from gate.syntax.nodes import children, nth


@handles("query_expression")
def read_query_expression(cx: CSharpContext, node: Node) -> Expr:
    item: Expr = UNKNOWN
    with cx.locals.block():
        for clause in children(node):
            if clause.type == "identifier":
                bind_names(cx, clause, item)
            elif clause.type in ("from_clause", "join_clause"):
                _bind_range_variable(cx, clause)
            elif clause.type == "let_clause":
                bind_names(cx, nth(clause, 0), cx.expr(operand(clause)))
            elif clause.type == "group_clause":
                item = generic("IGrouping", *[cx.expr(each) for each in children(clause)][::-1])
            elif clause.type == "select_clause":
                item = cx.expr(operand(clause))
            else:
                cx.descend(clause)
    return generic("IEnumerable", item)


def _bind_range_variable(cx: CSharpContext, clause: Node) -> None:
    parts = children(clause)
    at = next((at for at, part in enumerate(parts) if part.next_sibling and part.next_sibling.type == "in"), 0)
    value = read_type(cx, parts[0]) if at else UNKNOWN
    source = element_of(cx.expr(parts[at + 1])) if at + 1 < len(parts) else UNKNOWN
    value = value if at else source
    bind_names(cx, parts[at], value)
    for part in parts[at + 2 :]:
        if part.type == "join_into_clause":
            bind_names(cx, nth(part, 0), generic("IEnumerable", value))
        else:
            cx.expr(part)
