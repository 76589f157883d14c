"""Splits HTML into elements, attributes and the code between `{{` and `}}`. A subclass may mark code otherwise.

`Scanner(b'<p :id="key">{{ total }}</p>').content(0)` gives the element `p`, with one attribute and one `Code`.

A grammar for HTML would not do: `{a < b}` is no tag, and `<Row>` is not `<row>`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from hashlib import blake2b

from msgspec import Struct

from gate.regex import Regex, lazy
from gate.syntax.embedded import Span

VOID_ELEMENTS = frozenset(
    {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"}
)
_TAG = lazy(rb"<(/?)([A-Za-z][^\s/>{]*|(?=>))")
_SPACE = lazy(rb"(?:\s|/(?!>))*")
_ATTRIBUTE_NAME = lazy(rb"(?:\[[^\s\]=>]*\]|[^\s=>/]|/(?!>))+")
_EQUALS = lazy(rb"\s*=\s*")
_UNQUOTED = lazy(rb"(?:[^\s>/]|/(?!>))*")
_INDENTATION = lazy(rb"(?<![ \t\n])[ \t]*\n\s*")
_KEEPS_LAYOUT = lazy(
    rb"<(pre|textarea|script|style)\b.*?(?:</\1|\Z)"
    rb'|`[^`]*`|@"[^"]*"|""".*?"""'  # Strings of several lines.
    rb"|\{%-?\s*(?:blocktrans|trans\s*-?%\}).*?(?:\{%-?\s*end|\Z)",  # The key of a translation.
    re.DOTALL | re.IGNORECASE,
)


class Code(Struct):
    start: int
    end: int
    kind: str = ""
    """The scanner's word for code that is no plain expression, such as `if` for the head of a block."""
    nested: list[Nested] = []


class Nested(Struct):
    """Markup inside code, as the `<li>` in `{items.map((item) => <li>{item}</li>)}`."""

    start: int
    end: int
    content: list[Content]


class Attribute(Struct):
    name: str
    """Empty for one that is only code, such as `{...rest}`."""
    start: int
    value: Span | None = None
    """Without its quotes."""
    code: list[Code] = []
    """What the scanner found marked as code in the value."""


class Element(Struct):
    name: str
    start: int
    """Where its name starts."""
    attributes: list[Attribute] = []
    content: list[Content] = []
    inside: Span = (0, 0)
    is_closed: bool = False

    def attribute(self, name: str) -> Attribute | None:
        return next((each for each in self.attributes if each.name == name), None)


Content = Element | Code


