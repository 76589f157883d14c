"""Brings the index up to date, and says what it holds.

warm(reader, snapshot)     # Status(files=2, symbols=5, edges=3, parsed=2, resolved=2, ...)
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

from msgspec import Struct

from gate.git import Repo, Snapshot
from gate.index.database import Database, sql_file
from gate.index.graph import Graph
from gate.index.reader import SourceReader
from gate.index.store import Index, with_index
from gate.model import Gap

T = TypeVar("T")


class UnresolvedImport(Struct, frozen=True):
    """An import that looks like the repository's own and resolves to nothing. `target` is a file that it may mean."""

    path: str
    line: int
    spec: str
    target: str | None

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.spec}" + (f" (may mean {self.target})" if self.target else "")


class Status(Struct, kw_only=True):
    """The result of `index`. `parsed` and `resolved` count the files that this update worked on."""

    schema: int = 1
    rev: str
    files: int
    symbols: int
    edges: int
    parsed: int
    resolved: int
    gaps: list[Gap]
    unresolved_imports: list[UnresolvedImport] = []


def warm(
    reader: SourceReader,
    snapshot: Snapshot,
    rebuild: bool = False,
    also: Callable[[Graph], list[UnresolvedImport]] | None = None,
) -> Status:
    """`also` computes what else is worth keeping with the graph, and gives the unresolved imports."""

    def run(index: Index) -> Status:
        graph = index.at(snapshot)
        imports = also(graph) if also is not None else []
        database = graph.database
        files, symbols, edges = (
            database.count("file"),
            database.count("symbol"),
            database.count("edge", "kind <> 'BINDS'"),
        )
        gaps = [Gap(path, reason) for path, reason, _ in graph.gaps()]
        parsed, resolved = index.work.parsed, len(index.work.resolved)
        return Status(
            rev=snapshot.label,
            files=files,
            symbols=symbols,
            edges=edges,
            parsed=parsed,
            resolved=resolved,
            gaps=gaps,
            unresolved_imports=imports,
        )

    return with_index(reader, run, rebuild)


def without_cache(repo: Repo, snapshot: Snapshot, work: Callable[[Graph], T]) -> T:
    """Run `work` on a graph that is built in memory, and leave the cache as it is."""
    with SourceReader(repo) as reader, closing(Database.open(None)) as database:
        database.run(sql_file("schema"))
        return work(Index(database, reader).at(snapshot))
