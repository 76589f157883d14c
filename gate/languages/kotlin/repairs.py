"""Parses Kotlin, after respelling the valid code that the grammar rejects or silently reads as something else.

The grammar takes `load<Cart>(id)` for two comparisons, so it is given `load[Cart](id)`. Every respelling keeps the
length, and the source is put back under the finished tree. So positions, texts and fingerprints are those of the file.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from tree_sitter import Node, Parser, Range

from gate.regex import lazy
from gate.syntax.errors import LineRange, unread_lines
from gate.syntax.parsing import grammar
from gate.syntax.repair import Repair, blank

_CODE_MARK = lazy(rb"""//[^\n]*|/\*|\$*"(?:"")?|'(?:\\.|[^'\\\n])*'|`[^`\n]*`|[{}]""")
_COMMENT_MARK = lazy(rb"/\*|\*/")
_STRING_MARK = lazy(rb'\\.|\$+|["\n]')
_RAW_STRING_MARK = lazy(rb'\$+|"{3,}')

_MODIFIERS = (
    rb"abstract|actual|annotation|companion|const|crossinline|data|enum|expect|external|final|infix|inline|inner"
    rb"|internal|lateinit|noinline|open|operator|override|private|protected|public|sealed|tailrec|value|vararg"
)
_PARENTHESES = rb"\((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*\)"
_ANNOTATION = rb"(?<![\w@])@[\w.:]+(?:<[\w., ]*>)?(?:" + _PARENTHESES + rb")?+"
_WITH_ARGUMENTS = lazy(rb"(?<![\w@])@(?!file:)[\w.:]+(" + _PARENTHESES + rb")")
_AFTER_ANNOTATION = lazy(
    _ANNOTATION + rb"\s+((?:(?:" + _MODIFIERS + rb"|suspend)\s+)+)(?:class|interface|object|fun|val|var|typealias)\b"
)
_KEYWORD_AS_NAME = lazy(
    rb"\b(?:" + _MODIFIERS + rb"|dynamic)(?=[ \t]*(?:[^\w\s@`]|(?:as|in|is|to|else|by)\b))|\bsuspend(?=[ \t]*[{.=,:)])"
    rb"|\b(?:in|is|as|by|get|set|else|catch|finally|where)[\d_]|(?<=return@)\w|(?<=this@)\w"
)
_ACCESSOR_AS_NAME = lazy(
    rb"(?m)(?:^|[;{])[ \t]*(get(?=\s*(?:\((?!\s*\)\s*[:={])|[{<.\[]))"
    rb"|set(?=[ \t]*(?:\((?![^(),]*,?\s*\)\s*[:={])|[{<.\[+=])))"
)
_LONE_CONSTRUCTOR = lazy(
    rb"\bclass\s+\w+(?:<[^{}()]*>)?(\s*\n\s*)(?:(?:" + _ANNOTATION + rb"|" + _MODIFIERS + rb")\s+)*constructor\b"
)
_BARE_CLASS = lazy(
    rb"(?<![:\w])class \w++(?:" + _PARENTHESES + rb")?+(?=[ \r]*\n)"
    rb"(?!\s*(?:[:{(<]|where\b)|(?:\s+(?:" + _ANNOTATION + rb"|" + _MODIFIERS + rb"))*\s+constructor\b)"
)
"""`class Marker`, where the grammar may take the next declaration's modifiers for those of a constructor."""
_ANNOTATED_SETTER = lazy(rb"(?:@\w+\s+){1,4}(?=set\s*\(\w+\)\s*[{=])")
_CONTEXT = lazy(rb"(?m)^[ \t]*(context)(" + _PARENTHESES + rb")(?=\s*(?:@|\w+\s+[\w<@`]))")
_TYPE_ARGUMENTS = lazy(rb"(?<=[\w`])<\s*[A-Za-z_][\w.]*(?:\s*,\s*[A-Za-z_][\w.]*)*\s*>(?=[ \t]*[({])")
_GUARD = lazy(rb"(?m)^[ \t]*(?!if\b|else\b)!?\w(?:(?!->)[^\n=(){}])*?[\w>?]( if )(?:(?!->)[^\n{])*->")
_CLOSES_ON_ITS_LINE = lazy(rb"[^\s;{,]( )[ \t]*(?=\})")
_TYPE_HEADER = lazy(rb"(?<![:\w])(?:class|interface|object)\b(?:" + _PARENTHESES + rb"|[^{}()])*$")
_IDLE_SEMICOLON = lazy(rb";(?=[ \t\r]*(?:[\n}]|$))")
"""The grammar gives it no node, so a fingerprint would count it as text."""
_MAX_HEADER_BYTES = 600
_MODIFIER_BYTES = 30
_KEYWORD = lazy(rb"(?<![:\w])(?:class|interface|object|fun|val|var|typealias)\b")
_NEWLINE = ord("\n")


