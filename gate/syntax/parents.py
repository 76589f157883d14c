"""Finds a node's parent in constant time.

tree-sitter searches down from the root, so asking at each link of `a + b + c + ...` would take quadratic time.

    with remembered(root):
        parent_of(node)     # the same as `node.parent`
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from types import MappingProxyType

from tree_sitter import Node

_DEEP = 100
"""The depth from which searching for a parent is slow."""
_LARGE = 1_000
"""A node with fewer descendants holds no chain that is long enough to matter."""

_parents: ContextVar[Mapping[int, Node]] = ContextVar("parents", default=MappingProxyType({}))
"""Inside `remembered`: the parents of that tree's deep nodes, by node id."""


def parent_of(node: Node) -> Node | None:
    return _parents.get().get(node.id) or node.parent


def parent_type(node: Node) -> str:
    parent = parent_of(node)
    return parent.type if parent is not None else ""


@contextmanager
def remembered(root: Node) -> Iterator[None]:
    """Make `parent_of` fast for one tree. An ordinary file has no deep nodes, and costs next to nothing here."""
    found, stack = {}, [(root, 0)]
    while stack:
        node, depth = stack.pop()
        for child in node.named_children:
            if depth >= _DEEP:
                found[child.id] = node
            if depth >= _DEEP or child.descendant_count > _LARGE:
                stack.append((child, depth + 1))
    token = _parents.set(found)
    try:
        yield
    finally:
        _parents.reset(token)
