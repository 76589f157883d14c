"""Statements, and the blocks of locals that they open.

`for (auto& item : items) item.price();` binds `item` to an element of `items` for the loop alone.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.extract.shapes import require_parts
from gate.facts import exprs as x
from gate.facts.exprs import Expr
from gate.facts.file import COMPARED, DROPPED, RETURNED, TESTED, UNPACKED
from gate.languages.cpp.context import CppContext
from gate.languages.cpp.expressions import use
from gate.languages.cpp.snippets import read_masked_before
from gate.languages.cpp.tables import ELEMENT, SLOT
from gate.languages.cpp.types import is_deduced, read_declarator, read_parameters, read_type, with_const
from gate.syntax.nodes import children, nth, text


@handles("compound_statement")
def read_compound_statement(cx: CppContext, node: Node) -> None:
    with cx.locals.block(), cx.inside():
        for statement in node.named_children:
            cx.expr(statement)
            read_masked_before(cx, statement.end_byte)
        read_masked_before(cx, node.end_byte)


@handles("expression_statement")
def read_expression_statement(cx: CppContext, node: Node) -> Expr:
    """A macro's body is read as a statement, but its value goes to whoever uses the macro."""
    inner = nth(node, 0)
    value = cx.expr(inner)
    if inner is not None and inner.type == "call_expression" and not cx.in_snippet:
        cx.use(value, DROPPED)
    return value


@handles("for_statement", "if_statement", "while_statement", "do_statement", "switch_statement")
def read_control_statement(cx: CppContext, node: Node) -> None:
    """A branch of `if constexpr` may never be compiled, so nothing in one is broken."""
    with cx.locals.block(), cx.guard(node.children[1].type == "constexpr"):
        condition = node.child_by_field_name("condition")
        for part in node.named_children:
            if part == condition:
                use(cx, cx.expr(part), COMPARED if node.type == "switch_statement" else TESTED)
            elif part.type == "else_clause":
                cx.descend(part)  # It takes less of the stack, which a long chain of `else if` needs.
            else:
                cx.expr(part)


@handles("condition_clause")
def read_condition_clause(cx: CppContext, node: Node) -> Expr:
    """`(auto it = find(); it != end)` has the value of its last part."""
    return [x.UNKNOWN, *map(cx.expr, children(node))][-1]


@handles("for_range_loop")
def read_for_range_loop(cx: CppContext, node: Node) -> None:
    with cx.locals.block():
        cx.field(node, "initializer")
        element = x.Intrinsic(ELEMENT, (use(cx, cx.field(node, "right"), UNPACKED),))
        stated = node.child_by_field_name("type")
        found = read_declarator(cx, node.child_by_field_name("declarator"), with_const(read_type(cx, stated), node))
        bind_declared(cx, found.name, with_const(element, node) if is_deduced(stated) else found.value)
        cx.field(node, "body")


def bind_declared(cx: CppContext, name: Node | None, value: Expr) -> None:
    """Bind a local, or each of `auto [key, item]` to its position in `value`."""
    if name is not None and name.type == "structured_binding_declarator":
        require_parts(cx, value, name, len(children(name)))
        for at, each in enumerate(children(name)):
            cx.locals.bind(text(each), x.Intrinsic(SLOT, (value,), str(at)), declared=True)
    elif name is not None:
        cx.locals.bind(text(name), value, declared=True)


@handles("catch_clause")
def read_catch_clause(cx: CppContext, node: Node) -> None:
    with cx.locals.block():
        read_parameters(cx, node)
        cx.field(node, "body")


@handles("return_statement")
def read_return_statement(cx: CppContext, node: Node) -> None:
    cx.returns(use(cx, cx.expr(nth(node, 0)), RETURNED), node)


@handles("co_return_statement")
def read_co_return_statement(cx: CppContext, node: Node) -> None:
    """The coroutine's own result is a task, so this value says nothing of its type."""
    use(cx, cx.expr(nth(node, 0)), RETURNED)


@handles("requires_expression")
def read_requires_expression(cx: CppContext, node: Node) -> None:
    with cx.guard(), cx.locals.block():
        read_parameters(cx, node)
        cx.field(node, "requirements")
