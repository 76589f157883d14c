"""Moves the index to another snapshot.

It parses the touched files, then resolves them and every file that asked for a key whose value changed.

Update(database, reader, keep_facts=True).run(before, snapshot)    # Work(parsed=1, resolved=["shop.py", "tax.py"])
"""

from __future__ import annotations

import gc
import tempfile
from base64 import b64encode
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path

import msgspec

from gate.errors import AnalysisError
from gate.facts.file import Facts
from gate.git import Snapshot
from gate.index import packing, rows, wiring, workers
from gate.index.database import Database, among
from gate.index.entries import MemoryEntries, StoredEntries, Tables, grouped, of_rows
from gate.index.errors import DamagedCache
from gate.index.invalidation import replace_entries
from gate.index.keys import Key, key
from gate.index.reader import SourceReader
from gate.index.rows import Source
from gate.index.stored import stored_facts, stored_sources
from gate.index.tables import RESOLVED_TABLES, EntryRow, FactsRow, Rows
from gate.index.workers import Batch
from gate.syntax.parsing import reusing_trees

_FLUSH_AT = 5_000
"""Rows of one table that are gathered before they are stored."""
_LONG_ROWS_FLUSH_AT = {"facts": 400, "asked": 400}
_POOLED_SHARE = 15
"""Workers resolve only if more than one file in this many is resolved."""
_KEPT_UNPACKED = 1_000
"""A larger update keeps its facts packed, which is a twentieth of the memory."""


class Work(msgspec.Struct):
    """What an update did."""

    parsed: int = 0
    resolved: list[str] = []
    """Also the paths that were removed: every file whose edges or faults may differ from before."""
    new_facts: list[FactsRow] = []
    """Without `keep_facts`: those that were parsed and not stored."""


