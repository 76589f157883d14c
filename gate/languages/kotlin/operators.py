"""Reads Kotlin's operators and assignments, with the functions that they call.

`price + tax` is a call of `plus`, `items[0] = item` one of `set`, and `cart ?: return` shows that `cart` is not null.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.extract import literals, narrowing
from gate.extract.extractor import handles
from gate.extract.narrowing import SAYS_NOTHING
from gate.facts import exprs as x
from gate.facts.exprs import CALLABLE, NULL, UNKNOWN, Expr
from gate.facts.file import CALLS, COMPARED, COMPUTED, TESTED, WRITES
from gate.languages.java.builtin_types import VOID
from gate.languages.kotlin import conditions
from gate.languages.kotlin.context import KotlinContext
from gate.languages.kotlin.flags import WRITTEN
from gate.languages.kotlin.syntax import TYPES, bare, is_postfix, is_prefix, name_of
from gate.languages.nominal.variables import declared_type, not_null
from gate.syntax.nodes import child, children, nth, operator_chain, text

ARITHMETIC = {"+": "plus", "-": "minus", "*": "times", "/": "div", "%": "rem"}
UNARY = {"-": "unaryMinus", "+": "unaryPlus", "!": "not", "++": "inc", "--": "dec"}
_COMPARISONS = ("<", ">", "<=", ">=")


def implied_call(cx: KotlinContext, base: Expr, name: str, at: Node, args: Sequence[Expr] = ()) -> Expr:
    """A call that no name spells. On what is plainly a number or a string, it is no reference."""
    if base is UNKNOWN:
        return UNKNOWN
    made = x.Call(x.Attr(base, name, CALLABLE), tuple(args))
    return made if x.is_builtin(base) and all(map(x.is_builtin, args)) else cx.refer(made, at, CALLS)


@handles("binary_expression")
def read_binary_expression(cx: KotlinContext, node: Node) -> Expr:
    left, operations = operator_chain(node)
    value = cx.expr(left)
    known = conditions.condition_of(cx, left)
    for each in operations:
        mark, right = each.child_by_field_name("operator") or each, each.child_by_field_name("right")
        operator = text(mark)
        if operator in ("&&", "||"):
            cx.use(value, TESTED)
            with narrowing.branch(cx, known if operator == "&&" else known.negated()):
                cx.use(cx.expr(right), TESTED)
            value = cx.boolean
        elif operator == "?:":
            with cx.locals.branch():
                value = x.either(not_null(x.without_null(value)), cx.expr(right))
            narrowing.assume(cx, conditions.not_null(left) if conditions.is_jump(right) else SAYS_NOTHING)
        else:
            if operator.endswith("=") and text(right) != "null" and operator not in _COMPARISONS:
                conditions.note_test(cx, left)
            value = _apply(cx, value, mark, cx.expr(right))
        known, left = conditions.combined(cx, known, left, each), each
    return value


def _apply(cx: KotlinContext, left: Expr, mark: Node, right: Expr) -> Expr:
    operator = text(mark)
    if operator == "+" and literals.is_string(left, cx.text_type):
        return literals.joined(cx.text_type, [left, cx.use(right, COMPUTED)])
    if operator in ARITHMETIC:
        return implied_call(cx, cx.use(left, COMPUTED), ARITHMETIC[operator], mark, [cx.use(right, COMPUTED)])
    if operator in _COMPARISONS:
        implied_call(cx, left, "compareTo", mark, [right])
    cx.use(left, COMPARED)
    cx.use(right, COMPARED)
    return cx.boolean


@handles("unary_expression")
def read_unary_expression(cx: KotlinContext, node: Node) -> Expr:
    operand, mark = nth(node, 0), node.child_by_field_name("operator") or node
    if text(mark) in ("++", "--"):
        return _read_target(cx, bare(operand)) if not _starts_a_chain(node) else cx.expr(operand)
    value = cx.expr(operand)
    if not is_prefix(node):
        narrowing.assume(cx, conditions.not_null(operand))
        return not_null(x.without_null(value))
    if _starts_a_chain(node):
        return value
    if text(mark).startswith("!"):
        cx.use(value, TESTED)
        return cx.boolean
    return value if x.is_builtin(value) else implied_call(cx, value, UNARY[text(mark)], mark)


def _starts_a_chain(node: Node) -> bool:
    """The grammar reads `-cart.total` as `(-cart).total`."""
    return is_prefix(node) and node.parent is not None and is_postfix(node.parent) and nth(node.parent, 0) == node


@handles("range_expression")
def read_range_expression(cx: KotlinContext, node: Node) -> Expr:
    first, last, mark = cx.expr(nth(node, 0)), cx.expr(nth(node, -1)), child(node, "..", "..<") or node
    return implied_call(cx, first, "rangeTo" if mark.type == ".." else "rangeUntil", mark, [last])


@handles("in_expression")
def read_in_expression(cx: KotlinContext, node: Node) -> Expr:
    item = cx.expr(nth(node, 0))
    implied_call(cx, cx.expr(nth(node, -1)), "contains", child(node, "in", "!in") or node, [item])
    return cx.boolean


@handles("is_expression")
def read_is_expression(cx: KotlinContext, node: Node) -> Expr:
    cx.expr(nth(node, 0))
    cx.tested_types[node.id] = cx.field(node, "right")
    conditions.note_test(cx, nth(node, 0))
    return cx.boolean


@handles("as_expression")
def read_as_expression(cx: KotlinContext, node: Node) -> Expr:
    cx.expr(nth(node, 0))
    stated = cx.expr(child(node, *TYPES))
    conditions.note_test(cx, nth(node, 0))
    if child(node, "as?") is not None:
        return x.either(stated, NULL)
    narrowing.assume(cx, conditions.is_of_type(nth(node, 0), stated))
    return stated


@handles("assignment")
def read_assignment(cx: KotlinContext, node: Node) -> Expr:
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    mark = node.child_by_field_name("operator") or node
    while left is not None and left.type == "annotated_expression":
        cx.expr(nth(left, 0))
        left = nth(left, -1)
    if text(mark) != "=":
        target, name = cx.expr(left), ARITHMETIC[text(mark)[0]]
        args = [cx.use(cx.expr(right), COMPUTED)]
        with cx.guard():  # Either of the two will do.
            implied_call(cx, target, f"{name}Assign", mark, args)
            implied_call(cx, target, name, mark, args)
    elif left is not None and left.type == "index_expression":
        holder, *keys = [cx.expr(each) for each in children(left)]
        implied_call(cx, holder, "set", child(left, "[") or left, [*keys, cx.expr(right)])
    else:
        _assign(cx, left, right)
    return VOID


def _assign(cx: KotlinContext, left: Node | None, right: Node | None) -> None:
    target = _read_target(cx, left)
    value = cx.flow("assigned", text(left), cx.expecting(target, right), target, right)
    if subject := conditions.subject_of(left):
        cx.locals.forget_path(subject)
        local = cx.locals.find(subject)
        if local is not None and local.stated is not None:
            cx.locals.assign(subject, value)
        elif local is None and value is not NULL:
            cx.locals.refine_path(subject, (NULL, False))
        if type(value) is not x.Null:
            cx.tested.add(subject)


def _read_target(cx: KotlinContext, node: Node | None) -> Expr:
    """What is assigned to, with its declared type."""
    if node is not None and node.type == "navigation_expression" and (name := nth(node, -1)) is not None:
        base = cx.expr(nth(node, 0))
        base = not_null(x.without_null(base)) if child(node, "?.") is not None else base
        return cx.refer(x.Attr(base, name_of(name), WRITTEN), name, WRITES)
    if node is None or node.type != "identifier":
        return cx.expr(node)
    if (local := cx.locals.find(name_of(node))) is not None:
        return declared_type(local.stated) if local.stated is not None else UNKNOWN
    with cx.inside(scope=conditions.scope_of_names(cx)):
        return cx.refer(x.Name(name_of(node), WRITTEN), node, WRITES)
