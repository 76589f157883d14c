"""Small SQLite caches beside the index. They have locks of their own, so a push never waits for them."""

from __future__ import annotations

import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

from gate.errors import AnalysisError
from gate.git import Repo
from gate.index import cache_file

T = TypeVar("T")
_LOCK_WAIT = 10.0


def with_shelf(repo: Repo, name: str, schema: str, work: Callable[[sqlite3.Connection], T]) -> T:
    """Run `work` on a cache. One that is damaged or has another schema is made anew; a busy one is done without."""
    file = cache_file(repo).with_name(f"{name}.sqlite")
    for fresh in (False, True):
        try:
            file.parent.mkdir(exist_ok=True)
            if fresh:
                file.unlink(missing_ok=True)
            return _run(str(file), schema, work)
        except (sqlite3.DatabaseError, OSError) as error:
            trouble = str(error)
            if "locked" in trouble:
                break
    print(f"blast-gate: working without the {name} cache, which is slower: {trouble}", file=sys.stderr)
    try:
        return _run(":memory:", schema, work)
    except sqlite3.DatabaseError as error:
        raise AnalysisError(f"SQLite {sqlite3.sqlite_version} cannot hold the {name} cache: {error}") from error


def _run(file: str, schema: str, work: Callable[[sqlite3.Connection], T]) -> T:
    with closing(sqlite3.connect(file, timeout=_LOCK_WAIT)) as database:
        with database:
            database.execute("BEGIN IMMEDIATE")
            database.execute("CREATE TABLE IF NOT EXISTS made (schema TEXT)")
            made = database.execute("SELECT schema FROM made").fetchone()
            if made is None:
                for statement in schema.split(";"):
                    database.execute(statement)
                database.execute("INSERT INTO made VALUES (?)", [schema])
            elif made[0] != schema:
                raise sqlite3.DatabaseError("it was written by another version")
        with database:
            return work(database)
