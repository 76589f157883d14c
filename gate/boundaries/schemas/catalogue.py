"""The schemas on both sides of a change, each read when it is first asked for.

Catalogue(head, base).members("prisma")["Boat"]      # {"berth": "Int", "owner": "Person"}
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from gate.boundaries.schemas.wanted import Wanted, plain
from gate.boundaries.sides import Code, Texts
from gate.index.file_graph import paths_of_dialect
from gate.languages.schema.entities import Entity, Schema
from gate.languages.schema.language import read_schema


class Catalogue:
    """`old_paths` are the dialects of the schemas that the change edits or deletes, by their paths at the base."""

    def __init__(self, head: Code, base: Texts | None = None, old_paths: dict[str, str] | None = None) -> None:
        self.head, self._base, self._old_paths = head, base or head, old_paths or {}
        self._read = cache(_read)
        self.paths = cache(lambda dialect: paths_of_dialect(head.graph, dialect))
        self.members = cache(self._members)
        self._by_name = cache(self._entities_by_name)

    def at_head(self, path: str, dialect: str) -> Schema:
        return self._read(self.head.text(path), dialect)

    def of(self, wanted: Wanted) -> Schema:
        """The schema that declares an entity, or did."""
        return self._read((self._base if wanted.is_gone else self.head).text(wanted.path), wanted.dialect)

    def schemas(self, dialect: str) -> Iterator[Schema]:
        """Those that the change edits as they were, and then all as they are."""
        yield from (
            self._read(self._base.text(path), dialect) for path, own in self._old_paths.items() if own == dialect
        )
        yield from (self.at_head(path, dialect) for path in self.paths(dialect))

    def _members(self, dialect: str) -> dict[str, dict[str, str]]:
        """By type and member, of either side: what it holds."""
        found: dict[str, dict[str, str]] = {}
        for schema in self.schemas(dialect):
            for owner, members in schema.members().items():
                found.setdefault(owner, {}).update(members)
        return found

    def namesakes(self, wanted: Wanted) -> list[Entity]:
        """The other entities of the head that code would spell alike."""
        found = self._by_name(wanted.dialect).get(plain(wanted.name), ())
        return [each for path, each in found if (path, each.path) != (wanted.path, wanted.names)]

    def _entities_by_name(self, dialect: str) -> dict[str, list[tuple[str, Entity]]]:
        found: dict[str, list[tuple[str, Entity]]] = {}
        for path in self.paths(dialect):
            for each in self.at_head(path, dialect).entities:
                found.setdefault(plain(each.name.text), []).append((path, each))
        return found


def _read(text: str, dialect: str) -> Schema:
    try:
        return read_schema(text, dialect)
    except RecursionError:
        return Schema()  # The index has it as a gap.
