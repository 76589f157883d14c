"""Reads the parts of Rust's syntax nodes, and records nothing.

`type_name` of `&mut fleet::Boat<T>` is "Boat", and `visibility` of `pub(crate) fn f()` is INTERNAL.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.facts.file import INTERNAL, NO_FLAGS, PRIVATE, Flags
from gate.languages.rust import tables
from gate.syntax.nodes import child, children, nth, squeezed

RELATIVE_KEYWORDS = ("crate", "self", "super")
SCOPED_PATHS = ("scoped_identifier", "scoped_type_identifier")
GENERIC_TYPES = ("generic_type", "generic_type_with_turbofish")
INNER_TYPE_FIELD = {
    "reference_type": "type",
    "pointer_type": "type",
    "dynamic_type": "trait",
    "abstract_type": "trait",
    "higher_ranked_trait_bound": "type",
}
"""Types that are read as the one inside them, such as `&T` and `dyn T`, with the field that holds it."""
_VISIBILITIES = {"pub": NO_FLAGS, "pub(self)": PRIVATE, "pub(super)": tables.TO_PARENT}


def identifier(node: Node | None) -> str:
    """An identifier, without the `r#` of a raw one."""
    return (node.text or b"").decode().removeprefix("r#") if node is not None else ""


def type_name(node: Node | None) -> str:
    """The last name of a type, without references and arguments."""
    while node is not None:
        kind = node.type
        if kind in INNER_TYPE_FIELD or kind in GENERIC_TYPES or kind in SCOPED_PATHS:
            node = node.child_by_field_name(INNER_TYPE_FIELD.get(kind, "name" if kind in SCOPED_PATHS else "type"))
        elif kind == "bounded_type" or (kind == "tuple_type" and len(children(node)) == 1):
            node = nth(node, 0)
        else:
            unnamed = {"array_type": "slice", "tuple_type": "tuple", "unit_type": "tuple", "function_type": "fn"}
            return unnamed.get(kind) or (identifier(node) if not node.child_count else "type")
    return ""


def where_clause(item: Node) -> Node | None:
    for each in item.named_children:
        if each.type == "where_clause":
            return each
    return None


def visibility(item: Node) -> Flags:
    return visibility_flags(child(item, "visibility_modifier"))


def visibility_flags(modifier: Node | None) -> Flags:
    """`pub(in path)` is taken for `pub(crate)`, which it cannot exceed."""
    if modifier is None:
        return PRIVATE
    return _VISIBILITIES.get(squeezed(modifier), INTERNAL)


def macro_arguments(invocation: Node) -> Node | None:
    return child(invocation, "token_tree")


def macro_name(invocation: Node) -> str:
    return type_name(invocation.child_by_field_name("macro"))


def invocation_in(node: Node) -> Node | None:
    """The macro invocation that a statement or an item consists of, if any."""
    inner = nth(node, 0) if node.type == "expression_statement" else node
    return inner if inner is not None and inner.type == "macro_invocation" else None
