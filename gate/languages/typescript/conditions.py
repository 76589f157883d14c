"""Reads operators and conditions, and what they say about the values that they test.

After `pet instanceof Cat`, `pet` may be a `Cat`. After `if (api.close)`, JavaScript allows for `close` to be absent.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract import literals
from gate.extract.extractor import handles
from gate.extract.narrowing import Condition, branch
from gate.extract.shapes import require_operands
from gate.extract.undo import NOTHING, Undo
from gate.facts import exprs as x
from gate.facts.exprs import NULL, UNKNOWN, Expr, either
from gate.facts.file import COMPARED, COMPUTED, FOR_IDENTITY, TESTED
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.narrowing import condition_of, equality, instance_test, narrow_to
from gate.languages.typescript.syntax import bare, last_word, literal
from gate.languages.typescript.values import BOOLEAN, INSTANCE, STRING, THIS, non_null
from gate.syntax.nodes import operator_chain, text

_COMPARISONS = ("==", "===", "!=", "!==", "<", "<=", ">", ">=")
_LOGICAL = ("&&", "||", "??")
_LITERALS = frozenset({"null", "undefined", "true", "false", "number", "string", "unary_expression"})
_MAX_TESTS = 12
"""Of a long chain of `&&` or `||`, only the latest tests narrow."""


def read_test(cx: TypeScriptContext, node: Node | None) -> Condition:
    """Read something that is taken as true or false, and give what that says."""
    cx.use(read_condition(cx, node), TESTED)
    return condition_of(cx, node)


def read_condition(cx: TypeScriptContext, node: Node | None) -> Expr:
    """Read something in which a call may be a type guard, and a member may be absent."""
    cx.in_condition += 1
    value = cx.expr(node)
    cx.in_condition -= 1
    _allow_absence(cx, node)
    return value


def _allow_absence(cx: TypeScriptContext, node: Node | None) -> None:
    """In JavaScript, `if (a.b)` allows for `b` to be absent. A Vue component's `if (this.b)` tests its value."""
    node = bare(node)
    if node is None or node.type != "member_expression" or cx.is_typed:
        return
    if cx.locals.get(THIS) is not INSTANCE or text(node.child(0)) != "this":
        cx.tested_names.add(last_word(node))


@handles("binary_expression")
def read_binary_expression(cx: TypeScriptContext, node: Node) -> Expr:
    """A chain such as `a + b + c` is read in a loop, since it may be thousands of operands long."""
    left, operations = operator_chain(node)
    if left is None:
        return UNKNOWN
    logical = _operator(node) in ("&&", "||")
    cx.in_condition += logical
    value = cx.expr(left)
    for operation in operations:
        operator, right = _operator(operation), operation.child_by_field_name("right")
        if right is None:
            value = UNKNOWN
        elif operator in _LOGICAL:
            value = _read_logical(cx, operation, operator, left, value, right)
            if cx.in_condition > logical:
                _allow_absence(cx, right)
        elif operator in _COMPARISONS:
            value = _read_comparison(cx, operation, operator, left, value, right)
        elif operator in ("instanceof", "in"):
            value = _read_type_test(cx, operation, operator, left, right)
        else:
            value = _read_arithmetic(cx, operator, value, right)
        left = operation
    cx.in_condition -= logical
    return value


def _operator(node: Node) -> str:
    operator = node.child_by_field_name("operator")
    return "" if operator is None else operator.type


def _read_logical(cx: TypeScriptContext, node: Node, operator: str, left: Node, value: Expr, right: Node) -> Expr:
    """`left && right`, `left || right` or `left ?? right`, where `left` has been read as `value`."""
    _allow_absence(cx, left)
    if operator == "??":
        return either(non_null(cx.use(value, COMPARED)), cx.expr(right))
    cx.use(value, TESTED)
    first = condition_of(cx, left)
    first = Condition(first.if_true[-_MAX_TESTS:], first.if_false[-_MAX_TESTS:])
    reached = first if operator == "&&" else first.negated()
    with branch(cx, reached) if reached.if_true else NOTHING:
        other = cx.expr(right)
    second = condition_of(cx, right)
    cx.conditions[node.id] = first.both(second) if operator == "&&" else first.one_of(second)
    return other if operator == "&&" else either(non_null(value), other)


def _read_comparison(cx: TypeScriptContext, node: Node, operator: str, left: Node, value: Expr, right: Node) -> Expr:
    is_identity = operator[0] in "=!" and left.type not in _LITERALS and right.type not in _LITERALS
    cx.use(value, COMPARED | FOR_IDENTITY * is_identity)
    other = cx.use(cx.expr(right), COMPARED | FOR_IDENTITY * is_identity)
    require_operands(cx, operator, value, other, right)
    if other is NULL:
        _allow_absence(cx, left)
    if operator[0] in "=!":
        equal = equality(cx, left, value, right, other)
        cx.conditions[node.id] = equal if operator[0] == "=" else equal.negated()
    return BOOLEAN


def _read_type_test(cx: TypeScriptContext, node: Node, operator: str, left: Node, right: Node) -> Expr:
    """`pet instanceof Cat` or `"meow" in pet`."""
    other = cx.expr(right)
    if operator == "in":
        cx.tested_names.add(literal(left) or "")
        narrow_to(cx, right, UNKNOWN)
    else:
        narrow_to(cx, left, x.Of(other))
        cx.conditions[node.id] = instance_test(cx, left, other)
    return UNKNOWN


def _read_arithmetic(cx: TypeScriptContext, operator: str, value: Expr, right: Node) -> Expr:
    cx.use(value, COMPUTED)
    other = cx.use(cx.expr(right), COMPUTED)
    require_operands(cx, operator, value, other, right)
    is_joined = operator == "+" and (literals.is_string(value, STRING) or literals.is_string(other, STRING))
    return literals.joined(STRING, [value, other]) if is_joined else UNKNOWN


@handles("unary_expression")
def read_unary_expression(cx: TypeScriptContext, node: Node) -> None:
    operand, operator = node.child_by_field_name("argument"), _operator(node)
    if operator == "!":
        cx.conditions[node.id] = read_test(cx, operand).negated()
    elif operator == "typeof" and operand is not None and operand.type == "identifier":
        if cx.locals.get(text(operand)) is None:
            cx.tested_names.add(text(operand))
        cx.expr(operand)
    elif operator in ("typeof", "delete"):
        read_condition(cx, operand)
    elif operator == "void":
        cx.expr(operand)
    else:
        cx.use(cx.expr(operand), COMPUTED)


@handles("ternary_expression")
def read_ternary_expression(cx: TypeScriptContext, node: Node) -> Expr:
    expected = cx.take_expected()
    condition = read_test(cx, node.child_by_field_name("condition"))
    with branch(cx, condition):
        chosen = cx.expecting(expected, node.child_by_field_name("consequence"))
    with else_branch(cx, condition):
        return either(chosen, cx.expecting(expected, node.child_by_field_name("alternative")))


def else_branch(cx: TypeScriptContext, condition: Condition) -> Undo[None]:
    """The second arm of a test. It says nothing of where it is skipped, since the first arm may have assigned."""
    return branch(cx, Condition(condition.if_false))
