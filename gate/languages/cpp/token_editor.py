"""Edits a file's code token by token, at the same length, so that every position stays what it is in the file.

With the tokens of `API int run();`, `editor.mask(0, 1)` leaves `    int run();` and remembers where `API` stood.
"""

from __future__ import annotations

from enum import Enum, auto

from msgspec import Struct

from gate.languages.cpp.tokens import Token, blank, closing_brackets

_LOOKAHEAD = 4
"""Empty texts after the last token, so that `texts[at + 2]` needs no test of bounds."""


class MaskRole(Enum):
    ANNOTATES = auto()
    """It belongs to the declaration beside it, as `API` does in `API int run();`."""
    GENERATES = auto()
    """It may declare names, as `DECLARE_FLAG(verbose);` does."""
    ARGUMENTS = auto()
    """It is part of an expression or a statement, as `int, 4` is in `NEW(int, 4)`."""


class Masked(Struct):
    """A blanked range of bytes. Its references are read apart from the tree."""

    start: int
    end: int
    role: MaskRole


class TokenEditor:
    """A position is an index into `tokens`. Edits change `code` alone: `tokens` and their `texts` stay as they were."""

    def __init__(self, code: bytearray, tokens: list[Token], is_cpp: bool) -> None:
        self.code, self.is_cpp = code, is_cpp
        self.masked: list[Masked] = []
        self.macro_headers: dict[int, list[Token]] = {}
        """The macros that stand for a function's header, such as `TEST(A, B)`, by the byte where they start."""
        self.set_tokens(tokens)

    def set_tokens(self, tokens: list[Token]) -> None:
        self.tokens, self.closing = tokens, closing_brackets(tokens)
        self.texts = [token.text for token in tokens] + [""] * _LOOKAHEAD

    def replace(self, at: int, spelled: str) -> None:
        """Overwrite a token with a text that is no longer than it."""
        token = self.tokens[at]
        self.code[token.start : token.end] = spelled.ljust(len(token.text)).encode()

    def mask(self, first: int, end: int, role: MaskRole = MaskRole.ANNOTATES) -> None:
        """Blank the tokens from `first` up to `end`, and remember them."""
        start, stop = self.tokens[first].start, self.tokens[end - 1].end
        blank(self.code, start, stop)
        self.masked.append(Masked(start, stop, role))

    def after_arguments(self, at: int) -> int:
        """The position after the name at `at` and its arguments, if it has any."""
        return self.closing.get(at + 1, at) + 1 if self.texts[at + 1] == "(" else at + 1

    def ends_line(self, at: int) -> bool:
        return at + 1 >= len(self.tokens) or b"\n" in self.code[self.tokens[at].end : self.tokens[at + 1].start]

    def find(self, at: int, end: int, wanted: tuple[str, ...]) -> int:
        """The first of `wanted` from `at` on that is outside brackets, or else `end`."""
        while at < end and self.texts[at] not in wanted:
            at = self.closing.get(at, at) + 1
        return min(at, end)

    def before_angles(self, at: int) -> int:
        """The position before the template arguments that close at `at`, if any do."""
        depth = 0
        while at > 0 and (depth or self.texts[at] == ">"):
            depth += (self.texts[at] == ">") - (self.texts[at] == "<")
            at -= 1
        return at

    def after_angles(self, at: int) -> int:
        """The position after the template arguments that open at `at`, or after the `<` if it is an operator."""
        depth, now = 0, at
        while (text := self.texts[now]) not in (";", "{", "}", ")", "]", ""):
            depth += (text == "<") - (text == ">")
            if not depth:
                return now + 1
            now = self.closing.get(now, now) + 1
        return at + 1
