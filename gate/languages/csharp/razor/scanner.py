"""Splits a Razor file into directives, members, statements, expressions and tags.

In `@foreach (var line in Lines) { <Row Line="line" /> }`, the loop is one piece of `statements`, and the `<Row>` is
nested in it.
"""

from __future__ import annotations

import re
from typing import Literal

from gate.languages.csharp.pieces import Piece
from gate.regex import lazy
from gate.syntax.embedded import Span
from gate.syntax.markup import VOID_ELEMENTS, skip

_DIRECTIVE = lazy(
    rb"@(using(?![ \t]*\()|inject|model|inherits|implements|layout|namespace|page|attribute|typeparam|rendermode"
    rb"|addTagHelper|removeTagHelper|tagHelperPrefix|preservewhitespace)(?:[ \t]+|$)([^\n]*?)[ \t;]*(?=@\*|$)",
    re.MULTILINE,
)
_MEMBERS = lazy(rb"@(?:code|functions)\s*\{")
_SECTION = lazy(rb"@section\s+\w+\s*\{")
_STATEMENT = lazy(rb"@(?:(?:if|for|foreach|while|switch|lock|using|await\s+(?:foreach|using))\s*\(|(?:try|do)\s*\{)")
_GAP = rb"(?:\s|@\*.*?\*@)*"
_CONTINUATION = lazy(_GAP + rb"(?:else(?=\s*\{|\s+if\s*\()|catch(?=\s*[({])|finally(?=\s*\{))", re.DOTALL)
_DO_WHILE = lazy(rb"\s*while\s*\(")
_NAME = rb"[A-Za-z_\x80-\xff][\w\x80-\xff]*"
_IMPLICIT = lazy(rb"(?:await\s+)?" + _NAME)
_MEMBER = lazy(rb"[?!]?\." + _NAME)
_BRACKET = lazy(rb"[?!]?[(\[]")
_IN_MARKUP = lazy(rb"@|<|[{}]|\n")
_IN_CODE = lazy(rb"""[{}()\[\]<]|//[^\n]*|/\*.*?\*/|@\*|@[:<]|[$@]*"|'(?:[^'\\\n]|\\.[^'\n]*)'|@(?=[\w(])""", re.DOTALL)
_TAG = lazy(rb"<(/?)!?([A-Za-z][\w:.-]*)")
_ATTRIBUTE = lazy(rb"\s*(@?[A-Za-z_:][\w:.-]*)(\s*=\s*)?")
_TAG_END = lazy(rb"\s*(/?)>")
_UNQUOTED_STOP = lazy(rb"[\s>@]|/>")


