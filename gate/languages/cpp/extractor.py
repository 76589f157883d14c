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
    types,
    variables,
)
from gate.languages.cpp.context import CppContext
from gate.languages.cpp.parsing import ParsedFile
from gate.languages.cpp.tables import FAMILY
from gate.syntax.fingerprints import Fingerprinter


def _read_allowing_for_errors(cx: CppContext) -> None:
    """After a syntax error the kit would leave every table of the file open, which is more than C++ needs."""
    try:
        files.read_file(cx)
        cx.unread = files.unread_ranges(cx)
    except (IndexError, ValueError):
        # Error recovery builds nodes without the parts that the grammar promises.
        if not cx.root.has_error:
            raise
        cx.unread = [*files.unread_ranges(cx)[:1], (1, cx.symbols[0].end_line)]
    if cx.unread:
        files.allow_for_errors(cx, cx.unread)


EXTRACTOR: Extractor[CppContext] = Extractor(
    family=FAMILY,
    handlers=handlers_in(
        types, expressions, call_expressions, statements, functions, variables, records, aliases, namespaces
    ),
    read_file=_read_allowing_for_errors,
    unread=lambda cx: [],
    contextual=frozenset({"lambda_expression"}),
    fingerprints=files.file_fingerprints,
)


def extract(source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
    code = source.encode()
    cx = CppContext(EXTRACTOR, code, dialect, ParsedFile(code, dialect))
    facts = read_facts(cx, fingerprinter)
    if cx.unread:
        facts.unread, facts.gap = cx.unread, f"syntax error at line {cx.unread[0][0]}"
    return facts
