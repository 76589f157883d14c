"""The graph of a repository, kept in DuckDB and updated incrementally. Importing this package loads no database.

with_graph(repo, snapshot, lambda graph: graph.paths())     # ["shop.py", "tax.py"]
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from gate.git import Repo, Snapshot
    from gate.index.graph import Graph

T = TypeVar("T")

Progress = Callable[[str, int, int], None]
"""(what, done, total)"""
COLLECTOR_THRESHOLDS = (700_000, 10, 10)
"""For `gc.set_threshold`. The analysis makes millions of small objects and few cycles."""


def cache_file(repo: Repo) -> Path:
    return repo.cache_dir / "index.duckdb"


def with_graph(
    repo: Repo,
    snapshot: Snapshot,
    work: Callable[[Graph], T],
    progress: Progress | None = None,
    gateways: Mapping[str, str] | None = None,
) -> T:
    """Run `work` on the graph of `snapshot`. The index is held only meanwhile, and `work` may be run again."""
    from gate.index.reader import SourceReader

    with SourceReader(repo, progress) as reader:
        reader.prepare(snapshot.tree)
        from gate.index.store import with_index

        return with_index(reader, lambda index: work(index.at(snapshot, gateways)))


def cache_status(repo: Repo) -> tuple[bool, str]:
    from gate.index import store

    return store.cache_status(repo)
