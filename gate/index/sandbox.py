"""Runs a user's query on a throwaway database that holds copies, and can reach neither files nor the index.

run_query("SELECT count(*) AS n FROM symbols", tables, limit=200, seconds=10)     # (["n"], [(5,)])
"""

from __future__ import annotations

import threading
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from typing import Any, NamedTuple

import duckdb
import msgspec

from gate.errors import AnalysisError, UsageError

Row = tuple[Any, ...]
"""Of a public view, or of the result of a user's query."""

MEMORY_LIMIT = "1GB"
_CONFIG: dict[str, Any] = {
    "allow_community_extensions": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "memory_limit": MEMORY_LIMIT,
    "temp_directory": "",
}
_ROWS_A_STATEMENT = 20_000


class Table(NamedTuple):
    name: str
    columns: Mapping[str, str]
    """Name -> SQL type."""
    rows: Sequence[Row]


def check_query(query: str) -> None:
    """Raise UsageError unless `query` is one SELECT."""
    try:
        with closing(_connect()) as connection:
            statements = connection.extract_statements(query)
    except duckdb.Error as error:
        raise UsageError(str(error)) from error
    if len(statements) != 1:
        raise UsageError(f"give exactly one statement, not {len(statements)}.")
    if statements[0].type != duckdb.StatementType.SELECT:
        raise UsageError(f"the graph is read-only: only SELECT is allowed, not {statements[0].type.name}.")


def run_query(query: str, tables: Iterable[Table], limit: int, seconds: float) -> tuple[list[str], list[Row]]:
    """The names of the result's columns, and its first `limit` rows."""
    check_query(query)
    with closing(_connect()) as connection:
        try:
            for table in tables:
                _load(connection, table)
        except duckdb.OutOfMemoryException as error:
            raise AnalysisError(f"the views that this query names do not fit in {MEMORY_LIMIT}.") from error
        connection.execute("BEGIN TRANSACTION READ ONLY")
        timer = threading.Timer(seconds, connection.interrupt)
        timer.start()
        try:
            connection.execute(query)
            return [column[0] for column in connection.description], connection.fetchmany(limit)
        except duckdb.PermissionException as error:
            raise UsageError("a query has no access to files or the network, only to the views.") from error
        except duckdb.OutOfMemoryException as error:
            raise UsageError(f"the query needs more than {MEMORY_LIMIT} of memory. Narrow it.") from error
        except duckdb.Error as error:
            if "interrupt" in f"{type(error).__name__} {error}".lower():
                raise UsageError(f"the query was stopped after {seconds:g} s. Narrow it, or allow more.") from error
            raise UsageError(str(error)) from error
        finally:
            timer.cancel()
            timer.join()


def _connect() -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect(":memory:", config=_CONFIG)
    for setting in ("enable_progress_bar = false", "enable_external_access = false", "lock_configuration = true"):
        connection.execute(f"SET {setting}")
    return connection


def _load(connection: duckdb.DuckDBPyConnection, table: Table) -> None:
    connection.execute(f"CREATE TABLE {table.name} ({', '.join(map(' '.join, table.columns.items()))})")
    select = ", ".join(f"unnest(from_json(?, '[\"{kind}\"]'))" for kind in table.columns.values())
    for start in range(0, len(table.rows), _ROWS_A_STATEMENT):
        columns = zip(*table.rows[start : start + _ROWS_A_STATEMENT], strict=True)
        texts = [msgspec.json.encode(column).decode() for column in columns]
        connection.execute(f"INSERT INTO {table.name} SELECT {select}", texts)
