"""Names, literals, operators and members.

`cart->total + tax` refers to `cart`, its member `total` and `tax`, and to `operator+` if a class overloads that.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import ANY, UNKNOWN, VALUE, Expr, builtin
from gate.facts.file import CALLS, WRITES
from gate.languages.cpp.context import CppContext
from gate.languages.cpp.keywords import KEYWORDS
from gate.languages.cpp.tables import DESTRUCTOR, OPERATOR, POINTEE, POINTER
from gate.languages.cpp.types import is_builtin, pointer, read_name
from gate.syntax.nodes import children, nth, operator_chain, text

BOOL, INT, STRING = builtin("bool"), builtin("int"), pointer(builtin("char"))
_MAX_OPERANDS = 100
"""Further along a chain, the type of its left side is no longer followed."""
_COMPARISONS = ("==", "!=", "<", ">", "<=", ">=")


def pointee(value: Expr) -> Expr:
    """What `*value` is. Unless it is a plain pointer, the resolver works that out."""
    if type(value) is x.Of and value.type == x.Builtin(POINTER):
        return value.args[0]
    return UNKNOWN if value is UNKNOWN else x.Module("", POINTEE, (value,))


# Names and literals


@handles("identifier")
def read_identifier(cx: CppContext, node: Node) -> Expr:
    if text(node) in KEYWORDS and cx.is_cpp:
        return UNKNOWN
    return cx.name(node, ANY if cx.is_cpp else VALUE)


@handles("qualified_identifier", "template_function")
def read_qualified_identifier(cx: CppContext, node: Node) -> Expr:
    return read_name(cx, node)[0]


@handles("this")
def read_this(cx: CppContext, node: Node) -> Expr:
    return pointer(this_value(cx))


def this_value(cx: CppContext) -> Expr:
    scope = cx.scope
    while scope.this is None and scope.parent is not None:
        scope = scope.parent
    return scope.this or UNKNOWN


@handles("number_literal")
def read_number_literal(cx: CppContext, node: Node) -> Expr:
    spelled = text(node).lower()
    if "x" not in spelled and ("." in spelled or "e" in spelled):
        return builtin("float" if spelled.endswith("f") else "double")
    suffix = spelled[len(spelled.rstrip("ul")) :]
    return builtin(" ".join(["unsigned"] * ("u" in suffix) + ["long"] * ("l" in suffix))) if suffix else INT


@handles("string_literal", "raw_string_literal")
def read_string_literal(cx: CppContext, node: Node) -> Expr:
    return STRING if (node.text or b"")[:1] in b'"R' else UNKNOWN


@handles("concatenated_string")
def read_concatenated_string(cx: CppContext, node: Node) -> Expr:
    cx.descend(node)
    return STRING


@handles("char_literal")
def read_char_literal(cx: CppContext, node: Node) -> Expr:
    return builtin("char")


@handles("true", "false")
def read_boolean(cx: CppContext, node: Node) -> Expr:
    return BOOL


@handles("null")
def read_null(cx: CppContext, node: Node) -> Expr:
    return builtin("nullptr")


# Operators


def apply_operator(cx: CppContext, name: str, node: Node, *operands: Expr) -> Expr:
    """The result of an operator, which is a call if a class overloads it."""
    if all(each is UNKNOWN for each in operands):
        return UNKNOWN
    made = x.Call(x.Module(name, OPERATOR, operands), spread=True)
    if cx.is_cpp and not all(each is UNKNOWN or is_builtin(each) for each in operands):
        with cx.guard():
            cx.refer(made, node, CALLS)
    return made


@handles("binary_expression")
def read_binary_expression(cx: CppContext, node: Node) -> Expr:
    """Read a chain of operators from the left, without recursion."""
    first, chain = operator_chain(node)
    value = cx.expr(first)
    for count, link in enumerate(chain):
        value = _read_operation(cx, link, value if count < _MAX_OPERANDS or is_builtin(value) else UNKNOWN)
    return value


def _read_operation(cx: CppContext, node: Node, left: Expr) -> Expr:
    right, sign = cx.field(node, "right"), node.child_by_field_name("operator")
    if sign is None or sign.type in ("&&", "||"):
        return BOOL
    if cx.is_cpp and not (is_builtin(left) and is_builtin(right)):
        left = apply_operator(cx, f"operator{sign.type}", sign, left, right)
    return BOOL if sign.type in _COMPARISONS else left


@handles("assignment_expression")
def read_assignment_expression(cx: CppContext, node: Node) -> Expr:
    right, left = cx.field(node, "right"), cx.field(node, "left")
    if type(left) is x.Attr:
        cx.mark(left, WRITES)
    sign = node.child_by_field_name("operator")
    if cx.is_cpp and sign is not None and not is_builtin(left):
        apply_operator(cx, f"operator{sign.type}", sign, left, right)
    return left


@handles("unary_expression", "update_expression")
def read_unary_expression(cx: CppContext, node: Node) -> Expr:
    value, sign = cx.field(node, "argument"), node.child_by_field_name("operator") or node
    if cx.is_cpp and not is_builtin(value):
        apply_operator(cx, f"operator{sign.type}", sign, value)
    return BOOL if sign.type == "!" else value


@handles("pointer_expression")
def read_pointer_expression(cx: CppContext, node: Node) -> Expr:
    value = cx.field(node, "argument")
    if node.children[0].type == "&":
        return pointer(value)
    return apply_operator(cx, "operator*", node, value) if cx.is_cpp and not is_builtin(value) else pointee(value)


@handles("subscript_expression")
def read_subscript_expression(cx: CppContext, node: Node) -> Expr:
    value = cx.field(node, "argument")
    index = cx.expr(node.child_by_field_name("index") or nth(node.child_by_field_name("indices"), 0))
    if cx.is_cpp and not is_builtin(value):
        return apply_operator(cx, "operator[]", node, value, index)
    return pointee(value)


@handles("parenthesized_expression", "comma_expression")
def read_parenthesized_expression(cx: CppContext, node: Node) -> Expr:
    return [UNKNOWN, *[cx.expr(each) for each in children(node)]][-1]


@handles("conditional_expression")
def read_conditional_expression(cx: CppContext, node: Node) -> Expr:
    cx.field(node, "condition")
    options = [cx.field(node, "consequence"), cx.field(node, "alternative")]
    return next((each for each in options if each is not UNKNOWN and each != builtin("nullptr")), UNKNOWN)


@handles("cast_expression")
def read_cast_expression(cx: CppContext, node: Node) -> Expr:
    cx.field(node, "value")
    return cx.field(node, "type")


@handles("sizeof_expression")
def read_sizeof_expression(cx: CppContext, node: Node) -> Expr:
    cx.descend(node)
    return builtin("unsigned long")


@handles("offsetof_expression")
def read_offsetof_expression(cx: CppContext, node: Node) -> Expr:
    cx.attr(cx.field(node, "type"), node.child_by_field_name("member"))
    return builtin("unsigned long")


@handles("field_expression")
def read_field_expression(cx: CppContext, node: Node) -> Expr:
    return read_member(cx, node)[0]


def read_member(cx: CppContext, node: Node) -> tuple[Expr, tuple[Expr, ...]]:
    """`cart.get<int>` or `cart->get<int>`: the member, and its template arguments."""
    value, name = cx.field(node, "argument"), node.child_by_field_name("field")
    sign = node.child_by_field_name("operator")
    if name is None or sign is None or sign.type not in (".", "->"):
        return UNKNOWN, ()
    if sign.type == "->":
        if cx.is_cpp and not is_builtin(value):
            apply_operator(cx, "operator->", sign, value)
        value = pointee(value)
    if name.type == "destructor_name":
        apply_operator(cx, DESTRUCTOR, name, value)
        return UNKNOWN, ()
    if name.type == "qualified_identifier":
        with cx.guard():
            return read_name(cx, name)
    return read_name(cx, name, ANY, value)
