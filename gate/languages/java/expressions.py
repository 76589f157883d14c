"""Reads Java expressions.

`cart.add(1)` is a call of the member `add` of `cart`, and `Cart::new` a function that gives a `Cart`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract import literals
from gate.extract.extractor import handles
from gate.extract.shapes import require_support
from gate.facts import exprs as x
from gate.facts.exprs import CALLABLE, NULL, UNKNOWN, VALUE, Expr, builtin
from gate.facts.file import (
    CALLS,
    COMPUTED,
    INDEXED,
    WRITES,
    scopes_of,
)
from gate.languages.java import queries
from gate.languages.java.builtin_types import PRIMITIVE, VOID, array_of
from gate.languages.java.context import JavaContext
from gate.languages.java.repairs import LATE_CALLS
from gate.languages.java.types import read_parameter, read_type_arguments
from gate.languages.nominal.blocks import read_lambda_body
from gate.languages.nominal.branches import read_condition, read_guarded
from gate.languages.nominal.null_checks import (
    ASSERTIONS,
    after_assertion,
    as_tested,
    note_assignment,
)
from gate.languages.nominal.operators import apply_operator, read_operator_chain, read_prefix_operator
from gate.languages.nominal.variables import declared_type, reassigned
from gate.syntax.nodes import child, children, nth, text

_MAP_LITERALS = (("Map", "of"), ("ImmutableMap", "of"))
_BARE_CALL_CHILDREN = 2
"""`run(x)` has a name and arguments."""
_QUALIFIED_CALL_CHILDREN = 4
"""`task.run(x)` also has an object and a dot. Only a call with more children can have type arguments."""


@handles("decimal_integer_literal", "hex_integer_literal", "octal_integer_literal", "binary_integer_literal")
def read_integer(cx: JavaContext, node: Node) -> Expr:
    return PRIMITIVE["long" if text(node)[-1:] in "lL" else "int"]


@handles("decimal_floating_point_literal", "hex_floating_point_literal")
def read_floating_point(cx: JavaContext, node: Node) -> Expr:
    return PRIMITIVE["float" if text(node)[-1:] in "fF" else "double"]


@handles("true", "false")
def read_boolean(cx: JavaContext, node: Node) -> Expr:
    return cx.boolean


@handles("character_literal")
def read_character_literal(cx: JavaContext, node: Node) -> Expr:
    return PRIMITIVE["char"]


@handles("string_literal")
def read_string_literal(cx: JavaContext, node: Node) -> Expr:
    content = cx.source[node.start_byte + 1 : node.end_byte - 1].decode()
    if queries.STARTS.match(content):
        queries.note(cx, node)
    return literals.string(cx, cx.text_type, None if "\\" in content else content)


@handles("null_literal")
def read_null_literal(cx: JavaContext, node: Node) -> Expr:
    return NULL


@handles("class_literal")
def read_class_literal(cx: JavaContext, node: Node) -> Expr:
    return builtin("Class", cx.expr(nth(node, 0)))


@handles("unary_expression", "update_expression")
def read_unary_expression(cx: JavaContext, node: Node) -> Expr:
    return read_prefix_operator(cx, node.children[0].type, nth(node, 0))


@handles("parenthesized_expression")
def read_parenthesized_expression(cx: JavaContext, node: Node) -> Expr:
    return cx.expr(nth(node, 0))


@handles("binary_expression")
def read_binary_expression(cx: JavaContext, node: Node) -> Expr:
    return read_operator_chain(cx, node, apply_operator)


@handles("ternary_expression")
def read_ternary_expression(cx: JavaContext, node: Node) -> Expr:
    condition = read_condition(cx, node.child_by_field_name("condition"))
    first = read_guarded(cx, condition, node.child_by_field_name("consequence"))
    return x.either(first, read_guarded(cx, condition.negated(), node.child_by_field_name("alternative")))


@handles("cast_expression")
def read_cast_expression(cx: JavaContext, node: Node) -> Expr:
    value = x.either(*[cx.expr(each) for each in node.children_by_field_name("type")])
    cx.expecting(value, node.child_by_field_name("value"))
    return value


@handles("assignment_expression")
def read_assignment_expression(cx: JavaContext, node: Node) -> Expr:
    left = node.child_by_field_name("left")
    target = declared_type(cx.expr(left))
    if left is not None and left.type == "field_access":
        cx.mark(target, WRITES)
    value = cx.expecting(target, node.child_by_field_name("right"))
    if node.children[1].type != "=":
        cx.use(value, COMPUTED)
    else:
        cx.flow("assigned", text(left), value, target, node)
    note_assignment(cx, left, value)
    return reassigned(target)


@handles("array_access")
def read_array_access(cx: JavaContext, node: Node) -> Expr:
    array = require_support(cx, cx.use(cx.field(node, "array"), INDEXED), "indexed", node)
    cx.field(node, "index")
    return x.Item(array, 0, generic=True)


@handles("array_creation_expression")
def read_array_creation_expression(cx: JavaContext, node: Node) -> Expr:
    value = cx.field(node, "type")
    for dimensions in node.children_by_field_name("dimensions"):
        cx.expr(dimensions)
        value = array_of(value, dimensions)
    cx.field(node, "value")
    return value


@handles("identifier")
def read_identifier(cx: JavaContext, node: Node) -> Expr:
    value = cx.name(node, VALUE)
    return as_tested(cx, node, value) if cx.locals.tested_paths else value


@handles("this")
def read_this(cx: JavaContext, node: Node) -> Expr:
    return cx.this


@handles("super")
def read_super(cx: JavaContext, node: Node) -> Expr:
    return x.Super(cx.this)


def _read_receiver(cx: JavaContext, node: Node) -> Expr:
    """What stands before the last dot of an access or a call."""
    first = node.child_by_field_name("object")
    value = cx.expr(first)
    if first is None or first.type == "super" or child(node, "super") is None:
        return value
    # `Outer.super` is that class's base, and `Contract.super` is the interface itself.
    selves = [scope.this for scope in scopes_of(cx.scope) if type(scope.this) is x.Var]
    return next((x.Super(this) for this in selves if x.last_name(this.bound) == text(first)), value)


@handles("field_access")
def read_field_access(cx: JavaContext, node: Node) -> Expr:
    base, name = _read_receiver(cx, node), node.child_by_field_name("field")
    return x.Of(base) if name is not None and name.type == "this" else as_tested(cx, node, cx.attr(base, name, VALUE))


@handles("method_invocation")
def read_method_invocation(cx: JavaContext, node: Node) -> Expr:
    name = node.child_by_field_name("name") or node
    word, count = text(name), node.child_count
    if word in LATE_CALLS:
        return call_constructor(cx, LATE_CALLS[word], name, node)
    if count == _BARE_CALL_CHILDREN or node.child_by_field_name("object") is None:
        callee = cx.refer(cx.shared_name(word, CALLABLE), name)
    else:
        callee = cx.refer(cx.shared_attr(_read_receiver(cx, node), word, CALLABLE), name)
    type_args = (
        read_type_arguments(cx, node.child_by_field_name("type_arguments")) if count > _QUALIFIED_CALL_CHILDREN else ()
    )
    arguments = children(node.child_by_field_name("arguments"))
    made = cx.call(callee, name, arguments, type_args=type_args)
    if word in ASSERTIONS:
        return after_assertion(cx, word, arguments, made)
    if word == "of" and type(made) is x.Call and x.spelling(callee)[-2:] in _MAP_LITERALS:
        return literals.keyed(made, list(zip(made.args[::2], made.args[1::2], strict=False)))
    return made if arguments else as_tested(cx, node, made)


@handles("method_reference")
def read_method_reference(cx: JavaContext, node: Node) -> Expr:
    first, last = node.children[0], node.children[-1]
    base = cx.expr(first)
    if type(base) is x.Of and ("type" in first.type or last.type == "new"):
        base = base.type
    read_type_arguments(cx, child(node, "type_arguments"))
    if last.type != "new":
        return cx.attr(base, last, CALLABLE)
    made = x.Call(base, spread=True, new=True)
    if (ref := cx.ref_to(base)) is not None:
        ref.kind, ref.expr = CALLS, made
    return x.Func((), x.Of(base)) if first.type != "array_type" else UNKNOWN


def unread_lambda(cx: JavaContext, node: Node) -> Expr:
    """What is known of a lambda before it is read: its number of parameters."""
    return x.Func((UNKNOWN,) * len(_lambda_parameters(node)), UNKNOWN)


@handles("lambda_expression")
def read_lambda_expression(cx: JavaContext, node: Node) -> Expr:
    expected, stated = cx.take_expected(), []
    with cx.function():
        for at, param in enumerate(_lambda_parameters(node)):
            name, value = read_parameter(cx, param) if "parameter" in param.type else (param, UNKNOWN)
            stated.append(value)
            cx.locals.bind(text(name), x.Input(expected, at) if value is UNKNOWN and expected is not UNKNOWN else value)
        return x.Func(tuple(stated), read_lambda_body(cx, node.child_by_field_name("body"), UNKNOWN, VOID))


def _lambda_parameters(node: Node) -> list[Node]:
    params = node.child_by_field_name("parameters")
    return [params] if params is not None and not params.child_count else children(params)


def call_constructor(cx: JavaContext, keyword: str, at: Node, call: Node) -> Expr:
    """A constructor's call to `this(...)` or `super(...)`."""
    type_ = cx.enclosing
    callee = None if type_ is None else x.TypeOf(x.Of(type_.named)) if keyword == "this" else type_.superclass
    return cx.call(callee or UNKNOWN, at, children(call.child_by_field_name("arguments")), new=True)
