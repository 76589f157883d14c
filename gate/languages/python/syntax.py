"""Reads the shape of a Python node, without recording anything.

For `app.route("/")`, `last_word` gives "route". For `("a", "b")`, `items_of` gives the two strings.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.syntax.nodes import children, nth, text

SPLATS = frozenset({"list_splat", "dictionary_splat", "list_splat_pattern", "parenthesized_list_splat"})
_LAST_PART = {"attribute": "attribute", "call": "function", "subscript": "value"}


def last_word(node: Node | None) -> str:
    """The last name of `a`, `a.b`, `a.b(...)` or `a.b[...]`."""
    while node is not None and (kind := node.type) != "identifier":
        if kind in ("generic_type", "type"):
            node = nth(node, 0)
        else:
            node = node.child_by_field_name(_LAST_PART[kind]) if kind in _LAST_PART else None
    return text(node)


def items_of(node: Node) -> list[Node]:
    """The items of a list or tuple; any other node stands for itself."""
    while node.type == "parenthesized_expression":
        node = children(node)[0]
    return children(node) if node.type in ("list", "tuple", "expression_list") else [node]


def unparenthesized(node: Node | None) -> Node | None:
    while node is not None and node.type == "parenthesized_expression":
        node = nth(node, 0)
    return node


def operator_of(operation: Node) -> str:
    operator = operation.child_by_field_name("operator")
    if operator is None:
        raise ValueError("an operation without an operator")
    return operator.type


def string_content(node: Node) -> str | None:
    """What stands between the quotes, if `node` is a string."""
    if node.type != "string":
        return None
    start = node.start_byte
    return (node.text or b"")[node.children[0].end_byte - start : node.children[-1].start_byte - start].decode()
