"""Reads names, literals, fields and operators.

`boat.speed + wind` refers to the field `speed`, and calls `add` if the type of `speed` is this repository's.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract import literals
from gate.extract.extractor import handles
from gate.extract.shapes import require_keys, require_operands, require_support
from gate.facts import exprs as x
from gate.facts.exprs import CALLABLE, TYPE, UNKNOWN, VALUE, Expr, builtin, invoke
from gate.facts.file import AWAITED, CALLS, COMPARED, COMPUTED, INDEXED, TESTED, UNPACKED
from gate.languages.rust import tables
from gate.languages.rust.attributes import attributed
from gate.languages.rust.context import FILE_START, RustContext
from gate.languages.rust.patterns import first_argument
from gate.languages.rust.strings import STR
from gate.languages.rust.syntax import identifier
from gate.languages.rust.types import read_name, read_path, read_type
from gate.languages.rust.values import NUMBER, of_same_type
from gate.syntax.nodes import children, nth, operator_chain, text

_ARITHMETIC = {"+": "add", "-": "sub", "*": "mul", "/": "div", "%": "rem", "|": "bitor", "&": "bitand", "^": "bitxor"}
_OPERATORS = _ARITHMETIC | {f"{sign}=": f"{name}_assign" for sign, name in _ARITHMETIC.items()}
_MAX_OPERATORS = 4
"""How many operators of `a + b + ..` are followed. The value grows with each."""
_USAGE_OF_OPERANDS = dict.fromkeys(("&&", "||"), TESTED) | dict.fromkeys(("==", "!=", "<", "<=", ">", ">="), COMPARED)
"""Any other operator computes."""


@handles("identifier", "self")
def read_identifier(cx: RustContext, node: Node) -> Expr:
    return read_name(cx, node, VALUE)


@handles("integer_literal", "float_literal")
def read_number(cx: RustContext, node: Node) -> Expr:
    return NUMBER


@handles("boolean_literal")
def read_boolean_literal(cx: RustContext, node: Node) -> Expr:
    return builtin("bool")


@handles("scoped_identifier")
def read_scoped_identifier(cx: RustContext, node: Node) -> Expr:
    return read_path(cx, node, VALUE)


@handles("label", "lifetime", "attribute_item", "inner_attribute_item", "line_comment", "token_tree")
def skip(cx: RustContext, node: Node) -> None:
    """Labels, lifetimes, attributes and bare tokens refer to nothing."""


@handles("field_expression")
def read_field_expression(cx: RustContext, node: Node) -> Expr:
    base, name = cx.field(node, "value"), node.child_by_field_name("field")
    if name is None:
        return UNKNOWN
    if name.type != "integer_literal":
        return cx.refer(cx.shared_attr(base, identifier(name), VALUE), name)
    if base is UNKNOWN or not text(name).isdigit():
        return UNKNOWN
    with cx.guard():
        return x.Item(base, int(text(name)), cx.refer(x.Attr(base, text(name), VALUE), name))


@handles("struct_expression")
def read_struct_expression(cx: RustContext, node: Node) -> Expr:
    type_ = read_path(cx, node.child_by_field_name("name"), TYPE)
    cx.mark(type_.value if type(type_) is x.TypeOf else type_, CALLS)
    shape = x.Intrinsic(tables.FIELDS, (type_, UNKNOWN))
    body = node.child_by_field_name("body")
    fields: list[tuple[Expr, Expr]] = []
    is_open = False
    for part in children(body):
        inner = attributed(part)
        if part.type == "base_field_initializer" or not inner:
            cx.descend(part)
            is_open = True
            continue
        name, attributes = inner[0]
        with cx.guard(attributes.is_conditional):
            field = cx.refer(x.Attr(shape, identifier(name), VALUE), name)
            value = cx.flow("key", identifier(name), cx.expr(inner[-1][0]), field, name)
        fields.append((cx.shared_text(STR, identifier(name)), value))
        is_open |= attributes.is_conditional
    keys = literals.keys(fields, is_open)
    require_keys(cx, shape, node, [key.texts[0] for key, _ in fields if type(key) is x.Text], is_open=is_open)
    return x.Keyed(cx.refer(x.Intrinsic(tables.BUILT, (type_, keys)), body or node), keys)


@handles("parenthesized_expression", "reference_expression", "else_clause", "unsafe_block", "const_block")
def read_parenthesized_expression(cx: RustContext, node: Node) -> Expr:
    return cx.expr(nth(node, -1))


@handles("binary_expression")
def read_binary_expression(cx: RustContext, node: Node) -> Expr:
    """An operator calls a method of its left operand. A long chain is read without recursion."""
    first, chain = operator_chain(node)
    value = cx.expr(first)
    for at, step in enumerate(chain):
        value = _read_operator(cx, step, value if at < _MAX_OPERATORS else UNKNOWN)
    return value


@handles("compound_assignment_expr")
def read_compound_assignment_expr(cx: RustContext, node: Node) -> None:
    _read_operator(cx, node, cx.field(node, "left"))


def _read_operator(cx: RustContext, node: Node, left: Expr) -> Expr:
    operator = node.child_by_field_name("operator")
    sign = text(operator)
    method, usage = _OPERATORS.get(sign), _USAGE_OF_OPERANDS.get(sign, COMPUTED)
    left = x.widened(cx.use(left, usage))
    right = cx.use(cx.field(node, "right"), usage)
    require_operands(cx, sign, left, right, operator)
    is_builtin = type(left) is x.Of and type(left.type) is x.Builtin
    if operator is None or method is None or left is UNKNOWN or is_builtin:
        return UNKNOWN
    with cx.guard():
        return cx.refer(
            x.Call(x.Attr(x.Intrinsic(tables.OPERAND, (left,)), method, CALLABLE), (right,)), operator, CALLS
        )


@handles("unary_expression")
def read_unary_expression(cx: RustContext, node: Node) -> Expr:
    """`*a` is read as `a`, since member lookup goes through pointers anyway."""
    value, operator = cx.expr(nth(node, -1)), node.children[0].type
    if operator == "*":
        return value
    cx.use(value, TESTED if operator == "!" else COMPUTED)
    return UNKNOWN


@handles("try_expression")
def read_try_expression(cx: RustContext, node: Node) -> Expr:
    return first_argument(require_support(cx, cx.use(cx.expr(nth(node, 0)), UNPACKED), "tried", node.children[-1]))


@handles("await_expression")
def read_await_expression(cx: RustContext, node: Node) -> Expr:
    future = require_support(cx, cx.use(cx.expr(nth(node, 0)), AWAITED), "awaited", node.children[-1])
    return invoke(future, "awaited")


@handles("async_block")
def read_async_block(cx: RustContext, node: Node) -> Expr:
    return builtin("Future", cx.expr(nth(node, -1)))


@handles("type_cast_expression")
def read_type_cast_expression(cx: RustContext, node: Node) -> Expr:
    cx.field(node, "value")
    return read_type(cx, node.child_by_field_name("type"))


@handles("index_expression")
def read_index_expression(cx: RustContext, node: Node) -> Expr:
    base, position = cx.use(cx.expr(nth(node, 0)), INDEXED), cx.expr(nth(node, 1))
    if base is UNKNOWN:
        return UNKNOWN
    with cx.guard():
        method = x.Attr(x.Intrinsic(tables.OPERAND, (base,)), "index", CALLABLE)
        cx.refer(x.Call(method, (position,)), node.children[1], CALLS)
    return x.Intrinsic(tables.INDEXED, (base, invoke(base, "index", position), position))


@handles("range_expression")
def read_range_expression(cx: RustContext, node: Node) -> Expr:
    cx.descend(node)
    return builtin("Range")


@handles("tuple_expression")
def read_tuple_expression(cx: RustContext, node: Node) -> Expr:
    return x.TupleOf(tuple(read_elements(cx, node)))


@handles("array_expression")
def read_array_expression(cx: RustContext, node: Node) -> Expr:
    items = read_elements(cx, node)
    return builtin("slice", of_same_type(items[0]) if items else UNKNOWN)


def read_elements(cx: RustContext, node: Node) -> list[Expr]:
    """The values in a tuple or an array."""
    values = []
    for item, attributes in attributed(node):
        with cx.guard(attributes.is_conditional):
            values.append(cx.expr(item))
    return values


@handles("assignment_expression")
def read_assignment_expression(cx: RustContext, node: Node) -> None:
    """An assignment cannot change a type, so it counts only where that was not known: after `let mut a = None;`."""
    left = node.child_by_field_name("left")
    if cx.origin != FILE_START and left is not None and node.parent and node.parent.type == "array_expression":
        # In `format!("{n}", n = 1)`, `n` names an argument and is no variable.
        cx.field(node, "right")
        return
    before, value = cx.expr(left), cx.field(node, "right")
    if left is not None and left.type == "field_expression":
        cx.flow("assigned", text(left), value, before, left)
    if left is not None and left.type == "identifier" and before in (UNKNOWN, x.Name("None", VALUE)):
        cx.locals.assign(identifier(left), of_same_type(value))