class Scanner:
    def __init__(self, source: bytes) -> None:
        self.source, self.end = source, len(source)
        self.comments: list[Span] = []
        self.errors: list[Span] = []
        self.pieces: list[Piece] = []
        self._markup(0, self.pieces, "file")

    def _markup(self, at: int, into: list[Piece], until: Literal["file", "element", "line", "brace"]) -> int:
        source, start, braces = self.source, at, 0
        open_tags: list[bytes] = []
        while found := _IN_MARKUP.search(source, at):
            mark, at = found[0], found.end()
            if mark == b"@":
                at = self._transition(found.start(), into)
            elif mark == b"<" and (tag := _TAG.match(source, found.start())):
                at, is_closed = self._tag(tag, into)
                # Only the first element's own name is counted, since others may stay open, as `<li>` may.
                if until == "element" and tag[2].lower() == (open_tags or [tag[2].lower()])[0]:
                    open_tags = open_tags[:-1] if tag[1] else open_tags + [tag[2].lower()] * (not is_closed)
                    if not open_tags:
                        return at
            elif mark == b"\n" and until == "line":
                return found.start()
            elif until == "brace" and (braces := braces + (mark == b"{") - (mark == b"}")) < 0:
                return at
        return self.end if until in ("file", "line") else self._unclosed(start)

    def _tag(self, tag: re.Match[bytes], into: list[Piece]) -> tuple[int, bool]:
        """Where the tag ends, and whether its element does too."""
        source, at = self.source, tag.end()
        piece = Piece("tag", tag.start(), at, tag[2].decode(), tag.start(2))
        into += [piece] * (not tag[1])
        while not (end := _TAG_END.match(source, at)):
            found = _ATTRIBUTE.match(source, at)
            if found and (found[2] or not found[1].startswith(b"@") or b":" in found[1]):
                attribute = Piece("attribute", found.end(), found.end(), found[1].decode(), found.start(1))
                at = self._value(attribute) if found[2] else found.end()
                piece.nested.append(attribute)
                continue
            at = skip(re.compile(rb"\s*"), source, at, self.end)
            if at >= self.end or source.startswith(b"<", at):
                return at, True  # It was no tag, as in `a <b`.
            at = self._transition(at, piece.nested) if source.startswith(b"@", at) else at + 1
        return end.end(), bool(end[1]) or piece.name.lower() in VOID_ELEMENTS

    def _value(self, attribute: Piece) -> int:
        source = self.source
        quote = (
            source[attribute.start : attribute.start + 1] if source.startswith((b'"', b"'"), attribute.start) else b""
        )
        at = attribute.start = attribute.start + len(quote)
        # In `@onclick="() => Go("home")"`, the value is code, whose brackets may hold the same quote.
        brackets = rb"|[(\[{]" if attribute.name[:1] == "@" or b"=>" in source[at : source.find(quote, at)] else b""
        stops = re.compile(quote + b"|@" + brackets) if quote else _UNQUOTED_STOP
        while found := stops.search(source, at):
            if found[0] == b"@":
                at = self._transition(found.start(), attribute.nested)
            elif found[0] in (b"(", b"[", b"{"):
                at = self._code(found.start(), [])
            else:
                attribute.end = found.start()
                return found.start() + len(quote)
        return self._unclosed(attribute.name_start)

    def _transition(self, at: int, into: list[Piece]) -> int:
        """Read what the `@` at `at` starts, and give where the markup goes on."""
        source, after = self.source, self.source[at + 1 : at + 2]
        if after == b"@":
            return at + 2
        if after == b"*":
            return self._comment(at)
        if source[at - 1 : at].isalnum() and after.isalnum():
            return at + 1  # An email address.
        if (found := _DIRECTIVE.match(source, at)) and not source[source.rfind(b"\n", 0, at) + 1 : at].strip():
            into.append(Piece("directive", *found.span(2), found[1].decode(), at))
            return found.end()
        if found := _SECTION.match(source, at):
            return self._markup(found.end(), into, "brace")
        piece = Piece("expression", at + 1, at + 1, name_start=at)
        if found := _MEMBERS.match(source, at):
            end = self._code(found.end() - 1, piece.nested)
            piece.kind, piece.start, piece.end = "members", found.end(), max(found.end(), end - 1)
        elif after == b"{":
            end = self._code(at + 1, piece.nested)
            piece.kind, piece.start, piece.end = "statements", at + 2, max(at + 2, end - 1)
        elif _STATEMENT.match(source, at):
            piece.kind, piece.end = "statements", (end := self._statement(at + 1, piece.nested))
        else:
            piece.end = end = (
                self._code(at + 1, piece.nested) if after == b"(" else self._implicit(at + 1, piece.nested)
            )
        into += [piece] * (piece.end > piece.start)
        return end

    def _implicit(self, at: int, nested: list[Piece]) -> int:
        """`@cart.Lines[0]?.Total()` ends where C# could not go on without a space."""
        start, at = at, skip(_IMPLICIT, self.source, at, self.end)
        while at > start:
            if bracket := _BRACKET.match(self.source, at):
                at = self._code(bracket.end() - 1, nested)
            elif member := _MEMBER.match(self.source, at):
                at = member.end()
            else:
                break
        return at

    def _statement(self, at: int, nested: list[Piece]) -> int:
        """To the end of the last block, such as that of an `else`."""
        source, is_do = self.source, self.source.startswith(b"do", at)
        while bracket := re.compile(rb"[({;]").search(source, at):
            at = bracket.end() if bracket[0] == b";" else self._code(bracket.start(), nested)
            if bracket[0] == b"(":
                continue
            more = _DO_WHILE.match(source, at) if is_do else _CONTINUATION.match(source, at)
            if more is None:
                return at
            for comment in re.compile(rb"@\*.*?\*@", re.DOTALL).finditer(source, at, more.end()):
                nested.append(Piece("markup", comment.start(), self._comment(comment.start()), "comment"))
            is_do = False
        return self._unclosed(at)

    def _code(self, start: int, nested: list[Piece]) -> int:
        """Where the bracket at `start` is closed. The markup inside it goes to `nested`."""
        source, at, before = self.source, start, b""
        brackets: list[bytes] = []
        while found := _IN_CODE.search(source, at):
            before = (before + source[at : found.start()]).rstrip()[-1:]
            mark, first, at = found[0], found.start(), found.end()
            starts_statement = brackets[-1:] == [b"{"] and before in (b"{", b"}", b";", b":", b")")
            if mark in (b"(", b"[", b"{"):
                brackets.append(mark)
            elif mark in (b")", b"]", b"}"):
                brackets.pop()
                if not brackets:
                    return at
            elif mark.endswith(b'"'):
                at = self._string(first, at)
            elif mark.startswith(b"/"):
                continue
            elif mark == b"@*":
                nested.append(Piece("markup", first, at := self._comment(first), "comment"))
                continue
            elif mark in (b"@<", b"@:") or (starts_statement and self._starts_markup(first)):
                piece = Piece("template" if mark == b"@<" and not starts_statement else "markup", first, first)
                at = piece.end = self._nested(mark, first, piece.nested)
                nested.append(piece)
                mark = b";"
            before = mark[-1:]
        return self._unclosed(start)

    def _starts_markup(self, at: int) -> bool:
        return self.source.startswith((b"@", b"<!--"), at) or _TAG.match(self.source, at) is not None

    def _nested(self, mark: bytes, at: int, into: list[Piece]) -> int:
        if mark == b"@":
            return self._transition(at, into)
        if self.source.startswith(b"<!--", at):
            return self.source.find(b"-->", at) + 3 if b"-->" in self.source[at:] else self._unclosed(at)
        return (
            self._markup(at + 2, into, "line") if mark == b"@:" else self._markup(at + (mark == b"@<"), into, "element")
        )

    def _string(self, start: int, at: int) -> int:
        """The end of the string whose prefix and first quote stand between `start` and `at`."""
        source, prefix = self.source, self.source[start:at]
        if source.startswith(b'""', at) and b"@" not in prefix:
            quotes = source[at - 1 : skip(re.compile(b'"*'), source, at, self.end)]
            end = source.find(quotes, at + len(quotes) - 1)
            return end + len(quotes) if end >= 0 else self._unclosed(start)
        stops = (rb'""|"' if b"@" in prefix else rb'\\.|["\n]') + rb"|\{\{?" * (b"$" in prefix)
        while found := re.compile(stops).search(source, at):
            if found[0] in (b'"', b"\n"):
                return found.end()
            at = self._code(found.start(), []) if found[0] == b"{" else found.end()
        return self._unclosed(start)

    def _comment(self, at: int) -> int:
        end = self.source.find(b"*@", at + 2)
        if end < 0:
            return self._unclosed(at)
        self.comments.append((at, end + 2))
        return end + 2

    def _unclosed(self, at: int) -> int:
        self.errors.append((at, self.end))
        return self.end
