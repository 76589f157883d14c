"""Reads names, literals, fields and operators.

`boat.speed + wind` refers to the field `speed`, and calls `add` if the type of `speed` is this repository's.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import CALLABLE, TYPE, UNKNOWN, VALUE, Expr, builtin, invoke
from gate.facts.file import CALLS
from gate.languages.rust import tables
from gate.languages.rust.attributes import attributed
from gate.languages.rust.context import FILE_START, RustContext
from gate.languages.rust.patterns import first_argument
from gate.languages.rust.syntax import identifier
from gate.languages.rust.types import read_name, read_path, read_type
from gate.syntax.nodes import children, nth, operator_chain, text

STR = builtin("str")
_ARITHMETIC = {"+": "add", "-": "sub", "*": "mul", "/": "div", "%": "rem", "|": "bitor", "&": "bitand", "^": "bitxor"}
_OPERATORS = _ARITHMETIC | {f"{sign}=": f"{name}_assign" for sign, name in _ARITHMETIC.items()}
_MAX_OPERATORS = 4
"""How many operators of `a + b + ..` are followed. The value grows with each."""
_MAX_LITERAL_FIELDS = 8
"""How many fields of a struct literal are kept to infer its type arguments."""


@handles("identifier", "self")
def read_identifier(cx: RustContext, node: Node) -> Expr:
    return read_name(cx, node, VALUE)


@handles("scoped_identifier")
def read_scoped_identifier(cx: RustContext, node: Node) -> Expr:
    return read_path(cx, node, VALUE)


@handles("label", "lifetime", "attribute_item", "inner_attribute_item", "line_comment", "token_tree")
def skip(cx: RustContext, node: Node) -> None:
    """Labels, lifetimes, attributes and bare tokens refer to nothing."""


@handles("string_literal", "raw_string_literal")
def read_string_literal(cx: RustContext, node: Node) -> Expr:
    return builtin("slice", builtin("u8")) if (node.text or b"")[:1] == b"b" else STR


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
    shape = x.Module("", tables.FIELDS, (type_, UNKNOWN))
    fields: dict[str, Expr] = {}
    for part in children(node.child_by_field_name("body")):
        inner = attributed(part)
        if part.type == "base_field_initializer" or not inner:
            cx.descend(part)
            continue
        name, attributes = inner[0]
        with cx.guard(attributes.is_conditional):
            cx.refer(x.Attr(shape, identifier(name), VALUE), name)
            value = cx.expr(inner[-1][0])
        if value is not UNKNOWN and len(fields) < _MAX_LITERAL_FIELDS:
            fields[identifier(name)] = value
    return x.Module("", tables.BUILT, (type_, x.Shape(tuple(fields), tuple(fields.values()))))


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
    operator, right = node.child_by_field_name("operator"), cx.field(node, "right")
    method = _OPERATORS.get(text(operator))
    is_builtin = type(left) is x.Of and type(left.type) is x.Builtin
    if operator is None or method is None or left is UNKNOWN or is_builtin:
        return UNKNOWN
    with cx.guard():
        return cx.refer(
            x.Call(x.Attr(x.Module("", tables.OPERAND, (left,)), method, CALLABLE), (right,)), operator, CALLS
        )


@handles("unary_expression")
def read_unary_expression(cx: RustContext, node: Node) -> Expr:
    """`*a` is read as `a`, since member lookup goes through pointers anyway."""
    value = cx.expr(nth(node, -1))
    return value if node.children[0].type == "*" else UNKNOWN


@handles("try_expression")
def read_try_expression(cx: RustContext, node: Node) -> Expr:
    return first_argument(cx.expr(nth(node, 0)))


@handles("await_expression")
def read_await_expression(cx: RustContext, node: Node) -> Expr:
    return invoke(cx.expr(nth(node, 0)), "awaited")


@handles("async_block")
def read_async_block(cx: RustContext, node: Node) -> Expr:
    return builtin("Future", cx.expr(nth(node, -1)))


@handles("type_cast_expression")
def read_type_cast_expression(cx: RustContext, node: Node) -> Expr:
    cx.field(node, "value")
    return read_type(cx, node.child_by_field_name("type"))


@handles("index_expression")
def read_index_expression(cx: RustContext, node: Node) -> Expr:
    base, position = cx.expr(nth(node, 0)), cx.expr(nth(node, 1))
    if base is UNKNOWN:
        return UNKNOWN
    with cx.guard():
        method = x.Attr(x.Module("", tables.OPERAND, (base,)), "index", CALLABLE)
        cx.refer(x.Call(method, (position,)), node.children[1], CALLS)
    return x.Module("", tables.INDEXED, (base, invoke(base, "index", position), position))


@handles("range_expression")
def read_range_expression(cx: RustContext, node: Node) -> Expr:
    cx.descend(node)
    return builtin("Range")


@handles("tuple_expression")
def read_tuple_expression(cx: RustContext, node: Node) -> Expr:
    return x.Row(tuple(_read_elements(cx, node)))


@handles("array_expression")
def read_array_expression(cx: RustContext, node: Node) -> Expr:
    items = _read_elements(cx, node)
    return builtin("slice", items[0] if items else UNKNOWN)


def _read_elements(cx: RustContext, node: Node) -> list[Expr]:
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
    if left is not None and left.type == "identifier" and before in (UNKNOWN, x.Name("None", VALUE)):
        cx.locals.assign(identifier(left), value)
