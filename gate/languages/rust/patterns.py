"""Reads patterns: the names that they bind, and the variants, fields and constants that they refer to.

`Some(Boat { name, .. })` refers to `Some`, `Boat` and the field `name`, and binds `name` to that field's value.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.shapes import require_keys, require_parts, require_support
from gate.extract.values import iterated
from gate.facts import exprs as x
from gate.facts.exprs import TYPE, UNKNOWN, VALUE, Expr
from gate.facts.file import UNPACKED
from gate.languages.rust import tables
from gate.languages.rust.attributes import attributed
from gate.languages.rust.context import RustContext
from gate.languages.rust.syntax import identifier
from gate.languages.rust.types import read_path
from gate.syntax.nodes import children

_STANDARD_VARIANTS: dict[str, x.Operation] = {"Some": "optional", "Ok": "fallible", "Err": "fallible"}


def element(collection: Expr) -> Expr:
    """What a `for` loop over `collection` yields."""
    return first_argument(iterated(collection, "into_iter", "next"))


def first_argument(value: Expr) -> Expr:
    """What an `Option` or any kind of `Result` holds."""
    return UNKNOWN if value is UNKNOWN else x.Item(value, 0, generic=True)


def take_apart(cx: RustContext, pattern: Node | None, value: Expr) -> Expr:
    """Note that `value` is unpacked, unless the pattern takes it whole, as `boat` and `_` do."""
    is_whole = pattern is None or pattern.type in ("identifier", "_", "mut_pattern", "ref_pattern")
    return value if is_whole else cx.use(value, UNPACKED)


def read_pattern(cx: RustContext, node: Node | None, value: Expr) -> None:
    """Match `value` against a pattern, and bind its names in the current block."""
    if node is None:
        return
    kind = node.type
    if kind in ("identifier", "self"):
        if (name := identifier(node))[:1].isupper():
            # If the `Empty` of `Empty => ..` is gone, the name becomes a variable and the arm still compiles.
            with cx.guard():
                read_path(cx, node, VALUE)
        else:
            cx.locals.bind(name, value)
    elif kind == "tuple_struct_pattern":
        made = read_path(cx, node.child_by_field_name("type"), VALUE)
        parts = positions(node, skip=1)
        if type(made) is x.Name and made.name in _STANDARD_VARIANTS:
            require_support(cx, value, _STANDARD_VARIANTS[made.name], node)
        elif not any(part.type == "remaining_field_pattern" for _, part in parts):
            require_parts(cx, made, node, len(parts))
        for at, part in parts:
            read_pattern(cx, part, x.Intrinsic(tables.PAYLOAD, (made, value), str(at)) if at >= 0 else UNKNOWN)
    elif kind == "tuple_pattern":
        parts = positions(node, skip=0)
        is_tuple = len(parts) != 1 or any(child.type == "," for child in node.children)
        has_rest = any(part.type == "remaining_field_pattern" for _, part in parts)
        if is_tuple and len(parts) > has_rest:
            require_parts(cx, value, node, len(parts) - has_rest, or_more=has_rest)
        for at, part in parts:
            read_pattern(cx, part, x.Item(value, at) if is_tuple and value is not UNKNOWN else value)
    elif kind == "struct_pattern":
        _read_struct_pattern(cx, node, value)
    elif kind == "slice_pattern":
        for part in children(node):
            read_pattern(cx, part, value if part.type == "captured_pattern" else element(value))
    elif kind in ("scoped_identifier", "range_pattern", "macro_invocation", "generic_pattern", "const_block"):
        cx.expr(node)
    else:
        for part in children(node):
            read_pattern(cx, part, value)


def _read_struct_pattern(cx: RustContext, node: Node, value: Expr) -> None:
    shape = x.Intrinsic(tables.FIELDS, (read_path(cx, node.child_by_field_name("type"), TYPE), value))
    named = [identifier(part.child_by_field_name("name")) for part in children(node) if part.type == "field_pattern"]
    if not any(part.type == "remaining_field_pattern" for part in children(node)):
        require_keys(cx, shape, node, named)
    for part, attributes in attributed(node):
        name = part.child_by_field_name("name")
        if part.type == "field_pattern" and name is not None:
            with cx.guard(attributes.is_conditional):
                held = cx.refer(x.Attr(shape, identifier(name), VALUE), name)
            if name.type == "shorthand_field_identifier":
                cx.locals.bind(identifier(name), held)
            read_pattern(cx, part.child_by_field_name("pattern"), held)


def positions(node: Node, skip: int) -> list[tuple[int, Node]]:
    """The parts of a tuple pattern by position. Those after `..` count from the end."""
    parts = [child for child in node.children if child.type == "_" or (child.is_named and not child.is_extra)][skip:]
    rest = next((at for at, part in enumerate(parts) if part.type == "remaining_field_pattern"), len(parts))
    return [(at if at < rest else at - len(parts), part) for at, part in enumerate(parts)]
