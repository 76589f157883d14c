"""Reads the parts of a syntax node. Each function takes None, since a tree with errors may lack any part.

For the arguments of `f(a, /* why */ b)`, `children` gives `a` and `b`, and `text(nth(arguments, -1))` is "b".
"""

from __future__ import annotations

from tree_sitter import Node


def text(node: Node | None) -> str:
    return (node.text or b"").decode() if node is not None else ""


def squeezed(node: Node | None) -> str:
    """The text of a node without white space."""
    return "".join(text(node).split())


def children(node: Node | None) -> list[Node]:
    """The named children of a node, without comments."""
    if node is None:
        return []
    found = node.named_children
    for each in found:
        if each.is_extra:
            return [kept for kept in found if not kept.is_extra or kept.is_error]
    return found


def nth(node: Node | None, index: int) -> Node | None:
    """One of `children(node)`, or None if there are too few."""
    if node is None or not node.named_child_count:
        return None
    if index == 0 and (first := node.named_child(0)) is not None and not first.is_extra:
        return first
    found = children(node)
    return found[index] if -len(found) <= index < len(found) else None


def child(node: Node | None, *types: str) -> Node | None:
    """The first child of one of these types. Keywords and punctuation count too."""
    for each in node.children if node is not None else ():
        if each.type in types:
            return each
    return None


def all_of(node: Node | None, *types: str) -> list[Node]:
    """Every child of one of these types."""
    return [each for each in node.children if each.type in types] if node is not None else []


def operator_chain(node: Node) -> tuple[Node | None, list[Node]]:
    """The first operand of `a + b + c`, and its operations from the left. A loop over these needs no recursion."""
    operations = [node]
    while (left := operations[-1].child_by_field_name("left")) is not None and left.kind_id == node.kind_id:
        operations.append(left)
    return left, operations[::-1]
