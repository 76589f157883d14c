"""Reads C# patterns, and the `is` and `switch` that hold them.

`order is { Customer: Member m }` refers to the property `Customer`, and makes `m` a `Member`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import ANY, UNKNOWN, VALUE, Expr
from gate.facts.file import COMPARED
from gate.languages.csharp.builtin_types import deconstructed, element_of, non_null
from gate.languages.csharp.context import CSharpContext
from gate.languages.csharp.matches import record_switch
from gate.languages.csharp.names import read_name, read_type
from gate.languages.csharp.statements import bind_names
from gate.languages.csharp.syntax import operand
from gate.languages.nominal.null_checks import assume_not_null, matches_null
from gate.syntax.nodes import all_of, child, children, nth, text

_NAMES = ("identifier", "member_access_expression", "qualified_name", "generic_name")


@handles("is_expression")
def read_is_expression(cx: CSharpContext, node: Node) -> Expr:
    cx.expr(node.children[0])
    read_pattern(cx, operand(node), UNKNOWN)
    return cx.boolean


@handles("is_pattern_expression")
def read_is_pattern_expression(cx: CSharpContext, node: Node) -> Expr:
    read_pattern(cx, operand(node), cx.use(cx.expr(node.children[0]), COMPARED))
    return cx.boolean


def read_pattern(cx: CSharpContext, node: Node | None, value: Expr) -> None:
    if node is None:
        return
    if node.type in _NAMES:
        read_name(cx, node, ANY)  # A type or a constant.
    elif node.type in ("declaration_pattern", "recursive_pattern", "type_pattern", "var_pattern"):
        _read_typed_pattern(cx, node, value)
    elif node.type.endswith("_pattern"):
        for part in children(node):
            read_pattern(cx, part, element_of(value) if node.type == "list_pattern" else value)
    elif node.type.endswith("_type"):
        read_type(cx, node)
    else:
        cx.expr(node)


def _read_typed_pattern(cx: CSharpContext, node: Node, value: Expr) -> None:
    stated = node.child_by_field_name("type")
    if stated is not None and text(stated) != "var":
        value = read_type(cx, stated)
    elif node.type == "recursive_pattern":
        value = non_null(value)
    for part in children(node):
        if part.type == "property_pattern_clause":
            for each in children(part):
                read_pattern(
                    cx, nth(each, -1), _read_property_path(cx, value, nth(each, 0)) if child(each, ":") else UNKNOWN
                )
        elif part.type == "positional_pattern_clause":
            for at, each in enumerate(children(part)):
                read_pattern(cx, nth(each, -1), deconstructed(value, at))
        elif part != stated:
            bind_names(cx, part, value)


def _read_property_path(cx: CSharpContext, value: Expr, path: Node | None) -> Expr:
    if path is not None and path.type != "identifier":
        return cx.attr(non_null(_read_property_path(cx, value, nth(path, 0))), nth(path, -1), VALUE)
    return cx.attr(value, path, VALUE)


@handles("switch_expression")
def read_switch_expression(cx: CSharpContext, node: Node) -> Expr:
    expected, tested, results = cx.take_expected(), cx.use(cx.expr(node.children[0]), COMPARED), []
    record_switch(cx, node, tested)
    has_null_arm = False
    for arm in all_of(node, "switch_expression_arm"):
        with cx.locals.block(), cx.locals.branch():
            read_pattern(cx, nth(arm, 0), tested)
            has_null_arm = has_null_arm or matches_null(arm.children[0]) is True
            if has_null_arm or matches_null(arm.children[0]) is False:
                assume_not_null(cx, node.children[0])
            cx.expr(child(arm, "when_clause"))
            results.append(cx.expecting(expected, operand(arm)))
    return x.either(*results) if results else UNKNOWN


@handles("switch_statement")
def read_switch_statement(cx: CSharpContext, node: Node) -> None:
    tested = cx.use(cx.field(node, "value"), COMPARED)
    with cx.locals.block(), cx.locals.branch():
        # Only `case null` and `default` are reached by null, and the first is written to keep it from the second.
        assume_not_null(cx, node.child_by_field_name("value"))
        for section in children(node.child_by_field_name("body")):
            for part in children(section):
                if part.prev_sibling is not None and part.prev_sibling.type == "case":
                    read_pattern(cx, part, tested)
                else:
                    cx.expr(part)
