"""Parses a file, working around valid syntax that the grammar rejects.

`auto trait Send {}` is parsed with spaces in place of `auto`. A repair keeps the length, and so every position.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from gate.regex import lazy
from gate.syntax.parsing import parse
from gate.syntax.repair import blank

_PRIMITIVE = rb"(?:str|char|bool|[iu](?:8|16|32|64|128|size)|f32|f64)"
_UNSUPPORTED = (
    rb"\bsafe(?=\s+(?:fn|static)\b)",  # safe fn abs();
    rb"\bunsafe(?=\s+static\b)",  # unsafe static ERRNO: i32;
    rb"\bauto(?=\s+trait\b)",  # auto trait Send {}
    rb"~const\b|\[const\]",  # T: ~const Add
    rb"(?<=\bimpl )const\b",  # impl const Add for A
    rb"(?<=[ (])box(?= +[\w(\[])",  # let a = box 1;
    rb"\bpub(?=\s+type\s+\w+\s*;)",  # extern { pub type Handle; }
    rb"\bstatic(?=\s+(?:move\s+)?\|)",  # static move || ..
    rb"\bfor<[^<>]*>(?=\s*\|)",  # for<'a> |a: &'a str| ..
    rb"(?<=\bdyn )'\w+\s*\+",  # dyn 'a + Read
    rb"#\[(?:[^\[\]\n]|\[[^\[\]\n]*\])*\]",  # An attribute where the grammar has none.
    rb"\basync(?= +Fn)",  # F: async Fn()
    rb"\bbecome(?= +\w)",  # become next()
    rb"(?<=[\d_])f(?:16|128)\b",  # 1.0f16
    rb"\+(?=\s*[>)])(?<![$)]\+)",  # Box<dyn Read +>
    rb"(?<=\w):(?=\s*[>{])(?<!::)",  # fn f<T:>()
    rb"\bwhere\b[^;{}()]*(?=;)",  # struct Unit<T> where T: Copy;
    rb"(?<=[\s(|,])\.\.(?=-?[\w'][\w':]*\s*(?:=>|\||if\b))",  # ..5 => ..
    rb",\s*\.\.(?=\s*\}\s*=[^=>])",  # Point { x, .. } = point;
    rb"(?<== )-(?=\d+\s*[,>])",  # <const N: i32 = -1>
    rb"(?<=\w)::<[^<>]*>(?=\s*\{)",  # let Pair::<u8> { a, b } = pair;
    rb"(?<=\|) *->[^{}|;]*(?=\{)",  # The return type of a closure.
    rb"<\w+ as [\w:]+>::(?=\w+\s*\{)",  # <T as Shape>::Point { x }
)
_BLANKED = lazy(b"|".join(_UNSUPPORTED))
_NUMBERED_FIELD = lazy(rb"(?<=[{,])(\s*)\d(?=\d*\s*:[^:])")
"""The `0` of `Pair { 0: a }`, which becomes a name."""
_RENAMED = lazy(rb"\b(?:try|" + _PRIMITIVE + rb")(?=!\s*[(\[{])|\b(?:async|dyn|try)(?=\s*\(|\s+=\s)")
"""A keyword used as a name, as in `try!(a)`. Its last letter becomes `_`."""
_TYPE_DEFAULT = lazy(rb"(\btype\s+\w+\s*:[^=;]*)(=[^;]*)(?=;)")
"""The `= u8` of `type Item: Copy = u8;`."""
_LINES_AROUND = 1
"""The cause of an error may be on the line before or after its node."""
_MAX_ROUNDS = 3
"""Repairing one error may uncover the next."""
_NEXT_WORD_WITHIN = 200
"""How many bytes after a repair are searched for the word that follows it."""
_MAX_RETRIED = 40
"""Up to this many repairs, each is undone in turn to see whether it is needed. That costs one parse each."""


class HiddenSource(NamedTuple):
    """Source that a repair hid from the tree, and that a fingerprint must still count."""

    offset: int
    """The byte at which the next word starts, which tells whose code it is."""
    words: str


def _repaired(line: bytes) -> bytes:
    """A line of the same length without the constructs that the grammar lacks."""
    line = _RENAMED.sub(lambda found: found.group()[:-1] + b"_", _BLANKED.sub(lambda found: blank(found[0]), line))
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


def parse_file(source: bytes) -> tuple[Node, list[HiddenSource]]:
    """The tree, with the lines at fault repaired if that helps; and the place and text of what the repairs hide."""
    root = parse("rust", source)
    if not root.has_error:
        return root, []
    lines, repaired = source.split(b"\n"), root
    for _ in range(_MAX_ROUNDS):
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
        # The patterns also match code that parses, such as an attribute near the error. Put that back.
        restored = text[:start] + source[start:end] + text[end:]
        if len(spans) <= _MAX_RETRIED and len(_faulty_lines(tree := parse("rust", restored))) <= faults:
            text, repaired = restored, tree
        else:
            following = re.search(rb"\w+", source[end : end + _NEXT_WORD_WITHIN])
            words = b"".join(source[start:end].split()) + b" " + (following[0] if following else b"")
            hidden.append(HiddenSource(end + (following.start() if following else 0), words.decode(errors="replace")))
    return repaired, hidden


def _differences(source: bytes, repaired: bytes) -> Iterator[tuple[int, int]]:
    """The spans that were repaired. Spaces inside one, as in `#[cfg(a = "b")]`, do not end it."""
    offset = 0
    for old, new in zip(source.split(b"\n"), repaired.split(b"\n"), strict=True):
        if old != new:
            marks = "".join("x" if a != b else " " if a == ord(" ") else "." for a, b in zip(old, new, strict=True))
            yield from ((offset + each.start(), offset + each.end()) for each in re.finditer("x(?: *x)*", marks))
        offset += len(old) + 1


def is_in_tokens(error: Node) -> bool:
    """A macro takes any tokens, including some that the grammar does not know. Its brackets must still match."""
    holder = error.parent
    if holder is None or not holder.type.startswith("token_") or error.is_missing:
        return False
    return not any(bracket in (error.text or b"") for bracket in (b"(", b")", b"[", b"]", b"{", b"}"))
