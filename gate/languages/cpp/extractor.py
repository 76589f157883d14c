"""Puts the handlers of C and C++ together.

`extract("int main() { run(); }", "c", None)` gives the symbol `main` and its call of `run`.
"""

from __future__ import annotations

from gate.extract.extractor import Extractor, handlers_in
from gate.extract.reading import read_facts
from gate.facts.file import Facts
from gate.languages.cpp import (
    aliases,
    call_expressions,
    expressions,
    files,
    functions,
    namespaces,
    records,
    statements,
    strings,
    types,
    variables,
)
from gate.languages.cpp.context import CppContext
from gate.languages.cpp.parsing import ParsedFile
from gate.languages.cpp.tables import FAMILY
from gate.syntax.fingerprints import Fingerprinter

EXTRACTOR: Extractor[CppContext] = Extractor(
    family=FAMILY,
    handlers=handlers_in(
        types, strings, expressions, call_expressions, statements, functions, variables, records, aliases, namespaces
    ),
    read_file=files.read_file,
    unread=files.unread_ranges,
    allow_for_errors=files.allow_for_errors,
    contextual=frozenset({"lambda_expression"}),
    fingerprints=files.file_fingerprints,
)


def extract(source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
    code = source.encode()
    cx = CppContext(EXTRACTOR, code, dialect, ParsedFile(code, dialect))
    return read_facts(cx, fingerprinter)
