"""Reads C# literals, operators and the other expressions that call nothing by name.

`1.5m` is a `Decimal`, `cart?.Total` a nullable total, and `(Id: 1, name)` a tuple with the members `Id` and `name`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract import literals
from gate.extract.extractor import handles
from gate.extract.shapes import require_support
from gate.facts import exprs as x
from gate.facts.exprs import CALLABLE, NULL, UNKNOWN, VALUE, Expr, builtin
from gate.facts.file import AWAITED, CALLS, COMPUTED, WRITES
from gate.languages.csharp.builtin_types import (
    COLLECTION,
    KEYWORD,
    awaited,
    element_of,
    generic,
    non_null,
    nullable,
    positional_member,
    tuple_of,
)
from gate.languages.csharp.context import CSharpContext
from gate.languages.csharp.names import read_stated_type, read_type
from gate.languages.csharp.syntax import identifier, operand
from gate.languages.nominal.branches import read_condition, read_guarded
from gate.languages.nominal.null_checks import (
    assume_not_null,
)
from gate.languages.nominal.operators import (
    apply_operator,
    operator_result,
    read_operator_chain,
    read_prefix_operator,
    read_right_operand,
)
from gate.languages.nominal.variables import declared_type, not_null
from gate.syntax.nodes import child, children, nth, text

_INTEGER_SUFFIXES = {"": "int", "u": "uint", "l": "long", "ul": "ulong", "lu": "ulong"}


@handles("integer_literal")
def read_integer_literal(cx: CSharpContext, node: Node) -> Expr:
    digits = text(node).lower()
    return KEYWORD[_INTEGER_SUFFIXES.get(digits[len(digits.rstrip("ul")) :], "int")]


@handles("real_literal")
def read_real_literal(cx: CSharpContext, node: Node) -> Expr:
    return KEYWORD[{"f": "float", "m": "decimal"}.get(text(node)[-1:].lower(), "double")]


@handles("boolean_literal")
def read_boolean_literal(cx: CSharpContext, node: Node) -> Expr:
    return cx.boolean


@handles("character_literal")
def read_character_literal(cx: CSharpContext, node: Node) -> Expr:
    return KEYWORD["char"]


@handles("null_literal")
def read_null_literal(cx: CSharpContext, node: Node) -> Expr:
    return NULL


@handles("string_literal", "verbatim_string_literal", "raw_string_literal")
def read_string_literal(cx: CSharpContext, node: Node) -> Expr:
    if child(node, "string_literal_encoding"):
        return UNKNOWN
    content = cx.source[node.start_byte : node.end_byte].decode().lstrip("@").strip('"')
    is_escaped = '"' in content or ("\\" in content and node.type == "string_literal")
    return literals.string(cx, cx.text_type, None if is_escaped else content)


@handles("interpolated_string_expression")
def read_interpolated_string(cx: CSharpContext, node: Node) -> Expr:
    """`$"{Base}/carts"`. A part with an escape or a format, such as `{id:x}`, is just some string."""
    parts = []
    for part in children(node):
        if part.type == "interpolation":
            inner = [cx.use(cx.expr(each), COMPUTED) for each in children(part) if each.type != "interpolation_brace"]
            parts.append(inner[0] if len(inner) == 1 else cx.text_type)
        elif not part.type.startswith(("interpolation_", "raw_string_")):
            content = text(part)
            parts.append(literals.string(cx, cx.text_type, None if set(content) & set('\\{}"') else content))
    return literals.joined(cx.text_type, parts)


@handles("typeof_expression")
def read_typeof_expression(cx: CSharpContext, node: Node) -> Expr:
    read_stated_type(cx, node)
    return builtin("Type")


@handles("sizeof_expression")
def read_sizeof_expression(cx: CSharpContext, node: Node) -> Expr:
    read_stated_type(cx, node)
    return KEYWORD["int"]


@handles("default_expression")
def read_default_expression(cx: CSharpContext, node: Node) -> Expr:
    return read_stated_type(cx, node)


@handles("cast_expression")
def read_cast_expression(cx: CSharpContext, node: Node) -> Expr:
    value = read_stated_type(cx, node)
    cx.expecting(value, node.child_by_field_name("value"))
    return value


@handles("as_expression")
def read_as_expression(cx: CSharpContext, node: Node) -> Expr:
    cx.field(node, "left")
    return nullable(read_type(cx, node.child_by_field_name("right")))


@handles("prefix_unary_expression", "ref_expression")
def read_prefix_unary_expression(cx: CSharpContext, node: Node) -> Expr:
    operator = node.children[0].type
    if operator in ("!", "-", "+", "~", "++", "--"):
        return read_prefix_operator(cx, operator, node.children[-1])
    value = cx.expr(node.children[-1])
    return UNKNOWN if operator in ("^", "&") else value


@handles("postfix_unary_expression")
def read_postfix_unary_expression(cx: CSharpContext, node: Node) -> Expr:
    value = cx.expr(node.children[0])
    if node.children[-1].type != "!":
        return cx.use(value, COMPUTED)
    assume_not_null(cx, node.children[0])
    return x.NEVER if value is NULL else not_null(value)


@handles("parenthesized_expression", "checked_expression")
def read_parenthesized_expression(cx: CSharpContext, node: Node) -> Expr:
    return cx.expecting(cx.take_expected(), operand(node))


@handles("await_expression")
def read_await_expression(cx: CSharpContext, node: Node) -> Expr:
    return awaited(require_support(cx, cx.use(cx.expr(node.children[-1]), AWAITED), "awaited", node))


@handles("throw_expression")
def read_throw_expression(cx: CSharpContext, node: Node) -> Expr:
    cx.expecting(builtin("Exception"), operand(node))
    return x.NEVER


@handles("conditional_expression")
def read_conditional_expression(cx: CSharpContext, node: Node) -> Expr:
    wanted = cx.take_expected()
    condition = read_condition(cx, node.child_by_field_name("condition"))
    one, other = node.child_by_field_name("consequence"), node.child_by_field_name("alternative")
    # In `a ? new() : b`, the branch that has a type gives it to the other.
    if wanted is UNKNOWN and one is not None and one.type.startswith("implicit_object"):
        one, other, condition = other, one, condition.negated()
    first = read_guarded(cx, condition, one, wanted)
    return x.either(first, read_guarded(cx, condition.negated(), other, first if wanted is UNKNOWN else wanted))


def _apply_operator(cx: CSharpContext, operator: str, left: Expr, right: Node | None) -> Expr:
    """`a + b` may call an `operator +` of the type of `a`."""
    if operator == "??":
        fallback = cx.expecting(left, right)
        if fallback is x.NEVER and right is not None:
            assume_not_null(cx, nth(right.parent, 0))  # `cart ?? throw new ...`
        return x.either(non_null(left), fallback)
    stated = declared_type(left)
    if right is None or left is UNKNOWN or (type(stated) is x.Of and type(stated.type) is x.Builtin):
        return apply_operator(cx, operator, left, right)
    other = read_right_operand(cx, operator, left, right)
    if other is not NULL and declared_type(other) is not cx.text_type:
        with cx.guard():
            cx.refer(x.Call(x.Attr(x.TypeOf(left), f"operator{operator}", CALLABLE), (left, other)), right, CALLS)
    return operator_result(cx, operator, left, other)


@handles("conditional_access_expression")
def read_conditional_access_expression(cx: CSharpContext, node: Node) -> Expr:
    tested = non_null(cx.expr(node.children[0]))
    before, cx.null_checked = cx.null_checked, tested
    value = cx.expr(node.children[-1])
    cx.null_checked = before
    return nullable(value)


@handles("collection_expression")
def read_collection_expression(cx: CSharpContext, node: Node) -> Expr:
    wanted, values = element_of(cx.take_expected()), []
    for item in children(node):
        inner = nth(item, 0) if item.type == "collection_element" else item
        plain = inner is not None and inner.type == "expression_element"
        values.append(cx.expecting(wanted, operand(inner) if inner is not None and plain else inner))
    return generic(COLLECTION, x.widened(values[0]) if values else UNKNOWN)


@handles("with_expression")
def read_with_expression(cx: CSharpContext, node: Node) -> Expr:
    value = cx.expr(node.children[0])
    for item in children(node):
        if item.type == "with_initializer":
            cx.expecting(cx.attr(value, nth(item, 0), VALUE, WRITES), item.children[-1])
    return value


@handles("anonymous_object_creation_expression")
def read_anonymous_object_creation_expression(cx: CSharpContext, node: Node) -> Expr:
    items: dict[str, Expr] = {}
    name = ""
    for item in children(node):
        if item.next_sibling is not None and item.next_sibling.type == "=":
            name = identifier(item)
        else:
            value = cx.expr(item)
            items[name or text(item).rpartition(".")[2]], name = value, ""
    return x.Shape(tuple(items), tuple(items.values()), complete=True)


@handles("tuple_expression")
def read_tuple_expression(cx: CSharpContext, node: Node) -> Expr:
    wanted, items = cx.take_expected(), children(node)
    names = [
        text(item.child_by_field_name("name") or (last if (last := operand(item)).type == "identifier" else None))
        for item in items
    ]
    parts = [UNKNOWN if wanted is UNKNOWN else x.Attr(wanted, positional_member(at)) for at in range(len(items))]
    return tuple_of(names, [cx.expecting(part, operand(item)) for part, item in zip(parts, items, strict=True)])


@handles("binary_expression")
def read_binary_expression(cx: CSharpContext, node: Node) -> Expr:
    return read_operator_chain(cx, node, _apply_operator)
