"""The DuckDB connection: the only module that knows the driver.

database.insert("edge", rows.edge)
database.rows(f"SELECT line FROM edge WHERE {among('file', keys)}")     # [(3,), (7,)]
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

# The driver itself. The package `duckdb` adds an API for data frames, and a tenth of a second to every check.
import _duckdb as duckdb
import msgspec

from gate.index.tables import TableRow

Row = tuple[Any, ...]
"""As the driver gives it. Whoever asks unpacks it into names at once."""
DatabaseError = duckdb.Error

_CONFIG: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "enable_external_access": False,
    "python_enable_replacements": False,
    "allocator_flush_threshold": "8MB",
    "checkpoint_threshold": "1MB",  # Closing writes everything anyway, so a large commit need not pass through the log.
}
_CONVERSIONS = {"BLOB": "from_base64({})", "UINTEGER[]": "string_split(nullif({}, ''), ',')::UINTEGER[]"}
"""For the types that are not simply cast from text. An empty list becomes NULL."""
_FEW_KEYS = 4
"""Up to this many are written out, which is planned in half the time of a subquery."""
_MAX_RUNS, _NARROW_GAP = 6, 100
"""`picked` reads up to this many ranges of rows, which are more than this many rows apart."""
_FEW_ROWS = 1_000
"""If this many rows match, `picked` reads them by its condition, and not by a list of row ids."""
_ROWS_A_STATEMENT = 20_000
_SMALL_BYTES = 16 << 20
"""In a smaller database, decoding all the texts of a table takes less time than a second query."""
_ONE_THREAD_BYTES = 128 << 20
"""In a smaller one, handing a query to other threads takes longer than running it."""


@cache
def sql_file(name: str) -> str:
    return (Path(__file__).parent / f"{name}.sql").read_text("utf-8")


def listed(keys: Collection[int]) -> str:
    """A query whose rows are `keys`. Only numbers are ever written into a query's text."""
    if not keys:
        return "SELECT 0::BIGINT WHERE false"
    return f"SELECT {unnested(keys)}"


def unnested(keys: Iterable[int]) -> str:
    """A column whose rows are `keys`, of which there is at least one."""
    return f"unnest(string_split('{','.join([str(int(key)) for key in keys])}', ','))::BIGINT"


def among(column: str, keys: Collection[int]) -> str:
    """The condition that `column` is one of `keys`."""
    if len(keys) == 1:
        return f"{column} = {int(next(iter(keys)))}"
    if 0 < len(keys) <= _FEW_KEYS:
        return f"{column} IN ({','.join([str(int(key)) for key in keys])})"
    return f"{column} IN ({listed(keys)})"


def is_locked(error: Exception) -> bool:
    """Whether opening failed because another process has the file, as opposed to the file's being damaged."""
    return any(words in str(error) for words in ("Could not set lock", "already open", "used by another process"))


def is_interrupt(error: Exception) -> bool:
    return isinstance(error, duckdb.InterruptException) or str(error) == "Query interrupted"


def copy_database(source: Path, target: Path) -> None:
    """Write the live rows of a closed database into a new file."""
    with duckdb.connect(":memory:", config={**_CONFIG, "enable_external_access": True}) as connection:
        for name, file, mode in (("old", source, "READ_ONLY"), ("new", target, "READ_WRITE")):
            quoted = str(file).replace("'", "''")
            connection.execute(f"ATTACH '{quoted}' AS {name} (TYPE duckdb, {mode})")
        connection.execute("SET enable_external_access = false; COPY FROM DATABASE old TO new; CHECKPOINT new")


