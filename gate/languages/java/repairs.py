"""Respells valid Java that the grammar rejects, at the same length, as something that it reads.

`case shapes.Circle(var r)` is read as `case shapes$Circle(var r)`, so every position stays as it was.
"""

from __future__ import annotations

import re
from collections.abc import Callable

from msgspec import Struct
from tree_sitter import Node

from gate.regex import Regex, lazy
from gate.syntax.parsing import parse
from gate.syntax.repair import blank

JOINER = "$"
"""Stands for the dots in the qualified name of a record pattern."""
LATE_CALLS = {"$uper": "super", "$his": "this"}
"""Stand for a call to another constructor that comes after other statements."""

_Match = re.Match[bytes]


def _blank(match: _Match) -> bytes:
    return match[1] + blank(match[2])


def _join(match: _Match) -> bytes:
    return match[1] + re.sub(rb"(?<![.\w])((?:\w+\.)+[A-Z]\w*)(?=\s*[<(])", _dots, match[2])


def _without_final(match: _Match) -> bytes:
    return re.sub(rb"([(,]\s*)(final\b)", _blank, match[0])


def _without_underscores(match: _Match) -> bytes:
    """`1__000` is read as `1000`, and `0_17` as `017`."""
    return match[0].replace(b"_", b"").ljust(len(match[0]))


def _dots(match: _Match) -> bytes:
    return match[0].replace(b".", JOINER.encode())


_REPAIRS: tuple[tuple[Regex[bytes], Callable[[_Match], bytes]], ...] = (
    # case shapes.Circle(var r)
    (lazy(rb"(\b(?:case|instanceof)\s+)([\w.]+(?:<[^()]*>)?\((?:[^;:{&|>-]|<[^()]*>)*)"), _join),
    # case final Circle c
    (lazy(rb"(\bcase\s+)(final\b)"), _blank),
    # instanceof @NonNull Circle c
    (lazy(rb"(\b(?:case|instanceof)\s+)((?:@[\w.]+\s+)+)"), _blank),
    # case Point(final int x, final int y)
    (lazy(rb"\b(?:case|instanceof)\s+[\w$]+(?:<[^()]*>)?\([^;:{&|-]*"), _without_final),
    # case Circle(_), Square(_)
    (lazy(rb"(\bcase\s+[\w$]+\([\w\s,]*\))((?:\s*,\s*[\w$.]+(?:\([\w\s,]*\)|\s+_))+)"), _blank),
    # 1__000
    (lazy(rb"(?<![\w.])(?:0_[\d_]*\d|\d[\d_]*__[\d_]*\d)"), _without_underscores),
    # A Ctrl-Z that ends the file.
    (lazy(rb"\x1a\s*\Z"), lambda match: b" " * len(match[0])),
    # case Circle _, Square _ ->
    (lazy(rb"(\s_)((?:\s*,\s*[\w.]+\s+_)+)(?=\s*(?:->|:|when\b))"), _blank),
    # String @NonNull ... names
    (lazy(rb"([\w>\]]\s+)((?:@[\w.]+\s*)+)(?=\.\.\.)"), _blank),
    # import module java.base;
    (lazy(rb"(?m)(^\s*)(import\s+module\s+[\w.]+\s*;)"), _blank),
    # check(size); super(size);
    (lazy(rb"([;}](?:\s|//[^\n]*\n)*)[st](?=(?:uper|his)\s*\()"), lambda match: match[1] + b"$"),
)


class Parsed(Struct):
    root: Node
    blanked: dict[int, bytes] = {}
    """The text that was taken out, by where the next token starts."""


def parsed(source: bytes) -> Parsed:
    """The tree of `source`, respelled only if that is what it takes to read all of it."""
    root = parse("java", source)
    if not root.has_error:
        return Parsed(root)
    repaired = source
    for pattern, respell in _REPAIRS:
        repaired = pattern.sub(respell, repaired)
    again = parse("java", repaired) if repaired != source else root
    if again.has_error:
        return Parsed(root)
    taken = {gap.end(): b"".join(source[gap.start() : gap.end()].split()) for gap in re.finditer(rb"\s+", repaired)}
    return Parsed(again, {at: words for at, words in taken.items() if words and not words.startswith(b"importmodule")})
