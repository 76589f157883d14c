"""Parses a file, working around valid syntax that the grammar rejects."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from gate.syntax.fingerprints import Parts
from gate.syntax.parsing import parse

_PRIMITIVE = rb"(?:str|char|bool|[iu](?:8|16|32|64|128|size)|f32|f64)"
_BLANKED = re.compile(
    rb"\bsafe(?=\s+(?:fn|static)\b)|\bunsafe(?=\s+static\b)|\bauto(?=\s+trait\b)|~const\b|\[const\]"
    rb"|(?<=\bimpl )const\b|(?<=[ (])box(?= +[\w(\[])|\bpub(?=\s+type\s+\w+\s*;)|\bstatic(?=\s+(?:move\s+)?\|)"
    rb"|\bfor<[^<>]*>(?=\s*\|)|(?<=\bdyn )'\w+\s*\+|#\[(?:[^\[\]\n]|\[[^\[\]\n]*\])*\]"
    rb"|\basync(?= +Fn)|\bbecome(?= +\w)|(?<=[\d_])f(?:16|128)\b|\+(?=\s*[>)])(?<![$)]\+)|(?<=\w):(?=\s*[>{])(?<!::)"
    rb"|\bwhere\b[^;{}()]*(?=;)|(?<=[\s(|,])\.\.(?=-?[\w'][\w':]*\s*(?:=>|\||if\b))|,\s*\.\.(?=\s*\}\s*=[^=>])"
    rb"|(?<== )-(?=\d+\s*[,>])|(?<=\w)::<[^<>]*>(?=\s*\{)|(?<=\|) *->[^{}|;]*(?=\{)|<\w+ as [\w:]+>::(?=\w+\s*\{)"
)
_NUMBERED_FIELD = re.compile(rb"(?<=[{,])(\s*)\d(?=\d*\s*:[^:])")
_RENAMED = re.compile(rb"\b(?:try|" + _PRIMITIVE + rb")(?=!\s*[(\[{])|\b(?:async|dyn|try)(?=\s*\(|\s+=\s)")
_TYPE_DEFAULT = re.compile(rb"(\btype\s+\w+\s*:[^=;]*)(=[^;]*)(?=;)")
_LINES_AROUND = 1
_MAX_RETRIED = 40
"""Each repair is tried without, up to this many, at the cost of one parse each."""


def _spaces(found: re.Match[bytes]) -> bytes:
    return b" " * len(found.group())


def _repaired(line: bytes) -> bytes:
    """A line of the same length without the constructs that the grammar lacks."""
    line = _RENAMED.sub(lambda found: found.group()[:-1] + b"_", _BLANKED.sub(_spaces, line))
    line = _NUMBERED_FIELD.sub(rb"\1n", line)
    return _TYPE_DEFAULT.sub(lambda found: found.group(1) + b" " * len(found.group(2)), line)


def _faulty_lines(root: Node) -> set[int]:
    lines: set[int] = set()
    stack = [root]
    while stack:
        node = stack.pop()
        if node.is_error or node.is_missing:
            lines.update(range(node.start_point[0] - _LINES_AROUND, node.end_point[0] + _LINES_AROUND + 1))
        else:
            stack += [child for child in node.children if child.has_error]
    return lines


def parse_file(source: bytes) -> tuple[Node, list[tuple[int, str]]]:
    """The tree, with the lines at fault repaired if that helps; and the place and text of what the repairs hide."""
    root = parse("rust", source)
    if not root.has_error:
        return root, []
    lines, repaired = source.split(b"\n"), root
    for _ in range(3):
        faulty = _faulty_lines(repaired)
        changed = [_repaired(line) if at in faulty else line for at, line in enumerate(lines)]
        if changed == lines:
            break
        lines, repaired = changed, parse("rust", b"\n".join(changed))
    faults = len(_faulty_lines(repaired))
    if faults >= len(_faulty_lines(root)):
        return root, []
    text, hidden = b"\n".join(lines), []
    spans = list(_differences(source, text))
    for start, end in spans:
        # A pattern also matches sound code nearby, which must be read as it is.
        restored = text[:start] + source[start:end] + text[end:]
        if len(spans) <= _MAX_RETRIED and len(_faulty_lines(tree := parse("rust", restored))) <= faults:
            text, repaired = restored, tree
        else:
            following = re.search(rb"\w+", source[end : end + 200])
            words = b"".join(source[start:end].split()) + b" " + (following[0] if following else b"")
            hidden.append((end + (following.start() if following else 0), words.decode(errors="replace")))
    return repaired, hidden


def _differences(source: bytes, repaired: bytes) -> Iterator[tuple[int, int]]:
    """The spans that were repaired. Spaces inside one, as in `#[cfg(a = "b")]`, do not end it."""
    offset = 0
    for old, new in zip(source.split(b"\n"), repaired.split(b"\n"), strict=True):
        if old != new:
            marks = "".join("x" if a != b else " " if a == ord(" ") else "." for a, b in zip(old, new, strict=True))
            yield from ((offset + each.start(), offset + each.end()) for each in re.finditer("x(?: *x)*", marks))
        offset += len(old) + 1


def holder_of(at: int, parts: Sequence[Parts]) -> tuple[int, bool]:
    """The innermost symbol around a byte, and whether that is in its body."""
    around = [
        (node.end_byte - node.start_byte, -symbol)
        for symbol, each in enumerate(parts)
        for node in each.nodes
        if node.start_byte <= at < node.end_byte
    ]
    symbol = -min(around, default=(0, 0))[1]
    return symbol, any(body.start_byte <= at < body.end_byte for body in parts[symbol].bodies)


def is_in_tokens(error: Node) -> bool:
    """A macro takes any tokens, including some that the grammar does not know. Its brackets must still match."""
    holder = error.parent
    if holder is None or not holder.type.startswith("token_") or error.is_missing:
        return False
    return not any(bracket in (error.text or b"") for bracket in (b"(", b")", b"[", b"]", b"{", b"}"))
