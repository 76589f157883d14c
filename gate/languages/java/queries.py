"""Keeps the strings that may be queries, whatever their length, for the packs that read them.

`"select o from Owner o " + "where o.city = ?1"` is kept as one text, with a line break wherever the source has one.
"""

from __future__ import annotations

import re

from tree_sitter import Node

from gate.extract.context import Context
from gate.facts.file import Quoted
from gate.regex import lazy

STARTS = lazy(r"""["\s\\]*(?:select|from|update|delete)\s""", re.IGNORECASE)
_ESCAPE = lazy(r"\\[nrt]|\\(?=\n)")


def note(cx: Context, literal: Node) -> None:
    """Keep the concatenation that starts with `literal`. A part that is no literal becomes `?`."""
    parts, whole = [literal], literal
    while (outer := whole.parent) is not None and outer.type == "binary_expression":
        if outer.child_by_field_name("left") != whole:
            return  # A subquery, which the text around it has.
        parts.append(outer.children[-1])
        whole = outer
    joined, line = "", literal.start_point[0]
    for part in parts:
        source = cx.source[part.start_byte : part.end_byte].decode()
        is_literal = part.type.endswith("string_literal")
        joined += "\n" * (part.start_point[0] - line) + (_ESCAPE.sub(" ", source.strip('"')) if is_literal else "?")
        line = part.end_point[0] if is_literal else part.start_point[0]
    cx.strings.append(Quoted(cx.owner, joined, literal.start_point[0] + 1))
