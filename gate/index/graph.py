"""The graph of one snapshot: its symbols, files and links. A symbol is named by its id or, in bulk, by its key.

graph.named("python", "rate")                     # [GraphNode("tax.py::rate", "rate", "function", ...)]
graph.links(0.7, targets=["tax.py::rate"])        # [Link("shop.py::total", "tax.py::rate", "CALLS", ...)]

Rarer questions are functions of a graph, in `names`, `edges`, `file_graph` and `walks`. SQL stays in this package.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import msgspec
from msgspec import Struct

from gate.facts.file import TEST, EntryKind, Facts, Flags, Kind, RefKind
from gate.git import Snapshot
from gate.index import packing, rows
from gate.index.database import Database, Row, among, sql_file
from gate.index.entries import StoredEntries
from gate.index.errors import DamagedCache
from gate.index.keys import Key, key, name_key
from gate.index.reader import SourceReader
from gate.index.rows import Source
from gate.index.stored import stored_facts, stored_sources
from gate.index.unlinked import UnlinkedImport
from gate.languages import FAMILIES
from gate.model import SymbolId, path_of
from gate.proofs.faults import Fault
from gate.resolve.link import OutsideReference
from gate.resolve.resolver import Resolver
from gate.resolve.view import Entries

_NODE_COLUMNS = "id, name, kind, start_line, end_line, flags, signature, family"
_decode_fault = msgspec.json.Decoder(Fault).decode
_decode_import = msgspec.json.Decoder(UnlinkedImport).decode


class GraphNode(Struct, frozen=True):
    """A symbol as the index has it."""

    id: SymbolId
    name: str
    kind: Kind
    start_line: int
    end_line: int
    flags: Flags
    signature: str
    family: str

    @property
    def path(self) -> str:
        return path_of(self.id)


class Link(Struct, frozen=True):
    """`source` depends on `target`, by a reference at `line` of the source's file that spells it `name`."""

    source: SymbolId
    target: SymbolId
    kind: RefKind
    confidence: float
    dispatch: bool
    line: int
    name: str = ""


class StoredEdge(NamedTuple):
    """A reference as it was resolved. Unlike links, edges include BINDS, and neither dispatch nor guesses by name."""

    source: Key
    target: Key
    kind: RefKind
    confidence: float
    line: int
    name: str


class Config(NamedTuple):
    """A file that steers resolution. `gap` says why it could not be read, if it could not."""

    path: str
    blob: str
    family: str
    dialect: str
    gap: str


class UnreadFile(NamedTuple):
    """A file that was not fully parsed. `words` are those in the unread parts; none if nothing was parsed."""

    path: str
    reason: str
    words: list[str]


class StoredEntryPoint(NamedTuple):
    symbol: Key
    kind: EntryKind
    label: str
    stated_in: str
    """The path of the file that registers it, which need not be the one that declares it."""
    is_whole: bool
    """It is the handler of a route whose whole URL is known."""


def among_files(column: str, paths: Iterable[str]) -> str:
    """The SQL condition that `column` is the key of one of `paths`."""
    return among(column, {key(path) for path in paths})


def nodes_where(graph: Graph, condition: str, parameters: Sequence[object] = ()) -> list[GraphNode]:
    """For this package: the symbols that meet an SQL condition on the table `symbol`, in order of id."""
    found = graph.database.rows(f"SELECT {_NODE_COLUMNS} FROM symbol WHERE {condition} ORDER BY id", parameters)
    return [GraphNode(*row) for row in found]


