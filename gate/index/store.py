"""The cache under the common git directory: opening it, moving it to a snapshot, and doing without it.

with_index(reader, lambda index: index.at(snapshot).paths())     # ["shop.py", "tax.py"]
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from gate.errors import AnalysisError
from gate.git import Repo, Snapshot
from gate.index import cache_file, compaction, wiring
from gate.index.database import Database, DatabaseError, among, is_interrupt, is_locked, sql_file
from gate.index.errors import DamagedCache
from gate.index.graph import Graph
from gate.index.lock import locked
from gate.index.reader import SourceReader
from gate.index.shipped import keeping_shipped
from gate.index.stored import stored_snapshot
from gate.index.sync import Update, Work
from gate.index.tables import FactsRow
from gate.index.version import version
from gate.text import printable

T = TypeVar("T")

LOCK_WAIT = 10.0
"""Seconds to wait for another gate before working without the cache."""
_SPARE_FACTS = 200
"""Even a small repository keeps the facts of this many files of other branches."""
_FACTS_WORTH_SAVING = 20
"""A preview that parsed fewer files writes nothing to the cache."""
_DAMAGE = (DatabaseError, DamagedCache, msgspec.DecodeError)


class Index:
    def __init__(self, database: Database, reader: SourceReader) -> None:
        self._database, self._reader = database, reader
        self.work = Work()
        """What the last update did."""

    def at(self, snapshot: Snapshot, gateways: Mapping[str, str] | None = None) -> Graph:
        """Move the stored graph to `snapshot`. Requests are matched through the policy's `gateways`."""
        database = self._database
        wiring.use_gateways(database, gateways or {})
        before = stored_snapshot(database)
        self.work = Work()
        if before is None or (before.tree, before.overrides) != (snapshot.tree, snapshot.overrides):
            with database.transaction():
                self.work = Update(database, self._reader, keep_facts=True).run(before, snapshot)
                self._record(database, snapshot)
        return Graph(database, self._reader, snapshot)

    def gateways(self) -> Mapping[str, str]:
        """Those through which the stored graph's requests were matched."""
        return wiring.stored_gateways(self._database)

    @contextmanager
    def preview(self, snapshot: Snapshot, keep: bool = False) -> Iterator[Graph]:
        """The graph at `snapshot`, beside the stored one, in a transaction that is rolled back.

        A check reads both sides at once this way, and writes nothing while its base stays the same.
        With `keep`, it becomes the stored graph afterwards, and the next change can start from it.
        """
        other = self._database.another()
        try:
            with other.transaction(keep):
                update = Update(other, self._reader, keep_facts=keep)
                self.work = update.run(stored_snapshot(other), snapshot)
                yield Graph(other, self._reader, snapshot, update.resolvers)
                if keep:
                    self._record(other, snapshot)
        finally:
            other.close()
        if len(self.work.new_facts) >= _FACTS_WORTH_SAVING:
            self._keep_facts(self.work.new_facts)

    def _record(self, database: Database, snapshot: Snapshot) -> None:
        """Note that the last update moved the stored graph to `snapshot`."""
        database.set_note("snapshot", msgspec.json.encode(snapshot).decode())
        if self.work.resolved:
            database.set_note("graph", snapshot.tree + msgspec.json.encode(snapshot.overrides).decode())
            _evict(database)

    def _keep_facts(self, facts: list[FactsRow]) -> None:
        database = self._database
        stored = {
            key for (key,) in database.rows(f"SELECT key FROM facts WHERE {among('key', [row.key for row in facts])}")
        }
        with database.transaction():
            database.insert("facts", [row for row in facts if row.key not in stored])
            _evict(database, at_least=len(facts))


def _evict(database: Database, at_least: int = 0) -> None:
    """Drop the oldest facts of files that the stored snapshot lacks, once there are too many.

    They make a switch back to another branch quick. The newest `at_least` stay, as far as there is room.
    """
    [(files, facts)] = database.rows("SELECT (SELECT count(*) FROM file), (SELECT count(*) FROM facts)")
    spare = max(_SPARE_FACTS, files // 2)
    if facts > files + spare:
        unused = "SELECT key FROM facts WHERE key NOT IN (SELECT facts FROM file) ORDER BY used DESC, key"
        kept = min(spare, max(spare // 2, at_least))
        database.run(f"DELETE FROM facts WHERE key IN ({unused} OFFSET {kept})")


def with_index(reader: SourceReader, work: Callable[[Index], T], rebuild: bool = False) -> T:
    """Run `work` on the index. A damaged cache is made anew; one that is busy or cannot be written is done without."""
    file = cache_file(reader.repo)
    with ExitStack() as stack:
        try:
            str(file).encode()  # DuckDB takes only paths that are valid text.
            file.parent.mkdir(exist_ok=True)
            usable = stack.enter_context(locked(file.with_name("lock"), LOCK_WAIT))
            trouble = "another gate is using it"
        except (OSError, UnicodeError) as error:
            usable, trouble = False, str(error)
        # The cache as it is, unless a rebuild was asked for, and then once more from nothing.
        for fresh in dict.fromkeys((rebuild, True)) if usable else ():
            try:
                if fresh:
                    _remove(file)
                return _run(file, reader, work)
            except (*_DAMAGE, _Unwritable) as error:
                trouble = _first_line(error)
                if is_locked(error):
                    break
    print(f"blast-gate: working without the index cache, which is slower: {printable(trouble)}", file=sys.stderr)
    try:
        return _run(None, reader, work)
    except DatabaseError as error:
        raise AnalysisError(f"the index failed: {_first_line(error)}") from error


class _Unwritable(Exception):
    """The cache's file cannot be removed, as in a read-only checkout."""


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]


def _remove(file: Path) -> None:
    try:
        compaction.remove(file)
    except OSError as error:
        raise _Unwritable(str(error)) from error


def _run(file: Path | None, reader: SourceReader, work: Callable[[Index], T]) -> T:
    is_new = file is None or not os.path.exists(file)
    if is_new and file is not None:
        _remove(file)  # A log without its database is a leftover.
    current = version(file.with_name("version") if file else None)
    database = Database.open(file)
    try:
        if is_new:
            with database.transaction():
                database.run(sql_file("schema"))
                database.set_note("version", current)
        elif database.note("version") != current:
            raise DamagedCache("it was written by another version")
        with keeping_shipped(database):
            result = work(Index(database, reader))
        symbols = database.count("symbol")
    except (DatabaseError, RuntimeError) as error:
        if is_interrupt(error):
            raise KeyboardInterrupt from error
        raise
    finally:
        database.close()
    if file is not None:
        compaction.keep_small(file, symbols, is_new)
    return result


def cache_status(repo: Repo) -> tuple[bool, str]:
    """Whether the cache is in order, and a description. It changes nothing."""
    file = cache_file(repo)
    if not file.exists():
        return True, "not built yet; the first check builds it"
    try:
        with locked(file.with_name("lock"), 0) as held:
            if not held:
                return True, "in use by another gate"
            database = Database.open(file)
            try:
                current = database.note("version") == version()
                files = database.count("file") if current else 0
            finally:
                database.close()
    except (OSError, DatabaseError) as error:
        return False, f"{file} cannot be used: {_first_line(error)}"
    if not current:
        return True, "written by another version; the next check rebuilds it"
    return True, f"{files:,} files, {file.stat().st_size / 1e6:.1f} MB"
