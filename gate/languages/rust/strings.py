"""Reads string literals, and the strings that `format!` makes.

`format!("{BASE}/boats/{}", id)` is joined from the constant `BASE`, the text "/boats/" and `id`.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.extract import literals
from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, VALUE, Expr, builtin
from gate.languages.rust.context import RustContext
from gate.regex import lazy
from gate.syntax.nodes import text

STR, STRING = builtin("str"), builtin("String")
STRING_LITERALS = ("string_literal", "raw_string_literal")
_FORMAT_PART = lazy(r"(?P<text>(?:[^{}]|\{\{|\}\})+)|\{(?P<argument>\w*)(?P<format>:[^{}]*)?\}")


@handles(*STRING_LITERALS)
def read_string_literal(cx: RustContext, node: Node) -> Expr:
    prefix, _, rest = text(node).partition('"')
    if prefix.startswith("b"):
        return builtin("slice", builtin("u8"))
    is_plain = prefix.startswith("r") or (not prefix and "\\" not in rest)
    return literals.string(cx, STR, rest.rpartition('"')[0] if is_plain else None)


def with_stated_type(value: Expr, stated: Expr) -> Expr:
    """`const BASE: &str = "/api"` keeps its string. Of any other value, only the `stated` type counts."""
    return value if stated is STR and literals.is_string(value, STR) else stated


def formatted(cx: RustContext, args: Sequence[Expr], captures: bool) -> Expr:
    """The value of `format!` with these arguments. Unless it `captures`, `{name}` may be a named argument."""
    template = args[0] if args else UNKNOWN
    if type(template) is not x.Text or len(template.texts) > 1:
        return STRING
    parts: list[Expr] = []
    following = 1
    for found in _FORMAT_PART.finditer(template.texts[0]):
        name = found["argument"]
        if name is None:
            parts.append(literals.string(cx, STR, found["text"].replace("{{", "{").replace("}}", "}")))
            continue
        if "*" in (found["format"] or ""):
            return STRING  # `{:.*}` takes two arguments.
        if name and not name.isdecimal():
            value = (cx.locals.get(name) or x.Name(name, VALUE)) if captures else UNKNOWN
        else:
            at = int(name) + 1 if name else following
            following += not name
            value = args[at] if at < len(args) else UNKNOWN
        parts.append(UNKNOWN if found["format"] else value)  # `{:?}` and `{:>8}` add to the string.
    return literals.joined(STRING, parts)
