"""Reads `let`, `if`, loops and `match`, which bind patterns to values.

In `for boat in fleet { .. }`, `boat` is what `fleet.into_iter().next()` holds.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import TESTED, UNPACKED
from gate.languages.rust.attributes import Attributes
from gate.languages.rust.calls import collected_as
from gate.languages.rust.context import RustContext
from gate.languages.rust.matches import record_arms
from gate.languages.rust.patterns import element, read_pattern, take_apart
from gate.languages.rust.strings import with_stated_type
from gate.languages.rust.types import read_type
from gate.languages.rust.values import clearest, of_same_type
from gate.syntax.nodes import child, children, nth, text


@handles("let_declaration")
def read_let_declaration(cx: RustContext, node: Node) -> None:
    annotation = node.child_by_field_name("type")
    stated = read_type(cx, annotation)
    pattern = node.child_by_field_name("pattern")
    value = take_apart(cx, pattern, cx.expecting(stated, node.child_by_field_name("value")))
    cx.flow("assigned", text(pattern), value, stated, pattern)
    cx.field(node, "alternative")
    if annotation is not None:
        inferred = stated is UNKNOWN or (type(stated) is x.Of and UNKNOWN in stated.args)
        value = clearest(stated, collected_as(cx, value, stated)) if inferred else with_stated_type(value, stated)
    if (any_such := of_same_type(value)) is not value and child(node, "mutable_specifier") is not None:
        value = any_such  # `let mut order = "asc";` may come to hold any string.
    read_pattern(cx, pattern, value)


@handles("let_condition")
def read_let_condition(cx: RustContext, node: Node) -> None:
    pattern = node.child_by_field_name("pattern")
    read_pattern(cx, pattern, take_apart(cx, pattern, cx.field(node, "value")))


@handles("let_chain")
def read_let_chain(cx: RustContext, node: Node) -> None:
    for condition in children(node):
        cx.use(cx.expr(condition), TESTED)


@handles("return_expression")
def read_return_expression(cx: RustContext, node: Node) -> None:
    cx.returns(cx.expr(nth(node, 0)), node)


@handles("if_expression")
def read_if_expression(cx: RustContext, node: Node) -> Expr:
    with cx.locals.block():
        cx.use(cx.field(node, "condition"), TESTED)
        value = cx.field(node, "consequence")
    return clearest(value, cx.field(node, "alternative"))


@handles("while_expression")
def read_while_expression(cx: RustContext, node: Node) -> None:
    with cx.locals.block():
        cx.use(cx.field(node, "condition"), TESTED)
        cx.field(node, "body")


@handles("for_expression")
def read_for_expression(cx: RustContext, node: Node) -> None:
    items = element(cx.use(cx.field(node, "value"), UNPACKED))
    with cx.locals.block():
        read_pattern(cx, node.child_by_field_name("pattern"), items)
        cx.field(node, "body")


@handles("match_expression")
def read_match_expression(cx: RustContext, node: Node) -> Expr:
    matched = cx.use(cx.field(node, "value"), UNPACKED)
    record_arms(cx, node, matched)
    values = []
    for arm in children(node.child_by_field_name("body")):
        attributes = Attributes([each for each in arm.named_children if each.type == "attribute_item"])
        test = arm.child_by_field_name("pattern")
        condition = test.child_by_field_name("condition") if test is not None else None
        with cx.locals.block(), cx.guard(attributes.is_conditional):
            if nth(test, 0) != condition:
                read_pattern(cx, nth(test, 0), matched)
            cx.use(cx.expr(condition), TESTED)
            values.append(cx.field(arm, "value"))
    return clearest(*values)
