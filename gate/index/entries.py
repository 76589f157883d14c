"""Published declarations for the resolver: from memory, or from the database in as few queries as possible.

StoredEntries(database).get(table, "rate")     # each declaration of `rate` in that table, as JSON
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from gate.index.keys import Key, key
from gate.resolve.view import EVERY_NAME, key_hash

if TYPE_CHECKING:
    from gate.index.database import Database
    from gate.index.tables import EntryRow

Tables = dict[Key, dict[str, list[str]]]
"""Encoded declarations, by the key of their table and by name."""

_QUERIES_BEFORE_LISTING = 12
"""After this many, one query lists the tables that exist, and misses cost nothing."""
_PREFETCH_COST = 6
"""As a number of plain queries."""
_ENTRIES_A_QUERY = 1_200
"""Loading this many costs as much as one query. All are loaded once the queries have cost as much as that would."""


def grouped(rows: Iterable[tuple[Key, str, str]], into: Tables | None = None) -> Tables:
    tables = {} if into is None else into
    for table, name, data in rows:
        tables.setdefault(table, {}).setdefault(name, []).append(data)
    return tables


def of_rows(rows: Iterable[EntryRow], into: Tables | None = None) -> Tables:
    return grouped(((row.tbl, row.name, row.data) for row in rows), into)


class MemoryEntries:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def get(self, table: str, name: str) -> Sequence[str]:
        names = self.tables.get(key(table))
        return names.get(name, ()) if names else ()

    def names(self, table: str) -> Iterable[str]:
        return self.tables.get(key(table), ())


class StoredEntries:
    """A file mostly asks what it asked last time, so one query answers that. The rest is fetched by table."""

    def __init__(self, database: Database, expected: Collection[int] = ()) -> None:
        from gate.index.database import listed

        self._database = database
        self._expected = set(expected) if expected and self._queries_before_loading > _PREFETCH_COST else set()
        wanted = f"({listed(self._expected)}::UINTEGER)"
        asked = f"ask IN {wanted} OR every IN {wanted}"
        self._prefetched = grouped(database.picked("entry", "tbl, name, data", asked)) if self._expected else {}
        self._loaded: Tables = {}
        self._present: Collection[Key] | None = None
        """The tables that may still be worth a query. None until they have been listed."""
        self._queries = 0

    @cached_property
    def _queries_before_loading(self) -> int:
        return self._database.count("entry") // _ENTRIES_A_QUERY

    def get(self, table: str, name: str) -> Sequence[str]:
        return self._table(table, name).get(name, ())

    def names(self, table: str) -> Iterable[str]:
        return self._table(table, EVERY_NAME)

    def _table(self, table: str, name: str) -> dict[str, list[str]]:
        table_key, expected = key(table), self._expected
        if expected and (key_hash(table, name) in expected or key_hash(table, EVERY_NAME) in expected):
            return self._prefetched.get(table_key, {})
        if table_key not in self._loaded and (self._present is None or table_key in self._present):
            self._fetch(table_key)
        return self._loaded.get(table_key, {})

    def _fetch(self, table_key: Key) -> None:
        self._queries += 1
        if self._queries > self._queries_before_loading:
            self._loaded = grouped(self._database.rows("SELECT tbl, name, data FROM entry"))
            self._present = ()
            return
        if self._queries == _QUERIES_BEFORE_LISTING:
            # Most of what a new file asks for is a module that is not there.
            self._present = {present for (present,) in self._database.rows("SELECT DISTINCT tbl FROM entry")}
        found = grouped(self._database.rows(f"SELECT tbl, name, data FROM entry WHERE tbl = {table_key}"))
        self._loaded[table_key] = found.get(table_key, {})
