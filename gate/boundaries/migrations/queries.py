"""Finds where the SQL in a file's strings names a table or a column.

In `"select b.berth, name from boat b"` both `berth` and `name` are columns of `boat`. In `"select berth from dock"`
`berth` is not, nor is it in `"no berth for this boat"`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gate.boundaries.migrations.sql import Word, qualified, words
from gate.boundaries.migrations.steps import InvalidSql
from gate.proofs.file_kinds import kind_of
from gate.regex import lazy

_TRIPLE = r'"""[\s\S]*?"""|' + r"'''[\s\S]*?'''"
_ONE_LINE = r""""(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\.)*'"""
_MANY_LINES = r"""r#"[\s\S]*?"#|@"(?:[^"]|"")*"|"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\\n]|\\.)'"""
_SLASH_COMMENT = r"//.*|/\*[\s\S]*?\*/"
_LEXERS = {
    "hash": rf"#.*|(?P<string>{_TRIPLE}|{_ONE_LINE})",
    "slashes": rf"{_SLASH_COMMENT}|(?P<string>{_TRIPLE}|{_ONE_LINE}|`(?:[^`\\]|\\[\s\S])*`)",
    "many lines": rf"{_SLASH_COMMENT}|(?P<string>{_TRIPLE}|{_MANY_LINES})",
}
_QUOTES = lazy(r"""r#"|@"|\"{3}|'{3}|.""")
_JOINT = lazy(r"[\s\\]*(?:\+\s*(?:(?P<value>[^+;\n\"'`]{1,80})\+\s*)?)?[fFrR$]{0,2}")
"""Between two parts of one string: nothing, `+`, or `+ value +`."""
_PLACEHOLDER = lazy(r"[$#]?\{[^{}\n]*\}|%\(\w+\)s|%[sdv]|(?<!:)[:@$]\w+")
_STATEMENT = lazy(
    r"(?i)\s*(?:--.*\n\s*)*\(?(?:select\s|(?:insert|replace|merge)\s[\w\s]{0,20}into\s|update\s[\s\S]{1,300}?\sset\b"
    r"|delete\s[\w\s]{0,20}from\s|with\s[\s\S]{1,300}?\sas\s*\(|truncate\s)"
)
_STARTS = ("SELECT", "INSERT", "UPDATE", "DELETE", ";")
_BEFORE_TABLE = ("FROM", "JOIN", "INTO", "UPDATE", "TRUNCATE", "TABLE")
_CLAUSES = frozenset({
    "WHERE", "SET", "ON", "USING", "JOIN", "LEFT", "RIGHT", "INNER", "OUTER", "FULL", "CROSS", "GROUP", "ORDER",
    "LIMIT", "VALUES", "UNION", "RETURNING", "HAVING", "SELECT", "FOR", "TABLE",
})  # fmt: skip
_CONDITION = lazy(r"(?i)\s*(?:[=<>!]+|like|in|is)\s*\(?\s*(?:[?$:@%]|null\b|not\b|$)|\s+(?:asc|desc|as)\b")
"""What follows a column in a piece of a query: ` = ?`."""


class Named(NamedTuple):
    table: str
    column: str
    """"" where the table itself is named."""
    offset: int


class _Scope(NamedTuple):
    tables: dict[str, str]
    """By alias or own name."""
    outer: _Scope | None
    depth: int


def named_in(path: str, text: str) -> list[Named]:
    """In lower case. A column without a table's name is given for each table of its own `SELECT`."""
    found: list[Named] = []
    pieces: list[tuple[int, str]] = []
    for start, string in [(0, text)] if path.endswith(".sql") else _strings(path, text):
        if path.endswith(".sql") or _STATEMENT.match(string):
            found += [each._replace(offset=start + each.offset) for each in _in_statement(_words(string))]
        else:
            pieces.append((start, string))
    tables = {each.table for each in found if not each.column}
    return [*found, *[each for start, string in pieces for each in _in_piece(string, start, tables)]] if tables else []


