"""Questions about single references: calls, overrides, guesses, and all of a graph's links at once.

callees(graph, [key("shop.py::total")], 0.7)    # [CallEdge(key("shop.py::total"), key("tax.py::rate"))]
overrides(graph, ["shapes.py::Square.area"])    # [Override(method=Square.area, base=Shape.area)]
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import NamedTuple

from gate.facts.file import TEST, Kind, RefKind
from gate.index.database import among, sql_file
from gate.index.graph import Graph, GraphNode
from gate.index.keys import Key, key, name_key
from gate.model import SymbolId
from gate.resolve.link import ONE_OF_SEVERAL


class CallEdge(NamedTuple):
    caller: Key
    callee: Key


class Override(NamedTuple):
    method: GraphNode
    base: GraphNode


class Guess(NamedTuple):
    """The symbol `source` spells a name at `line`, and what it means by it is not known."""

    source: Key
    line: int


class WeakReference(NamedTuple):
    target: Key
    """The key of a symbol or, for a member of a value of unknown type, its `name_key`."""
    source: Key


class FirstUse(NamedTuple):
    target: Key
    source: Key
    kind: RefKind
    line: int


class OutsideUse(NamedTuple):
    symbol: SymbolId
    kind: Kind
    user_path: str


class StrongestLink(NamedTuple):
    source: SymbolId
    target: SymbolId
    kind: RefKind
    confidence: float
    dispatch: bool


def callees(graph: Graph, callers: Collection[Key], floor: float) -> list[CallEdge]:
    """The calls that these symbols make, without dispatch."""
    query = f"SELECT DISTINCT src, dst FROM edge WHERE {among('src', callers)} AND kind = 'CALLS' AND confidence >= ?"
    return list(map(CallEdge._make, graph.database.rows(query, [floor]))) if callers else []


def overrides(graph: Graph, ids: Iterable[str]) -> list[Override]:
    """The overrides in which the method or the base method is one of `ids`."""
    keys = {key(each) for each in ids}
    pairs = graph.database.rows(
        f"SELECT DISTINCT method, base FROM override WHERE {among('method', keys)} OR {among('base', keys)}"
    )
    nodes = graph.nodes({end for pair in pairs for end in pair})
    return [Override(nodes[method], nodes[base]) for method, base in pairs if method in nodes and base in nodes]


def possible_callers(graph: Graph, symbols: Iterable[GraphNode], floor: float) -> dict[str, set[Guess]]:
    """By id: the references that may mean it, by a guess that is below the floor. It need not be in this graph."""
    by_name: dict[Key, list[SymbolId]] = {}
    for node in symbols:
        by_name.setdefault(name_key(node.family, node.name), []).append(node.id)
    ids = {key(each): each for named in by_name.values() for each in named}
    query = f"""SELECT name_key, src, line FROM unresolved
        WHERE {among("name_key", by_name)} AND $floor > {ONE_OF_SEVERAL}
        UNION SELECT dst, src, line FROM edge WHERE {among("dst", ids)} AND confidence < $floor AND kind <> 'BINDS'"""
    found: dict[str, set[Guess]] = {each: set() for each in ids.values()}
    for target, source, line in graph.database.rows(query, {"floor": floor}):
        for each in by_name.get(target) or [ids[target]]:
            found[each].add(Guess(source, line))
    return found


def weak_references(graph: Graph, floor: float) -> Iterable[WeakReference]:
    """Every reference that is unresolved, or resolved with a confidence below the floor."""
    query = """SELECT name_key, src FROM unresolved
        UNION SELECT dst, src FROM edge WHERE confidence < ? AND kind <> 'BINDS'"""
    return map(WeakReference._make, graph.database.rows(query, [floor]))


def first_uses(graph: Graph, floor: float) -> Iterable[FirstUse]:
    """The first link of each kind between every two different symbols."""
    query = f"SELECT dst, src, kind, min(line) FROM ({sql_file('links')}) WHERE src <> dst GROUP BY ALL"
    return map(FirstUse._make, graph.database.rows(query, {"floor": floor}))


def outside_users(graph: Graph, floor: float) -> Iterable[OutsideUse]:
    """Each symbol with each other file that refers to it. An import alone does not count."""
    query = """SELECT s.id, s.kind, f.path FROM (
        SELECT DISTINCT dst, file FROM edge
        WHERE kind NOT IN ('BINDS', 'IMPORTS') AND confidence >= ? AND file <> dst_file
    ) e JOIN symbol s ON s.key = e.dst JOIN file f ON f.file = e.file"""
    return map(OutsideUse._make, graph.database.rows(query, [floor]))


def strongest_links(graph: Graph, floor: float) -> Iterable[StrongestLink]:
    """The most certain link of each kind between every two symbols, sorted."""
    query = f"""SELECT a.id, b.id, l.kind, best[1], NOT best[2] FROM (
        SELECT src, dst, kind, max((confidence, NOT dispatch)) AS best FROM ({sql_file("links")}) GROUP BY ALL
    ) l JOIN symbol a ON a.key = l.src JOIN symbol b ON b.key = l.dst ORDER BY ALL"""
    return map(StrongestLink._make, graph.database.rows(query, {"floor": floor}))


def naming_users(graph: Graph, symbols: Collection[Key] | None = None) -> dict[Key, list[Key]]:
    """For these symbols, or all: those that refer to each by its name, and not through dispatch or an event."""
    query = f"""SELECT dst, list(DISTINCT src) FROM edge WHERE {"true" if symbols is None else among("dst", symbols)}
        AND NOT dispatch AND kind NOT IN ('BINDS', 'IMPORTS') AND src <> dst GROUP BY dst"""
    return dict(graph.database.rows(query))


def has_marked_tests(graph: Graph) -> bool:
    """Whether any symbol is a test whatever its file, as under Rust's `#[test]`."""
    return bool(graph.database.rows(f"SELECT 1 FROM symbol WHERE flags & {TEST} <> 0 LIMIT 1"))


def importers(graph: Graph, paths: Collection[str]) -> dict[str, list[str]]:
    """For each of these files that others import or refer to: those others."""
    query = f"""SELECT target.path, list(DISTINCT source.path) FROM edge e
        JOIN file target ON target.file = e.dst_file JOIN file source ON source.file = e.file
        WHERE {among("e.dst_file", {key(path) for path in paths})} AND e.file <> e.dst_file AND e.kind <> 'REQUESTS'
        GROUP BY target.path"""
    return dict(graph.database.rows(query))
