"""Puts the Kotlin extractor together.

`extract("class Cart", "kotlin", None)` gives facts with the symbol `Cart`.
"""

from __future__ import annotations

from gate.extract.extractor import Extractor, handlers_in
from gate.extract.reading import read_facts
from gate.facts.file import Facts
from gate.languages.java import packages
from gate.languages.kotlin import (
    calls,
    classes,
    control_flow,
    cosmetics,
    expressions,
    functions,
    lambdas,
    operators,
    properties,
    repairs,
    source_file,
    types,
)
from gate.languages.kotlin.context import KotlinContext
from gate.languages.kotlin.sketch import SKETCH
from gate.syntax.fingerprints import Fingerprinter

_MODULES = (types, expressions, operators, lambdas, calls, control_flow, functions, properties, classes, source_file)

EXTRACTOR: Extractor[KotlinContext] = Extractor(
    family="java",
    handlers=handlers_in(*_MODULES),
    sketch=SKETCH,
    read_file=source_file.read_file,
    contextual=frozenset({*lambdas.FUNCTIONS, "if_expression", "when_expression", "block", "parenthesized_expression"}),
    placeholder=lambdas.unread_lambda,
    unread=lambda cx: repairs.unread(cx.root, cx.source),
    is_shared_table=lambda table: packages.is_package_table(table.removeprefix("subtypes|").removeprefix("expected|")),
    canonical=lambda cx: cosmetics.canonical,
)


def extract(source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
    data = source.encode()
    return read_facts(KotlinContext(EXTRACTOR, data, dialect, repairs.parsed(data)), fingerprinter)
