"""Finds the comments that the compiler reads, and that therefore count as part of a declaration.

Changing `//go:embed a.txt` above `var page string` changes `page`.
"""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from gate.languages.go.context import GoContext
from gate.regex import lazy

_OF_A_DECLARATION = lazy(rb"//(go:(?!build|generate|debug)\w|export \w)")


def comments_above(node: Node) -> Iterator[Node]:
    """The comments right before `node`, nearest first."""
    before = node.prev_named_sibling
    while before is not None and before.type == "comment":
        yield before
        before = before.prev_named_sibling


def attach_directives(cx: GoContext, symbol: int, node: Node) -> None:
    """Count the directives above the declaration `node` as part of its symbol's body."""
    if symbol <= 0:
        return
    if node.parent is not None and node.parent.type == "var_declaration":
        node = node.parent  # The comment stands above the keyword `var`.
    for comment in comments_above(node):
        if _OF_A_DECLARATION.match(comment.text or b""):
            cx.outline.attach(symbol, comment)
            cx.outline.parts[symbol].bodies.append(comment)
