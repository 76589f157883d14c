"""Decides which untouched files an update must resolve again: those that asked for a declaration that changed.

`def rate()` becomes `def rate(year)` in tax.py:
replace_entries(database, {key("tax.py")}, entries)     # [Source("shop.py", ...)], which looked up `rate`
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from gate.index.database import Database, among, listed
from gate.index.keys import Key, key
from gate.index.rows import Source
from gate.index.stored import stored_sources
from gate.index.tables import EntryRow
from gate.resolve.view import ANY_TABLE, LENDS, LENT_BY, key_hash

_FEW_HASHES = 6
"""Up to this many, searching each file's list is quicker than unpacking all the lists."""


class _Declaration(NamedTuple):
    """An entry, whichever file publishes it."""

    tbl: Key
    name: str
    ask: int
    every: int
    is_shared: bool
    data: str


def replace_entries(database: Database, touched: Collection[Key], entries: Sequence[EntryRow]) -> list[Source]:
    """Store the entries of the `touched` files, and give the other files that asked for one that changed."""
    old = [EntryRow(*row) for row in database.picked("entry", "*", among("file", touched))]
    republished = {entry.file for entry in set(old) ^ set(entries)}
    if not republished:
        return []
    database.run(f"DELETE FROM entry WHERE {among('file', republished)}")
    changed = _declarations(old) ^ _declarations(entries)
    # Files that publish the very same declaration, such as their package's name, stand in for each other.
    if shared_tables := {each.tbl for each in changed if each.is_shared}:
        others = database.rows(f"SELECT DISTINCT * EXCLUDE file FROM entry WHERE {among('tbl', shared_tables)}")
        changed -= set(map(_Declaration._make, others))
    database.insert("entry", [entry for entry in entries if entry.file in republished])
    hashes = {each.ask for each in changed} | {each.every for each in changed}
    hashes |= {key_hash(ANY_TABLE, each.name) for each in changed}
    return [source for source in files_asking(database, hashes) if key(source.path) not in touched]


def files_asking(database: Database, hashes: Collection[int]) -> Collection[Source]:
    """The files that looked up one of these `key_hash`es, themselves or through a file that lends them a result."""
    found: dict[Key, Source] = {}
    while hashes:
        new = {key(each.path): each for each in _asking_themselves(database, hashes) if key(each.path) not in found}
        found |= new
        lending = f"SELECT file FROM asked WHERE {among('file', new)} AND list_contains(hashes, {LENDS}::UINTEGER)"
        hashes = [key_hash(LENT_BY, new[file].path) for (file,) in (database.rows(lending) if new else ())]
    return found.values()


def _asking_themselves(database: Database, hashes: Collection[int]) -> list[Source]:
    if 0 < len(hashes) <= _FEW_HASHES:
        condition = " OR ".join(f"list_contains(hashes, {each}::UINTEGER)" for each in hashes)
        asking = f"SELECT file FROM asked WHERE {condition}"
    else:
        asking = f"SELECT file FROM (SELECT file, unnest(hashes) AS hash FROM asked) WHERE hash IN ({listed(hashes)})"
    return stored_sources(database, f"file IN ({asking})")


def _declarations(entries: Iterable[EntryRow]) -> set[_Declaration]:
    return {_Declaration(each.tbl, each.name, each.ask, each.every, each.is_shared, each.data) for each in entries}
