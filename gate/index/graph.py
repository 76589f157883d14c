"""Questions to the graph of one snapshot. Symbols are named by id or, in bulk, by key."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import msgspec
from msgspec import Struct

from gate.facts.file import FILE, Facts, Flags, table_key
from gate.git import Snapshot
from gate.index import rows, unlinked
from gate.index.database import Database, among, listed, sql_file, unnested
from gate.index.entries import StoredEntries
from gate.index.reader import Reader
from gate.index.rows import DamagedCache, Source, key, name_key
from gate.index.sync import stored_facts, stored_sources
from gate.index.unlinked import UnlinkedImport
from gate.languages import FAMILIES
from gate.model import Direction, path_of
from gate.proofs.faults import Fault
from gate.resolve.link import INFERRED, ONLY_NAMESAKE
from gate.resolve.resolver import Resolver
from gate.resolve.view import EVERY_NAME, key_hash

_MAX_DEPTH = 1_000_000
_ABOVE_GUESSES = math.nextafter(ONLY_NAMESAKE, 1)
_AROUND = "FROM around WHERE confidence >= $floor"
_FILE_PAIRS = """SELECT file, dst_file, count(*) AS n FROM edge
    WHERE kind <> 'BINDS' AND confidence >= ? AND file <> dst_file GROUP BY ALL"""
_NODE = "id, name, kind, start_line, end_line, flags, signature, family"
_decode_fault = msgspec.json.Decoder(Fault).decode


class Node(Struct, frozen=True):
    """A symbol as the index has it."""

    id: str
    name: str
    kind: str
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

    source: str
    target: str
    kind: str
    confidence: float
    dispatch: bool
    line: int
    name: str = ""


class FileUse(NamedTuple):
    """The file at `path` refers to the file `target`, at `line`."""

    path: str
    target: str
    line: int
    is_import: bool


class Config(NamedTuple):
    """A file that steers resolution. `gap` says why it could not be read, if it could not."""

    path: str
    blob: str
    family: str
    dialect: str
    gap: str


class Guess(NamedTuple):
    """The symbol with the key `source` spells a name at `line`."""

    source: int
    line: int


class Graph:
    def __init__(self, database: Database, reader: Reader, snapshot: Snapshot) -> None:
        self.database, self.reader, self.snapshot = database, reader, snapshot
        self._nodes: dict[int, Node] = {}

    # Symbols

    def nodes(self, keys: Collection[int]) -> dict[int, Node]:
        """The symbols with these keys, as far as there are any."""
        unknown = {each for each in keys if each not in self._nodes}
        if unknown:
            found = self.database.picked("symbol", f"key, {_NODE}", among("key", unknown))
            self._nodes.update((row[0], Node(*row[1:])) for row in found)
        return {each: self._nodes[each] for each in keys if each in self._nodes}

    def by_id(self, ids: Iterable[str]) -> dict[str, Node]:
        return {node.id: node for node in self.nodes({key(each) for each in ids}).values()}

    def where(self, condition: str, parameters: Sequence[object] = ()) -> list[Node]:
        """The symbols that meet an SQL condition on the table `symbol`, by id."""
        found = self.database.rows(f"SELECT {_NODE} FROM symbol WHERE {condition} ORDER BY id", parameters)
        return [Node(*row) for row in found]

    def in_files(self, paths: Iterable[str]) -> list[Node]:
        return self.where(among("file", {key(path) for path in paths}))

    def named(self, family: str, name: str) -> list[Node]:
        return self.where(f"name_key = {name_key(family, name)}")

    # Files

    def paths(self) -> list[str]:
        return [row[0] for row in self.database.rows("SELECT path FROM file ORDER BY path")]

    def gaps(self) -> list[tuple[str, str, list[str]]]:
        """(path, reason, words that were not read) of each file that was not fully read."""
        found = self.database.rows("SELECT path, gap, unread FROM file WHERE gap <> '' ORDER BY path")
        return [(path, gap, words.split()) for path, gap, words in found]

    def configs(self) -> list[Config]:
        dialects = sorted({dialect for family in FAMILIES for dialect in family.configs.values()})
        query = (
            "SELECT path, blob, family, dialect, gap FROM file WHERE dialect IN (SELECT unnest(string_split(?, ',')))"
        )
        return sorted(Config(*row) for row in self.database.rows(query, [",".join(dialects)]))

    def files_consulting(self, config: Config) -> set[str]:
        """The files whose resolution asked whether `config` is there, or for a setting that such files have."""
        settings = "SELECT DISTINCT name FROM entry WHERE file IN (SELECT file FROM file WHERE dialect = ?)"
        names = [EVERY_NAME, *[name for (name,) in self.database.rows(settings, [config.dialect])]]
        hashes = listed({key_hash(table_key(FILE, config.path), name) for name in names})
        asking = f"SELECT file FROM (SELECT file, unnest(hashes) AS hash FROM asked) WHERE hash IN ({hashes})"
        return {source.path for source in stored_sources(self.database, f"file IN ({asking})")}

    def unlinked_imports(self, last_words: Collection[str] | None = None) -> list[UnlinkedImport]:
        """The imports that lead to no file: all, or those whose specifier ends in one of `last_words`."""
        return unlinked.ending_in(self.database, last_words)

    def facts(self, paths: Iterable[str]) -> dict[Source, Facts]:
        sources = stored_sources(self.database, among("file", {key(path) for path in paths}))
        known = self.reader.known
        stored = stored_facts(self.database, [source for source in sources if source.facts_key not in known])
        found = {}
        for source in sources:
            facts = known.get(source.facts_key)
            if facts is None and source.facts_key in stored:
                facts = rows.unpack(stored[source.facts_key])
            found[source] = facts or rows.parse(source, self.reader.content(source.blob))
        return found

    @cached_property
    def resolver(self) -> Callable[[str], Resolver]:
        """A resolver over this graph's declarations, by family."""
        return rows.resolvers(StoredEntries(self.database))

    def file_graph_digest(self, floor: float) -> str:
        """Equal for graphs with the same `paths` and `file_weights`, and much cheaper than those."""
        query = f"""SELECT (SELECT sum(file::HUGEINT) FROM file),
            (SELECT sum(md5_number_lower(concat(file, ' ', dst_file, ' ', n))::HUGEINT) FROM ({_FILE_PAIRS}))"""
        return str(self.database.rows(query, [floor]))

    def file_weights(self, floor: float) -> list[tuple[str, str, int]]:
        """How many edges join each pair of files."""
        query = f"""SELECT a.path, b.path, n FROM ({_FILE_PAIRS}) e
            JOIN file a ON a.file = e.file JOIN file b ON b.file = e.dst_file"""
        return self.database.rows(query, [floor])

    def file_uses(self, paths: Iterable[str]) -> list[FileUse]:
        """What these files refer to for certain."""
        return self._file_uses(among("file", {key(path) for path in paths}))

    def files_reached(self, path: str) -> set[str]:
        """The files that any edge of this one leads to."""
        query = f"SELECT path FROM file WHERE file IN (SELECT dst_file FROM edge WHERE file = {key(path)})"
        return {found for (found,) in self.database.rows(query)}

    def uses_from_outside(self, paths: Iterable[str]) -> list[FileUse]:
        """The certain references to these files from all the others."""
        files = {key(path) for path in paths}
        return self._file_uses(f"{among('dst_file', files)} AND NOT {among('file', files)}")

    def _file_uses(self, condition: str) -> list[FileUse]:
        found = self.database.rows(sql_file("file_uses").format(condition=condition), {"inferred": INFERRED})
        return [FileUse(*row) for row in found]

    def faults(self, paths: Iterable[str]) -> list[Fault]:
        found = self.database.rows(f"SELECT data FROM fault WHERE {among('file', {key(path) for path in paths})}")
        return [_decode_fault(data) for (data,) in sorted(found)]

    # Edges

    def edge_rows(self, paths: Iterable[str]) -> list[tuple[int, int, str, float, int, str]]:
        """(source, target, kind, confidence, line, name) of the edges that start in these files, BINDS included."""
        files = among("file", {key(path) for path in paths})
        return self.database.rows(f"SELECT src, dst, kind, confidence, line, name FROM edge WHERE {files}")

    def links(
        self, floor: float, sources: Iterable[str] | None = None, targets: Iterable[str] | None = None
    ) -> list[Link]:
        """The links from `sources` to `targets`, dispatch included; None means any."""
        ends = {"src": sources, "dst": targets}
        conditions = [among(end, {key(each) for each in ids}) for end, ids in ends.items() if ids is not None]
        query = f"SELECT src, dst, kind, confidence, dispatch, line FROM ({sql_file('links')}) WHERE "
        found = self.database.rows(query + (" AND ".join(conditions) or "true"), {"floor": floor})
        nodes = self.nodes({end for row in found for end in row[:2]})
        try:
            links = [Link(nodes[row[0]].id, nodes[row[1]].id, *row[2:]) for row in found]
        except KeyError as error:
            raise DamagedCache("an edge leads to no symbol") from error
        return sorted(links, key=msgspec.structs.astuple)

    def upstream(self, seeds: Collection[int], floor: float) -> list[tuple[int, int, str]]:
        """(target, source, kind) of every link upstream of the seeds, at any distance, but for imports and guesses.

        Until the next call, `walk` can go `within` these links, and need not pass over all edges again.
        """
        query = sql_file("around").format(seeds=listed(seeds), links=sql_file("links"))
        self.database.run(query, {"floor": max(floor, _ABOVE_GUESSES)})
        return self.database.rows("SELECT DISTINCT dst, src, kind FROM around WHERE kind <> 'IMPORTS'")

    def callees(self, callers: Collection[int], floor: float) -> list[tuple[int, int]]:
        """(caller, callee) of the calls that these symbols make, without dispatch."""
        query = (
            f"SELECT DISTINCT src, dst FROM edge WHERE {among('src', callers)} AND kind = 'CALLS' AND confidence >= ?"
        )
        return self.database.rows(query, [floor]) if callers else []

    def walk(
        self,
        seeds: Sequence[tuple[int, int]],
        direction: Direction,
        max_depth: int,
        floor: float,
        extra: Sequence[tuple[int, Link]] = (),
        blocked: Collection[str] = (),
        within: bool = False,
    ) -> list[tuple[int, int, int, int, str, float, bool, int]]:
        """(origin, symbol, depth, via, kind, confidence, dispatch, line), for every link on a shortest path.

        `seeds` are (origin, symbol to start from). `extra` gives origins first hops that the graph does not have.
        Links of the `blocked` files are not followed.
        """
        near, far = ("dst", "src") if direction == "upstream" else ("src", "dst")
        hops = [
            (origin, key(link.source), link.kind, link.confidence, link.dispatch, link.line) for origin, link in extra
        ]
        columns = ("BIGINT", "BIGINT", "TEXT", "DOUBLE", "BOOLEAN", "INTEGER")
        picked = ", ".join(f"hop[{at}]::{kind}" for at, kind in enumerate(columns, 1))
        split = "SELECT string_split(unnest(string_split($extra, ';')), ',') AS hop"
        query = sql_file("walk").format(
            near=near,
            far=far,
            links=_AROUND if within else sql_file("links"),
            seeds=f"SELECT {unnested(origin for origin, _ in seeds)}, {unnested(start for _, start in seeds)}",
            blocked=among("file", {key(path) for path in blocked}) if blocked else "false",
            extra=f"SELECT {picked} FROM ({split}) WHERE $extra <> ''",
        )
        given = ";".join(",".join(map(str, hop)) for hop in hops)
        return self.database.rows(query, {"floor": floor, "max_depth": min(max_depth, _MAX_DEPTH), "extra": given})

    def possible_callers(self, symbols: Iterable[Node], floor: float) -> dict[str, set[Guess]]:
        """By id: the references that may mean it, by a guess that is below the floor. It need not be in this graph."""
        by_name: dict[int, list[str]] = {}
        for node in symbols:
            by_name.setdefault(name_key(node.family, node.name), []).append(node.id)
        ids = {key(each): each for named in by_name.values() for each in named}
        query = f"""SELECT name_key, src, line FROM unresolved WHERE {among("name_key", by_name)} AND $floor > 0.3
            UNION SELECT dst, src, line FROM edge
            WHERE {among("dst", ids)} AND confidence < $floor AND kind <> 'BINDS'"""
        found: dict[str, set[Guess]] = {each: set() for each in ids.values()}
        for target, source, line in self.database.rows(query, {"floor": floor}):
            for each in by_name.get(target) or [ids[target]]:
                found[each].add(Guess(source, line))
        return found

    def is_assigned(self, family: str, name: str) -> bool:
        """Whether something assigns a member of this name without declaring it."""
        query = f"SELECT 1 FROM unresolved WHERE name_key = {name_key(family, name)} AND kind = 'WRITES' LIMIT 1"
        return bool(self.database.rows(query))

    def entry_points(self, symbols: Collection[int] | None = None) -> list[tuple[int, str, str, str]]:
        """(symbol, kind, label, path of the file that says so)."""
        wanted = among("symbol", symbols) if symbols is not None else "true"
        query = f"SELECT symbol, kind, label, path FROM entry_point JOIN file USING (file) WHERE {wanted} ORDER BY ALL"
        return self.database.rows(query)