class Graph:
    def __init__(
        self, database: Database, reader: SourceReader, snapshot: Snapshot, resolvers: rows.Resolvers | None = None
    ) -> None:
        """`resolvers` are those of the update that made this graph."""
        self.database, self.reader, self.snapshot = database, reader, snapshot
        self._resolvers = resolvers
        self._nodes: dict[Key, GraphNode] = {}
        self._rows: dict[tuple[str, ...], list[Row]] = {}

    def remembered(self, query: str, *parameters: str) -> Sequence[Row]:
        """For this package: the rows of a query that several parts of a check ask. A graph never changes."""
        if (query, *parameters) not in self._rows:
            self._rows[query, *parameters] = self.database.rows(query, parameters)
        return self._rows[query, *parameters]

    # Symbols

    def nodes(self, keys: Collection[Key]) -> dict[Key, GraphNode]:
        """The symbols with these keys. A key that is no symbol's is left out."""
        unknown = {each for each in keys if each not in self._nodes}
        if unknown:
            found = self.database.picked("symbol", f"key, {_NODE_COLUMNS}", among("key", unknown))
            self._nodes.update((symbol, GraphNode(*columns)) for symbol, *columns in found)
        return {each: self._nodes[each] for each in keys if each in self._nodes}

    def by_id(self, ids: Iterable[str]) -> dict[str, GraphNode]:
        return {node.id: node for node in self.nodes({key(each) for each in ids}).values()}

    def all_nodes(self) -> list[GraphNode]:
        return nodes_where(self, "true")

    def in_files(self, paths: Iterable[str]) -> list[GraphNode]:
        return nodes_where(self, among_files("file", paths))

    def named(self, family: str, name: str) -> list[GraphNode]:
        return nodes_where(self, f"name_key = {name_key(family, name)}")

    def outside_references(self) -> list[OutsideReference]:
        """Every use of outside code whose dotted name the source shows, in order."""
        query = "SELECT s.id, o.name, o.kind, o.line FROM outside o JOIN symbol s ON s.key = o.src ORDER BY ALL"
        return [OutsideReference(*row) for row in self.database.rows(query)]

    def is_assigned(self, family: str, name: str) -> bool:
        """Whether something assigns a member of this name without declaring it, as `store.flush = print` does."""
        query = f"SELECT 1 FROM unresolved WHERE name_key = {name_key(family, name)} AND kind = 'WRITES' LIMIT 1"
        return bool(self.database.rows(query))

    def has_routes(self) -> bool:
        return bool(self.remembered("SELECT 1 FROM route LIMIT 1"))

    def entry_points(self, symbols: Collection[Key]) -> list[StoredEntryPoint]:
        """A route with its whole URL takes the place of what a rule found by a last name."""
        query = f"""SELECT symbol, kind, label, path, is_whole FROM ({sql_file("entry_points")}) JOIN file USING (file)
            WHERE {among("symbol", sorted(symbols))} ORDER BY ALL"""
        return [StoredEntryPoint(*row) for row in self.remembered(query)]

    # Files

    def paths(self) -> list[str]:
        return [path for (path,) in self.remembered("SELECT path FROM file ORDER BY path")]

    def symbol_counts(self) -> dict[str, int]:
        """By path: how many symbols a file has that are not marked as test code."""
        counted = f"SELECT file, count(*) AS n FROM symbol WHERE flags & {TEST} = 0 GROUP BY file"
        return dict(self.database.rows(f"SELECT path, n FROM ({counted}) JOIN file USING (file)"))

    def blobs(self) -> dict[str, str]:
        """The blob id of each indexed file, by path."""
        return dict(self.database.rows("SELECT path, blob FROM file ORDER BY path"))

    def gaps(self) -> list[UnreadFile]:
        found = self.database.rows("SELECT path, gap, unread FROM file WHERE gap <> '' ORDER BY path")
        return [UnreadFile(path, gap, words.split()) for path, gap, words in found]

    def configs(self) -> list[Config]:
        dialects = sorted({dialect for family in FAMILIES for dialect in family.configs.values()})
        query = (
            "SELECT path, blob, family, dialect, gap FROM file WHERE dialect IN (SELECT unnest(string_split(?, ',')))"
        )
        return sorted(Config(*row) for row in self.remembered(query, ",".join(dialects)))

    def unlinked_imports(self, last_words: Collection[str] | None = None) -> list[UnlinkedImport]:
        """The imports that lead to no file, in order of place: all, or those that end in one of `last_words`."""
        condition = "true" if last_words is None else among("tail", {key(word) for word in last_words})
        found = self.database.rows(f"SELECT data FROM unlinked_import WHERE {condition}")
        return sorted((_decode_import(data) for (data,) in found), key=lambda each: (each.path, each.line, each.spec))

    def facts(self, paths: Iterable[str]) -> dict[Source, Facts]:
        """The facts of these files: from the reader if it has them, else from the index, else parsed anew."""
        sources = stored_sources(self.database, among_files("file", paths))
        known = self.reader.known
        stored = stored_facts(self.database, [source for source in sources if source.facts_key not in known])
        found = {}
        for source in sources:
            facts = known.get(source.facts_key)
            if facts is None and source.facts_key in stored:
                facts = packing.unpack(stored[source.facts_key])
            found[source] = facts or rows.parse(source, self.reader.content(source.blob))
        return found

    def faults(self, paths: Iterable[str]) -> list[Fault]:
        found = self.database.rows(f"SELECT data FROM fault WHERE {among_files('file', paths)}")
        return [_decode_fault(data) for (data,) in sorted(found)]

    # Declarations

    def entries(self) -> Entries:
        """What the files publish, for a resolver to read."""
        return self._used_resolvers.entries

    def resolver(self, family: str) -> Resolver:
        """A resolver over this graph's declarations."""
        return self._used_resolvers(family)

    @cached_property
    def _used_resolvers(self) -> rows.Resolvers:
        return self._resolvers or rows.Resolvers(StoredEntries(self.database))

    # Edges

    def edges_from(self, paths: Iterable[str]) -> list[StoredEdge]:
        query = f"SELECT src, dst, kind, confidence, line, name FROM edge WHERE {among_files('file', paths)}"
        return list(map(StoredEdge._make, self.database.rows(query)))

    def links(
        self, floor: float, sources: Iterable[str] | None = None, targets: Iterable[str] | None = None
    ) -> list[Link]:
        """The links from `sources` to `targets`, dispatch included; None means any."""
        ends = {"src": sources, "dst": targets}
        conditions = [among(end, {key(each) for each in ids}) for end, ids in ends.items() if ids is not None]
        query = f"SELECT src, dst, kind, confidence, dispatch, line FROM ({sql_file('links')}) WHERE "
        found = self.database.rows(query + (" AND ".join(conditions) or "true"), {"floor": floor})
        nodes = self.nodes({end for source, target, *_ in found for end in (source, target)})
        try:
            links = [Link(nodes[source].id, nodes[target].id, *details) for source, target, *details in found]
        except KeyError as error:
            raise DamagedCache("an edge leads to no symbol") from error
        return sorted(links, key=msgspec.structs.astuple)

    # Results that are kept with the stored graph

    def revision(self) -> str | None:
        """A text that changes whenever the stored graph does."""
        notes: dict[str, str] = dict(self.remembered("FROM note WHERE name IN ('graph', 'gateways')"))
        return notes.get("graph") and notes["graph"] + notes.get("gateways", "")

    def kept(self, name: str) -> str | None:
        """What `keep` last stored under `name`, perhaps for another revision."""
        return self.database.note(name)

    def keep(self, name: str, result: str) -> None:
        self.database.set_note(name, result)
