"""Read-only SQL over four documented views of the graph."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any, NamedTuple

from msgspec import Struct

from gate.errors import UsageError
from gate.explore.modules import modules
from gate.explore.processes import CallGraph
from gate.explore.workspace import Workspace
from gate.impact.export import FLOOR
from gate.impact.modules import module_map
from gate.impact.reach import is_test
from gate.impact.settings import Settings
from gate.index import sandbox
from gate.index.graph import Graph
from gate.index.sandbox import Row
from gate.model import path_of

ROW_LIMIT = 200
SECONDS = 10.0
MAX_SECONDS = 3_600.0


class Column(Struct, frozen=True):
    name: str
    type: str
    meaning: str = ""


class View(Struct, frozen=True):
    name: str
    meaning: str
    columns: list[Column]


class Schema(Struct, kw_only=True):
    """The result of `sql --schema`."""

    schema: int = 1
    views: list[View]


class Rows(Struct, kw_only=True):
    """The result of `sql`. `truncated` says that the row limit cut it."""

    schema: int = 1
    columns: list[str]
    rows: list[list[Any]]
    truncated: bool


def _symbols(graph: Graph, settings: Settings) -> list[Row]:
    module_of = module_map(graph, settings).of
    homes = {path: module_of(path) for path in graph.paths()}
    rows = []
    for node in graph.all_nodes():
        test = is_test(node, settings)
        place = (node.path, node.start_line, node.end_line)
        home = None if test else homes[node.path]
        rows.append((node.id, node.name, node.kind, *place, node.signature, node.family, home, test))
    return rows


def _edges(graph: Graph, settings: Settings) -> list[Row]:
    best: dict[tuple[str, str, str], Row] = {}
    for e in sorted(graph.links(FLOOR), key=lambda link: (-link.confidence, link.dispatch, link.line)):
        ends = (e.source, e.target, e.kind)
        best.setdefault(ends, (*ends, e.confidence, e.dispatch, path_of(e.source), e.line))
    return sorted(best.values())


def _outside(graph: Graph, settings: Settings) -> list[Row]:
    return [(each.source, each.name, each.kind, path_of(each.source), each.line) for each in graph.outside_references()]


def _modules(graph: Graph, settings: Settings) -> list[Row]:
    return [(m.name, m.cohesion, len(m.files), m.symbols, m.declared) for m in modules(graph, settings).modules]


def _processes(graph: Graph, settings: Settings) -> list[Row]:
    calls = CallGraph(graph, settings)
    return [
        (process.name, process.entry, process.kind, number, step.id, step.depth, step.via)
        for process in calls.processes
        for number, step in enumerate(calls.steps(process.entry), 1)
    ]


class _Source(NamedTuple):
    view: View
    rows: Callable[[Graph, Settings], list[Row]]


_SOURCES = (
    _Source(
        View(
            "symbols",
            "one row for each symbol and each file",
            [
                Column("id", "VARCHAR", "path::Qualified.name; for a file, its path"),
                Column("name", "VARCHAR", "the bare name"),
                Column("kind", "VARCHAR", "file, class, interface, function, method, field, ..."),
                Column("path", "VARCHAR"),
                Column("start_line", "INTEGER"),
                Column("end_line", "INTEGER"),
                Column("signature", "VARCHAR"),
                Column("language", "VARCHAR", "typescript includes JavaScript, java Kotlin, and cpp C"),
                Column("module", "VARCHAR", "modules.name; NULL for test code"),
                Column("is_test", "BOOLEAN"),
            ],
        ),
        _symbols,
    ),
    _Source(
        View(
            "edges",
            "source depends on target; one row for each pair and kind",
            [
                Column("source", "VARCHAR", "symbols.id"),
                Column("target", "VARCHAR", "symbols.id"),
                Column("kind", "VARCHAR", "CALLS, USES, IMPORTS, EXTENDS, IMPLEMENTS or REQUESTS"),
                Column("confidence", "DOUBLE", "0.5 is a guess by name; the gate counts from 0.7"),
                Column("dispatch", "BOOLEAN", "the target overrides the method that is named"),
                Column("path", "VARCHAR", "where the reference is"),
                Column("line", "INTEGER"),
            ],
        ),
        _edges,
    ),
    _Source(
        View(
            "outside",
            "one row for each symbol, name from outside the repository that it uses, and kind of use",
            [
                Column("source", "VARCHAR", "symbols.id"),
                Column("name", "VARCHAR", "the dotted name, such as requests.Session.get"),
                Column("kind", "VARCHAR", "CALLS, USES, IMPORTS, EXTENDS or IMPLEMENTS"),
                Column("path", "VARCHAR"),
                Column("line", "INTEGER", "of the first such use"),
            ],
        ),
        _outside,
    ),
    _Source(
        View(
            "modules",
            "one row for each module",
            [
                Column("name", "VARCHAR"),
                Column("cohesion", "DOUBLE", "the share of its edges between files that stay inside it"),
                Column("files", "INTEGER"),
                Column("symbols", "INTEGER"),
                Column("declared", "BOOLEAN", "the policy declares it"),
            ],
        ),
        _modules,
    ),
    _Source(
        View(
            "processes",
            "one row for each step of each process",
            [
                Column("name", "VARCHAR"),
                Column("entry", "VARCHAR", "symbols.id of the entry point; it identifies the process"),
                Column("kind", "VARCHAR", "main, script, route, command, task, declared or inferred"),
                Column("step", "INTEGER", "from 1, which is the entry point"),
                Column("symbol", "VARCHAR", "symbols.id"),
                Column("depth", "INTEGER", "calls from the entry point"),
                Column("via", "VARCHAR", "symbols.id of the caller; NULL for the entry point"),
            ],
        ),
        _processes,
    ),
)
SCHEMA = Schema(views=[source.view for source in _SOURCES])


def sql(workspace: Workspace, query: str, limit: int = ROW_LIMIT, seconds: float = SECONDS) -> Rows:
    """Run one SELECT. The index is let go before it starts."""
    if not 0 < seconds <= MAX_SECONDS:
        raise UsageError(f"the time limit must be above 0 and at most {MAX_SECONDS:g} seconds.")
    query = query.encode(errors="replace").decode()
    sandbox.check_query(query)
    # Copying is most of the cost. A query that names no view may be asking which there are.
    named = [each for each in _SOURCES if re.search(rf"\b{each.view.name}\b", query, re.IGNORECASE)] or _SOURCES

    def copy(graph: Graph) -> list[sandbox.Table]:
        return [
            sandbox.Table(view.name, {c.name: c.type for c in view.columns}, rows(graph, workspace.settings))
            for view, rows in named
        ]

    columns, rows = sandbox.run_query(query, workspace.ask(copy), limit + 1, seconds)
    return Rows(columns=columns, rows=[_plain(row) for row in rows[:limit]], truncated=len(rows) > limit)


def _plain(value: object) -> Any:
    """A value that JSON can hold."""
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if isinstance(value, dict):
        return {str(name): _plain(each) for name, each in value.items()}
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else str(value)
    return value if value is None or isinstance(value, str | int) else str(value)