def parsed(source: bytes) -> Node:
    code, repairs = _code_of(source)
    repairs += [*_names(code), *_headers(code), *_closing_braces(code)]
    repairs += [Repair(found.start(1), b",   ") for found in _GUARD.finditer(code)] if b" if " in code else []
    shown = bytearray(source)
    for found in _IDLE_SEMICOLON.finditer(code):
        shown[found.start()] = ord(" ")
    root = _parse(source, repairs, shown)
    calls = [found for found in _TYPE_ARGUMENTS.finditer(code) if root.has_error or _compares(root, found.start())]
    for found in calls:
        if _compares(root, found.start()):
            repairs += [Repair(found.start(), b"["), Repair(found.end() - 1, b"]")]
    root = _parse(source, repairs, shown) if calls else root
    # `@Mark @ealed interface Shape { }` can be an infix call too, with a lambda. Then its true modifier may serve.
    misread = [word.start_byte for word in _misread_keywords(root, code)]
    kept = [
        each
        for each in repairs
        if each.text != b"@" or not any(0 < at - each.start < _MODIFIER_BYTES for at in misread)
    ]
    return _parse(source, kept, shown) if len(kept) < len(repairs) else root


def unread(root: Node, source: bytes) -> list[LineRange]:
    """The grammar reserves no word, so it may read a declaration as the infix call `data class Cart`, with no error."""
    rows = [word.start_point[0] + 1 for word in _misread_keywords(root, source)]
    return sorted({*unread_lines(root), *[(row, row) for row in rows]})


def _misread_keywords(root: Node, source: bytes) -> Iterator[Node]:
    for word in _KEYWORD.finditer(source):
        node = root.descendant_for_byte_range(*word.span())
        if node is not None and node.type == "identifier" and node.byte_range == word.span():
            yield node


def _parse(source: bytes, repairs: list[Repair], shown: bytearray) -> Node:
    """Where a repair covers a line break, a new range starts, which tells the parser the true line."""
    buffer, starts = bytearray(source + b"\n"), {0}
    for repair in repairs:
        buffer[repair.start : repair.end] = repair.text
        starts.update(at + 1 for at in range(repair.start, repair.end) if source[at] == _NEWLINE != buffer[at])
    bounds, ranges, row = [*sorted(starts), len(buffer)], [], 0
    for start, end in pairwise(bounds):
        last = row + source.count(b"\n", start, end) + (end > len(source))
        ranges.append(Range((row, 0), (last, 0), start, end))
        row = last
    root = Parser(grammar("kotlin"), included_ranges=ranges).parse(buffer).root_node
    buffer[: len(source)] = shown  # A node reads its text from this buffer.
    return root


def _compares(root: Node, offset: int) -> bool:
    node = root.descendant_for_byte_range(offset, offset + 1)
    return node is not None and node.parent is not None and node.parent.type == "binary_expression"


def _code_of(source: bytes) -> tuple[bytes, list[Repair]]:
    """The source with comments blanked and the text of strings filled in, and the repairs of `$$"..."` strings."""
    code, repairs, at = bytearray(source), list[Repair](), 0
    braces: list[bytes] = []
    """For each open brace, the start of the string whose `${` it is, else nothing."""
    while (found := _CODE_MARK.search(source, at)) is not None:
        mark, start, at = found[0], found.start(), found.end()
        opening = b""
        if mark == b"{":
            braces.append(b"")
        elif mark == b"}":
            opening = braces.pop() if braces else b""
        elif mark.startswith(b"/"):
            at = _comment_end(source, at) if mark == b"/*" else at
            code[start:at] = blank(source[start:at])
        elif mark.startswith((b"'", b"`")):
            code[start + 1 : at - 1] = b"_" * (at - start - 2)
        else:
            opening = mark
            repairs += [Repair(start, b" " * mark.count(b"$"))] if b"$" in mark else []
        if opening:
            end, is_open = _text_end(source, at, opening, repairs)
            code[at : end - 1] = b"_" * max(end - 1 - at, 0)
            braces += [opening] if is_open else []
            at = end
    return bytes(code), repairs


