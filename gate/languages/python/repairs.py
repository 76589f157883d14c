"""Parses valid Python that the grammar rejects, and keeps every position.

Inside brackets Python ignores indentation. The grammar does not, where a line ends in an operator, as `(a +` does,
and the next one is indented less than its block. Such line breaks are hidden from the parser.
"""

from __future__ import annotations

import re

from tree_sitter import Node, Parser, Range

from gate.regex import lazy
from gate.syntax.parsing import grammar, parse

_PIECES = lazy(
    rb"""(?P<quote>"{3}|'{3}|["'])(?:\\.|.)*?(?P=quote)|\\\r?\n|(?P<break>(?:#[^\n]*)?\n *)|[][(){}]""", re.DOTALL
)
"""A string, a continued line, a line break with the comment before it and the indent after it, or a bracket."""


def parse_python(source: bytes) -> Node:
    root = parse("python", source)
    if not root.has_error:
        return root
    repaired = Parser(grammar("python"), included_ranges=_without_dedents_in_brackets(source)).parse(source).root_node
    return root if repaired.has_error else repaired


def _without_dedents_in_brackets(source: bytes) -> list[Range]:
    """The ranges of the source that the parser is to see."""
    ranges = []
    start, start_point = 0, (0, 0)
    depth = indent = 0
    for piece in _PIECES.finditer(source):
        if piece["break"]:
            column = len(piece[0].rpartition(b"\n")[2])
            if not depth:
                indent = column
            elif column < indent:
                end_point = _point(source, piece.start())
                ranges.append(Range(start_point, end_point, start, piece.start()))
                start, start_point = piece.end() - column, (end_point[0] + 1, 0)
        else:
            depth += (piece[0] in (b"(", b"[", b"{")) - (piece[0] in (b")", b"]", b"}"))
    return [*ranges, Range(start_point, _point(source, len(source)), start, len(source))]


def _point(source: bytes, at: int) -> tuple[int, int]:
    return source.count(b"\n", 0, at), at - source.rfind(b"\n", 0, at) - 1
