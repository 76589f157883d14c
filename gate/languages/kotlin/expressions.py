"""Reads Kotlin's names, members and literals.

`cart?.total` is the member `total` of a `cart` that is not null, or else null. `"$total"` refers to `total`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract import literals
from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import ANY, NEVER, NULL, UNKNOWN, VALUE, Expr
from gate.facts.file import INDEXED
from gate.languages.java import queries
from gate.languages.java.builtin_types import PRIMITIVE
from gate.languages.kotlin import conditions, names
from gate.languages.kotlin.context import KotlinContext
from gate.languages.kotlin.operators import implied_call
from gate.languages.kotlin.syntax import TYPES, has_type_arguments, name_of
from gate.languages.kotlin.types import standard
from gate.languages.nominal.declarations import find_type_parameter
from gate.languages.nominal.variables import not_null
from gate.regex import lazy
from gate.syntax.nodes import all_of, child, children, nth, text

_KEYWORDS: dict[str, Expr] = {
    "null": NULL, "true": PRIMITIVE["boolean"], "false": PRIMITIVE["boolean"], "break": NEVER, "continue": NEVER,
}  # fmt: skip
"""The grammar takes these for names."""
_WORD = lazy(r"[^\W\d]\w*")


@handles("number_literal")
def read_number_literal(cx: KotlinContext, node: Node) -> Expr:
    digits = text(node).lower()
    return UNKNOWN if "u" in digits else PRIMITIVE["long" if digits.endswith("l") else "int"]


@handles("float_literal")
def read_float_literal(cx: KotlinContext, node: Node) -> Expr:
    return PRIMITIVE["float" if text(node)[-1:] in "fF" else "double"]


@handles("character_literal")
def read_character_literal(cx: KotlinContext, node: Node) -> Expr:
    return PRIMITIVE["char"]


def string_parts(node: Node) -> list[str | Node | tuple[str, Node]]:
    """A string's texts and expressions. The grammar leaves the name in `"$total"` as text: it comes with its node."""
    parts: list[str | Node | tuple[str, Node]] = []
    is_after_dollar = False
    for each in node.named_children:
        content = text(each)
        if each.type == "interpolation":
            parts += children(each)[:1]
        elif is_after_dollar and (word := _WORD.match(content)):
            parts[-1:] = [(word[0], each), content[word.end() :]]
        else:
            parts.append(content)
        is_after_dollar = content == "$"
    return parts


@handles("string_literal", "multiline_string_literal")
def read_string_literal(cx: KotlinContext, node: Node) -> Expr:
    if queries.STARTS.match(text(node)):
        queries.note(cx, node)
    parts = string_parts(node)
    texts = [each for each in parts if isinstance(each, str)]
    if len(texts) == len(parts):
        return literals.string(cx, cx.text_type, None if "\\" in "".join(texts) else "".join(texts))
    values = [
        literals.string(cx, cx.text_type, each)
        if isinstance(each, str)
        else cx.expr(each)
        if isinstance(each, Node)
        else _read_name(cx, *each)
        for each in parts
        if each
    ]
    return literals.joined(cx.text_type, values)


@handles("identifier")
def read_identifier(cx: KotlinContext, node: Node) -> Expr:
    return _KEYWORDS.get(text(node)) or conditions.as_tested(cx, node, _read_name(cx, name_of(node), node))


def _read_name(cx: KotlinContext, name: str, node: Node, space: x.Space = VALUE) -> Expr:
    local = cx.locals.get(name) if space == VALUE else None
    if local is not None or name == "this":
        return local or UNKNOWN
    with cx.inside(scope=conditions.scope_of_names(cx)):
        return cx.refer(x.Name(name, space), node)


@handles("this_expression")
def read_this_expression(cx: KotlinContext, node: Node) -> Expr:
    label = name_of(child(node, "identifier"))
    found = [value for name, value in cx.receivers if not label or name == label]
    return conditions.as_tested(cx, node, found[-1]) if found else UNKNOWN


@handles("super_expression")
def read_super_expression(cx: KotlinContext, node: Node) -> Expr:
    """`super<Printable>.show()` is that base's own member."""
    if (stated := child(node, *TYPES)) is not None:
        return cx.expr(stated)
    label = name_of(child(node, "identifier"))
    return x.Super(next((value for name, value in cx.receivers if label and name == label), cx.this))


@handles("navigation_expression")
def read_navigation_expression(cx: KotlinContext, node: Node) -> Expr:
    first, name = nth(node, 0), nth(node, -1)
    if first is None or name is None:
        return UNKNOWN
    base = (find_type_parameter(cx, name_of(first)) if first.type == "identifier" else None) or cx.expr(first)
    if child(node, "::") is not None:
        return _read_reference(cx, x.Intrinsic(names.INSTANCE, (base,)), name)
    if child(node, "?.") is None:
        return conditions.as_tested(cx, node, cx.refer(x.Attr(base, name_of(name), VALUE), name))
    value = cx.refer(x.Attr(not_null(x.without_null(base)), name_of(name), VALUE), name)
    return conditions.as_tested(cx, node, x.either(value, NULL))


@handles("callable_reference")
def read_callable_reference(cx: KotlinContext, node: Node) -> Expr:
    stated, name = child(node, *TYPES), node.children[-1]
    if stated is None:
        return x.Intrinsic(names.REFERENCE, (_read_name(cx, name_of(name), name, ANY),))
    words = all_of(stated, "identifier")
    if child(stated, "type_arguments") is not None or not words or find_type_parameter(cx, name_of(words[0])):
        return _read_reference(cx, x.without_null(cx.expr(stated)), name)
    # The grammar takes the `cart` of `cart::total` for a type.
    base = _read_name(cx, name_of(words[0]), words[0])
    for word in words[1:]:
        base = cx.refer(x.Attr(base, name_of(word), VALUE), word)
    return _read_reference(cx, x.Intrinsic(names.INSTANCE, (base,)), name)


def _read_reference(cx: KotlinContext, holder: Expr, name: Node) -> Expr:
    if text(name) == "class":
        return standard("KClass", holder)
    return x.Intrinsic(names.REFERENCE, (cx.refer(x.Attr(holder, name_of(name)), name),))


@handles("index_expression")
def read_index_expression(cx: KotlinContext, node: Node) -> Expr:
    holder, *keys = [cx.expr(each) for each in children(node)]
    if has_type_arguments(node):
        return holder
    return implied_call(cx, cx.use(holder, INDEXED), "get", child(node, "[") or node, keys)


@handles("parenthesized_expression", "annotated_expression", "spread_expression")
def read_wrapped_expression(cx: KotlinContext, node: Node) -> Expr:
    wanted = cx.take_expected()
    *annotations, inner = children(node)
    for each in annotations:
        cx.expr(each)
    return cx.expecting(wanted, inner)


@handles("labeled_expression")
def read_labeled_expression(cx: KotlinContext, node: Node) -> Expr:
    """The grammar reads `break@outer` as the name `outer` under the label `break`."""
    return NEVER if text(child(node, "label")) in ("break@", "continue@") else cx.expr(nth(node, -1))


@handles("value_argument")
def read_value_argument(cx: KotlinContext, node: Node) -> Expr:
    """Where no call has read it, as after a syntax error. Its name is no reference."""
    return cx.expr(nth(node, -1))
