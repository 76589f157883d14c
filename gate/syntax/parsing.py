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

from tree_sitter import Language, Node, Parser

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


class _RecentTrees:
    def __init__(self) -> None:
        self.roots: dict[tuple[str, bytes], Node] = {}
        self.room = _BYTES_KEPT


_recent: ContextVar[_RecentTrees | None] = ContextVar("recent", default=None)


@contextmanager
def reusing_trees() -> Iterator[None]:
    """Meanwhile, parse the first few files only once: the outline and the proofs of a change read the same ones."""
    token = _recent.set(_RecentTrees())
    try:
        yield
    finally:
        _recent.reset(token)


def parse(name: str, source: bytes) -> Node:
    if (recent := _recent.get()) is None:
        return _parse(name, source)
    root = recent.roots.get((name, source)) or _parse(name, source)
    if len(source) <= recent.room and (name, source) not in recent.roots:
        recent.roots[name, source] = root
        recent.room -= len(source)
    return root


def _parse(name: str, source: bytes) -> Node:
    parser: Parser | None = getattr(_parsers, name, None)
    if parser is None:
        setattr(_parsers, name, parser := Parser(grammar(name)))
    return parser.parse(source).root_node