class Scanner:
    marks = lazy(rb"<|\{\{")
    """Where a tag, a comment or code may start."""

    def __init__(self, source: bytes, end: int | None = None) -> None:
        self.source, self.end = source, len(source) if end is None else end
        self.comments: list[Span] = []
        self.errors: list[Span] = []
        """What was opened and never closed."""

    # What a dialect may change

    def code(self, at: int, into: list[Content]) -> int:
        """Read the code whose mark stands at `at`, and give where the text goes on."""
        end = self.source.find(b"}}", at + 2, self.end)
        if end < 0:
            return self.unclosed(at)
        into.append(Code(at + 2, end))
        return end + 2

    def is_raw(self, element: Element, depth: int) -> bool:
        """Whether all up to the element's end tag is text."""
        return element.name in ("script", "style")

    def attribute(self, at: int) -> tuple[Attribute, int]:
        name = _ATTRIBUTE_NAME.match(self.source, at, self.end)
        end = name.end() if name else at + 1
        attribute = Attribute(self.text(at, end), at)
        equals = _EQUALS.match(self.source, end, self.end)
        return attribute, self.value(attribute, equals.end()) if equals else end

    def value(self, attribute: Attribute, at: int) -> int:
        quote = self.source[at : at + 1]
        if quote not in (b'"', b"'"):
            attribute.value = at, skip(_UNQUOTED, self.source, at, self.end)
            return attribute.value[1]
        end = self.source.find(quote, at + 1, self.end)
        if end < 0:
            return self.unclosed(at)
        attribute.value = at + 1, end
        return end + 1

    # Scanning

    def content(self, at: int, one_element: bool = False) -> tuple[list[Content], int]:
        """All from `at` to the end, or to the end of the element that starts there; and where that is."""
        top: list[Content] = []
        open_elements: list[Element] = []
        while found := self.marks.search(self.source, at, self.end):
            at, into = found.start(), open_elements[-1].content if open_elements else top
            if found[0] != b"<":
                at = self.code(at, into)
            elif self.source.startswith(b"<!--", at):
                at = self._comment(at)
            elif (tag := _TAG.match(self.source, at, self.end)) is None:
                at += 1
            elif tag[1]:
                at = self._end_tag(tag, open_elements)
            else:
                element, at = self._start_tag(tag, len(open_elements))
                into.append(element)
                open_elements += [element] * (not element.is_closed)
            if one_element and not open_elements:
                return top, at
        return top, self.end

    def _comment(self, at: int) -> int:
        end = self.source.find(b"-->", at + 2, self.end)
        if end < 0:
            return self.unclosed(at)
        if not self.source.startswith(b"<!--[", at):  # `<!--[if IE]>` is obeyed.
            self.comments.append((at, end + 3))
        return end + 3

    def _end_tag(self, tag: re.Match[bytes], open_elements: list[Element]) -> int:
        """It closes the elements that HTML lets stay open, too: the `<li>` of `<ul><li></ul>`."""
        name = self.text(*tag.span(2))
        depth = next((at for at in reversed(range(len(open_elements))) if open_elements[at].name == name), None)
        if depth is not None:
            element = open_elements[depth]
            element.inside, element.is_closed = (element.inside[0], tag.start()), True
            del open_elements[depth:]
        return self.source.find(b">", tag.end(), self.end) + 1 or self.unclosed(tag.start())

    def _start_tag(self, tag: re.Match[bytes], depth: int) -> tuple[Element, int]:
        source, element = self.source, Element(self.text(*tag.span(2)), tag.start(2))
        at = skip(_SPACE, source, tag.end(), self.end)
        while not source.startswith((b">", b"/>"), at, self.end):
            if at >= self.end:
                return element, self.unclosed(tag.start())
            attribute, at = self.attribute(at)
            element.attributes.append(attribute)
            at = skip(_SPACE, source, at, self.end)
        element.is_closed = source.startswith(b"/>", at) or element.name in VOID_ELEMENTS
        at = source.index(b">", at) + 1
        element.inside = at, at
        if element.is_closed or not self.is_raw(element, depth):
            return element, at
        end = re.compile(rb"</" + re.escape(tag[2]) + rb"\s*>").search(source, at, self.end)
        element.is_closed = True
        if end is None:
            return element, self.unclosed(tag.start())
        element.inside = at, end.start()
        return element, end.end()

    def unclosed(self, at: int) -> int:
        self.errors.append((at, self.end))
        return self.end

    def text(self, start: int, end: int) -> str:
        return self.source[start:end].decode(errors="replace")

    def setting(self, element: Element, name: str) -> str:
        """The text of an attribute, such as `ts` for `lang="ts"`."""
        attribute = element.attribute(name)
        return self.text(*attribute.value) if attribute is not None and attribute.value is not None else ""


def skip(pattern: Regex[bytes], source: bytes, at: int, end: int) -> int:
    """Where a match of `pattern` at `at` ends; `at` if there is none."""
    found = pattern.match(source, at, end)
    return found.end() if found else at


def digest(source: bytes, left_out: Iterable[Span]) -> str:
    """Stands for markup in a fingerprint. Every byte counts, but for `left_out`, indentation and blank lines.

    Those two count as well in `<pre>`, `<textarea>`, `<script>`, `<style>` and what else `_KEEPS_LAYOUT` lists.
    """
    kept, at = [], 0
    for start, end in sorted(left_out):
        kept.append(source[at:start])
        at = max(at, end)
    markup = b"".join([*kept, source[at:]]).strip()
    pieces, at = [], 0
    for found in _KEEPS_LAYOUT.finditer(markup):
        pieces += [_INDENTATION.sub(b"\n", markup[at : found.start()]), found[0]]
        at = found.end()
    return blake2b(b"".join([*pieces, _INDENTATION.sub(b"\n", markup[at:])]), digest_size=12).hexdigest()
