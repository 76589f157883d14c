"""Turns preprocessor lines into comments before parsing, because they can stand between any two tokens.

`#if NET8` / `void A() { }` / `#else` / `void B() { }` / `#endif` is read as both methods, each with its condition.
Where the branches of an `#if` make no sense side by side, only the first is read.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from msgspec import Struct
from tree_sitter import Node

from gate.languages.csharp import repairs
from gate.regex import lazy
from gate.syntax.parsing import parse

_DIRECTIVE = lazy(
    rb"^[ \t]*(#[ \t]*((?:if|elif|else|endif|define|undef|nullable|pragma|region|endregion|line|error|warning)\b|:|!)"
    rb"[^\r\n]*)",
    re.MULTILINE,
)
_CODE = lazy(rb"\S[^\r\n]*")
_TOKEN = lazy(rb'"(?:[^"\\]|\\.)*"|//.*|\w+|\S')
_ENDS_TEXT = lazy(rb'\*/|^[^"]*(?:"[^"]*"[^"]*)*"[^"]*$')
_CONDITIONAL = (b"if", b"elif", b"else", b"endif")
_MEANINGFUL = (*_CONDITIONAL, b"define", b"undef", b"error", b"nullable", b"line", b":", b"!")
_MAX_TRIALS = 24
"""How many hidden branches are tried again, each at the cost of parsing the file."""

Range = tuple[int, int]
"""The start and end of some bytes of the source."""


class Branch(Struct):
    """The text that one condition governs."""

    start: int
    end: int
    condition: str
    first_line: int
    last_line: int = 0


class Prepared(Struct):
    """A file as it is parsed, and what its directives said."""

    source: bytes
    root: Node
    branches: list[Branch] = []
    hidden: list[Range] = []
    """The branches that were not read."""
    lines: dict[int, list[bytes]] = {}
    """The tokens of each line that became a comment and is not cosmetic, by where it starts."""
    conditions: set[int] = set()
    """Those of `lines` that only open or close a branch that is read."""


def prepare(source: bytes) -> Prepared:
    found = list(_DIRECTIVE.finditer(source)) if b"#" in source else []
    plain = _commented(source, [match.span(1) for match in found])
    text, root = plain, parse("csharp", plain)
    if found and root.has_error:
        # A line of a string or a comment may only look like a directive, and hold the quote or `*/` that ends it.
        real = [match for match in found if not _ENDS_TEXT.search(match[1])]
        again = _commented(source, [match.span(1) for match in real])
        if len(real) < len(found) and _errors(tried := parse("csharp", again)) < _errors(root):
            found, plain, text, root = real, again, again, tried
    respelled = repairs.respelled(plain) if root.has_error else plain
    if respelled != plain and _errors(tried := parse("csharp", respelled)) < _errors(root):
        plain, text, root = respelled, respelled, tried
    if not found:
        return Prepared(text, root)
    branches, alternatives = _branches(source, found)
    hidden: list[Range] = []
    if root.has_error and alternatives:
        hidden = _to_hide(plain, alternatives, _errors(root))
    hidden += [each for each in alternatives if each not in hidden and _is_in_list(root, each)]
    if hidden:
        text = _commented(plain, _lines(plain, hidden))
        root = parse("csharp", text)
    # The tokens of a branch that is not read go with the directive that opens it.
    ends = dict(hidden)
    kept = [(match.start(1), ends.get(match.end(), match.end())) for match in found if match.group(2) in _MEANINGFUL]
    lines = {start: [t for t in _TOKEN.findall(source[start:end]) if t[:2] != b"//"] for start, end in kept}
    around = {match.start(1) for match in found if match.group(2) in _CONDITIONAL and match.end() not in ends}
    return Prepared(text, root, branches, hidden, lines, around)


def _branches(source: bytes, found: Iterable[re.Match[bytes]]) -> tuple[list[Branch], list[Range]]:
    """Every branch, and for each `#if` that has several, the text of all but the first."""
    branches: list[Branch] = []
    alternatives: list[Range] = []
    groups: list[list[Branch]] = []
    line, counted = 1, 0
    for match in found:
        word = match.group(2)
        line, counted = line + source.count(b"\n", counted, match.start()), match.start()
        if word == b"if":
            groups.append([])
        if not groups or word not in _CONDITIONAL:
            continue
        group = groups[-1]
        if group:
            group[-1].end, group[-1].last_line = match.start(), line
        if word == b"endif":
            alternatives += [(group[1].start, match.start())] if len(group) > 1 else []
            groups.pop()
        else:
            condition = "".join(match.group(1).partition(b"//")[0].decode(errors="ignore").split())
            group.append(Branch(match.end(), len(source), (group[-1].condition if group else "") + condition, line))
            branches.append(group[-1])
    return branches, alternatives


def _to_hide(source: bytes, alternatives: list[Range], errors: int) -> list[Range]:
    """The fewest alternatives whose absence lets the file parse best."""

    def errors_without(hidden: list[Range]) -> int:
        return _errors(parse("csharp", _commented(source, _lines(source, hidden))))

    hidden, least = alternatives, errors_without(alternatives)
    if least >= errors:
        return []
    for each in alternatives[:_MAX_TRIALS]:
        fewer = [other for other in hidden if other != each]
        if errors_without(fewer) <= least:
            hidden = fewer
    return hidden


def _is_in_list(root: Node, alternative: Range) -> bool:
    """Side by side, two versions of a parameter or an argument would read as two."""
    holder = root.descendant_for_byte_range(alternative[0] - 1, alternative[0] + 1)
    return holder is not None and holder.type.endswith(("parameter_list", "argument_list"))


def _errors(node: Node) -> int:
    """How much of a tree the grammar could not read, roughly in bytes."""
    count, stack = 0, [node]
    while stack:
        each = stack.pop()
        count += (1 + each.end_byte - each.start_byte) * (each.is_error or each.is_missing)
        stack += [inner for inner in each.children if inner.has_error]
    return count or int(node.has_error)


def _lines(source: bytes, ranges: Iterable[Range]) -> list[Range]:
    return [match.span() for start, end in ranges for match in _CODE.finditer(source, start, end)]


def _commented(source: bytes, lines: Iterable[Range]) -> bytes:
    """`source` at the same length, with these lines as empty comments."""
    text = bytearray(source)
    for start, end in lines:
        text[start:end] = b"//".ljust(end - start) if end - start > 1 else b" "
    return bytes(text)
