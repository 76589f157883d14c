"""Reads Python's literals, comprehensions and operators.

`[u.name for u in users]` gives a list of the `name` of what iterating over `users` gives. `a + b` calls `a.__add__`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.extract.values import iterated, unwrapped
from gate.facts import exprs as x
from gate.facts.exprs import NEVER, UNKNOWN, Expr, builtin, either, invoke
from gate.languages.python.context import PythonContext
from gate.languages.python.names import implicit_call
from gate.languages.python.special_calls import BOOL
from gate.languages.python.syntax import SPLATS
from gate.syntax.nodes import children, nth, operator_chain

STR, INT = builtin("str"), builtin("int")
_SEQUENCES = frozenset({"tuple", "pattern_list", "tuple_pattern", "list_pattern", "list", "expression_list"})
_COMPREHENSIONS = {"list_comprehension": "list", "set_comprehension": "set", "generator_expression": "Iterator"}
_OPERATORS = {
    "+": "__add__", "-": "__sub__", "*": "__mul__", "/": "__truediv__", "//": "__floordiv__", "%": "__mod__",
    "@": "__matmul__", "**": "__pow__", "|": "__or__", "&": "__and__", "^": "__xor__", "<<": "__lshift__",
    ">>": "__rshift__",
}  # fmt: skip
_MAX_ITEMS = 8
"""How many items of a literal are told apart. The rest count as unknown."""
_MAX_OPERANDS = 4
"""A longer chain such as `a + b + ...` has an unknown value, so that values stay small."""
_MAX_INDEX_DIGITS = 2
"""`row[12]` picks an item of a tuple. A longer index is taken as any other."""


def element(iterable: Expr) -> Expr:
    """What iterating over a value gives."""
    return iterated(iterable, "__iter__", "__next__")


def awaited(value: Expr) -> Expr:
    return unwrapped(value, "__await__")


def position_member(index: int) -> str:
    """The member that `a, b = value` reads: a named tuple's field, or else any element."""
    return f"<{index}>"


@handles("lambda")
def read_lambda(cx: PythonContext, node: Node) -> Expr:
    """The parameters have the types that the lambda's place expects, as in `sorted(users, key=lambda u: u.id)`."""
    expected = cx.take_expected()
    cx.functions_read += 1
    params = children(node.child_by_field_name("parameters"))
    for param in params:
        cx.field(param, "value")
    with cx.function():
        for at, param in enumerate(params):
            name = nth(param, 0) or param
            cx.locals.bind(cx.text(name), x.Input(expected, at) if expected is not UNKNOWN else UNKNOWN)
        return x.Func((UNKNOWN,) * len(params), cx.field(node, "body"))


@handles("string")
def read_string(cx: PythonContext, node: Node) -> Expr:
    if cx.source[node.start_byte] not in b"\"'":
        cx.descend(node)  # Only a string with a prefix can hold code: `f"{name}"`.
    return STR


@handles("concatenated_string")
def read_concatenated_string(cx: PythonContext, node: Node) -> Expr:
    cx.descend(node)
    return STR


@handles("integer")
def read_integer(cx: PythonContext, node: Node) -> Expr:
    return INT


@handles("true", "false")
def read_boolean(cx: PythonContext, node: Node) -> Expr:
    return BOOL


@handles("none")
def read_none(cx: PythonContext, node: Node) -> Expr:
    return NEVER


def read_values(cx: PythonContext, node: Node) -> list[Expr]:
    return [cx.expr(child) for child in node.named_children if not child.is_extra]


@handles("parenthesized_expression")
def read_any_of(cx: PythonContext, node: Node) -> Expr:
    """Any one of the values inside `node`."""
    values = read_values(cx, node)
    if len(values) > _MAX_ITEMS:
        values[_MAX_ITEMS:] = [UNKNOWN]
    return values[0] if len(values) == 1 else either(*values) if values else UNKNOWN


@handles("list", "set")
def read_list(cx: PythonContext, node: Node) -> Expr:
    return builtin(node.type, read_any_of(cx, node))


@handles("tuple", "expression_list")
def read_tuple(cx: PythonContext, node: Node) -> Expr:
    if node.named_child_count > _MAX_ITEMS or any(child.type in SPLATS for child in node.named_children):
        return builtin("tuple", read_any_of(cx, node))
    return x.Row(tuple(read_values(cx, node)))


