"""Finds the nodes around a syntax node, and those inside it.

For the `a` of `func f() { g(a) }`, `enclosing(a, "call_expression")` is `g(a)`.
"""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node


def ancestors(node: Node) -> Iterator[Node]:
    """The nodes that hold `node`, from the nearest to the file."""
    while (parent := node.parent) is not None:
        yield (node := parent)


def enclosing(node: Node, *types: str) -> Node | None:
    """The nearest node around `node` of one of these types."""
    around = node.parent
    while around is not None and around.type not in types:
        around = around.parent
    return around


def nodes_in(root: Node) -> Iterator[Node]:
    """A node and the named nodes inside it, in source order."""
    stack = [root]
    while stack:
        node = stack.pop()
        yield node
        stack += reversed(node.named_children)


def inside(root: Node | None, *types: str) -> Iterator[Node]:
    """The named nodes of these types in `root`, itself included, in source order."""
    stack = [root] if root is not None else []
    while stack:
        node = stack.pop()
        if node.type in types:
            yield node
        stack += reversed(node.named_children)


def is_field(node: Node, field: str) -> bool:
    """Whether `node` is that field of its parent, as `a` is the "left" of `a + b`."""
    return node.parent is not None and node in node.parent.children_by_field_name(field)


def parent_type(node: Node) -> str:
    return node.parent.type if node.parent is not None else ""
