"""Puts Go's extractor together, and turns one file into facts.

`package a; func F() { G() }` gives the symbol `F`, its declaration in the package's table, and a call of `G`.
"""

from __future__ import annotations

from dataclasses import replace

from tree_sitter import Node

from gate.extract.extractor import Extractor, handlers_in
from gate.extract.reading import read_facts
from gate.facts.file import Facts
from gate.languages.go import (
    expressions,
    files,
    functions,
    initialisers,
    literals,
    repairs,
    statements,
    strings,
    type_declarations,
    types,
    variables,
)
from gate.languages.go.context import GoContext
from gate.languages.go.cosmetics import Cosmetics, declares_any
from gate.languages.go.sketch import SKETCH
from gate.syntax.errors import unread_lines
from gate.syntax.fingerprints import Canonical, Fingerprinter

_GROUPS = ("const_declaration", "var_spec_list", "type_declaration", "import_spec_list")


def _is_valid(error: Node) -> bool:
    """`const (A = 1)` is valid, but the grammar wants a line break before the bracket that closes a group."""
    return error.type in _GROUPS


def _canonical(cx: GoContext) -> Canonical:
    initialisers.note_order(cx)
    return Cosmetics(cx.source, cx.constants).canonical


EXTRACTOR = Extractor[GoContext](
    family="go",
    sketch=SKETCH,
    handlers=handlers_in(
        files, functions, type_declarations, variables, statements, expressions, literals, strings, types
    ),
    read_file=files.read_file,
    string=strings.string_content,
    unread=lambda cx: unread_lines(cx.root, _is_valid),
    canonical=_canonical,
    blocks_stand_alone=True,
)
_WITH_OWN_ANY = replace(EXTRACTOR, blocks_stand_alone=False)
"""For a file in whose blocks `any` is not `interface{}`."""


def extract(source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
    data = source.encode().removesuffix(b"\n") + b"\n"  # The grammar wants the last line ended.
    root, generic_methods = repairs.parse_file(data)
    extractor = _WITH_OWN_ANY if fingerprinter is not None and declares_any(data) else EXTRACTOR
    return read_facts(GoContext(extractor, data, dialect, root, generic_methods), fingerprinter)
