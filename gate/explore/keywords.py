"""BM25 over split identifiers, paths, signatures and doc comments, by the full-text index that SQLite has built in."""

from __future__ import annotations

import re
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from gate.explore import comments
from gate.facts.file import TEST
from gate.index.graph import Graph, GraphNode
from gate.index.version import version
from gate.model import name_of
from gate.regex import lazy
from gate.text import decode

WEIGHTS = {"name": 4.0, "holder": 1.5, "place": 0.7, "signature": 1.0, "doc": 1.0}
_MAX_TERMS = 64
_WORD = lazy(r"[^\W_]+")
_HUMP = lazy(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_FILLER = lazy(
    "a|an|and|are|as|at|be|by|do|does|for|from|how|if|in|is|it|its|of|on|or|that|the|this|to|we|what|when|where|which"
    "|who|will|with"
)


class Entry(NamedTuple):
    """A symbol as search sees it."""

    id: str
    name: str
    kind: str
    path: str
    test: bool
    signature: str
    doc: str


def schema() -> str:
    """It names all that decides the rows, so that another release starts afresh."""
    digest = zlib.crc32(Path(__file__).read_bytes() + Path(comments.__file__).read_bytes())
    return f"""/* {version()} {digest} */
        CREATE TABLE file (path TEXT PRIMARY KEY, blob TEXT);
        CREATE TABLE entry (number INTEGER PRIMARY KEY, {", ".join(Entry._fields)});
        CREATE INDEX entry_by_path ON entry (path);
        CREATE VIRTUAL TABLE words USING fts5({", ".join(WEIGHTS)}, tokenize = 'porter unicode61')"""


def split(text: str) -> list[str]:
    """`parseHTTPHeader_v2` is parse, http, header and v2."""
    return _WORD.findall(_HUMP.sub(" ", text).lower())


def entries_of(nodes: Iterable[GraphNode], content: bytes) -> list[Entry]:
    """The entries for the symbols of one file."""
    lines = decode(content).split("\n")
    return [
        Entry(n.id, n.name, n.kind, n.path, bool(n.flags & TEST), n.signature, comments.doc_comment(lines, n))
        for n in nodes
    ]


def update(database: sqlite3.Connection, graph: Graph) -> None:
    """Bring the word index to the graph's snapshot. The work follows the number of files that differ."""
    database.execute("BEGIN IMMEDIATE")
    blobs, stored = graph.blobs(), dict(database.execute("SELECT path, blob FROM file"))
    stale = [(path,) for path, blob in stored.items() if blobs.get(path) != blob]
    database.executemany("DELETE FROM words WHERE rowid IN (SELECT number FROM entry WHERE path = ?)", stale)
    database.executemany("DELETE FROM entry WHERE path = ?", stale)
    database.executemany("DELETE FROM file WHERE path = ?", stale)
    fresh = {path: blob for path, blob in blobs.items() if stored.get(path) != blob}
    graph.reader.repo.prefetch(fresh.values())
    nodes = sorted(graph.in_files(fresh), key=lambda node: node.path) if fresh else []
    for done, (path, group) in enumerate(groupby(nodes, key=lambda node: node.path)):
        graph.reader.progress("indexing words", done, len(fresh))
        if path in fresh:
            add(database, entries_of(group, graph.reader.content(fresh[path])))
    database.executemany("INSERT INTO file VALUES (?, ?)", fresh.items())


def add(database: sqlite3.Connection, entries: Iterable[Entry]) -> None:
    for entry in entries:
        number = database.execute("INSERT INTO entry VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", entry).lastrowid
        name = entry.name.rpartition(".")[0] or entry.name if entry.kind == "file" else entry.name
        holder = "" if entry.kind == "file" else name_of(entry.id).partition("(")[0].rpartition(".")[0]
        fields = [split(text) for text in (name, holder, entry.path.rpartition(".")[0], entry.signature, entry.doc)]
        if len(fields[0]) > 1:
            fields[0].append("".join(fields[0]))
        database.execute(
            f"INSERT INTO words (rowid, {', '.join(WEIGHTS)}) VALUES (?, ?, ?, ?, ?, ?)",
            [number, *map(" ".join, fields)],
        )


def everything(database: sqlite3.Connection) -> list[Entry]:
    return [Entry(*fields) for _number, *fields in database.execute("SELECT * FROM entry ORDER BY id")]


def ranked(database: sqlite3.Connection, text: str, every_word: bool = False) -> Iterator[tuple[Entry, float]]:
    """The entries that have any word of `text`, or `every_word`, best first, with their scores."""
    words = split(text)
    words = [word for word in words if not _FILLER.fullmatch(word)] or words
    joined = ["".join(split(token)) for token in re.findall(r"\w+", text) if len(split(token)) > 1]
    terms = list(dict.fromkeys(words + joined))[:_MAX_TERMS]
    if not terms:
        return
    # A symbol that is called exactly what was typed comes before all that merely mention it.
    query = f"""SELECT entry.*, -bm25(words, {", ".join(map(str, WEIGHTS.values()))}) AS score
        FROM words JOIN entry ON number = words.rowid WHERE words MATCH :terms
        ORDER BY (entry.name = :text OR substr(id, -length(:text) - 2) = '::' || :text) DESC, score DESC, id"""
    match = " OR ".join(f'"{term}"' for term in terms)
    if every_word:
        match = " AND ".join([f"({match})", *(f'"{word}"' for word in words[:_MAX_TERMS])])
    for _number, *fields, score in database.execute(query, {"terms": match, "text": text}):
        yield Entry(*fields), score