class Database:
    def __init__(self, connection: duckdb.DuckDBPyConnection, size: float) -> None:
        """`size` is that of its file in bytes, and infinite if it is yet to be filled."""
        self._connection, self._size = connection, size

    @classmethod
    def open(cls, file: Path | None) -> Database:
        """Open or create `file`; with None, work in memory."""
        size = file.stat().st_size if file and file.exists() else math.inf
        config = {**_CONFIG, "threads": 1} if size < _ONE_THREAD_BYTES else _CONFIG
        return cls(duckdb.connect(str(file) if file else ":memory:", config=config), size)

    def close(self) -> None:
        self._connection.close()

    def another(self) -> Database:
        """A second connection. Neither sees what the other has not committed."""
        return Database(self._connection.cursor(), self._size)

    def run(self, sql: str, parameters: Sequence[object] | Mapping[str, object] = ()) -> None:
        self._connection.execute(sql, parameters)

    def rows(self, sql: str, parameters: Sequence[object] | Mapping[str, object] = ()) -> list[Row]:
        return self._connection.execute(sql, parameters).fetchall()

    def count(self, table: str, condition: str = "true") -> int:
        [(count,)] = self.rows(f"SELECT count(*) FROM {table} WHERE {condition}")
        return int(count)

    def picked(self, table: str, columns: str, condition: str) -> list[Row]:
        """A few rows of a table with long texts. Finding them first spares decoding the texts of all the others."""
        if self._size < _SMALL_BYTES:
            return self.rows(f"SELECT {columns} FROM {table} WHERE {condition}")
        found = [rowid for (rowid,) in self.rows(f"SELECT rowid FROM {table} WHERE {condition} LIMIT {_FEW_ROWS}")]
        conditions = [_within(run) for run in _runs(found)] if len(found) < _FEW_ROWS else [condition]
        query = " UNION ALL ".join(f"SELECT {columns} FROM {table} WHERE {each}" for each in conditions)
        return self.rows(query) if found else []

    @contextmanager
    def transaction(self, keep: bool = True) -> Iterator[None]:
        """All or nothing; without `keep`, always nothing."""
        self._connection.begin()
        try:
            yield
        except BaseException:
            try:
                self._connection.rollback()
            except duckdb.Error:
                self.close()
            raise
        if keep:
            self._connection.commit()
        else:
            self._connection.rollback()

    def insert(self, table: str, rows: Sequence[TableRow]) -> None:
        """Load rows in bulk: each column travels as one string, which is a hundred times faster than row by row."""
        for start in range(0, len(rows), _ROWS_A_STATEMENT):
            columns = zip(*map(msgspec.structs.astuple, rows[start : start + _ROWS_A_STATEMENT]), strict=True)
            self.run(_insertion(table), [_joined(column) for column in columns])

    def note(self, name: str) -> str | None:
        """A value from the table of named texts, such as the "version" that wrote the cache."""
        found = self.rows("SELECT value FROM note WHERE name = ?", [name])
        return next((str(value) for (value,) in found), None)

    def set_note(self, name: str, value: str) -> None:
        self.run("DELETE FROM note WHERE name = ?", [name])
        self.run("INSERT INTO note VALUES (?, ?)", [name, value])


def _runs(rowids: list[int]) -> list[list[int]]:
    """Cut at the widest gaps, so that the rows in between are skipped: [[1, 3], [9000]] for 1, 3 and 9000."""
    rowids = sorted(rowids)
    gaps = sorted([(after - before, at) for at, (before, after) in enumerate(pairwise(rowids), 1)], reverse=True)
    cuts = sorted(at for gap, at in gaps[: _MAX_RUNS - 1] if gap > _NARROW_GAP)
    return [rowids[start:end] for start, end in pairwise([0, *cuts, len(rowids)])] if rowids else []


def _within(run: list[int]) -> str:
    return among("rowid", run) if len(run) == 1 else f"rowid BETWEEN {run[0]} AND {run[-1]} AND {among('rowid', run)}"


def _joined(texts: Sequence[Any]) -> str:
    """A column as one string: numbers joined by commas, texts by NUL. A NUL inside a text becomes U+FFFD."""
    if not isinstance(texts[0], str):
        return msgspec.json.encode(texts)[1:-1].decode()
    joined = "\0".join(texts)
    return (
        joined if joined.count("\0") == len(texts) - 1 else "\0".join([each.replace("\0", "\ufffd") for each in texts])
    )


@cache
def _insertion(table: str) -> str:
    """The strings come in through a subquery. As constants, the planner would split them itself, and slowly."""
    columns = sql_file("schema").partition(f"CREATE TABLE {table} (")[2].partition(");")[0]
    selected, given = [], []
    for name, kind, *_ in (column.split() for column in columns.split(",")):
        separator = "chr(0)" if kind in ("TEXT", "BLOB", "UINTEGER[]") else "','"
        parts = f'unnest(string_split("{name}", {separator}))'
        selected.append(_CONVERSIONS[kind].format(parts) if kind in _CONVERSIONS else f"{parts}::{kind}")
        given.append(f'? AS "{name}"')
    return f"INSERT INTO {table} SELECT {', '.join(selected)} FROM (SELECT {', '.join(given)})"
