"""Reads binary operators, and says what the built-in ones give.

`a < b` is a boolean and `"n" + 1` a string. `a * b` is left to the resolver, which knows the types of the operands.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import Expr
from gate.languages.nominal.context import NominalContext
from gate.syntax.nodes import operator_chain

ARITHMETIC = "arithmetic"
"""The `how` of a Module expression that is the result of an operator on its `args`."""
_TESTS = frozenset({"==", "!=", "<", ">", "<=", ">=", "&&", "||"})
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
        value = operate(cx, operator.type if operator is not None else "", value, right)
    return value


def apply_operator(cx: NominalContext, operator: str, left: Expr, right: Node | None) -> Expr:
    """The `operate` of a language whose operators cannot be overloaded."""
    return operator_result(cx, operator, left, cx.expr(right))


def operator_result(cx: NominalContext, operator: str, left: Expr, other: Expr) -> Expr:
    """The result of a built-in operator."""
    if operator in _TESTS:
        return cx.boolean
    if operator == "+" and (left is cx.text_type or other is cx.text_type):
        return cx.text_type
    if operator in _SHIFTS:
        return left
    before = left.args if type(left) is x.Module and left.how == ARITHMETIC else (left,)
    return x.Module("", ARITHMETIC, (*before, other)) if len(before) < _MAX_OPERANDS else left
