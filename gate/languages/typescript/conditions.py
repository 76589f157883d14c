"""Reads operators and conditions, and what they say about the values that they test.

After `pet instanceof Cat`, `pet` may be a `Cat`. After `if (api.close)`, JavaScript allows for `close` to be absent.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import NEVER, UNKNOWN, Expr, either
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.syntax import bare, last_word, literal
from gate.languages.typescript.values import BOOLEAN
from gate.syntax.nodes import text

_COMPARISONS = ("==", "===", "!=", "!==", "<", "<=", ">", ">=")
_LOGICAL = ("&&", "||", "??")
_PATHS = ("identifier", "member_expression", "this")


def read_condition(cx: TypeScriptContext, node: Node | None) -> Expr:
    """Read something whose truth is tested."""
    cx.in_condition += 1
    value = cx.expr(node)
    cx.in_condition -= 1
    _allow_absence(cx, node)
    return value


def _allow_absence(cx: TypeScriptContext, node: Node | None) -> None:
    """In JavaScript, `if (a.b)` allows for `b` to be absent."""
    node = bare(node)
    if node is not None and node.type == "member_expression" and not cx.is_typed:
        cx.tested_names.add(last_word(node))


def narrowable_path(node: Node | None) -> str:
    """The text of `a` or `a.b`, whose type a test can narrow; else ""."""
    node = bare(node)
    return text(node) if node is not None and node.type in _PATHS else ""


def narrow_to(cx: TypeScriptContext, node: Node | None, value: Expr) -> None:
    """Let `a` or `a.b` also be `value` from here on, as after `a instanceof Cat`."""
    path = narrowable_path(node)
    if not path:
        return
    block = next((block for block in reversed(cx.locals.blocks) if path in block), None)
    if block is not None:
        # The stated type comes first, so that it outlasts any number of tests.
        block[path].value = either(block[path].value, value)
    else:
        cx.narrowed[path] = either(cx.narrowed.get(path, NEVER), value)


@handles("binary_expression")
def read_binary_expression(cx: TypeScriptContext, node: Node) -> Expr:
    """A chain such as `a + b + c` is read in a loop, since it may be thousands of operands long."""
    chain, first = [], node
    while first.type == "binary_expression":
        left = first.child_by_field_name("left")
        if left is None:
            return UNKNOWN
        chain.append((left, text(first.child_by_field_name("operator")), first.child_by_field_name("right")))
        first = left
    logical = chain[0][1] in ("&&", "||")
    cx.in_condition += logical
    value = cx.expr(first)
    for left, operator, right in reversed(chain):
        if operator in _LOGICAL:
            _allow_absence(cx, left)
        other = cx.expr(right)
        if operator == "instanceof":
            narrow_to(cx, left, x.Of(other))
        elif operator == "in":
            cx.tested_names.add(literal(left) or "")
            narrow_to(cx, right, UNKNOWN)
        elif other is NEVER or (operator in _LOGICAL and cx.in_condition > logical):
            _allow_absence(cx, left if other is NEVER else right)
        if operator in _LOGICAL:
            value = other if operator == "&&" else either(value, other)
        else:
            value = BOOLEAN if operator in _COMPARISONS else UNKNOWN
    cx.in_condition -= logical
    return value


@handles("unary_expression")
def read_unary_expression(cx: TypeScriptContext, node: Node) -> None:
    operand, operator = node.child_by_field_name("argument"), text(node.child_by_field_name("operator"))
    if operator == "typeof" and operand is not None and operand.type == "identifier":
        if cx.locals.get(text(operand)) is None:
            cx.tested_names.add(text(operand))
        cx.expr(operand)
    elif operator in ("!", "typeof", "delete"):
        read_condition(cx, operand)
    else:
        cx.expr(operand)


@handles("ternary_expression")
def read_ternary_expression(cx: TypeScriptContext, node: Node) -> Expr:
    expected = cx.take_expected()
    read_condition(cx, node.child_by_field_name("condition"))
    with cx.locals.branch():
        arms = [node.child_by_field_name(arm) for arm in ("consequence", "alternative")]
        return either(*[cx.expecting(expected, arm) for arm in arms])
