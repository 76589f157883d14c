"""Finds the references to code outside the repository by how their dotted names start.

outside_references(graph, ["python"], ["yaml"])     # [OutsideReference("conf.py::load", "yaml.load", "CALLS", 3)]
"""

from __future__ import annotations

from collections.abc import Collection

from gate.index.graph import Graph, among_files
from gate.resolve.link import OutsideReference

_QUERY = "SELECT s.id, o.name, o.kind, o.line FROM outside o JOIN symbol s ON s.key = o.src WHERE {} ORDER BY ALL"
_FIRST_WORD = "lower(split_part(split_part(o.name, '.', 1), '/', 1))"


def outside_references(graph: Graph, families: Collection[str], prefixes: Collection[str]) -> list[OutsideReference]:
    """Those whose first word is that of one of `prefixes`, in any case. The caller tells which are really meant."""
    words = {prefix.partition(".")[0].partition("/")[0].lower() for prefix in prefixes}
    listed = "IN (SELECT unnest(string_split(?, ' ')))"
    query = _QUERY.format(f"s.family {listed} AND {_FIRST_WORD} {listed}")
    return list(map(OutsideReference._make, graph.database.rows(query, [" ".join(families), " ".join(words)])))


def outside_references_in(graph: Graph, paths: Collection[str]) -> list[OutsideReference]:
    return list(map(OutsideReference._make, graph.database.rows(_QUERY.format(among_files("o.file", paths)))))


def outside_names_in(graph: Graph, paths: Collection[str]) -> list[str]:
    query = f"SELECT DISTINCT name FROM outside WHERE {among_files('file', paths)}"
    return [name for (name,) in graph.database.rows(query)]
