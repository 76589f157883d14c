"""Reads back what an update stored: its snapshot, files and facts.

sources = stored_sources(database, "true")     # [Source("tax.py", blob, dialect)]
stored_facts(database, sources)                # {facts key: packed facts}
"""

from __future__ import annotations

from collections.abc import Iterable

import msgspec

from gate.git import Snapshot
from gate.index.database import Database, among
from gate.index.keys import Key
from gate.index.rows import Source
from gate.languages import Dialect


def stored_snapshot(database: Database) -> Snapshot | None:
    state = database.note("snapshot")
    return msgspec.json.decode(state, type=Snapshot) if state else None


def stored_sources(database: Database, condition: str) -> list[Source]:
    found = database.rows(f"SELECT path, blob, family, dialect FROM file WHERE {condition} ORDER BY path")
    return [Source(path, blob, Dialect(family, dialect)) for path, blob, family, dialect in found]


def stored_facts(database: Database, sources: Iterable[Source]) -> dict[Key, bytes]:
    keys = {source.facts_key for source in sources}
    return dict(database.picked("facts", "key, data", among("key", keys))) if keys else {}
