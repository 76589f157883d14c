"""What stands for a piece of Python in a fingerprint: the same for whatever black or ruff may rewrite."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from gate.languages.extractor import children
from gate.languages.parents import parent_type

_Tokens = Sequence[Node | bytes]
_STRINGS = ("string", "concatenated_string")
_TUPLES = ("tuple", "pattern_list", "tuple_pattern", "expression_list")
_REWRITTEN = frozenset({
    *_STRINGS, *_TUPLES, "integer", "float", "parenthesized_expression", "case_pattern", "block", "module", "type",
    "subscript", "argument_list", "with_item",
})  # fmt: skip
_ESCAPE = re.compile(rb"\\(?:[xuU][0-9a-fA-F]{2,8}|N\{[^}]*\}|.)", re.DOTALL)
_NEEDLESS_ESCAPES = {b"\\'": b"'", b'\\"': b'"', b"\\\n": b""}
_HEX_DIGITS = {b"x": 2, b"u": 4, b"U": 8}


def canonical(node: Node) -> _Tokens | None:
    kind = node.type
    if kind not in _REWRITTEN:
        return None
    if kind in _STRINGS:
        return _string(node)
    if kind in ("integer", "float"):
        return [_number(node.text or b"")]
    if kind in ("parenthesized_expression", "case_pattern") and node.named_child_count:
        return children(node)
    if kind in _TUPLES:
        items = children(node)
        grouped = kind == "tuple_pattern" and len(items) == 1 and not _has_comma(node)
        return items if grouped else [b"tuple", *items, b"end"]
    if kind in ("block", "module"):
        statements = [statement for statement in children(node) if not _is_filler(statement)]
        return statements if kind == "module" else [b"block", *statements, b"end"]
    if kind == "type" and node.child_count:
        return _annotation(node)
    if kind == "subscript":
        value, *indexes = children(node)
        return [b"subscript", value, *([b"tuple", *indexes, b"end"] if _has_comma(node) else indexes), b"end"]
    if kind == "argument_list":
        args = children(node)
        if not args and parent_type(node) == "class_definition":
            return []
        return args if len(args) == 1 and args[0].type == "generator_expression" else None
    if kind == "with_item":
        # `with (a, b,):` has two managers, not a tuple.
        return [item for part in children(node) for item in (children(part) if part.type == "tuple" else [part])]
    return None


def _has_comma(node: Node) -> bool:
    return any(child.type == "," for child in node.children)


def _annotation(node: Node) -> _Tokens:
    """Its tokens alone: the grammar gives an annotation another shape once it is put in parentheses."""
    tokens: list[Node | bytes] = [b"annotation"]
    stack = [node]
    while stack:
        item = stack.pop()
        if item.child_count and item.type not in ("argument_list", "tuple", *_STRINGS):
            stack += item.children[::-1]
        else:
            tokens.append(item)
    return tokens


def _number(literal: bytes) -> bytes:
    """`1.`, `1.0` and `1.00` are one number, and so are `0XFF` and `0xff`."""
    real, j, _ = literal.lower().replace(b"_", b"").partition(b"j")
    digits, e, exponent = real.partition(b"e")
    return (digits.strip(b"0") if b"." in digits else digits) + e + exponent.removeprefix(b"+") + j


def _is_filler(statement: Node) -> bool:
    """`pass`, `...`, or a string that stands alone."""
    while statement.type == "parenthesized_expression" and len(inner := children(statement)) == 1:
        statement = inner[0]
    if statement.type not in ("pass_statement", "ellipsis", *_STRINGS):
        return False
    return not any(isinstance(part, Node) for part in _string(statement)) if statement.type in _STRINGS else True


def _string(node: Node) -> _Tokens:
    """A string's prefix and content, whatever its quotes and however it is split over lines."""
    parts: list[Node | bytes] = []
    prefix = pending = b""
    for string in children(node) if node.type == "concatenated_string" else [node]:
        own = b""
        for piece in string.children:
            if piece.type == "string_start":
                own = (piece.text or b"").rstrip(b"\"'").lower()
                prefix = b"b" if b"b" in own else b"t" if b"t" in own else prefix
            elif piece.type == "interpolation":
                parts += [pending, piece]
                pending = b""
            elif piece.type == "string_end":
                # The grammar counts the backslashes that end a raw string as part of its closing quote.
                pending += _unescaped((piece.text or b"").rstrip(b"\"'"), own)
            else:
                pending += _unescaped(piece.text or b"", own)
    return [b"string " + prefix, *parts, pending]


def _unescaped(content: bytes, prefix: bytes) -> bytes:
    content = content.replace(b"\r\n", b"\n")
    if b"f" in prefix or b"t" in prefix:
        content = content.replace(b"{{", b"{").replace(b"}}", b"}")
    if b"\\" not in content:
        return content
    return content.replace(b"\\", b"\\\\") if b"r" in prefix else _ESCAPE.sub(_escape, content)


def _escape(found: re.Match[bytes]) -> bytes:
    escape = found.group()
    letter = escape[1:2]
    if letter in _HEX_DIGITS:
        end = 2 + _HEX_DIGITS[letter]
        return escape[:2] + escape[2:end].lower() + escape[end:]
    return escape.upper() if letter == b"N" else _NEEDLESS_ESCAPES.get(escape, escape)
