"""Reads Python's conditions: what they test, and what that shows of a variable.

`user is not None and user.active` marks `user.active` as tested, and reads it with a `user` that is not None.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract import narrowing
from gate.extract.extractor import handles
from gate.extract.narrowing import SAYS_NOTHING, Condition
from gate.extract.shapes import require_operands
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr, either
from gate.facts.file import COMPARED, FOR_IDENTITY, PASSED_ON, TESTED, Usage
from gate.languages.python.context import PythonContext
from gate.languages.python.names import MAX_PATH_BYTES
from gate.languages.python.special_calls import read_tested_types
from gate.languages.python.syntax import items_of, last_word, operator_of, unparenthesized
from gate.languages.python.type_hints import is_type_name
from gate.languages.python.values import BOOL, not_null
from gate.syntax.nodes import children, nth, operator_chain

_SHARED_IN_PRELUDE = frozenset({
    "OrderedDict", "defaultdict", "set", "frozenset", "Set", "MutableSet", "Iterable", "Iterator", "AsyncIterable",
    "AsyncIterator", "AsyncGenerator",
})  # fmt: skip
"""The prelude has one class for several of these, so failing a test for one does not rule that class out."""
_EQUALITIES = frozenset({"==", "!=", "is", "is not", "in", "not in"})
_LITERALS = frozenset({"none", "true", "false", "integer", "float", "string"})
_MAX_TESTS = 24
"""A longer chain of `and` or `or` narrows nothing further."""


def read_condition(cx: PythonContext, node: Node) -> Condition:
    return _read(cx, node, TESTED)[1]


def allow_types(cx: PythonContext, tests: tuple[narrowing.Test, ...]) -> None:
    """Where the reach of `isinstance(pet, Cat)` is not known, `pet` may also be a Cat from here on."""
    for test in tests:
        if test.passed and test.tested is not x.NULL:
            cx.locals.may_also_be(test.subject, test.tested)


@handles("boolean_operator", "not_operator", "comparison_operator")
def read_logic(cx: PythonContext, node: Node) -> Expr:
    """Outside a condition, as in `ok = isinstance(pet, Cat) and pet.tame`."""
    value, condition = _read(cx, node, PASSED_ON)
    allow_types(cx, condition.if_true + condition.if_false)
    return value


@handles("conditional_expression")
def read_conditional_expression(cx: PythonContext, node: Node) -> Expr:
    chosen, test, otherwise = children(node)
    condition = read_condition(cx, test)
    return either(_read_if(cx, condition, chosen)[0], _read_if(cx, condition.negated(), otherwise)[0])


def _read(cx: PythonContext, node: Node, usage: Usage) -> tuple[Expr, Condition]:
    """The value of an expression, and what its being true or false shows."""
    kind = node.type
    if kind == "parenthesized_expression" and (inner := unparenthesized(node)) is not None:
        node, kind = inner, inner.type
    if kind == "comparison_operator":
        return UNKNOWN, _read_comparison(cx, node)
    if kind == "boolean_operator":
        return _read_chain(cx, node, usage)
    if kind == "not_operator":
        return BOOL, read_condition(cx, node.named_children[-1]).negated()
    if kind == "call" and cx.source.startswith(b"isinstance(", node.start_byte):
        callee, *_, arguments = node.named_children
        if callee.type == "identifier" and len(args := children(arguments)) == 2:
            return BOOL, _read_isinstance(cx, args[0], args[1])
    value = cx.expr(node)
    if usage:
        cx.use(value, usage)
    subject = _subject(cx, node, value) if value is not UNKNOWN else ""
    return value, narrowing.is_truthy(subject) if subject else SAYS_NOTHING


def _read_if(cx: PythonContext, condition: Condition, node: Node, usage: Usage = PASSED_ON) -> tuple[Expr, Condition]:
    """Read an operand that is evaluated only if `condition` holds."""
    if condition.if_true:
        with narrowing.branch(cx, condition):
            value, shown = _read(cx, node, usage)
    else:
        value, shown = _read(cx, node, usage)
    if not usage:
        allow_types(cx, shown.if_true + shown.if_false)
    return value, shown


def _read_chain(cx: PythonContext, node: Node, usage: Usage) -> tuple[Expr, Condition]:
    """`a and b or c`. Every operand but the last is tested, whatever is done with the whole."""
    first, operations = operator_chain(node)
    value, left = _read(cx, first or node.children[0], TESTED)
    for operation in operations:
        operand, used = operation.named_children[-1], usage if operation is operations[-1] else TESTED
        if operator_of(operation) == "or":
            other, right = _read_if(cx, left.negated(), operand, used)
            # `isinstance(pet, Cat) or isinstance(pet, Dog)` leaves open which of the two holds.
            allow_types(cx, left.if_true + right.if_true)
            value, left = either(not_null(value), other), left.one_of(right)
        else:
            value, right = _read_if(cx, left, operand, used)
            allow_types(cx, left.if_false + right.if_false)
            left = left.both(right)
        if len(left.if_true) + len(left.if_false) > _MAX_TESTS:
            allow_types(cx, left.if_true + left.if_false)
            left = SAYS_NOTHING
    return value, left


def _read_comparison(cx: PythonContext, node: Node) -> Condition:
    operands = node.named_children
    is_identity = node.children[1].type in _EQUALITIES and not any(each.type in _LITERALS for each in operands)
    values = [cx.use(cx.expr(operand), COMPARED | FOR_IDENTITY * is_identity) for operand in operands]
    require_operands(cx, node.children[1].type, values[0], values[-1] if len(values) == 2 else UNKNOWN, node)
    if len(values) != 2 or operands[1].type != "none" or not (subject := _subject(cx, operands[0], values[0])):
        return SAYS_NOTHING
    operator, is_none = node.children[1].type, narrowing.is_null(subject)
    if cx.locals.find(subject) is None:
        # After `if self.db is None: self.connect()`, `self.db` need not be None any more.
        is_none = Condition((), is_none.if_false)
    return is_none if operator in ("is", "==") else is_none.negated() if operator in ("is not", "!=") else SAYS_NOTHING


def _read_isinstance(cx: PythonContext, node: Node, types: Node) -> Condition:
    subject, tested = _subject(cx, node, cx.expr(node)), read_tested_types(cx, types)
    if not subject or tested is UNKNOWN:
        cx.locals.may_also_be(cx.text(node), tested)
        return SAYS_NOTHING
    condition = narrowing.is_instance(subject, tested)
    return condition if all(map(_names_one_class, items_of(types))) else Condition(condition.if_true)


def _names_one_class(node: Node) -> bool:
    """In `isinstance(pet, kind)`, a `kind: type[Pet]` may hold a subclass, so a Pet can fail the test."""
    if node.type == "binary_operator":
        return all(map(_names_one_class, children(node)))
    word = last_word(node)
    return node.type == "none" or (is_type_name(word) and word not in _SHARED_IN_PRELUDE)


def _subject(cx: PythonContext, node: Node, value: Expr) -> str:
    """The variable or path that a test of `node` narrows, or "". `self` stays as it is, to be known as the receiver."""
    inner = unparenthesized(node) or node
    if inner.type == "named_expression":
        inner = nth(inner, 0) or inner
    if inner.type not in ("identifier", "attribute") or inner.end_byte - inner.start_byte > MAX_PATH_BYTES:
        return ""
    is_receiver = (value.value if type(value) is x.TypeOf else value) is cx.scope.this
    return "" if is_receiver else cx.text(inner)
