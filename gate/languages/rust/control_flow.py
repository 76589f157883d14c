"""Reads `let`, `if`, loops and `match`, which bind patterns to values.

In `for boat in fleet { .. }`, `boat` is what `fleet.into_iter().next()` holds.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.languages.rust.attributes import Attributes
from gate.languages.rust.calls import collected_as
from gate.languages.rust.context import RustContext
from gate.languages.rust.patterns import element, read_pattern
from gate.languages.rust.tables import clearest
from gate.languages.rust.types import read_type
from gate.syntax.nodes import children, nth


@handles("let_declaration")
def read_let_declaration(cx: RustContext, node: Node) -> None:
    annotation = node.child_by_field_name("type")
    stated = read_type(cx, annotation)
    value = cx.expecting(stated, node.child_by_field_name("value"))
    cx.field(node, "alternative")
    if annotation is not None:
        inferred = stated is UNKNOWN or (type(stated) is x.Of and UNKNOWN in stated.args)
        value = clearest(stated, collected_as(cx, value, stated)) if inferred else stated
    read_pattern(cx, node.child_by_field_name("pattern"), value)


@handles("let_condition")
def read_let_condition(cx: RustContext, node: Node) -> None:
    read_pattern(cx, node.child_by_field_name("pattern"), cx.field(node, "value"))


@handles("if_expression")
def read_if_expression(cx: RustContext, node: Node) -> Expr:
    with cx.locals.block():
        cx.field(node, "condition")
        value = cx.field(node, "consequence")
    return clearest(value, cx.field(node, "alternative"))


@handles("while_expression")
def read_while_expression(cx: RustContext, node: Node) -> None:
    with cx.locals.block():
        cx.descend(node)


@handles("for_expression")
def read_for_expression(cx: RustContext, node: Node) -> None:
    items = element(cx.field(node, "value"))
    with cx.locals.block():
        read_pattern(cx, node.child_by_field_name("pattern"), items)
        cx.field(node, "body")


@handles("match_expression")
def read_match_expression(cx: RustContext, node: Node) -> Expr:
    matched = cx.field(node, "value")
    values = []
    for arm in children(node.child_by_field_name("body")):
        attributes = Attributes([child for child in arm.named_children if child.type == "attribute_item"])
        test = arm.child_by_field_name("pattern")
        condition = test.child_by_field_name("condition") if test is not None else None
        with cx.locals.block(), cx.guard(attributes.is_conditional):
            if nth(test, 0) != condition:
                read_pattern(cx, nth(test, 0), matched)
            cx.expr(condition)
            values.append(cx.field(arm, "value"))
    return clearest(*values)
