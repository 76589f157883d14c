"""Splits a protobuf or Prisma file into statements and blocks.

`message Boat { int32 berth = 1; }` is one Statement with the words `message Boat`, whose body has another.

The language pack's grammars reject valid files: `reserved "berth";`, a Prisma `view`, an enum's value with `@map`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from gate.languages.schema.entities import Word
from gate.regex import lazy

_TOKEN = lazy(r"""//.*|/\*[\s\S]*?\*/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|@{0,2}[\w.]+|\n|\S""")


class Statement(Struct):
    words: list[Word]
    body: list[Statement] | None = None
    end_line: int = 0
    is_whole: bool = True
    """False if its end is missing, or it ends what was never begun."""

    @property
    def texts(self) -> list[str]:
        return [word.text for word in self.words]


def statements(source: str, terminator: str) -> list[Statement]:
    """`terminator` is `;`, or a line feed where a line is a statement."""
    top: list[Statement] = []
    blocks: list[Statement] = []
    words: list[Word] = []
    depth, last_line = 0, source.count("\n") + 1

    def finish(line: int, body: list[Statement] | None = None, is_whole: bool = True) -> Statement:
        statement = Statement([*words], body, line, is_whole)
        words.clear()
        held = blocks[-1].body if blocks else None
        (top if held is None else held).append(statement)
        return statement

    for word in _words(source, keeps_lines=terminator == "\n"):
        # The braces of `option (http) = { get: "/boats" }` hold a value, and no statements.
        if depth or word.text in ("(", "[") or (word.text == "{" and words and words[-1].text == "="):
            depth += (word.text in ("(", "[", "{")) - (word.text in (")", "]", "}"))
            words += [word] * (word.text != "\n")
        elif word.text == "{":
            blocks.append(finish(last_line, [], is_whole=False))
        elif word.text not in ("}", terminator):
            words.append(word)
        elif words:
            finish(words[-1].line, is_whole=word.text == terminator or terminator == "\n")
        if word.text == "}" and not depth and not (words and words[-1] is word):
            closed = blocks.pop() if blocks else finish(word.line, is_whole=False)
            closed.end_line, closed.is_whole = word.line, closed.body is not None
    if words:
        finish(last_line, is_whole=False)
    return top


def _words(source: str, keeps_lines: bool) -> Iterator[Word]:
    line, line_start = 1, 0
    for found in _TOKEN.finditer(source):
        text = found[0]
        if not text.startswith(("//", "/*")) and (keeps_lines or text != "\n"):
            yield Word(text, line, found.start() - line_start)
        if "\n" in text:
            line, line_start = line + text.count("\n"), found.start() + text.rindex("\n") + 1


def spelled(words: Sequence[Word]) -> str:
    """The words on one line, with a space wherever the source has any."""
    ends = [(word.line, word.column + len(word.text)) for word in words]
    gaps = [" " * (at > 0 and ends[at - 1] != (word.line, word.column)) for at, word in enumerate(words)]
    return "".join(gap + word.text for gap, word in zip(gaps, words, strict=True))


def unread(statement: Statement) -> tuple[int, int]:
    return statement.words[0].line if statement.words else statement.end_line, statement.end_line


def is_name(text: str) -> bool:
    return re.fullmatch(r"[^\W\d]\w*", text) is not None
