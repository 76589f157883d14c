"""Keeps the cache near the size of a fresh one. DuckDB does not give back the space of deleted rows by itself.

keep_small(file, symbols, is_new=False)     # a file of 20 MB that was 10 MB when fresh is copied, and is 10 MB again
"""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from gate.index.database import DatabaseError, copy_database

_GROWTH = 1.75
"""How many times its compact size the file may reach."""


def keep_small(file: Path, symbols: int, is_new: bool) -> None:
    """Replace the closed database by a copy if it has outgrown its content. The caller holds the lock.

    The copy takes its place in one rename, so a process that is killed leaves one whole database or the other.
    """
    record, copy = file.with_name("index.size"), file.with_name("copy.duckdb")
    # The answer is already in hand, and a cache that could not be copied is only larger.
    with suppress(OSError, DatabaseError):
        if not is_new:
            if file.stat().st_size <= _GROWTH * _expected_size(record, symbols) or _write_ahead_log(file).exists():
                return
            try:
                remove(copy)
                copy_database(file, copy)
                if _write_ahead_log(copy).exists():
                    return
                os.replace(copy, file)
            finally:
                remove(copy)
        record.write_bytes(b"%d %d" % (file.stat().st_size, symbols))


def _expected_size(record: Path, symbols: int) -> float:
    """The size when the database was last compact, less in proportion if the code has shrunk since."""
    try:
        size, symbols_then = map(int, record.read_bytes().split())
    except (OSError, ValueError):
        return 0
    return size * min(1, (symbols + 1) / max(symbols_then + 1, 1))


def _write_ahead_log(file: Path) -> Path:
    """Where DuckDB keeps what is committed and not yet in the file."""
    return file.with_name(file.name + ".wal")


def remove(file: Path) -> None:
    for each in (_write_ahead_log(file), file):
        each.unlink(missing_ok=True)
