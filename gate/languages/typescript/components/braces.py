"""Scans markup whose code stands in single braces, as that of Svelte and Astro does.

In `<p title={t("}")}>{count}</p>`, the first piece of code is `t("}")`.
"""

from __future__ import annotations

import re

from gate.regex import lazy
from gate.syntax.markup import Attribute, Code, Content, Nested, Scanner, skip

_IN_CODE = lazy(
    rb"""[{}`</]|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'""", re.DOTALL
)  # A quote that its line does not close is passed over.
_IN_TEMPLATE = lazy(rb"\\.|`|\$\{", re.DOTALL)
_COMMENT = lazy(rb"//[^\n]*|/\*.*?\*/", re.DOTALL)
_REGEX = lazy(rb"/(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+/")
_BEFORE_AN_OPERAND = lazy(rb"(?:[(,=:?&|!\[{;]|=>|\breturn)\Z")
_TAG_START = lazy(rb"\s*<(?:[A-Za-z>]|!--)")
_UNQUOTED_STOP = lazy(rb"[\s>{]|/>")
_LONGEST_OPERATOR = len(" return")


class BraceScanner(Scanner):
    marks = lazy(rb"[<{]")
    has_markup_in_code = False

    def code(self, at: int, into: list[Content]) -> int:
        code, end = self._braced(at)
        into.append(code)
        return end

    def attribute(self, at: int) -> tuple[Attribute, int]:
        if not self.source.startswith(b"{", at):
            return super().attribute(at)
        code, end = self._braced(at)
        return Attribute("", at, (at, end), [code]), end

    def value(self, attribute: Attribute, at: int) -> int:
        """Text and code may alternate: `class="row {kind}"`."""
        quote = self.source[at : at + 1] if self.source.startswith((b'"', b"'"), at) else b""
        start = end = at + len(quote)
        stops = re.compile(quote + rb"|\{") if quote else _UNQUOTED_STOP
        while found := stops.search(self.source, end, self.end):
            if found[0] != b"{":
                attribute.value = start, found.start()
                return found.start() + len(quote)
            code, end = self._braced(found.start())
            attribute.code.append(code)
        return self.unclosed(at)

    def _braced(self, at: int) -> tuple[Code, int]:
        """The code after the `{` at `at`, and the place after its `}`."""
        source, code, depth = self.source, Code(at + 1, at + 1), 0
        before, at = b"", at + 1
        """`before` is the end of the code so far, without comments."""
        while found := _IN_CODE.search(source, at, self.end):
            before = (before + source[at : found.start()]).rstrip()[-_LONGEST_OPERATOR:]
            mark, start, at = found[0], found.start(), found.end()
            is_operand = _BEFORE_AN_OPERAND.search(before) is not None
            if mark == b"}" and not depth:
                code.end = start
                return code, at
            depth += (mark == b"{") - (mark == b"}")
            if mark == b"`":
                at = self.end_of_template(at)
            elif mark == b"/" and (comment := _COMMENT.match(source, start, self.end)):
                at = comment.end()
                continue
            elif mark == b"/" and is_operand:
                at = max(at, skip(_REGEX, source, start, self.end))
            elif mark == b"<" and self.has_markup_in_code and (is_operand or not before):
                at = max(at, self._nested(start, code))
            before = mark[-1:]
        return code, self.unclosed(code.start - 1)

    def end_of_template(self, at: int) -> int:
        while found := _IN_TEMPLATE.search(self.source, at, self.end):
            if found[0] == b"`":
                return found.end()
            at = self._braced(found.end() - 1)[1] if found[0] == b"${" else found.end()
        return self.end

    def _nested(self, start: int, code: Code) -> int:
        """Several elements in a row are one value: `{ok && <dt /><dd />}`."""
        nested = Nested(start, start, [])
        while _TAG_START.match(self.source, nested.end, self.end):
            content, nested.end = self.content(nested.end, one_element=True)
            nested.content += content
        if nested.end > start:
            code.nested.append(nested)
        return nested.end