def _comment_end(source: bytes, at: int) -> int:
    depth = 1
    for found in _COMMENT_MARK.finditer(source, at):
        depth += 1 if found[0] == b"/*" else -1
        if not depth:
            return found.end()
    return len(source)


def _text_end(source: bytes, at: int, opening: bytes, repairs: list[Repair]) -> tuple[int, bool]:
    """Where a string's text ends, and whether that is at a `${`. After `$$`, it takes two dollars to interpolate."""
    needed = max(opening.count(b"$"), 1)
    for found in (_RAW_STRING_MARK if opening.endswith(b'"""') else _STRING_MARK).finditer(source, at):
        mark, end = found[0], found.end()
        if mark.startswith(b"$"):
            following = source[end : end + 1]
            interpolates = len(mark) >= needed and (following in (b"{", b"_") or following.isalpha())
            if len(mark) > interpolates:
                repairs.append(Repair(found.start(), b"." * (len(mark) - interpolates)))
            if interpolates and following == b"{":
                return end + 1, True
        elif not mark.startswith(b"\\"):
            return end, False
        elif mark == b"\\$":
            repairs.append(Repair(found.start(), b"\\t"))
    return len(source), False


def _names(code: bytes) -> Iterator[Repair]:
    """A modifier or an accessor's keyword may be a name: `open(file)`, or `get("/boats") { }` after a local."""
    yield from (Repair(found.start(), b"_") for found in _KEYWORD_AS_NAME.finditer(code))
    yield from (Repair(found.start(1), b"_") for found in _ACCESSOR_AS_NAME.finditer(code))


def _headers(code: bytes) -> Iterator[Repair]:
    """Hold together the parts of a header that the grammar would take for expressions of their own."""
    for found in _LONE_CONSTRUCTOR.finditer(code) if b"constructor" in code else ():
        yield Repair(found.start(1), b" " * len(found[1]))
    for found in _BARE_CLASS.finditer(code):
        yield Repair(found.end(), b";")
    for found in _ANNOTATED_SETTER.finditer(code) if b" set" in code else ():
        yield Repair(found.start(), blank(found[0]))
    for found in _CONTEXT.finditer(code) if b"context(" in code else ():
        yield from _as_annotation(found)
    for found in _WITH_ARGUMENTS.finditer(code):
        # `@Named("a") fun f()` is not `@Named` on the infix call `("a") fun f()` once it reads `@Named("a",)`.
        if found[1] and found[1][:-1].rstrip()[-1:] not in b"(," and code[found.end() : found.end() + 1].isspace():
            yield Repair(found.end() - 1, b",)")
    for found in _AFTER_ANNOTATION.finditer(code):
        # Nor is `@Entity data class Cart` an infix call once it reads `@Entity @ata class Cart`.
        words = [word for word in re.finditer(rb"\w+", found[1]) if word[0] != b"companion"]
        yield from (Repair(found.start(1) + word.start(), b"@") for word in words)


def _as_annotation(found: re.Match[bytes]) -> Iterator[Repair]:
    """`context(log: Log<Cart>)` as `@ontext(log= Log      )`."""
    listed = re.sub(rb"<.*?>+|\?", lambda each: blank(each[0]), found[2], flags=re.S)
    yield Repair(found.start(1), b"@")
    yield Repair(found.start(2), listed.replace(b":", b"="))


def _closing_braces(code: bytes) -> Iterator[Repair]:
    """The grammar wants a line break or a semicolon after a type's last member: `class Cart { val id = 1 }`."""
    for found in _CLOSES_ON_ITS_LINE.finditer(code):
        at, depth = found.end(), 1
        while depth and at > 0:
            at = max(code.rfind(b"{", 0, at), code.rfind(b"}", 0, at))
            depth += 1 if code[at : at + 1] == b"}" else -1
        is_empty_lambda = code[found.start() - 1 : found.start() + 1] == b"->"
        is_type = _TYPE_HEADER.search(code, max(at - _MAX_HEADER_BYTES, 0), max(at, 0))
        if (is_type and not is_empty_lambda) or code.startswith(b"{ override ", at):
            yield Repair(found.start(1), b";")
