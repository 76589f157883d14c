"""The references that cross from one file, or folder, into another.

files_used_in(graph, "lib", 0.7)     # [Crossing("lib/tax.py", is_request=False)]
file_links(graph, 0.7, ["shop.py"])  # [FileLink("shop.py", "lib/tax.py", line=1, ...)]
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from gate.facts.file import TEST
from gate.index.graph import Graph, among_files
from gate.index.keys import Key

_QUERY = """WITH inside AS (SELECT file, path FROM file WHERE starts_with(path, $prefix))
    SELECT DISTINCT inside.path, e.kind = 'REQUESTS' FROM edge e JOIN inside ON inside.file = e.dst_file
    WHERE e.confidence >= $floor AND e.file NOT IN (SELECT file FROM inside) ORDER BY ALL"""


class Crossing(NamedTuple):
    path: str
    is_request: bool


class Binding(NamedTuple):
    target: Key
    file: Key


class FileLink(NamedTuple):
    path: str
    target_path: str
    line: int
    source: str
    target: str


def files_used_in(graph: Graph, folder: str, floor: float) -> list[Crossing]:
    return list(map(Crossing._make, graph.database.rows(_QUERY, {"prefix": f"{folder}/", "floor": floor})))


def bindings(graph: Graph) -> list[Binding]:
    """Each name that a file imports or re-exports from another."""
    query = "SELECT DISTINCT dst, file FROM edge WHERE kind = 'BINDS' AND file <> dst_file"
    return list(map(Binding._make, graph.database.rows(query)))


def file_pairs(graph: Graph, floor: float) -> list[tuple[str, str]]:
    """Each file with each other that it refers to, in tests too. Requests and dispatch are no references."""
    query = """SELECT a.path, b.path FROM (
        SELECT DISTINCT file, dst_file FROM edge
        WHERE kind <> 'REQUESTS' AND NOT dispatch AND confidence >= ? AND file <> dst_file
    ) e JOIN file a ON a.file = e.file JOIN file b ON b.file = e.dst_file"""
    return [(path, target) for path, target in graph.database.rows(query, [floor])]


def file_links(graph: Graph, floor: float, paths: Iterable[str] | None = None) -> list[FileLink]:
    """The first reference from each of these files, or of all, to each other file. Requests and dispatch are none."""
    condition = "true" if paths is None else among_files("file", paths)
    # An import line shows a dependency best. What only a test of the file uses is no dependency of the file.
    query = f"""SELECT a.path, b.path, first[2], first[3], d.id FROM (
        SELECT e.file, dst_file, min((e.kind <> 'IMPORTS', line, s.id, dst)) AS first
        FROM (FROM edge WHERE {condition}) e JOIN symbol s ON s.key = e.src
        WHERE e.kind <> 'REQUESTS' AND NOT dispatch AND confidence >= ? AND e.file <> dst_file AND s.flags & {TEST} = 0
        GROUP BY ALL
    ) l JOIN file a ON a.file = l.file JOIN file b ON b.file = l.dst_file JOIN symbol d ON d.key = first[4]
    ORDER BY ALL"""
    return list(map(FileLink._make, graph.database.rows(query, [floor])))
