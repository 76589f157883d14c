"""Brings the index up to date, and says what it holds."""

from __future__ import annotations

from collections.abc import Callable

from msgspec import Struct

from gate.git import Snapshot
from gate.index.graph import Graph
from gate.index.reader import Reader
from gate.index.store import Index, with_index
from gate.model import Gap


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


def warm(
    reader: Reader,
    snapshot: Snapshot,
    rebuild: bool = False,
    also: Callable[[Graph], object] | None = None,
) -> Status:
    """`also` computes what else is worth keeping with the graph."""

    def run(index: Index) -> Status:
        graph = index.at(snapshot)
        if also is not None:
            also(graph)
        counted = ("file", "symbol", "edge WHERE kind <> 'BINDS'")
        files, symbols, edges = (graph.database.rows(f"SELECT count(*) FROM {each}")[0][0] for each in counted)
        gaps = [Gap(path, reason) for path, reason, _ in graph.gaps()]
        parsed, resolved = index.work.parsed, len(index.work.resolved)
        return Status(
            rev=snapshot.label, files=files, symbols=symbols, edges=edges, parsed=parsed, resolved=resolved, gaps=gaps
        )

    return with_index(reader, run, rebuild)