class Update:
    """One update, inside the caller's transaction."""

    def __init__(self, database: Database, reader: SourceReader, keep_facts: bool) -> None:
        self.database, self.reader, self.keep_facts = database, reader, keep_facts
        self.work = Work()
        self.resolvers: rows.Resolvers | None = None
        """With all that they have fetched and worked out. Questions on the new graph mostly need the same."""
        self._facts: dict[str, Facts] = {}
        self._packed: dict[str, bytes] = {}
        """Facts as objects and as bytes, by path. A file is in either or both."""
        self._pending = Rows().by_table()
        self._tables: Tables | None = None
        """In a first build, every entry: they need not be read back."""

    def run(self, before: Snapshot | None, snapshot: Snapshot) -> Work:
        touched = self._touched(before, snapshot)
        sources = self.reader.sources((path, blob) for path, blob in sorted(touched.items()) if blob)
        files = {key(path) for path in touched}
        old = stored_sources(self.database, among("file", files)) if before and files else []
        if not sources and not old:
            return self.work
        files = {key(source.path) for source in (*old, *sources)}
        with workers.paused_collector(), reusing_trees(room=0):
            self._delete(("file", "symbol"), {key(source.path) for source in old})
            self._tables = None if before else {}
            sources, entries = self._publish(sources)
            stale = replace_entries(self.database, files, entries) if before else []
            resolved = files | {key(source.path) for source in stale}
            declared = wiring.declared_by(self.database, resolved) if before else None
            self._resolve([*sources, *stale], files)
            is_rewired = declared != wiring.declared_by(self.database, resolved)
            rematched = wiring.rejoin(self.database, None if is_rewired else resolved) - resolved
            stale += stored_sources(self.database, among("file", rematched)) if rematched else []
            if before is None:
                # Thawed objects count as old, which spares a scan of all that a first build leaves. Doing this after
                # every update would also keep the garbage of a replay's earlier changes.
                gc.freeze()
                gc.unfreeze()
        self.work.resolved = sorted({source.path for source in (*old, *sources, *stale)})
        return self.work

    def _touched(self, before: Snapshot | None, snapshot: Snapshot) -> dict[str, str | None]:
        """The new blob of each path that differs."""
        repo = self.reader.repo
        if before is not None:
            try:
                return {
                    change.new_path or change.old_path or "": change.new_blob for change in repo.diff(before, snapshot)
                }
            except AnalysisError:
                pass  # The stored tree was pruned, or belongs to another clone. Compare file by file.
        stored: dict[str, str] = dict(self.database.rows("SELECT path, blob FROM file"))
        files = repo.files(snapshot)
        return {path: files.get(path) for path in stored.keys() | files.keys() if stored.get(path) != files.get(path)}

    def _delete(self, tables: Iterable[str], files: Collection[Key]) -> None:
        if files:
            self.database.run(";".join(f"DELETE FROM {table} WHERE {among('file', files)}" for table in tables))

    def _add(self, found: Rows, flush: bool = False) -> None:
        for table, more in found.by_table().items():
            self._pending[table] += more
        for table, pending in self._pending.items():
            if pending and (flush or len(pending) >= _LONG_ROWS_FLUSH_AT.get(table, _FLUSH_AT)):
                self.database.insert(table, pending)
                pending.clear()

    # Parsing

    def _publish(self, sources: list[Source]) -> tuple[list[Source], list[EntryRow]]:
        """Store the files and their symbols. Gives them in the order to work in, and the entries still to be stored."""
        reader = self.reader
        stored = stored_facts(
            self.database, sources if self.keep_facts else [s for s in sources if s.facts_key not in reader.known]
        )
        unparsed = [
            source for source in sources if source.facts_key not in stored and source.facts_key not in reader.known
        ]
        reader.repo.prefetch(source.blob for source in unparsed)
        self.work.parsed, pooled = len(unparsed), workers.is_worth_a_pool(len(unparsed))
        if pooled and len(unparsed) <= _KEPT_UNPACKED:
            sources = workers.large_at_the_ends(sources, {source: reader.repo.size(source.blob) for source in unparsed})
        last_use = self._next_use() if self.keep_facts or unparsed else 0
        entries: list[EntryRow] = []
        done, saved = 0, set(stored)
        for batch, (data, found) in self._parsed(sources, stored, pooled):
            for source, each in zip(batch, data, strict=True):
                if each:
                    self._packed[source.path] = each
                if each and source.facts_key not in saved:
                    saved.add(source.facts_key)
                    row = FactsRow(source.facts_key, last_use, b64encode(each).decode())
                    (found.facts if self.keep_facts else self.work.new_facts).append(row)
            if self._tables is None:
                entries += found.entry
                found.entry = []
            else:
                of_rows(found.entry, self._tables)
            self._add(found)
            done += len(batch)
            reader.progress("parsing", done, len(sources))
        # A first build reads nothing back, and stores the rest once the workers are busy again.
        self._add(Rows(), flush=self._tables is None)
        return sources, entries

    def _next_use(self) -> int:
        """A number above that of all stored facts, which makes these the last to be evicted."""
        [(last_use,)] = self.database.rows("SELECT coalesce(max(used), 0) + 1 FROM facts")
        return int(last_use)

    def _parsed(
        self, sources: Sequence[Source], stored: dict[Key, bytes], pooled: bool
    ) -> Iterator[tuple[Batch, tuple[list[bytes], Rows]]]:
        """Each batch with its packed facts, where they were needed, and its rows."""
        reader = self.reader

        def here(batch: Batch) -> tuple[list[bytes], Rows]:
            data, found = [], Rows()
            for source in batch:
                facts, packed = reader.known.get(source.facts_key), stored.get(source.facts_key, b"")
                if packed:
                    facts = facts or packing.unpack(packed)
                elif facts is None or self.keep_facts:
                    facts, packed = packing.packed(facts or rows.parse(source, reader.content(source.blob)))
                if len(sources) <= _KEPT_UNPACKED or source.facts_key in reader.known:
                    self._facts[source.path] = facts
                data.append(packed)
                rows.add_published(found, source, facts)
            return data, found

        def job(batch: Batch) -> tuple[object]:
            packed = [stored.get(source.facts_key) for source in batch]
            return (
                [(s, None if data else reader.content(s.blob), data) for s, data in zip(batch, packed, strict=True)],
            )

        return reader.pool.share(sources, here, workers.publish_batch, job, pooled)

    # Resolving

    def _resolve(self, sources: Sequence[Source], touched: set[Key]) -> None:
        database = self.database
        files = touched | {key(source.path) for source in sources}
        expected: list[int] = []
        if self._tables is None:
            query = f"SELECT DISTINCT unnest(hashes) FROM asked WHERE {among('file', files)}"
            expected = [asked for (asked,) in database.rows(query)]
            self._delete(RESOLVED_TABLES, files)
        untouched = [source for source in sources if source.path not in self._facts and source.path not in self._packed]
        stored = stored_facts(database, untouched)
        for source in untouched:
            if source.facts_key not in stored:
                raise DamagedCache(f"no facts for {source.path}")
            self._packed[source.path] = stored[source.facts_key]
        pooled, done = self._is_worth_a_pool(len(sources)), 0
        if pooled and self._tables is None:
            self._tables = grouped(database.rows("SELECT tbl, name, data FROM entry"))
        entries = StoredEntries(database, expected) if self._tables is None else MemoryEntries(self._tables)
        resolvers = self.resolvers = rows.Resolvers(entries)
        with self._shared_entries() if pooled else nullcontext("") as entries_file:
            for batch, found in self._resolved(sources, resolvers, entries_file):
                self._add(found, flush=self._tables is not None and not done)
                done += len(batch)
                self.reader.progress("resolving", done, len(sources))
        resolvers.forget_last_file()
        self._add(Rows(), flush=True)

    def _is_worth_a_pool(self, files: int) -> bool:
        """Workers need every entry, which pays only if a good part of the repository is resolved."""
        if not (self.reader.pool.is_running or workers.is_worth_a_pool(files // 2)):
            return False
        return self._tables is not None or files * _POOLED_SHARE > self.database.count("file")

    @contextmanager
    def _shared_entries(self) -> Iterator[str]:
        """A file from which workers read every entry."""
        with tempfile.TemporaryDirectory(prefix="blast-gate-") as folder:
            file = Path(folder, "entries")
            file.write_bytes(msgspec.msgpack.encode(self._tables))
            yield str(file)

    def _resolved(
        self, sources: Sequence[Source], resolvers: rows.Resolvers, entries_file: str
    ) -> Iterator[tuple[Batch, Rows]]:
        def here(batch: Batch) -> Rows:
            found = Rows()
            for source in batch:
                facts = self._facts.pop(source.path, None) or packing.unpack(self._packed.pop(source.path))
                rows.add_resolved(found, resolvers.for_file(source), source.path, facts)
            return found

        def job(batch: Batch) -> tuple[str, object]:
            return entries_file, [
                (source, self._packed.pop(source.path, b"") or packing.packed(self._facts[source.path])[1])
                for source in batch
            ]

        return self.reader.pool.share(sources, here, workers.resolve_batch, job, bool(entries_file))
