"""Reads the C# statements that declare, assign or return a value.

After `var (id, cart) = Load();`, `cart` is the second part of what `Load` returns.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.extract.shapes import require_parts, require_support
from gate.facts.exprs import UNKNOWN, VALUE, Expr
from gate.facts.file import COMPUTED, DROPPED, UNPACKED, WRITES
from gate.languages.csharp.builtin_types import deconstructed, element_of
from gate.languages.csharp.context import CSharpContext
from gate.languages.csharp.names import read_name, read_stated_type, read_type
from gate.languages.csharp.syntax import identifier, operand
from gate.languages.nominal.null_checks import (
    note_assignment,
)
from gate.languages.nominal.variables import declared_type, initialised, reassigned
from gate.syntax.nodes import all_of, child, children, nth, text

BLOCKS = ("catch_clause", "using_statement", "fixed_statement")
"""The nodes that only give their locals a scope."""


@handles("return_statement")
def read_return_statement(cx: CSharpContext, node: Node) -> None:
    if (value := operand(node)).type != "return":
        cx.returns(cx.flow("returned", "", cx.expecting(cx.result, value), cx.result, value))


@handles("expression_statement")
def read_expression_statement(cx: CSharpContext, node: Node) -> None:
    inner = node.children[0]
    value = cx.expr(inner)
    if inner.type in ("invocation_expression", "conditional_access_expression"):
        cx.use(value, DROPPED)


@handles("yield_statement")
def read_yield_statement(cx: CSharpContext, node: Node) -> None:
    cx.expecting(element_of(cx.result), operand(node))


@handles("variable_declaration")
def read_variable_declaration(cx: CSharpContext, node: Node) -> None:
    stated = read_stated_type(cx, node)
    is_inferred = text(node.child_by_field_name("type")) == "var"
    for declarator in all_of(node, "variable_declarator"):
        name = declarator.children[0]
        bind_names(cx, name, stated)
        value = cx.expecting(stated, operand(declarator)) if child(declarator, "=") else UNKNOWN
        cx.flow("assigned", text(name), value, stated, name)
        bind_names(cx, name, value if is_inferred else initialised(stated, value))


def bind_names(cx: CSharpContext, node: Node | None, value: Expr) -> None:
    """Bind a name, or each name of `(a, b)` to its part of `value`."""
    if node is not None and node.type == "identifier":
        cx.locals.bind(identifier(node), value)
    for at, part in enumerate(children(node)):
        bind_names(cx, part, deconstructed(cx.use(value, UNPACKED), at))
    if node is not None and len(children(node)) > 1:
        require_parts(cx, value, node, len(children(node)))


@handles("declaration_expression")
def read_declaration_expression(cx: CSharpContext, node: Node) -> Expr:
    expected, stated = cx.take_expected(), read_stated_type(cx, node)
    # Whether the `cart` of `TryFind(out Cart? cart)` is null depends on the result, which is not followed.
    bind_names(cx, node.children[-1], reassigned(expected if text(node.children[0]) == "var" else stated))
    return stated


def _deconstruct(cx: CSharpContext, target: Node | None, value: Expr) -> None:
    """The left side of a deconstruction."""
    if target is not None and target.type == "tuple_expression":
        require_parts(cx, value, target, len(children(target)))
        for at, item in enumerate(children(target)):
            _deconstruct(cx, operand(item), deconstructed(value, at))
    elif target is not None and target.type == "tuple_pattern":
        bind_names(cx, target, value)
    else:
        cx.expecting(value, target)


@handles("assignment_expression")
def read_assignment_expression(cx: CSharpContext, node: Node) -> Expr:
    left, right = node.children[0], operand(node)
    if left.type in ("tuple_expression", "declaration_expression"):
        _deconstruct(cx, left, cx.use(cx.expr(right), UNPACKED))
        return UNKNOWN
    target = read_name(cx, left, VALUE, WRITES).value if left.type == "member_access_expression" else cx.expr(left)
    value = cx.expecting(declared_type(target), right)
    if node.children[1].type not in ("=", "??="):
        cx.use(value, COMPUTED)
    else:
        cx.flow("assigned", text(left), value, declared_type(target), node)
    note_assignment(cx, left, value)
    return reassigned(target)


@handles("foreach_statement")
def read_foreach_statement(cx: CSharpContext, node: Node) -> None:
    method = "GetAsyncEnumerator" if child(node, "await") is not None else "GetEnumerator"
    items = require_support(cx, cx.use(cx.field(node, "right"), UNPACKED), "iterated", node)
    item, left = element_of(items, method), node.child_by_field_name("left")
    with cx.locals.block():
        stated = node.child_by_field_name("type")
        if stated is None:
            _deconstruct(cx, left, item)
        else:
            bind_names(cx, left, item if text(stated) == "var" else read_type(cx, stated))
        with cx.locals.branch():
            cx.field(node, "body")


@handles("catch_declaration")
def read_catch_declaration(cx: CSharpContext, node: Node) -> None:
    bind_names(cx, node.child_by_field_name("name"), read_stated_type(cx, node))


@handles("labeled_statement")
def read_labeled_statement(cx: CSharpContext, node: Node) -> None:
    cx.expr(nth(node, -1))


@handles("goto_statement")
def read_goto_statement(cx: CSharpContext, node: Node) -> None:
    if child(node, "case") is not None:
        cx.descend(node)
