"""Reads small things off nodes: `last_word` of `a.b.c(d)` is `c`, and `literal` of `"a"` is `a`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tree_sitter import Node

from gate.facts.file import NO_FLAGS, TYPE_ONLY, Flags
from gate.syntax.nodes import children, nth, text
from gate.syntax.parents import parent_of

FUNCTIONS = frozenset({"arrow_function", "function_expression", "generator_function"})
_WRAPPERS = ("parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression")
_SHORTHANDS = ("identifier", "shorthand_property_identifier_pattern")
LINKS = ("member_expression", "subscript_expression", "call_expression", "non_null_expression")
"""The steps of a chain such as `a.b[c]()!`. Each has the step before it as its first child."""


def chain_end(node: Node) -> Node:
    """The last step of the chain that `node` is a step of."""
    while (parent := parent_of(node)) is not None and parent.type in LINKS and parent.child(0) == node:
        node = parent
    return node


def is_top_level(node: Node) -> bool:
    """Whether a declaration or an assignment always runs, as one inside `if` or `try` does not."""
    parent = parent_of(node)
    while parent is not None and parent.type.endswith(("_declaration", "expression_statement", "export_statement")):
        parent = parent_of(parent)
    return parent is not None and parent.type == "program"


def words(node: Node) -> set[str]:
    """The keywords, modifiers and marks that stand directly in `node`."""
    return {
        text(child) if child.is_named else child.type
        for child in node.children
        if not child.is_named or child.type == "accessibility_modifier"
    }


def type_only(node: Node) -> Flags:
    """The flag for `import type`, `export type`, or one name of `{ type A, b }`."""
    return TYPE_ONLY if any(each.type == "type" for each in node.children) else NO_FLAGS


def unbracketed(node: Node) -> Node:
    while node.type == "parenthesized_expression" and (inner := nth(node, 0)) is not None:
        node = inner
    return node


def bare(node: Node | None) -> Node | None:
    """An expression without the parentheses and assertions around it."""
    while node is not None and node.type in _WRAPPERS:
        node = nth(node, 0)
    return node


def literal(node: Node | None) -> str | None:
    """The content of a string, or of a template with nothing substituted."""
    if node is None or node.type not in ("string", "template_string"):
        return None
    return None if any(part.type == "template_substitution" for part in node.named_children) else text(node)[1:-1]


def key_of(node: Node | None) -> str:
    """The name of a member, or "" if it is computed at run time."""
    if node is None:
        return ""
    kind = node.type
    if kind == "computed_property_name":
        inner = nth(node, 0)
        known = inner is not None and inner.type in ("identifier", "member_expression")
        return f"[{text(inner)}]" if known else literal(inner) or ""
    return text(node)[1:-1] if kind == "string" else text(node)


def last_word(node: Node | None) -> str:
    """The last name of `a`, `a.b`, `a.b(...)`, `a.B<...>` or `@a(...)`."""
    while node is not None and node.named_child_count:
        kind = node.type
        if kind in ("member_expression", "nested_type_identifier", "nested_identifier"):
            last = node.named_child(node.named_child_count - 1)
            node = nth(node, -1) if last is None or last.is_extra else last
        elif kind in ("call_expression", "generic_type", "decorator"):
            node = nth(node, 0)
        else:
            return ""
    return text(node)


def bound_names(pattern: Node | None) -> Iterator[Node]:
    """The names that a pattern declares."""
    if pattern is None:
        return
    if pattern.type in _SHORTHANDS:
        yield pattern
    elif pattern.type in ("object_pattern", "array_pattern", "rest_pattern"):
        for part in children(pattern):
            yield from bound_names(part)
    elif pattern.type in ("pair_pattern", "assignment_pattern", "object_assignment_pattern"):
        yield from bound_names(nth(pattern, -1 if pattern.type == "pair_pattern" else 0))


def required_module(node: Node | None) -> Node | None:
    """The specifier, if `node` is `require("...")` or a member of that."""
    node = bare(node)
    while node is not None and node.type == "member_expression":
        node = bare(nth(node, 0))
    if node is None or node.type != "call_expression" or text(nth(node, 0)) != "require":
        return None
    spec = nth(node.child_by_field_name("arguments"), 0)
    return spec if literal(spec) is not None else None


def camel_case(name: str) -> str:
    """`trail-name` is `trailName`."""
    return re.sub(r"-(\w)", lambda found: found[1].upper(), name)
