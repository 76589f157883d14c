"""Parses code that stands inside another kind of text, where it stands, so that every line and column holds.

In `<p>{{ total(cart) }}</p>`, `Snippets("tsx", source).parse(5, 18, b"(", b")")` reads `( total(cart) )`.
A whole `<script>` is parsed in `masked(source, [span])`, which is blank everywhere else.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable

from tree_sitter import Node, Parser, Point, Range

from gate.regex import lazy
from gate.syntax.errors import LineRange
from gate.syntax.parsing import grammar
from gate.syntax.repair import Repair, blank

Span = tuple[int, int]
"""The first byte, and the one after the last."""
_CONFLICT = lazy(rb"^<{7} .*?(?:^>{7} |\Z)", re.MULTILINE | re.DOTALL)
_ROOM_AFTER = 16
"""Bytes after the end of a file, for what closes its last snippet."""


def masked(source: bytes, kept: Iterable[Span]) -> bytearray:
    """`source` with spaces in place of all but the `kept` spans, on the same lines."""
    mask = bytearray(blank(source))
    for start, end in kept:
        mask[start:end] = source[start:end]
    return mask


class Positions:
    """Turns the offsets of one file into lines and columns."""

    def __init__(self, source: bytes) -> None:
        self._starts = [0, *[found.end() for found in re.finditer(b"\n", source)]]

    def point(self, offset: int) -> Point:
        row = bisect_right(self._starts, offset) - 1
        return Point(row, offset - self._starts[row])

    def lines(self, start: int, end: int) -> LineRange:
        return bisect_right(self._starts, start), bisect_right(self._starts, max(start, end - 1))


def conflicts(source: bytes) -> list[LineRange]:
    """The lines of each unresolved merge, which markup would take for text."""
    found = list(_CONFLICT.finditer(source))
    positions = Positions(source if found else b"")
    return [positions.lines(*each.span()) for each in found]


class Snippets:
    """Parses the pieces of one file, each by itself: an error in one hides nothing of the next."""

    def __init__(self, grammar_name: str, source: bytes) -> None:
        self.positions = Positions(source)
        self._source = source + b" " * _ROOM_AFTER
        self._buffer = bytearray(self._source)
        self._parser = Parser(grammar(grammar_name))
        self.roots: list[Node] = []
        """Every tree so far. A node's id is its address, which another tree may get once this one is freed."""

    def parse(
        self, start: int, end: int, before: bytes = b"", after: bytes = b"", repairs: Iterable[Repair] = ()
    ) -> Node | None:
        """The tree of a span between `before` and `after`. None if it has an error, or `before` finds no room.

        Those two and the `repairs` only shape the tree. The text of a node is always the file's own.
        """
        first, last, point = start - len(before), end + len(after), self.positions.point
        if first < 0 or end < start:
            return None
        self._buffer[first:start], self._buffer[end:last] = before, after
        for repair in repairs:
            self._buffer[repair.start : repair.end] = repair.text
        # With a range of its own, `before` may cover a line break without shifting the snippet's lines.
        opening = [Range(point(first), point(start), first, start)] if before else []
        self._parser.included_ranges = [*opening, Range(point(start), point(last), start, last)]
        root = self._parser.parse(self._buffer).root_node
        self._buffer[first:last] = self._source[first:last]
        if root.has_error:
            return None
        self.roots.append(root)
        return root
