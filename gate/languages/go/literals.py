"""Reads Go's composite literals.

`User{Name: name}` constructs a `User`, and refers to its field `Name` and to the variable `name`.
"""

from __future__ import annotations

from typing import NamedTuple

from tree_sitter import Node

from gate.extract import entry_points, literals
from gate.extract.extractor import handles
from gate.extract.shapes import require_positions
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.languages.go.context import GoContext
from gate.languages.go.expressions import element_of, may_be_named, require_conformance
from gate.languages.go.names import FIRST, ITEM, KEYS, UNKEYED
from gate.languages.go.strings import ANY_TEXT, string_content
from gate.languages.go.types import NAMED_TYPES
from gate.syntax.nodes import children, nth, text


class _KeyedValue(NamedTuple):
    node: Node
    value: Expr


@handles("composite_literal")
def read_composite_literal(cx: GoContext, node: Node) -> Expr:
    stated = node.children[0]
    value = cx.expr(stated)
    entries = _read_elements(cx, node.child_by_field_name("body"), value)
    if stated.type in NAMED_TYPES and type(value) is x.Of:
        value = x.Call(value.type, type_args=value.args, new=True)
    return value if value is UNKNOWN else literals.keyed(value, entries)


def _read_elements(cx: GoContext, body: Node | None, value: Expr) -> list[tuple[Expr, Expr]]:
    """Read the elements of a literal whose type `value` has, and give its keys with their values.

    In `T{key: 1}`, `key` is a field if `T` is a struct, and a constant if `T` is a map. Another file may declare `T`,
    so the key is looked up in a KEYS intrinsic, for the resolver to decide.
    """
    is_container = type(value) is x.Of and type(value.type) is x.Builtin
    item, keys = element_of(value, ITEM), x.Intrinsic(KEYS, (value,))
    fields: dict[str, _KeyedValue] = {}
    entries: list[tuple[Expr, Expr]] = []
    unkeyed: list[Expr] = []
    for element in children(body):
        if element.type != "keyed_element":
            unkeyed.append(_read_element(cx, nth(element, 0), item, checked=is_container))
            continue
        key, given = nth(nth(element, 0), 0), nth(nth(element, -1), 0)
        if key is None or given is None:
            continue
        if is_container or key.type != "identifier":
            held_under = _read_element(cx, key, element_of(value, FIRST), checked=False)
            entries.append((held_under, _read_element(cx, given, item)))
        elif given.type == "literal_value":
            cx.attr(keys, key)
            entries.append((UNKNOWN, _read_element(cx, given, item)))  # Only a map's value may leave out its type.
        else:
            field = UNKNOWN if type(value) is x.Shape else cx.attr(keys, key)
            fields[text(key)] = _KeyedValue(given, cx.expr(given))
            require_conformance(cx, fields[text(key)].value, field, given, "key")
    if unkeyed and body is not None and may_be_named(value):
        cx.refer(x.Intrinsic(UNKEYED, (value, *unkeyed)), body)
        require_positions(cx, value, body, len(unkeyed))
    _note_entry_points(cx, x.last_name(value), fields)
    return entries + [(cx.shared_text(ANY_TEXT, name), each.value) for name, each in fields.items()]


def _read_element(cx: GoContext, node: Node | None, wanted: Expr, checked: bool = True) -> Expr:
    """An element may leave out its type: `{1, 2}` in `[]Point{{1, 2}}` is a `wanted`."""
    if node is None:
        return UNKNOWN
    if node.type == "literal_value":
        _read_elements(cx, node, wanted)
        return wanted
    value = cx.expr(node)
    require_conformance(cx, value, wanted if checked else UNKNOWN, node, "key")
    return value


def _note_entry_points(cx: GoContext, struct: str, fields: dict[str, _KeyedValue]) -> None:
    """`cobra.Command{Use: "serve", RunE: serve}` registers `serve`, as if it were the call `Command.RunE(serve)`."""
    rules = entry_points.rules_for(cx.extractor.family)
    for name, handler in fields.items():
        if ("call", name) in rules:
            label = string_content((fields.get("Use") or fields.get("Name") or handler).node)
            call = x.Call(x.Attr(x.Name(struct), name), (handler.value,))
            cx.register_handler(call, label)
