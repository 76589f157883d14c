"""Puts Python's extractor together, and turns one file into facts.

`def f(): g()` gives the symbol `f`, its declaration in the file's table, and a call of `g`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract import strings
from gate.extract.extractor import Extractor, handlers_in
from gate.extract.reading import read_facts
from gate.facts.file import FILE, Facts
from gate.languages.python import (
    assignments,
    calls,
    classes,
    conditions,
    cosmetics,
    directives,
    expressions,
    flow,
    functions,
    guards,
    import_effects,
    imports,
    load_order,
    names,
    patterns,
    statements,
    type_hints,
)
from gate.languages.python.context import PythonContext
from gate.languages.python.repairs import parse_python
from gate.languages.python.roots import EXTENDS_PATH
from gate.languages.python.sketch import SKETCH
from gate.languages.python.special_calls import ALL
from gate.languages.python.syntax import string_content
from gate.regex import lazy
from gate.syntax.errors import unread_lines
from gate.syntax.fingerprints import Canonical, Fingerprinter

_HANDLER_MODULES = (
    imports, classes, functions, assignments, statements, patterns, conditions, expressions, calls, names, type_hints
)  # fmt: skip
_SHARES_ITS_PACKAGE = lazy(rb"__path__ *(?:[:+][^=\n]*)?=(?!=)|__path__\.(?:append|extend|insert)|declare_namespace\(")


def _read_file(cx: PythonContext) -> None:
    flow.read_statements(cx, cx.root)
    imports.mark_exports(cx)
    strings.note_variables(cx)
    if _SHARES_ITS_PACKAGE.search(cx.source):
        cx.declare(EXTENDS_PATH, "marker", table=FILE)
    guards.guard_excused_members(cx)
    guards.guard_suppressed_lines(cx)


def _is_valid(error: Node) -> bool:
    """The grammar does not know the default of a type parameter, `[T = int]`."""
    in_brackets = error.parent is not None and error.parent.type == "type_parameter"
    return in_brackets and error.is_error and any(child.type == "=" for child in error.children)


def _canonical(cx: PythonContext) -> Canonical:
    """Note what only fingerprints need: the imports, orders and comments that change what the file does."""
    import_nodes = [node for node in cx.outline.ignored if node.type in import_effects.IMPORT_STATEMENTS]
    import_nodes.sort(key=lambda node: node.start_byte)
    used = {load_order.free_name(ref) for ref in cx.refs}
    used.update(*[decl.data for decl in cx.decls if decl.name == ALL])
    import_tokens = import_effects.import_tokens(cx.root, cx.source, import_nodes, used)
    load_order.note_order(cx, import_nodes)
    directives.note_directives(cx)
    directives.note_docstrings(cx)
    return lambda node: cosmetics.canonical(node, import_tokens)


EXTRACTOR = Extractor[PythonContext](
    family="python",
    sketch=SKETCH,
    handlers=handlers_in(*_HANDLER_MODULES),
    read_file=_read_file,
    contextual=frozenset({"lambda"}),
    string=string_content,
    unread=lambda cx: unread_lines(cx.root, _is_valid),
    canonical=_canonical,
    blocks_stand_alone=True,
    runs_in_order=True,
)


def extract(source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
    data = source.encode()
    return read_facts(PythonContext(EXTRACTOR, data, dialect, parse_python(data)), fingerprinter)
