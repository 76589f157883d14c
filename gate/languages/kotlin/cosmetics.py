"""What stands for Kotlin syntax in a fingerprint: the spellings that mean the same.

`override public` gives the tokens of `public override`, `"${name}"` those of `"$name"`, and `if (a) { b }` those of
`if (a) b`.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from gate.languages.kotlin.expressions import string_parts
from gate.languages.kotlin.syntax import is_prefix
from gate.syntax.nodes import children, nth, text

_HAVE_BRANCHES = ("if_expression", "when_entry", "for_statement", "while_statement")
_KEEP_THEIR_BRACES = ("lambda_literal", "if_expression", "property_declaration")
"""`if (a) { { b } }` gives a lambda, and an `else` after `{ if (b) c }` is not that of the inner `if`."""


def canonical(node: Node) -> Sequence[Node | bytes] | None:
    kind = node.type
    if kind == "modifiers":
        words = sorted(word for each in children(node) if (word := (each.text or b"").strip()).isalpha())
        return [*[each for each in children(node) if not text(each).strip().isalpha()], *words]
    if kind == "parenthesized_expression":
        # The grammar gives `-a.b` the tree of `(-a).b`, so there the parentheses are all that differs.
        inner = nth(node, 0)
        return None if inner is not None and is_prefix(inner) else children(node)
    if kind == "block" and node.parent is not None and node.parent.type in _HAVE_BRANCHES:
        inner = nth(node, 0)
        is_plain = inner is not None and len(children(node)) == 1 and inner.type not in _KEEP_THEIR_BRACES
        return children(node) if is_plain else None
    if kind == "string_literal":
        return _string(node)
    if kind in ("class_body", "enum_class_body") and not children(node):
        return ()
    return None


def _string(node: Node) -> Sequence[Node | bytes]:
    found: list[Node | bytes] = []
    words = '"'
    for part in string_parts(node):
        if isinstance(part, str):
            words += part
        else:
            is_name = isinstance(part, tuple) or re.fullmatch(r"\w+", text(part))
            name = part[0] if isinstance(part, tuple) else text(part)
            found += [f"{words}${{".encode(), name.encode() if is_name or isinstance(part, tuple) else part]
            words = "}"
    return [*found, f'{words}"'.encode()]
