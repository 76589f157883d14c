"""Finds the lines that a grammar could not read, and those on which the author expects an error.

For a file whose third line is `def f(:`, `unread_lines` gives [(3, 3)].
"""

from __future__ import annotations

from collections.abc import Callable

from tree_sitter import Node

from gate.regex import Regex

LineRange = tuple[int, int]
"""The first and the last line, from 1."""


def unread_lines(root: Node, is_valid: Callable[[Node], bool] = lambda error: False) -> list[LineRange]:
    """`is_valid` picks out the error nodes that are valid code which the grammar rejects, and that hide nothing."""
    found, stack = [], [root] if root.has_error else []
    while stack:
        node = stack.pop()
        if node.is_error or node.is_missing:
            if not is_valid(node):
                found.append((node.start_point[0] + 1, node.end_point[0] + 1))
            continue
        faulty = [child for child in node.children if child.has_error]
        stack += faulty
        # What is missing may be a token that the grammar hides, and then no child shows the error.
        if not faulty and not is_valid(node):
            found.append((node.start_point[0] + 1, node.start_point[0] + 1))
    return sorted(set(found))


def suppressed_lines(source: bytes, comment: Regex[bytes]) -> set[int]:
    """The lines on which a comment such as `@ts-ignore` silences a checker: those where a match of `comment` ends."""
    return {source.count(b"\n", 0, found.end()) + 1 for found in comment.finditer(source)}
