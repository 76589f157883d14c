"""Names, literals, operators and members.

`cart->total + tax` refers to `cart`, its member `total` and `tax`, and to `operator+` if a class overloads that.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.extract.shapes import require_support
from gate.facts import exprs as x
from gate.facts.exprs import ANY, UNKNOWN, VALUE, Expr, builtin
from gate.facts.file import AWAITED, CALLS, COMPARED, COMPUTED, INDEXED, TESTED, WRITES, Usage
from gate.languages.cpp.context import CppContext
from gate.languages.cpp.keywords import KEYWORDS
from gate.languages.cpp.tables import DESTRUCTOR, OPERATOR, POINTEE, POINTER
from gate.languages.cpp.types import is_builtin, pointer, read_name, without_const
from gate.syntax.nodes import children, nth, operator_chain, text

BOOL, INT = builtin("bool"), builtin("int")
_MAX_OPERANDS = 100
"""Further along a chain, the type of its left side is no longer followed."""
_COMPARISONS = ("==", "!=", "<", ">", "<=", ">=")
_LOGICAL = ("&&", "||", "and", "or")
_USAGE_OF_OPERANDS = dict.fromkeys((*_COMPARISONS, "<=>", "not_eq"), COMPARED) | dict.fromkeys(_LOGICAL, TESTED)


def pointee(value: Expr) -> Expr:
    """What `*value` is. Unless it is a plain pointer, the resolver works that out."""
    value = x.widened(value)
    if type(value) is x.Of and value.type == x.Builtin(POINTER):
        return value.args[0]
    return UNKNOWN if value is UNKNOWN else x.Intrinsic(POINTEE, (value,))


def use(cx: CppContext, value: Expr, usage: Usage) -> Expr:
    """Note what is done with a value, also through a local such as `const auto ok = check();`."""
    cx.use(without_const(value), usage)
    return value


def _result_like(operand: Expr) -> Expr:
    """A result that has the type of `operand`, but is not it: `if (size() - 1)` does not test the call."""
    return x.Indirect(operand) if isinstance(operand, x.Call | x.Name | x.Attr) else x.widened(operand)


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


@handles("char_literal")
def read_char_literal(cx: CppContext, node: Node) -> Expr:
    return builtin("char")


@handles("true", "false")
def read_boolean(cx: CppContext, node: Node) -> Expr:
    return BOOL


@handles("null")
def read_null(cx: CppContext, node: Node) -> Expr:
    return x.NULL


# Operators


def apply_operator(cx: CppContext, name: str, node: Node, *operands: Expr) -> Expr:
    """The result of an operator, which is a call if a class overloads it."""
    if all(each is UNKNOWN for each in operands):
        return UNKNOWN
    made = x.Call(x.Intrinsic(OPERATOR, operands, name), spread=True)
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
    sign = node.child_by_field_name("operator") or node
    usage = _USAGE_OF_OPERANDS.get(sign.type, COMPUTED)
    use(cx, left, usage)
    right = use(cx, cx.field(node, "right"), usage)
    if usage == TESTED or sign is node:
        return BOOL
    if cx.is_cpp and not (is_builtin(left) and is_builtin(right)):
        result = apply_operator(cx, f"operator{sign.type}", sign, left, right)
    elif sign.type == "-" and not (is_builtin(right) and x.last_name(right) != POINTER):
        result = UNKNOWN  # `end - start` is a number, and `end - count` a pointer.
    else:
        result = _result_like(left)
    return BOOL if sign.type in _COMPARISONS else result


@handles("assignment_expression")
def read_assignment_expression(cx: CppContext, node: Node) -> Expr:
    sign, right = node.child_by_field_name("operator"), cx.field(node, "right")
    if sign is not None and sign.type != "=":
        use(cx, right, COMPUTED)
    left = cx.field(node, "left")
    if type(left) is x.Attr:
        cx.mark(left, WRITES)
    if sign is not None and sign.type == "=" and not cx.is_cpp:  # In C++, an `operator=` may take anything.
        cx.flow("assigned", x.last_name(left), right, left, node)
    if cx.is_cpp and sign is not None and not is_builtin(left):
        apply_operator(cx, f"operator{sign.type}", sign, left, right)
    return _result_like(left)


@handles("unary_expression", "update_expression")
def read_unary_expression(cx: CppContext, node: Node) -> Expr:
    value, sign = cx.field(node, "argument"), node.child_by_field_name("operator") or node
    is_negation = sign.type in ("!", "not")
    use(cx, value, TESTED if is_negation else COMPUTED)
    if cx.is_cpp and not is_builtin(value):
        apply_operator(cx, f"operator{sign.type}", sign, value)
    return BOOL if is_negation else _result_like(value)


@handles("co_await_expression")
def read_co_await_expression(cx: CppContext, node: Node) -> None:
    use(cx, cx.field(node, "argument"), AWAITED)


@handles("pointer_expression")
def read_pointer_expression(cx: CppContext, node: Node) -> Expr:
    value = cx.field(node, "argument")
    if node.children[0].type == "&":
        return pointer(value)
    return apply_operator(cx, "operator*", node, value) if cx.is_cpp and not is_builtin(value) else pointee(value)


@handles("subscript_expression")
def read_subscript_expression(cx: CppContext, node: Node) -> Expr:
    value = use(cx, cx.field(node, "argument"), INDEXED)
    index = cx.expr(node.child_by_field_name("index") or nth(node.child_by_field_name("indices"), 0))
    if cx.is_cpp and not is_builtin(value):
        return apply_operator(cx, "operator[]", node, require_support(cx, value, "indexed", node), index)
    return pointee(value)


@handles("parenthesized_expression", "comma_expression")
def read_parenthesized_expression(cx: CppContext, node: Node) -> Expr:
    return [UNKNOWN, *[cx.expr(each) for each in children(node)]][-1]


@handles("conditional_expression")
def read_conditional_expression(cx: CppContext, node: Node) -> Expr:
    """Both branches have one type, so the first that shows it will do. No type is optional: any pointer may be null."""
    use(cx, cx.field(node, "condition"), TESTED)
    options = [cx.field(node, "consequence"), cx.field(node, "alternative")]
    if all(type(each) is x.Text for each in options) and x.widened(options[0]) is x.widened(options[1]):
        return x.either(*options)
    return x.widened(next((each for each in options if each is not UNKNOWN and each is not x.NULL), UNKNOWN))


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
