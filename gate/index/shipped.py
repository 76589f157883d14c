"""Keeps the declarations of preludes and stubs in the index. Unpacking them takes a tenth of the time of parsing.

with keeping_shipped(database):
    language_of("python").prelude      # parsed on the first run, and read from the table `shipped` on later ones
"""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from gate.facts.file import Decl, Facts
from gate.index import packing
from gate.index.database import Database
from gate.index.tables import ShippedRow
from gate.languages.shipped import kept_in


class _StoredShelf:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.new: dict[str, list[Decl]] = {}

    @cached_property
    def _packed(self) -> dict[str, bytes]:
        return dict(self._database.rows("SELECT name, data FROM shipped"))

    def get(self, name: str) -> list[Decl] | None:
        return packing.unpack(self._packed[name]).decls if name in self._packed else None

    def put(self, name: str, decls: list[Decl]) -> None:
        self.new[name] = decls


@contextmanager
def keeping_shipped(database: Database) -> Iterator[None]:
    shelf = _StoredShelf(database)
    with kept_in(shelf):
        yield
    packed = {name: packing.pack(Facts([], decls)) for name, decls in shelf.new.items()}
    database.insert("shipped", [ShippedRow(name, b64encode(data).decode()) for name, data in packed.items()])
