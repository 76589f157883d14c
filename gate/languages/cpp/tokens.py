"""Splits C and C++ into tokens, and blanks parts of a file without moving the rest.

`a->b /* why */ += 1` has the tokens `a`, `->`, `b`, `+=` and `1`, each with its offset.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from gate.regex import lazy
from gate.syntax import repair

_TOKEN = lazy(
    r"""[ \t\r\f\v]*(?:\\[ \t]*\r?\n|//(?:\\\r?\n|[^\n])*|/\*.*?\*/|\A\xef\xbb\xbf|(
        (?:u8|[uUL])?(?:R"([^\s()\\]{0,16})\(.*?\)\2"|"(?:\\\r?\n|\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+')
        |[A-Za-z_$\x80-\xff][\w$\x80-\xff]*
        |\.?\d(?:[eEpP][+-]|'\w|[\w.])*
        |::|->|\+\+|--|&&|\|\||<<|\#\#|\.\.\.|[-+*/%&|^!=<]=|[^ \t\r\f\v]
    ))""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_WORD = lazy(r"[A-Za-z_$\x80-\xff][^\"']*").fullmatch
_MACRO = lazy(r"_*[A-Z][A-Z\d_]+|[A-Z][A-Za-z]*_[A-Z][A-Z\d_]+|__[a-z]\w*|_[A-Z][a-z]\w*").fullmatch
_OPENERS = {")": "(", "]": "[", "}": "{"}


class Token(NamedTuple):
    """`text` has one character for each byte, so that its length is its size in the file."""

    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def words(names: str) -> frozenset[str]:
    return frozenset(names.split())


def tokenize(source: bytes) -> list[Token]:
    """The tokens and the ends of logical lines, without comments."""
    return [Token(found[1], found.start(1)) for found in _TOKEN.finditer(source.decode("latin-1")) if found[1]]


def decoded(text: str) -> str:
    """A token's text as the file spells it."""
    return text if text.isascii() else text.encode("latin-1").decode(errors="replace")


def is_word(text: str) -> bool:
    return _WORD(text) is not None


def is_string(text: str) -> bool:
    return len(text) > 1 and text[-1] == '"'


def looks_like_macro(text: str) -> bool:
    """Whether a name is spelled as macros and compiler extensions are."""
    return _MACRO(text) is not None


def blank(code: bytearray, start: int, end: int) -> None:
    code[start:end] = repair.blank(code[start:end])


def closing_brackets(tokens: Sequence[Token]) -> dict[int, int]:
    """The position of the bracket that closes each opening one."""
    closing: dict[int, int] = {}
    stack: list[int] = []
    for at, (text, _) in enumerate(tokens):
        if text in ("(", "[", "{"):
            stack.append(at)
        elif text in _OPENERS and stack and tokens[stack[-1]].text == _OPENERS[text]:
            closing[stack.pop()] = at
    return closing
