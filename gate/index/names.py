"""Questions to the index about names and whole files, which only a change that loses something asks.

`declared_names(database, {"close_out", "reopen"})` gives those of the two that some file still declares.
"""

from __future__ import annotations

from collections.abc import Collection

from gate.index.database import Database
from gate.index.rows import key

_DECLARED = """SELECT DISTINCT name FROM symbol
    WHERE kind <> 'file' AND name IN (SELECT unnest(string_split($names, ' ')))"""
_USERS = """WITH RECURSIVE users(file) AS (
        SELECT $file::BIGINT
        UNION SELECT edge.file FROM edge JOIN users ON edge.dst_file = users.file WHERE confidence >= $floor
    ) SELECT path FROM file JOIN users USING (file) WHERE file <> $file"""


def declared_names(database: Database, names: Collection[str]) -> set[str]:
    """Those of `names` that a symbol of any language has."""
    return {name for (name,) in database.rows(_DECLARED, {"names": " ".join(names)})} if names else set()


def files_using(database: Database, path: str, floor: float) -> list[str]:
    """The files that depend on the one at `path`, at any distance."""
    return [user for (user,) in database.rows(_USERS, {"file": key(path), "floor": floor})]
