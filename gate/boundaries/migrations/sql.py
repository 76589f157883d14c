"""Splits SQL into words, whatever its dialect, and reads the steps of a migration from them.

`ALTER TABLE "boat" DROP COLUMN berth, RENAME x TO y` is two steps.

Only sqlglot's tokenizer is used. Its parser needs the dialect and a whole statement, and code builds SQL in pieces.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple

from sqlglot.errors import TokenError
from sqlglot.tokenizer_core import TokenType
from sqlglot.tokens import Tokenizer

from gate.boundaries.migrations.steps import InvalidSql, Step
from gate.regex import lazy

_DOWN = lazy(
    r"(?im)^--\s*(?:\+goose\s+|\+migrate\s+|migrate:|//@|#\s*---\s*!)?(?:downs?|undo)\s*$|^--\s*migrate:down\b"
)
_NO_COLUMN = frozenset({
    "CONSTRAINT", "INDEX", "KEY", "PRIMARY", "FOREIGN", "UNIQUE", "CHECK", "PARTITION", "FULLTEXT", "SPATIAL",
    "EXCLUDE", "LIKE", "DEFAULT", "SYSTEM", "PERIOD",
})  # fmt: skip
_FILLERS = ("IF", "NOT", "EXISTS", "ONLY", "TEMP", "TEMPORARY", "GLOBAL", "UNLOGGED", "VIRTUAL", "MATERIALIZED")
_ACTIONS = frozenset({
    "ADD", "DROP", "ALTER", "MODIFY", "CHANGE", "RENAME", "SET", "RESET", "OWNER", "ENABLE", "DISABLE", "VALIDATE",
    "CONVERT", "ALGORITHM", "LOCK", "ENGINE", "COMMENT", "AUTO_INCREMENT", "DEFAULT", "FORCE",
})  # fmt: skip
"""What the parts of an `ALTER TABLE` start with."""


class Word(NamedTuple):
    text: str
    offset: int
    keyword: str
    """Its text in upper case; "" if it is quoted."""
    is_name: bool


class _Standard(Tokenizer):
    IDENTIFIERS: ClassVar = ['"', "`", ("[", "]")]
    KEYWORDS: ClassVar = {}
    COMMANDS: ClassVar = set()


class _WithBackslashes(_Standard):
    """MySQL's `'it\\'s'`."""

    STRING_ESCAPES: ClassVar = ["'", "\\"]


def words(sql: str) -> list[Word]:
    """It raises `InvalidSql`."""
    try:
        tokens = (_WithBackslashes if re.search(r"\w\\'\w", sql) else _Standard)().tokenize(sql)
    except TokenError as error:
        raise InvalidSql("a string or a comment has no end") from error
    found = []
    for token in tokens:
        is_quoted = token.token_type in (TokenType.IDENTIFIER, TokenType.STRING)
        is_name = token.token_type in (TokenType.IDENTIFIER, TokenType.VAR)
        found.append(Word(token.text.strip(), token.start, "" if is_quoted else token.text.upper(), is_name))
    return found


def steps_in(sql: str) -> Iterator[Step]:
    """Those that migrate upwards. Their lines count from the start of `sql`."""
    sql = _DOWN.split(sql)[0]
    for statement in _split([word for word in words(sql) if word.keyword not in _FILLERS], ";"):
        keywords = [word.keyword for word in statement]
        # A statement may stand inside `DO $$ BEGIN IF ... THEN`, or after T-SQL's `GO`.
        starts = [
            at for at, each in enumerate(keywords[:-1]) if keywords[at + 1] in ("TABLE", "VIEW") and each in _READERS
        ]
        for start, end in zip(starts, [*starts[1:], None], strict=False):
            rest = statement[start + 2 : end]
            for step, word in _READERS[keywords[start]](rest) if rest else ():
                yield step._replace(line=sql.count("\n", 0, word.offset) + 1)
        if "SP_RENAME" in keywords:
            at = keywords.index("SP_RENAME")
            yield from _sp_rename(statement[at + 1 :], sql.count("\n", 0, statement[at].offset) + 1)


def _split(listed: Sequence[Word], separator: str) -> Iterator[list[Word]]:
    """At each separator outside parentheses, up to a `)` that closes none."""
    part: list[Word] = []
    depth = 0
    for word in listed:
        depth += (word.keyword == "(") - (word.keyword == ")")
        if depth < 0 and separator == ",":
            break
        if word.keyword == separator and (depth <= 0 or separator == ";"):
            yield from [part] * bool(part)
            part = []
        else:
            part.append(word)
    yield from [part] * bool(part)


def qualified(listed: Sequence[Word]) -> tuple[str, Sequence[Word]]:
    """`boat` of `public.boat`, and the words after it."""
    at = 0
    while at + 2 < len(listed) and listed[at + 1].keyword == ".":
        at += 2
    return (listed[at].text if listed else ""), listed[at + 1 :]


def _create(listed: Sequence[Word]) -> Iterator[tuple[Step, Word]]:
    table, rest = qualified(listed)
    parts = _split(rest[1:], ",") if rest and rest[0].keyword == "(" else ()
    columns = [part[0].text for part in parts if not _is_constraint(part)]
    yield Step("create", table, columns=tuple(columns)), listed[0]


def _is_constraint(part: Sequence[Word]) -> bool:
    """A column may be called `key`: `key TEXT` is one, and `KEY by_name (name)` is not."""
    is_column = len(part) > 1 and re.fullmatch(r"TEXT|\w*CHAR|\w*INT(EGER)?|BLOB|BYTEA|UUID", part[1].keyword)
    return part[0].keyword in _NO_COLUMN and not is_column


def _drop(listed: Sequence[Word]) -> Iterator[tuple[Step, Word]]:
    return ((Step("drop", qualified(part)[0]), part[0]) for part in _split(listed, ","))


def _rename(listed: Sequence[Word]) -> Iterator[tuple[Step, Word]]:
    for part in _split(listed, ","):
        table, rest = qualified(part)
        if len(rest) > 1:
            yield Step("rename", table, new_name=qualified(rest[1:])[0]), part[0]


def _alter(listed: Sequence[Word]) -> Iterator[tuple[Step, Word]]:
    table, rest = qualified(listed)
    verb = ""
    for part in _split(rest, ","):
        first, *others = part
        if first.keyword in _ACTIONS or verb != "DROP":  # T-SQL has `DROP COLUMN a, b`.
            verb = first.keyword
            says_column = bool(others) and others[0].keyword == "COLUMN"
            part = others[says_column:]
            if not part or (not says_column and _is_constraint(part)):
                verb = ""
        names = [word.text for word in part if word.is_name]
        if verb in ("ADD", "DROP") and names:
            yield Step("create" if verb == "ADD" else "drop", table, names[0]), first
        elif verb == "CHANGE" and len(names) > 1 and names[0].lower() != names[1].lower():
            yield Step("rename", table, names[0], names[1]), first
        elif verb == "RENAME" and len(part) > 2 and part[1].keyword == "TO":
            yield Step("rename", table, part[0].text, part[2].text), first
        elif verb == "RENAME":
            yield Step("rename", table, new_name=qualified(part[part[0].keyword in ("TO", "AS") :])[0]), first


def _sp_rename(listed: Sequence[Word], line: int) -> Iterator[Step]:
    """SQL Server's `EXEC sp_rename 'boat.berth', 'slip', 'COLUMN'`."""
    old, new, kind = [*[re.sub(r"[\[\]]", "", each.text) for each in listed if not each.keyword], "", "", ""][:3]
    *around, name = old.split(".")
    if kind.upper() == "COLUMN" and around:
        yield Step("rename", around[-1], name, new, line=line)
    elif new and not kind:
        yield Step("rename", name, new_name=new, line=line)


_READERS = {"CREATE": _create, "REPLACE": _create, "DROP": _drop, "RENAME": _rename, "ALTER": _alter}
