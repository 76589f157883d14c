"""Parses source with a grammar of the language pack.

parse("go", b"package a\\n").type    # "source_file"
"""

from __future__ import annotations

import threading
from functools import cache
from importlib import import_module

from tree_sitter import Language, Node, Parser

_OWN_WHEELS = {"kotlin": "tree_sitter_kotlin"}
"""Grammars that read more ordinary code than the pack's do."""
_parsers = threading.local()
"""One parser for each grammar and thread, since a parser cannot be used by two threads at once."""


@cache
def grammar(name: str) -> Language:
    if name in _OWN_WHEELS:
        return Language(import_module(_OWN_WHEELS[name]).language())
    from tree_sitter_language_pack import get_language

    return get_language(name)  # type: ignore[arg-type]


def parse(name: str, source: bytes) -> Node:
    parser: Parser | None = getattr(_parsers, name, None)
    if parser is None:
        setattr(_parsers, name, parser := Parser(grammar(name)))
    return parser.parse(source).root_node
