"""Says what a new enumerator or field changes for the code that was there.

`enum { A, NEW, COUNT }` gives `COUNT` another value, and `struct { int new; int x; }` gives `{1}` another meaning.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import takewhile

from tree_sitter import Node

from gate.regex import lazy
from gate.syntax.nodes import children, nth, text
from gate.syntax.relatives import enclosing

_COPIES_BYTES = lazy(r"\b([fp]?write|[fp]?read|send|sendto|recv|recvfrom|memcmp)\s*\([^;]*\bsizeof\b")


def changed_by_member(name: Node, uses: Callable[[], Sequence[Node]]) -> list[str]:
    member = name.parent
    if member is not None and member.type == "enumerator":
        later = [each for each in children(member.parent) if each.start_byte > member.start_byte]
        counted = takewhile(lambda each: each.child_by_field_name("value") is None, later)
        return [text(each.child_by_field_name("name")) for each in counted]
    field = enclosing(name, "field_declaration", "function_definition")
    record = enclosing(name, "struct_specifier", "class_specifier")
    if field is None or record is None or field.type != "field_declaration":
        return []
    fields = [each for each in children(field.parent) if each.type == "field_declaration"]
    if not any(_is_copied(each) or (field != fields[-1] and _is_filled_by_position(each)) for each in uses()):
        return []
    alias = record.parent.child_by_field_name("declarator") if record.parent is not None else None
    return [text(record.child_by_field_name("name")), text(alias)]


def _is_copied(use: Node) -> bool:
    """Whether the function that names the type writes, reads or compares something as bytes."""
    return _COPIES_BYTES.search(text(enclosing(use, "function_definition"))) is not None


def _is_filled_by_position(use: Node) -> bool:
    holder = enclosing(use, "declaration", "compound_literal_expression", "parameter_declaration", "compound_statement")
    if holder is None or holder.type == "compound_statement":
        return False
    values = [each.child_by_field_name("value") for each in (holder, *holder.children_by_field_name("declarator"))]
    lists = [each for each in values if each is not None and each.type == "initializer_list" and nth(each, 0)]
    return any(not re.match(r"[{\s]*(\.[A-Za-z_]|0\s*}$)", text(each)) for each in lists)
