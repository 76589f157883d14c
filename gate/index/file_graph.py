"""The graph seen file by file: which files use which, and how much.

file_uses(graph, ["shop.py"])        # [FileUse("shop.py", "tax.py", line=1, is_import=True), ...]
files_using(graph, "tax.py", 0.7)    # ["shop.py", "app.py"]
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from gate.facts.file import FILE, table_key
from gate.index.database import among, sql_file
from gate.index.graph import Config, Graph, among_files
from gate.index.invalidation import files_asking
from gate.index.keys import key
from gate.resolve.link import INFERRED
from gate.resolve.view import EVERY_NAME, key_hash

_FILE_PAIRS = """SELECT file, dst_file, count(*) AS n FROM edge
    WHERE kind NOT IN ('BINDS', 'REQUESTS') AND confidence >= ? AND file <> dst_file GROUP BY ALL"""
_USERS = """WITH RECURSIVE users(file) AS (
        SELECT $file::BIGINT
        UNION SELECT edge.file FROM edge JOIN users ON edge.dst_file = users.file WHERE confidence >= $floor
    ) SELECT path FROM file JOIN users USING (file) WHERE file <> $file"""


class FileUse(NamedTuple):
    """The file at `path` refers to the file `target`, at `line`."""

    path: str
    target: str
    line: int
    is_import: bool


class FileWeight(NamedTuple):
    """How many edges lead from the file at `path` to the file `target`."""

    path: str
    target: str
    edges: int


def symbol_counts(graph: Graph) -> dict[str, int]:
    """How many symbols each file declares, by path."""
    return dict(graph.database.rows("SELECT path, count(*) - 1 FROM symbol JOIN file USING (file) GROUP BY path"))


def file_weights(graph: Graph, floor: float) -> list[FileWeight]:
    query = f"""SELECT a.path, b.path, n FROM ({_FILE_PAIRS}) e
        JOIN file a ON a.file = e.file JOIN file b ON b.file = e.dst_file"""
    return list(map(FileWeight._make, graph.database.rows(query, [floor])))


def file_graph_digest(graph: Graph, floor: float) -> str:
    """Equal for graphs with the same paths and `file_weights`, and much cheaper than those."""
    query = f"""SELECT (SELECT sum(file::HUGEINT) FROM file),
        (SELECT sum(md5_number_lower(concat(file, ' ', dst_file, ' ', n))::HUGEINT) FROM ({_FILE_PAIRS}))"""
    return str(graph.database.rows(query, [floor]))


def file_uses(graph: Graph, paths: Iterable[str]) -> list[FileUse]:
    """What these files refer to for certain."""
    return _certain_uses(graph, among_files("file", paths))


def uses_from_outside(graph: Graph, paths: Iterable[str]) -> list[FileUse]:
    """The certain references to these files from all the others."""
    files = {key(path) for path in paths}
    return _certain_uses(graph, f"{among('dst_file', files)} AND NOT {among('file', files)}")


def _certain_uses(graph: Graph, condition: str) -> list[FileUse]:
    found = graph.database.rows(sql_file("file_uses").format(condition=condition), {"inferred": INFERRED})
    return list(map(FileUse._make, found))


def files_reached(graph: Graph, path: str) -> set[str]:
    """The files that any edge of this one leads to."""
    query = f"SELECT path FROM file WHERE file IN (SELECT dst_file FROM edge WHERE file = {key(path)})"
    return {found for (found,) in graph.database.rows(query)}


def files_using(graph: Graph, path: str, floor: float) -> list[str]:
    """The files that depend on the one at `path`, at any distance."""
    return [user for (user,) in graph.database.rows(_USERS, {"file": key(path), "floor": floor})]


def files_consulting(graph: Graph, config: Config) -> set[str]:
    """The files whose resolution asked whether `config` is there, or for a setting that such files have."""
    settings = "SELECT DISTINCT name FROM entry WHERE file IN (SELECT file FROM file WHERE dialect = ?)"
    names = [EVERY_NAME, *[name for (name,) in graph.database.rows(settings, [config.dialect])]]
    hashes = {key_hash(table_key(FILE, config.path), name) for name in names}
    return {source.path for source in files_asking(graph.database, hashes)}


def paths_of_dialect(graph: Graph, dialect: str) -> list[str]:
    return [path for (path,) in graph.database.rows("SELECT path FROM file WHERE dialect = ? ORDER BY path", [dialect])]
