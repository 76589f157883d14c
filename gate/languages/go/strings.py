"""Reads Go's string literals, and the tags of struct fields.

`"/boats"` is a string with that content, and the tag `json:"id"` is the decorator `json("id")`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract import literals
from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import Expr, builtin
from gate.languages.go.context import GoContext
from gate.languages.go.names import TEXT
from gate.regex import lazy
from gate.syntax.nodes import text

ANY_TEXT = builtin(TEXT)
_TAG = lazy(r'([^\s:"]+):"((?:[^"\\]|\\.)*)"')


def string_content(node: Node) -> str | None:
    return text(node)[1:-1] if node.type.endswith("string_literal") else None


@handles("interpreted_string_literal", "raw_string_literal")
def read_string_literal(cx: GoContext, node: Node) -> Expr:
    spelled = text(node)
    has_escapes = spelled.startswith('"') and "\\" in spelled
    return literals.string(cx, ANY_TEXT, None if has_escapes else spelled[1:-1])


def as_constant(value: Expr, stated: Expr) -> Expr:
    """The value of `const Tea Kind = "tea"`: the `stated` type, with the string."""
    if stated == builtin("string"):
        return value if literals.is_string(value, ANY_TEXT) else stated
    return x.Text(stated, value.texts) if type(value) is x.Text and type(stated) is x.Of else stated


def read_tag(cx: GoContext, tag: Node | None) -> list[Expr]:
    """One decorator for each key of a field's tag."""
    spelled = text(tag)
    content = spelled[1:-1].replace('\\"', '"') if spelled.startswith('"') else spelled[1:-1]
    return [
        x.Call(x.Builtin(key), (literals.string(cx, ANY_TEXT, None if "\\" in value else value),))
        for key, value in _TAG.findall(content)
    ]
