"""Runs an extractor over one file, from its first handler to its finished facts.

facts = read_facts(Context(EXTRACTOR, source, "go", dialect), fingerprinter=None)
"""

from __future__ import annotations

from gate.extract.context import Context
from gate.extract.sketching import sketch_of
from gate.facts.exprs import UNKNOWN, bounded
from gate.facts.file import Facts, Fingerprint
from gate.syntax.errors import LineRange, unread_lines
from gate.syntax.fingerprints import Fingerprinter
from gate.syntax.parents import remembered


def read_facts(cx: Context, fingerprinter: Fingerprinter | None) -> Facts:
    """Fingerprints are made only if a `fingerprinter` is given: the index needs none."""
    with remembered(cx.root):
        unread = _run_handlers(cx)
        if unread and cx.extractor.allow_for_errors is not None:
            cx.extractor.allow_for_errors(cx, unread)
        elif unread:
            _allow_for_errors(cx)
        _finish_declarations(cx)
        gap = f"syntax error at line {unread[0][0]}" if unread else ""
        facts = Facts(cx.symbols, cx.decls, cx.refs, cx.entry_points, gap, unread, flows=[] if unread else cx.flows)
        facts.strings = cx.strings
        facts.sketch = sketch_of(cx.extractor.family, cx.extractor.sketch, cx.source, cx.root)
        if fingerprinter is not None:
            facts.fingerprints = _fingerprints(cx, fingerprinter)
        return facts


def _run_handlers(cx: Context) -> list[LineRange]:
    """Read the file, and give the lines that could not be read."""
    try:
        if cx.extractor.read_file is None:
            cx.descend(cx.root)
        else:
            cx.extractor.read_file(cx)
        return _unread(cx)
    except (IndexError, ValueError):
        # Error recovery builds nodes without the parts that the grammar promises.
        if not cx.root.has_error:
            raise
        return [*_unread(cx)[:1], (1, cx.symbols[0].end_line)]


def _unread(cx: Context) -> list[LineRange]:
    return unread_lines(cx.root) if cx.extractor.unread is None else cx.extractor.unread(cx)


def _allow_for_errors(cx: Context) -> None:
    """A file with a syntax error may declare anything, and nothing in it is proved wrong."""
    scopes = {decl.scope.table for decl in cx.decls} | {cx.scope.table}
    tables = scopes | {decl.table for decl in cx.decls if decl.symbol or decl.kind != "alias"}
    for table in sorted((tables | {decl.members for decl in cx.decls}) - {""}):
        cx.leave_open(table)
    for ref in cx.refs:
        ref.guarded = True


def _finish_declarations(cx: Context) -> None:
    """Give each declaration its symbol's final name and its rank among its namesakes, and bound its size."""
    cx.outline.make_unique()
    ranks: dict[tuple[str, str], int] = {}
    for decl, index in zip(cx.decls, cx.declared_symbols, strict=True):
        if index > 0:
            decl.symbol = cx.symbols[index].qualified
        if decl.value is not UNKNOWN:
            decl.value = bounded(decl.value)
        if decl.decorators:
            decl.decorators = tuple(map(bounded, decl.decorators))
        decl.order = ranks[decl.table, decl.name] = ranks.get((decl.table, decl.name), -1) + 1


def _fingerprints(cx: Context, fingerprinter: Fingerprinter) -> list[Fingerprint]:
    extractor, outline = cx.extractor, cx.outline
    if extractor.fingerprints is not None:
        return extractor.fingerprints(cx)
    canonical = extractor.canonical(cx)
    dialect = f"{extractor.family} {cx.dialect} {cx.grammar}" if extractor.blocks_stand_alone else ""
    return fingerprinter.of_file(
        cx.source, outline.parts, cx.symbols, outline.ignored, canonical, dialect, extractor.runs_in_order
    )
