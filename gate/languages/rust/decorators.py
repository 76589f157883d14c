"""Turns the attributes of an item into expressions that resolve. They record no reference.

After `use actix_web::get;`, `#[get("/boats", wrap = "Auth")]` is a call of `actix_web.get` with one keyword.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.languages.rust import standard, tables
from gate.languages.rust.attributes import Attributes
from gate.languages.rust.context import RustContext
from gate.languages.rust.strings import STRING_LITERALS, read_string_literal
from gate.languages.rust.syntax import RELATIVE_KEYWORDS
from gate.syntax.nodes import child, squeezed, text

_MAX_DEPTH = 3
"""How deep lists are read, as in `#[cfg_attr(unix, serde(rename = "id"))]`."""


def decorators_of(cx: RustContext, attributes: Attributes) -> tuple[Expr, ...]:
    """Documentation is none of them."""
    found = []
    for node, (path, source) in zip(attributes.nodes, attributes.parsed, strict=True):
        if path != ["doc"] and (attribute := child(node, "attribute")) is not None:
            if source not in cx.decorators:
                cx.decorators[source] = _read_attribute(cx, attribute)
            found.append(cx.decorators[source])
    return tuple(found)


def _read_attribute(cx: RustContext, attribute: Node) -> Expr:
    """`#[path = "a.rs"]` is read as `path("a.rs")`."""
    named = _attribute_named(squeezed(attribute.children[0]))
    if (value := attribute.child_by_field_name("value")) is not None:
        return x.Call(named, (_read_value(cx, [value], _MAX_DEPTH),))
    listed = attribute.child_by_field_name("arguments")
    return named if listed is None else _read_list(cx, named, listed, 1)


def _attribute_named(path: str) -> Expr:
    return x.Builtin(path) if path in standard.BUILTIN_ATTRIBUTES else _named(path)


def _named(path: str) -> Expr:
    first, *rest = path.removeprefix("::").split("::")
    if first in RELATIVE_KEYWORDS:
        value: Expr = x.Module(first, tables.RELATIVE)
    else:
        value = x.Module(first, tables.HEAD) if rest else x.Name(first)
    for name in rest:
        value = x.Attr(value, name)
    return value


def _read_list(cx: RustContext, callee: Expr, tree: Node, depth: int) -> Expr:
    """The grammar gives the arguments as bare tokens. Those with a name go last, as a `Call` wants them."""
    plain: list[Expr] = []
    named: list[tuple[str, Expr]] = []
    inner = [each for each in tree.children[1:-1] if not each.is_extra]
    for is_comma, group in groupby(inner, lambda each: each.type == ","):
        tokens = list(group)
        if len(tokens) > 2 and tokens[1].type == "=":
            named.append((text(tokens[0]), _read_value(cx, tokens[2:], depth)))
        elif not is_comma:
            plain.append(_read_value(cx, tokens, depth))
    return x.Call(callee, (*plain, *[value for _, value in named]), tuple([name for name, _ in named]))


def _read_value(cx: RustContext, tokens: Sequence[Node], depth: int) -> Expr:
    """A string, a path, or a path with a list."""
    if len(tokens) == 1 and tokens[0].type in STRING_LITERALS:
        return read_string_literal(cx, tokens[0])
    has_list = tokens[-1].type == "token_tree"
    path = "".join(map(text, tokens[:-1] if has_list else tokens))
    if not all(map(str.isidentifier, path.removeprefix("::").split("::"))) or (has_list and depth >= _MAX_DEPTH):
        return UNKNOWN
    return _read_list(cx, _attribute_named(path), tokens[-1], depth + 1) if has_list else _named(path)