@handles("pair")
def read_pair(cx: PythonContext, node: Node) -> Expr:
    return read_values(cx, node)[-1]


@handles("dictionary")
def read_dictionary(cx: PythonContext, node: Node) -> Expr:
    return builtin("dict", UNKNOWN, read_any_of(cx, node))


@handles("list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression")
def read_comprehension(cx: PythonContext, node: Node) -> Expr:
    body, *clauses = children(node)
    with cx.locals.block():
        for clause in clauses:
            if clause.type != "for_in_clause":
                cx.expr(clause)
                continue
            for name, part in unpack(nth(clause, 0), read_iterable(cx, clause)):
                cx.locals.bind(cx.text(name), part)
        value = cx.expr(body)
    kind = _COMPREHENSIONS.get(node.type)
    return builtin(kind, value) if kind else builtin("dict", UNKNOWN, value)


def read_iterable(cx: PythonContext, loop: Node) -> Expr:
    """What each turn of a `for` statement or clause gives."""
    iterable = loop.child_by_field_name("right") or loop
    start, step = ("__aiter__", "__anext__") if loop.children[0].type == "async" else ("__iter__", "__next__")
    item = invoke(implicit_call(cx, cx.field(loop, "right"), start, iterable), step)
    return awaited(item) if step == "__anext__" else item


@handles("await")
def read_await(cx: PythonContext, node: Node) -> Expr:
    return awaited(read_any_of(cx, node))


@handles("conditional_expression")
def read_conditional_expression(cx: PythonContext, node: Node) -> Expr:
    chosen, condition, otherwise = children(node)
    cx.expr(condition)
    return either(cx.expr(chosen), cx.expr(otherwise))


@handles("boolean_operator")
def read_boolean_operator(cx: PythonContext, node: Node) -> Expr:
    first, operations = operator_chain(node)
    value = cx.expr(first)
    for operation in operations:
        right = cx.field(operation, "right")
        value = either(value, right) if _operator(operation) == "or" else right
    return value


@handles("binary_operator")
def read_binary_operator(cx: PythonContext, node: Node) -> Expr:
    first, operations = operator_chain(node)
    value = cx.expr(first)
    if len(operations) > _MAX_OPERANDS:
        value = UNKNOWN
    for operation in operations:
        right = cx.field(operation, "right")
        if value is not STR:
            value = implicit_call(cx, value, _OPERATORS[_operator(operation)], operation, right)
    return value


@handles("subscript")
def read_subscript(cx: PythonContext, node: Node, method: str = "__getitem__") -> Expr:
    value, *indexes = children(node)
    base = cx.expr(value)
    for index in indexes:
        cx.expr(index)
    item = implicit_call(cx, base, method, node, UNKNOWN)
    kind = indexes[0].type if len(indexes) == 1 and base is not UNKNOWN else ""
    if kind == "slice":
        return base
    at = cx.text(indexes[0]) if kind == "integer" else ""
    return x.Item(base, int(at), item) if at.isdigit() and len(at) <= _MAX_INDEX_DIGITS else item


def unpack(target: Node | None, value: Expr) -> list[tuple[Node, Expr]]:
    """The simple targets inside `target`, each with its part of `value`."""
    if target is None:
        return []
    kind = target.type
    if kind in ("as_pattern_target", "parenthesized_expression"):
        return unpack(nth(target, 0), value)
    if kind in SPLATS:
        return unpack(nth(target, 0), builtin("list"))
    if kind not in _SEQUENCES:
        return [(target, value)]
    parts = children(target)
    if kind == "tuple_pattern" and target.child_count == 3:
        return unpack(parts[0], value)  # `(a)` has no comma, so it is no tuple.
    known = value is not UNKNOWN and not any(part.type in SPLATS for part in parts)
    return [
        pair
        for at, part in enumerate(parts)
        for pair in unpack(part, x.Item(value, at, x.Attr(value, position_member(at))) if known else UNKNOWN)
    ]


def _operator(operation: Node) -> str:
    operator = operation.child_by_field_name("operator")
    if operator is None:
        raise ValueError("an operation without an operator")
    return operator.type
