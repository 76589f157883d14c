"""Puts the C# extractor together.

`extract("class Cart {}", "csharp", None)` gives facts with the symbol `Cart`.
"""

from __future__ import annotations

from gate.extract.extractor import Extractor, handlers_in
from gate.extract.reading import read_facts
from gate.facts.file import Facts
from gate.languages.csharp import (
    calls,
    compilation_unit,
    cosmetics,
    expressions,
    fields,
    functions,
    methods,
    names,
    namespaces,
    patterns,
    queries,
    statements,
    type_declarations,
)
from gate.languages.csharp.context import CSharpContext
from gate.languages.csharp.directives import prepare
from gate.languages.csharp.sketch import SKETCH
from gate.languages.nominal import branches
from gate.languages.nominal.blocks import read_in_block
from gate.syntax.fingerprints import Canonical, Fingerprinter


def _canonical(cx: CSharpContext) -> Canonical:
    prepared, original = cx.prepared, cx.original
    for note in cosmetics.conditional_code(cx.root, prepared):
        cx.outline.note(0, note)
    return lambda node: cosmetics.canonical(node, prepared, original)


EXTRACTOR: Extractor[CSharpContext] = Extractor(
    family="csharp",
    sketch=SKETCH,
    handlers=handlers_in(names, expressions, calls, functions, statements, patterns, queries)
    | handlers_in(branches, fields, methods, type_declarations, compilation_unit)
    | dict.fromkeys(statements.BLOCKS, read_in_block),
    read_file=compilation_unit.read_file,
    contextual=frozenset(
        {"lambda_expression", "anonymous_method_expression", "implicit_object_creation_expression"}
        | {"collection_expression", "initializer_expression", "declaration_expression", "switch_expression"}
        | {"conditional_expression", "parenthesized_expression", "tuple_expression"}
    ),
    placeholder=functions.unread_lambda,
    is_shared_table=namespaces.is_namespace_table,
    canonical=_canonical,
)


def extract(source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
    data = source.encode()
    return read_facts(CSharpContext(EXTRACTOR, data, dialect, prepare(data)), fingerprinter)
