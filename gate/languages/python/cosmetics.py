"""What stands for a piece of Python in a fingerprint: the same for whatever black, ruff or isort may rewrite.

`x = ('a' "b")` has the tokens of `x = "ab"`. A marker starts with `<`, so that no name can be taken for one.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping, Sequence

from tree_sitter import Node

from gate.regex import lazy
from gate.syntax.nodes import children
from gate.syntax.parents import parent_type

_Tokens = Sequence[Node | bytes]
_STRINGS = ("string", "concatenated_string")
_TUPLES = ("tuple", "pattern_list", "tuple_pattern", "expression_list")
_BARE_TUPLES = ("match_statement", "case_clause")
"""In `match a,:` and `case a,:` the grammar has no node for the tuple."""
_REWRITTEN = frozenset({
    *_STRINGS, *_TUPLES, *_BARE_TUPLES, "integer", "float", "parenthesized_expression", "case_pattern", "block",
    "module", "type", "subscript", "argument_list", "with_clause", "interpolation", "format_expression",
    "delete_statement",
})  # fmt: skip
"""Every type of node that `canonical` may replace. Most nodes are of none, and leave after one lookup."""
_END = b"<end"
_ESCAPE = lazy(r"\\(?:x[0-9a-fA-F]{2}|[0-7]{1,3}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|N\{[^}]*\}|.)", re.DOTALL)
_SIMPLE_ESCAPES = {"\n": "", **dict(zip("\\'\"abfnrtv", "\\'\"\a\b\f\n\r\t\v", strict=True))}
_PREFIX = lazy(rb"u?|r?[bft]?|[bft]r")


def canonical(node: Node, imports: Mapping[int, set[bytes]]) -> _Tokens | None:
    """`imports` has what stands for each import statement, by the id of its node."""
    kind = node.type
    if kind not in _REWRITTEN:
        return None
    if kind in _STRINGS:
        return string_tokens(node)
    if kind in ("block", "module"):
        return _statements(node, imports)
    if kind in ("integer", "float"):
        return [_number(node.text or b"")]
    if kind == "parenthesized_expression":
        return children(node)
    if kind == "case_pattern":
        return node.children
    if kind in _TUPLES:
        items = [child for child in node.children if child.type not in ("(", ",", ")") and not child.is_extra]
        grouped = kind == "tuple_pattern" and len(items) == 1 and not _has_comma(node)
        return items if grouped else [b"<tuple", *items, _END]
    if kind in _BARE_TUPLES:
        return _bare_tuple(node)
    if kind == "type" and node.child_count:
        return _annotation(node)
    if kind == "subscript":
        value, *indexes = children(node)
        return [b"<subscript", value, *([b"<tuple", *indexes, _END] if _has_comma(node) else indexes), _END]
    if kind == "argument_list":
        args = children(node)
        if not args and parent_type(node) == "class_definition":
            return []
        return args if len(args) == 1 and args[0].type == "generator_expression" else None
    if kind == "with_clause":
        # `with (a, b,):` has two managers, not a tuple.
        items = [part for item in children(node) for part in children(item)]
        return [b"<with", *(children(items[0]) if len(items) == 1 and items[0].type == "tuple" else items), _END]
    if kind == "delete_statement":
        # `del (a,)` is `del a`.
        targets = children(node)
        return [b"<del", *(children(targets[0]) if targets and targets[0].type in _TUPLES else targets), _END]
    return _debug_field(node) if kind in ("interpolation", "format_expression") else None


def _has_comma(node: Node) -> bool:
    return any(child.type == "," for child in node.children)


def _bare_tuple(node: Node) -> _Tokens:
    """`match a, b:` has the tokens of `match (a, b):`."""
    keyword, *rest = [child for child in node.children if not child.is_extra]
    end = next((at for at, child in enumerate(rest) if child.type in (":", "if_clause")), len(rest))
    items = [child for child in rest[:end] if child.type != ","]
    return [keyword, *([b"<tuple", *items, _END] if _has_comma(node) else items), *rest[end:], _END]


def _statements(block: Node, imports: Mapping[int, set[bytes]]) -> _Tokens:
    """Without fillers. Neighbouring imports count as a set, however they are sorted and grouped."""
    tokens: list[Node | bytes] = []
    run: set[bytes] = set()
    statements = children(block)
    for statement in statements:
        if imports and statement.id in imports:
            run |= imports[statement.id]
        elif not _is_filler(statement):
            tokens += [*sorted(run), statement] if run else [statement]
            run.clear()
    tokens += sorted(run)
    if _is_misindented(block, statements):
        tokens.append(b"<IndentationError")
    return tokens if block.type == "module" else [b"<block", *tokens, _END]


def _is_misindented(block: Node, statements: list[Node]) -> bool:
    """The grammar accepts an empty block and a stray indent, and Python does not."""
    if not statements:
        return block.type == "block"
    column, row = 0 if block.type == "module" else statements[0].start_point[1], -1
    for statement in statements:
        start = statement.start_point
        if start[1] != column and start[0] != row and not _continues_a_line(statement):
            return True
        row = statement.end_point[0]
    return False


def _continues_a_line(statement: Node) -> bool:
    before = statement.prev_sibling
    return before is not None and before.type == "line_continuation"


def _annotation(node: Node) -> _Tokens:
    """Its tokens alone: the grammar gives an annotation another shape once it is put in parentheses."""
    while node.type in ("type", "parenthesized_expression") and len(inner := children(node)) == 1:
        node = inner[0]
    tokens: list[Node | bytes] = [b"<annotation"]
    stack = [node]
    while stack:
        item = stack.pop()
        if item.type in ("(", ",", ")"):
            tokens.append(item.type.encode())
        elif not item.child_count or item.type in ("argument_list", "tuple", *_STRINGS):
            tokens.append(item)
        else:
            stack += _significant(item)[::-1]
    return [*tokens, _END]


def _significant(node: Node) -> list[Node]:
    """The children of a part of an annotation, but for a trailing comma and parentheses around a whole item."""
    parts = [child for child in node.children if not child.is_extra]
    if node.type == "parenthesized_expression" and parent_type(node) in ("type", "subscript", "list"):
        is_operand = parent_type(node) == "subscript" and node.prev_sibling is None
        if not is_operand and not (parent_type(node) == "type" and _is_operand(node.parent)):
            return parts[1:-1]
    commas = [at for at, part in enumerate(parts) if part.type == ","]
    # The only comma of `tuple[int,]` makes a tuple.
    if commas and commas[-1] == len(parts) - 2 and (len(commas) > 1 or node.type in ("list", "set", "dictionary")):
        return parts[:-2] + parts[-1:] if parts[-1].type in ("]", "}") else parts
    return parts


def _is_operand(node: Node | None) -> bool:
    return node is not None and parent_type(node) in ("union_type", "member_type")


def _number(literal: bytes) -> bytes:
    """`1.`, `1.0` and `1.00` are one number, and so are `0XFF` and `0xff`."""
    real, j, _ = literal.lower().replace(b"_", b"").partition(b"j")
    digits, e, exponent = real.partition(b"e")
    return (digits.strip(b"0") if b"." in digits else digits) + e + exponent.removeprefix(b"+") + j


def _is_filler(statement: Node) -> bool:
    """`pass`, `...`, or a string that stands alone."""
    while statement.type == "parenthesized_expression" and len(inner := children(statement)) == 1:
        statement = inner[0]
    if statement.type not in _STRINGS:
        return statement.type in ("pass_statement", "ellipsis")
    return not any(isinstance(part, Node) for part in string_tokens(statement))


def _debug_field(node: Node) -> _Tokens | None:
    """`f"{a + b = }"` prints its own text, spaces included."""
    return [b"<field " + (node.text or b"")] if any(child.type == "=" for child in node.children) else None


def string_tokens(node: Node) -> _Tokens:
    """A string's type and value, whatever its quotes and escapes and however it is split over lines."""
    parts: list[Node | bytes] = []
    types, pending = set(), b""
    for string in children(node) if node.type == "concatenated_string" else [node]:
        if string.type != "string" or string.has_error or string.child_count < 2:
            parts += [pending, string.text or b""]
            continue
        source, offset = string.text or b"", string.start_byte
        opening = string.children[0].text or b""
        prefix = opening.rstrip(b"\"'").lower()
        # `b"a" "b"` and `ub"a"` are errors, so they differ from every string.
        types.add(prefix.strip(b"rfu") if _PREFIX.fullmatch(prefix) else prefix)
        start = len(opening)
        for field in [child for child in string.children if child.type == "interpolation"]:
            parts += [pending + _value(source[start : field.start_byte - offset], prefix), field]
            pending, start = b"", field.end_byte - offset
        pending += _value(source[start : len(source) - len(opening) + len(prefix)], prefix)
    return [b"<string " + b" ".join(sorted(types)), *parts, pending]


def _value(content: bytes, prefix: bytes) -> bytes:
    content = content.replace(b"\r\n", b"\n")
    if b"f" in prefix or b"t" in prefix:
        content = content.replace(b"{{", b"{").replace(b"}}", b"}")
    if b"\\" not in content or b"r" in prefix:
        return content
    value = _ESCAPE.sub(lambda found: _character(found[0], b"b" in prefix), content.decode(errors="replace"))
    # A NUL separates tokens, and no UTF-8 text has the byte that stands for it here.
    return value.encode(errors="surrogatepass").replace(b"\0", b"\xff")


def _character(escape: str, in_bytes: bool) -> str:
    letter = escape[1]
    if letter in _SIMPLE_ESCAPES:
        return _SIMPLE_ESCAPES[letter]
    if letter in "01234567":
        return chr(int(escape[1:], 8))
    if len(escape) == 2 or (in_bytes and letter != "x"):
        return escape
    try:
        return unicodedata.lookup(escape[3:-1]) if letter == "N" else chr(int(escape[2:], 16))
    except (KeyError, ValueError):
        return escape
