"""Reads Java statements and patterns: whatever declares a local.

After `var cart = new Cart();` or `if (it instanceof Cart cart)`, a use of `cart` is a `Cart`.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.extract import narrowing
from gate.extract.extractor import handles
from gate.extract.shapes import require_support
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, VALUE, Expr, invoke
from gate.facts.file import COMPARED, DROPPED, UNPACKED
from gate.languages.java.builtin_types import array_of
from gate.languages.java.context import JavaContext
from gate.languages.java.intrinsics import CONSTANTS_OF
from gate.languages.java.matches import record_switch
from gate.languages.java.types import read_parameter, read_type_name, with_nullability
from gate.languages.nominal.blocks import MAX_ALTERNATIVES
from gate.languages.nominal.branches import read_condition
from gate.languages.nominal.variables import initialised
from gate.syntax.nodes import child, children, nth, text

BLOCKS = ("block", "catch_clause", "try_with_resources_statement", "switch_rule", "constructor_body")
"""The nodes that only give their locals a scope."""


@handles("return_statement")
def read_return(cx: JavaContext, node: Node) -> None:
    if (value := nth(node, 0)) is not None:
        cx.returns(cx.flow("returned", "", cx.expecting(cx.result, value), cx.result, value))


@handles("expression_statement")
def read_expression_statement(cx: JavaContext, node: Node) -> None:
    inner = nth(node, 0)
    value = cx.expr(inner)
    if inner is not None and inner.type == "method_invocation":
        cx.use(value, DROPPED)


@handles("assert_statement")
def read_assert_statement(cx: JavaContext, node: Node) -> None:
    condition = read_condition(cx, nth(node, 0))
    cx.expr(nth(node, 1))
    narrowing.assume(cx, condition)


@handles("local_variable_declaration")
def read_local_variable_declaration(cx: JavaContext, node: Node) -> None:
    annotations = [cx.expr(each) for each in children(child(node, "modifiers"))]
    stated = with_nullability(cx.field(node, "type"), annotations)
    for declarator in node.children_by_field_name("declarator"):
        _bind_variable(cx, declarator, stated)


def _bind_variable(cx: JavaContext, node: Node, stated: Expr) -> None:
    name = text(node.child_by_field_name("name"))
    stated = array_of(stated, node.child_by_field_name("dimensions"))
    cx.locals.bind(name, stated)
    value = cx.flow("assigned", name, cx.expecting(stated, node.child_by_field_name("value")), stated, node)
    cx.locals.bind(name, value if stated is UNKNOWN else initialised(stated, value))


@handles("resource")
def read_resource(cx: JavaContext, node: Node) -> None:
    if node.child_by_field_name("name") is None:
        cx.descend(node)
    else:
        cx.expr(child(node, "modifiers"))
        _bind_variable(cx, node, cx.field(node, "type"))


@handles("enhanced_for_statement")
def read_enhanced_for_statement(cx: JavaContext, node: Node) -> None:
    items = require_support(cx, cx.use(cx.field(node, "value"), UNPACKED), "iterated", node)
    with cx.locals.block():
        name, stated = read_parameter(cx, node)
        item = cx.flow("assigned", text(name), invoke(invoke(items, "iterator"), "next"), stated, node)
        cx.locals.bind(text(name), item if stated is UNKNOWN else stated)
        with cx.locals.branch():
            cx.field(node, "body")


@handles("catch_formal_parameter")
def read_catch_formal_parameter(cx: JavaContext, node: Node) -> None:
    cx.expr(child(node, "modifiers"))
    caught = [cx.expr(each) for each in children(child(node, "catch_type"))]
    cx.locals.bind(text(node.child_by_field_name("name")), x.either(*caught))


@handles("labeled_statement")
def read_labeled_statement(cx: JavaContext, node: Node) -> None:
    cx.expr(nth(node, -1))


@handles("break_statement", "continue_statement")
def read_jump(cx: JavaContext, node: Node) -> None:
    """A label is no reference."""


@handles("instanceof_expression")
def read_instanceof_expression(cx: JavaContext, node: Node) -> Expr:
    cx.field(node, "left")
    tested = cx.field(node, "right")
    if (name := node.child_by_field_name("name")) is not None:
        _bind_pattern_variable(cx, name, tested)
    cx.field(node, "pattern")
    return cx.boolean


def _bind_pattern_variable(cx: JavaContext, name: Node | None, value: Expr) -> None:
    # Its scope follows the flow of control, so a later use of the name may mean a field again.
    cx.locals.bind(text(name), x.either(value, x.Name(text(name), VALUE)) if _has_field(cx, text(name)) else value)


@handles("type_pattern", "record_pattern_component")
def read_type_pattern(cx: JavaContext, node: Node) -> None:
    parts = children(node)
    if len(parts) > 1:
        _bind_pattern_variable(cx, parts[-1], cx.expr(parts[-2]))


@handles("record_pattern")
def read_record_pattern(cx: JavaContext, node: Node) -> None:
    head = node.named_children[0]
    record = cx.expr(head) if head.type == "generic_type" else x.Of(read_type_name(cx, head))
    parts = children(child(node, "record_pattern_body"))
    if type(record) is x.Of:
        cx.call(record.type, head, [UNKNOWN] * len(parts), new=True)
    for part in parts:
        cx.expr(part)


@handles("switch_expression")
def read_switch_expression(cx: JavaContext, node: Node) -> Expr:
    before, cx.selector = cx.selector, cx.use(cx.field(node, "condition"), COMPARED)
    record_switch(cx, node)
    results: list[Expr] = []
    with cx.locals.block():
        for arm in children(node.child_by_field_name("body")):
            results += _read_arm(cx, arm)
    cx.selector = before
    return x.either(*results[:MAX_ALTERNATIVES]) if results else UNKNOWN


def _read_arm(cx: JavaContext, arm: Node) -> Sequence[Expr]:
    last = nth(arm, -1)
    if arm.type != "switch_rule" or last is None or last.type != "expression_statement":
        cx.expr(arm)
        return ()
    with cx.locals.block():
        cx.expr(nth(arm, 0))
        return [cx.expr(nth(last, 0))]


@handles("switch_label")
def read_switch_label(cx: JavaContext, node: Node) -> None:
    for label in children(node):
        if label.type != "identifier":
            cx.expr(label)
        elif text(label) != "default" and cx.locals.get(text(label)) is None:
            # A bare label is a constant of the tested enum, or else any constant in scope.
            cx.attr(x.Intrinsic(CONSTANTS_OF, (cx.selector,)), label, VALUE)
            with cx.guard():
                cx.name(label, VALUE)


def _has_field(cx: JavaContext, name: str) -> bool:
    """Whether a type around this point declares a field called `name`."""
    type_ = cx.enclosing
    while type_ is not None and name not in type_.fields:
        type_ = type_.outer
    return type_ is not None
