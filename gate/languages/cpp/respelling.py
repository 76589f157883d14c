"""Respells valid code that the grammar rejects or misreads, in place and at the same length."""

from __future__ import annotations

from msgspec import Struct

from gate.languages.cpp.keywords import KEYWORDS, PRIMITIVES
from gate.languages.cpp.tokens import Token, blank, is_string, is_word, partners, words

_ATTRIBUTES = words("__attribute__ __attribute __declspec alignas _Alignas _Pragma __pragma")
_EXTENSIONS = words("__extension__ __restrict __restrict__ _Nullable _Nonnull _Complex __cdecl __stdcall _Noreturn")
_ASSIGNMENTS = words("= += -= |= &= *=")
_MAY_NEED_RESPELLING = words("* & ( { :: new typename")

ANNOTATES, GENERATES, ARGUMENTS = range(3)


class Hidden(Struct):
    """A blanked stretch of the file, whose references are read apart."""

    start: int
    end: int
    role: int


class Respelling:
    """`code` is rewritten. `tokens` are what is left of it after attributes, and `texts` their texts."""

    def __init__(self, code: bytearray, tokens: list[Token], is_cpp: bool) -> None:
        self.code, self.is_cpp = code, is_cpp
        self.hidden: list[Hidden] = []
        self._use(tokens)
        self._use(self._without_attributes())
        for at, text in enumerate(self.texts) if is_cpp else ():
            if text in _MAY_NEED_RESPELLING:
                self._respell(at)

    def _without_attributes(self) -> list[Token]:
        """Hide what is an annotation wherever it stands, and macros that are part of a string."""
        texts, skip = self.texts, 0
        kept: list[Token] = []
        for at, token in enumerate(self.tokens):
            text = token.text
            if at < skip:
                continue
            if text in _ATTRIBUTES or text in _EXTENSIONS:
                skip = self._past(at) if text in _ATTRIBUTES else at + 1
            elif text == "[" and texts[at + 1] == "[" and self.closing.get(at) == self.closing.get(at + 1, -2) + 1:
                skip = self.closing[at] + 1
            elif text not in KEYWORDS and is_word(text) and self._joins_string(at, kept):
                skip = self._past(at)
            else:
                kept.append(token)
                continue
            self._hide(at, skip)
        return kept

    def _joins_string(self, at: int, before: list[Token]) -> bool:
        if before and before[-1].text[-1] == '"':
            return len(before) > 1 and before[-2].text not in ("extern", "operator")
        after = self._past(at)
        if self.texts[after].isupper() and self.texts[at].isupper():
            after = self._past(after)
        return is_string(self.texts[after])

    def _respell(self, at: int) -> None:
        texts = self.texts
        text, before, after = texts[at], texts[at - 1], texts[at + 1]
        if text == "::" and after == "*":
            # A pointer to a member is read as a plain pointer.
            first = at
            while texts[first] == "::" and is_word(texts[name := self._before_angles(first - 1)]):
                first = name - 1
            if first < at:
                self._hide(first + 1, at + 1)
        elif text == "*" and before in (".", "->"):
            self._put(at - 1, "")
        elif text in ("*", "&") and after == "=" and before != "operator":
            self._put(at, "")
        elif text == "new" and before != "operator":
            self._plain_new(at + 1)
        elif text == "typename" and (after == "::" or texts[at + 2] in ("::", "<")):
            self._put(at, "")
        elif text == "{" and before in PRIMITIVES and texts[at - 2] in ("(", ",", "=", "return") and at in self.closing:
            self._put(at, "(")
            self._put(self.closing[at], ")")
        elif text == "(" and (before == "decltype" or not (is_word(before) or before in (">", ")", "]"))):
            self._without_commas(at)

    def _plain_new(self, at: int) -> None:
        """`new const T*[n]` loses its qualifier and its stars."""
        texts = self.texts
        while is_word(texts[at]) or texts[at] in ("::", "<"):
            if texts[at] == "const":
                self._put(at, "")
            at = self._past_angles(at) if texts[at] == "<" else at + 1
        while texts[at] == "*":
            self._put(at, "")
            at += 1

    def _without_commas(self, at: int) -> None:
        """The comma operator is not read after an assignment in brackets, nor in `decltype`."""
        end, commas, needed = self.closing.get(at, at), [], self.texts[at - 1] == "decltype"
        at += 1
        while at < end:
            commas += [at] * (self.texts[at] == ",")
            needed = needed or (self.texts[at] in _ASSIGNMENTS and not commas and not is_word(self.texts[at - 2]))
            at = self._past_angles(at) if self.texts[at] == "<" else self.closing.get(at, at) + 1
        for comma in commas if needed else ():
            self._put(comma, "|")

    # Moving about and rewriting

    def _put(self, at: int, spelled: str) -> None:
        token = self.tokens[at]
        self.code[token.start : token.end] = spelled.ljust(len(token.text)).encode()

    def _use(self, tokens: list[Token]) -> None:
        self.tokens, self.closing = tokens, partners(tokens)
        self.texts = [token.text for token in tokens] + [""] * 4

    def _hide(self, first: int, end: int, role: int = ANNOTATES) -> None:
        start, stop = self.tokens[first].start, self.tokens[end - 1].end
        blank(self.code, start, stop)
        self.hidden.append(Hidden(start, stop, role))

    def _past(self, at: int) -> int:
        """The position after the name at `at` and its arguments, if it has any."""
        return self.closing.get(at + 1, at) + 1 if self.texts[at + 1] == "(" else at + 1

    def _ends_line(self, at: int) -> bool:
        return at + 1 >= len(self.tokens) or b"\n" in self.code[self.tokens[at].end : self.tokens[at + 1].start]

    def _find(self, at: int, end: int, wanted: tuple[str, ...]) -> int:
        """The first of `wanted` from `at` on that is outside brackets, or else `end`."""
        while at < end and self.texts[at] not in wanted:
            at = self.closing.get(at, at) + 1
        return min(at, end)

    def _before_angles(self, at: int) -> int:
        """The position before the template arguments that close at `at`, if any do."""
        depth = 0
        while at > 0 and (depth or self.texts[at] == ">"):
            depth += (self.texts[at] == ">") - (self.texts[at] == "<")
            at -= 1
        return at

    def _past_angles(self, at: int) -> int:
        """The position after the template arguments that open at `at`, or after the `<` if it is an operator."""
        depth, now = 0, at
        while (text := self.texts[now]) not in (";", "{", "}", ")", "]", ""):
            depth += (text == "<") - (text == ">")
            if not depth:
                return now + 1
            now = self.closing.get(now, now) + 1
        return at + 1
