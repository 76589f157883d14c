"""Puts the Java extractor together.

`extract("class Cart {}", "java", None)` gives facts with the symbol `Cart`.
"""

from __future__ import annotations

from gate.extract.extractor import Extractor, handlers_in
from gate.extract.reading import read_facts
from gate.facts.file import Facts
from gate.languages.java import (
    compilation_unit,
    cosmetics,
    expressions,
    members,
    packages,
    repairs,
    statements,
    type_declarations,
    types,
)
from gate.languages.java.context import JavaContext
from gate.languages.java.sketch import SKETCH
from gate.languages.nominal import branches
from gate.languages.nominal.blocks import read_in_block
from gate.syntax.fingerprints import Canonical, Fingerprinter


def _canonical(cx: JavaContext) -> Canonical:
    blanked = cx.blanked
    if blanked:
        # The fingerprints of blocks are reused by dialect and text, and their text lacks what a repair blanked.
        cx.dialect += repr(blanked)
    return lambda node: cosmetics.canonical(node, blanked)


EXTRACTOR: Extractor[JavaContext] = Extractor(
    family="java",
    sketch=SKETCH,
    handlers=handlers_in(types, branches, expressions, statements, members, type_declarations, compilation_unit)
    | dict.fromkeys(statements.BLOCKS, read_in_block),
    read_file=compilation_unit.read_file,
    contextual=frozenset({"lambda_expression"}),
    placeholder=expressions.unread_lambda,
    is_shared_table=packages.is_package_table,
    canonical=_canonical,
    blocks_stand_alone=True,
)


def extract(source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
    data = source.encode()
    return read_facts(JavaContext(EXTRACTOR, data, dialect, repairs.parsed(data)), fingerprinter)
