"""Parses source with a grammar of the language pack.

parse("go", b"package a\\n").type    # "source_file"
"""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib import import_module

from msgspec import Struct
from tree_sitter import Language, Node, Parser, Tree

_OWN_WHEELS = {"kotlin": "tree_sitter_kotlin"}
"""Grammars that read more ordinary code than the pack's do."""
_parsers = threading.local()
"""One parser for each grammar and thread, since a parser cannot be used by two threads at once."""
_BYTES_KEPT = 2 << 20
"""Of source. Its trees take about forty times as much memory."""


@cache
def grammar(name: str) -> Language:
    if name in _OWN_WHEELS:
        return Language(import_module(_OWN_WHEELS[name]).language())
    from tree_sitter_language_pack import get_language

    return get_language(name)  # type: ignore[arg-type]


class _RecentTrees(Struct):
    room: int
    trees: dict[tuple[str, bytes], Tree] = {}


_recent: ContextVar[_RecentTrees | None] = ContextVar("recent", default=None)


@contextmanager
def reusing_trees(room: int = _BYTES_KEPT) -> Iterator[None]:
    """Meanwhile, parse the first `room` bytes only once: the outline and the proofs of a change read the same files."""
    token = _recent.set(_RecentTrees(room))
    try:
        yield
    finally:
        _recent.reset(token)


def parse(name: str, source: bytes | bytearray) -> Node:
    """A tree reads its text from `source` when asked, so a caller that gives a `bytearray` can alter that later."""
    if (recent := _recent.get()) is None or not isinstance(source, bytes):
        return _parser(name).parse(source).root_node
    if (tree := recent.trees.get((name, source))) is None:
        tree = _parser(name).parse(source)
        if len(source) <= recent.room:
            recent.trees[name, source] = tree
            recent.room -= len(source)
    return tree.root_node


def _parser(name: str) -> Parser:
    parser: Parser | None = getattr(_parsers, name, None)
    if parser is None:
        setattr(_parsers, name, parser := Parser(grammar(name)))
    return parser