def _strings(path: str, text: str) -> Iterator[tuple[int, str]]:
    """Each string, joined with those that are added to it, and its offset. Blanks keep every word in its place."""
    syntax = "many lines" if path.endswith((".rs", ".cs")) else "hash" if kind_of(path).syntax == "hash" else "slashes"
    start, joined = 0, ""
    for found in re.finditer(_LEXERS[syntax], text):
        quote = _QUOTES.match(found["string"] or "")
        if quote is None:
            continue
        opening, closing = len(quote[0]), len(quote[0].lstrip("r@"))
        content = re.sub(r"\\[nrt\n]|\\", lambda escape: " " * len(escape[0]), found[0][opening:-closing])
        joint = _JOINT.fullmatch(text, start + len(joined), found.start()) if joined else None
        if joint is None:
            yield start, joined
            start, joined = found.start(), ""
        else:
            joined += ("?" if joint["value"] else "").ljust(len(joint[0]))
        joined += " " * opening + content + " " * closing
    yield start, joined


def _words(sql: str) -> list[Word]:
    try:
        return words(_PLACEHOLDER.sub(lambda found: "?".ljust(len(found[0])), sql))
    except InvalidSql:
        return []  # Prose, such as "Update the boat's name".


def _in_statement(listed: Sequence[Word]) -> Iterator[Named]:
    keywords = ["", *[word.keyword for word in listed], "", ""]
    defined = {word.text.lower() for at, word in enumerate(listed) if keywords[at + 2 : at + 4] == ["AS", "("]}
    scope, depth, table_ends = _Scope({}, None, 0), 0, 0
    columns: list[tuple[int, _Scope]] = []
    for at, word in enumerate(listed):
        before = keywords[at]
        depth += (word.keyword == "(") - (word.keyword == ")")
        while scope.outer is not None and depth < scope.depth:
            scope = scope.outer
        is_upsert = word.keyword == "UPDATE" and before in ("DO", "KEY", "FOR", "ON")
        if word.keyword in _STARTS and not is_upsert:
            scope = _Scope({}, scope if word.keyword != ";" else None, depth)
        follows_table = before == "," and at == table_ends + 1 and table_ends > 0
        is_table = (before in _BEFORE_TABLE and keywords[at - 1] not in ("DO", "KEY", "DISTINCT")) or follows_table
        if is_table and (word.is_name or keywords[at + 2] == ".") and word.keyword not in _CLAUSES:
            table, rest = qualified(listed[at:])
            table_ends = len(listed) - len(rest)
            if table.lower() not in defined:
                yield Named(table.lower(), "", listed[table_ends - 1].offset)
            alias = next((each for each in rest[:2] if each.keyword != "AS"), None)
            scope.tables[table.lower()] = table.lower()
            if alias is not None and alias.is_name and alias.keyword not in _CLAUSES:
                scope.tables[alias.text.lower()] = table.lower()
                table_ends += 1 + (rest[0].keyword == "AS")
        elif word.is_name and at >= table_ends and before != "AS" and keywords[at + 2] not in ("(", "."):
            columns.append((at, scope))
    aliases = {word.text.lower() for at, word in enumerate(listed) if keywords[at] == "AS"}
    for at, scope in columns:
        name = listed[at].text.lower()
        if keywords[at] == ".":
            tables = _lookup(scope, listed[at - 2].text.lower())
        else:
            tables = set() if name in aliases else set(scope.tables.values())
        yield from (Named(table, name, listed[at].offset) for table in tables - defined)


def _lookup(scope: _Scope | None, alias: str) -> set[str]:
    while scope is not None and alias not in scope.tables:
        scope = scope.outer
    return {scope.tables[alias]} if scope else set()


def _in_piece(string: str, start: int, tables: set[str]) -> Iterator[Named]:
    """`boat.berth = ?` belongs to a query that is built elsewhere in the file. So does `berth = ?`, if all its queries
    are on `boat`. A piece counts only with a quoted name or a condition, since `"boat.berth"` may be any key."""
    for found in re.finditer(r"""(?<![\w.])(?:[`"]?(\w+)[`"]?\.)?([`"]?)([^\W\d]\w*)\2""", string):
        table = (found[1] or "").lower() or (min(tables) if len(tables) == 1 else "")
        is_whole = string.strip() == found[0] and bool(found[2])
        if table in tables and (is_whole or (found[1] and found[2]) or _CONDITION.match(string, found.end())):
            yield Named(table, found[3].lower(), start + found.start(3))
