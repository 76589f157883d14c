"""Reads binary operators, and says what the built-in ones give.

`a < b` is a boolean and `"n" + 1` a string. `a * b` is left to the resolver, which knows the types of the operands.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from tree_sitter import Node

from gate.extract import literals
from gate.extract.shapes import require_operands
from gate.facts import exprs as x
from gate.facts.exprs import Expr
from gate.facts.file import COMPARED, COMPUTED, TESTED
from gate.languages.nominal.branches import read_guarded
from gate.languages.nominal.context import NominalContext
from gate.languages.nominal.null_checks import condition_of
from gate.syntax.nodes import operator_chain

ARITHMETIC = "arithmetic"
"""The intrinsic for the result of an operator on its `args`."""
_COMPARISONS = frozenset({"==", "!=", "<", ">", "<=", ">="})
_SHIFTS = frozenset({"<<", ">>", ">>>"})
_MAX_OPERANDS = 6
"""In a longer chain, the first operands decide the type."""

C = TypeVar("C", bound=NominalContext)


def read_operator_chain(cx: C, node: Node, operate: Callable[[C, str, Expr, Node | None], Expr]) -> Expr:
    """Read `a + b + c` from the left, without recursion. `operate` reads each right operand and gives the result."""
    first, chain = operator_chain(node)
    value = cx.expr(first)
    for link in chain:
        operator, right = link.child_by_field_name("operator"), link.child_by_field_name("right")
        spelled = operator.type if operator is not None else ""
        if spelled in ("&&", "||"):
            cx.use(value, TESTED)
            condition = condition_of(cx, link.child_by_field_name("left"))
            cx.use(read_guarded(cx, condition if spelled == "&&" else condition.negated(), right), TESTED)
            value = cx.boolean
        else:
            value = operate(cx, spelled, value if spelled == "??" else use_operand(cx, spelled, value), right)
    return value


def use_operand(cx: NominalContext, operator: str, value: Expr) -> Expr:
    return cx.use(value, COMPARED if operator in _COMPARISONS else COMPUTED)


def read_prefix_operator(cx: NominalContext, operator: str, operand: Node | None) -> Expr:
    """`!isOpen()` or `-total()`. What is done with the result is not done with the call."""
    value = cx.use(cx.expr(operand), TESTED if operator == "!" else COMPUTED)
    return cx.boolean if operator == "!" else value if type(value) is x.Of else x.Indirect(value)


def apply_operator(cx: NominalContext, operator: str, left: Expr, right: Node | None) -> Expr:
    """The `operate` of a language whose operators cannot be overloaded."""
    return operator_result(cx, operator, left, read_right_operand(cx, operator, left, right))


def read_right_operand(cx: NominalContext, operator: str, left: Expr, right: Node | None) -> Expr:
    other = use_operand(cx, operator, cx.expr(right))
    require_operands(cx, operator, left, other, right)
    return other


def operator_result(cx: NominalContext, operator: str, left: Expr, other: Expr) -> Expr:
    """The result of a built-in operator."""
    if operator in _COMPARISONS:
        return cx.boolean
    if operator == "+" and (literals.is_string(left, cx.text_type) or literals.is_string(other, cx.text_type)):
        return literals.joined(cx.text_type, (left, other))
    if operator in _SHIFTS:
        return left
    before = left.args if type(left) is x.Intrinsic and left.operation == ARITHMETIC else (left,)
    return x.Intrinsic(ARITHMETIC, (*before, other)) if len(before) < _MAX_OPERANDS else left
