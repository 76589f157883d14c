"""Reads Go's composite literals and strings.

`User{Name: name}` constructs a `User`, and refers to its field `Name` and to the variable `name`.
"""

from __future__ import annotations

from typing import NamedTuple

from tree_sitter import Node

from gate.extract import entry_points
from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.languages.go.context import GoContext
from gate.languages.go.expressions import element_of, require_conformance
from gate.languages.go.names import FIRST, ITEM, KEYS
from gate.languages.go.types import NAMED_TYPES
from gate.syntax.nodes import children, nth, text


class _KeyedValue(NamedTuple):
    node: Node
    value: Expr


@handles("composite_literal")
def read_composite_literal(cx: GoContext, node: Node) -> Expr:
    stated = node.children[0]
    value = cx.expr(stated)
    _read_elements(cx, node.child_by_field_name("body"), value)
    if stated.type in NAMED_TYPES and type(value) is x.Of:
        return x.Call(value.type, type_args=value.args, new=True)
    return value


def _read_elements(cx: GoContext, body: Node | None, value: Expr) -> None:
    """The elements of a literal whose type `value` has.

    In `T{key: 1}`, `key` is a field if `T` is a struct, and a constant if `T` is a map. Another file may declare `T`,
    so the key is looked up in a KEYS module, for the resolver to decide.
    """
    is_container = type(value) is x.Of and type(value.type) is x.Builtin
    item, keys = element_of(value, ITEM), x.Module("", KEYS, (value,))
    fields: dict[str, _KeyedValue] = {}
    for element in children(body):
        if element.type != "keyed_element":
            _read_element(cx, nth(element, 0), item, checked=is_container)
            continue
        key, given = nth(nth(element, 0), 0), nth(nth(element, -1), 0)
        if key is None or given is None:
            continue
        if is_container or key.type != "identifier":
            _read_element(cx, key, element_of(value, FIRST), checked=False)
            _read_element(cx, given, item)
        elif given.type == "literal_value":
            cx.attr(keys, key)
            _read_elements(cx, given, item)
        else:
            field = UNKNOWN if type(value) is x.Shape else cx.attr(keys, key)
            fields[text(key)] = _KeyedValue(given, cx.expr(given))
            require_conformance(cx, fields[text(key)].value, field, given)
    _note_entry_points(cx, x.last_name(value), fields)


def _read_element(cx: GoContext, node: Node | None, wanted: Expr, checked: bool = True) -> None:
    """An element may leave out its type: `{1, 2}` in `[]Point{{1, 2}}` is a `wanted`."""
    if node is not None and node.type == "literal_value":
        _read_elements(cx, node, wanted)
    elif node is not None:
        require_conformance(cx, cx.expr(node), wanted if checked else UNKNOWN, node)


def _note_entry_points(cx: GoContext, struct: str, fields: dict[str, _KeyedValue]) -> None:
    """`cobra.Command{Use: "serve", RunE: serve}` registers `serve`, as if it were the call `Command.RunE(serve)`."""
    rules = entry_points.rules_for(cx.extractor.family)
    for name, handler in fields.items():
        if ("call", name) in rules:
            label = string_content((fields.get("Use") or fields.get("Name") or handler).node)
            call = x.Call(x.Attr(x.Name(struct), name), (handler.value,))
            cx.register_handler(call, label)


def string_content(node: Node) -> str | None:
    return text(node)[1:-1] if node.type.endswith("string_literal") else None
