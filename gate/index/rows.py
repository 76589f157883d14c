"""The two jobs of an update, parsing and resolving, as functions from plain data to table rows.

They touch neither git nor the database, so they run the same in this process and in a worker.
"""

from __future__ import annotations

import io
import pickle
import re
import zlib
from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import astuple, replace

from gate.facts import exprs, file
from gate.facts.file import Decl, Facts, Ref, Symbol, symbol_id
from gate.index import crashes
from gate.index.keys import Key, key, name_key
from gate.languages import Dialect, language_of
from gate.languages.language import allow_recursion, unread
from gate.model import path_of
from gate.resolve.evaluator import Evaluator
from gate.resolve.link import link
from gate.resolve.resolver import Resolver
from gate.resolve.view import EVERY_NAME, Entries, View, encode_decl, key_hash
from gate.syntax.fingerprints import Fingerprinter
from gate.text import decode

T = TypeVar("T")
Row = tuple[Any, ...]
Rows = dict[str, list[Row]]
"""By table."""

_FACT_TYPES: dict[tuple[str, str], type] = {
    (module.__name__, name): kind
    for module in (exprs, file)
    for name, kind in vars(module).items()
    if isinstance(kind, type) and issubclass(kind, msgspec.Struct)
}
_REDUCERS: dict[type, Any] = {kind: kind.__reduce__ for kind in _FACT_TYPES.values()}
"""Given these, pickle need not ask each object how it is to be written."""


class DamagedCache(Exception):
    """The cache holds something that this version did not write."""


class Source(NamedTuple):
    """A file to index."""

    path: str
    blob: str
    dialect: Dialect

    @property
    def facts_key(self) -> Key:
        return key(f"{self.blob} {self.dialect.family} {self.dialect.name}")


class _FactsOnly(pickle.Unpickler):
    """A cache can come from elsewhere, so it may build facts and nothing else."""

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) not in _FACT_TYPES:
            raise pickle.UnpicklingError(f"{module}.{name} is not a fact")
        return _FACT_TYPES[module, name]


def pack(facts: Facts) -> bytes:
    """Pickle keeps the subexpressions that references share, which other formats would write out each time.

    It is slow for each object, so the three long lists go by columns.
    """
    columns = [tuple(zip(*map(astuple, each), strict=True)) for each in (facts.symbols, facts.decls, facts.refs)]
    pickler = pickle.Pickler(stream := io.BytesIO(), protocol=5)
    pickler.dispatch_table = _REDUCERS
    pickler.dump((*columns, replace(facts, symbols=[], decls=[], refs=[])))
    return zlib.compress(stream.getvalue(), 1)


def unpack(data: bytes) -> Facts:
    try:
        symbols, decls, refs, rest = _FactsOnly(io.BytesIO(zlib.decompress(data))).load()
        facts: Facts = replace(
            rest, symbols=_listed(Symbol, symbols), decls=_listed(Decl, decls), refs=_listed(Ref, refs)
        )
    except (zlib.error, pickle.UnpicklingError, EOFError, TypeError, ValueError) as error:
        raise DamagedCache(f"unreadable facts: {error}") from error
    return facts


def _listed(kind: Callable[..., T], columns: Sequence[Sequence[object]]) -> list[T]:
    return list(map(kind, *columns)) if columns else []


def parse(source: Source, content: bytes, fingerprinter: Fingerprinter | None = None) -> Facts:
    with crashes.reading(source.path):
        facts = language_of(source.dialect.family).read(content, source.dialect.name, fingerprinter)
    if facts.unread and facts.unread[-1][1] < 1 << 30:
        lines = decode(content).split("\n")
        words = {
            word for first, last in facts.unread for word in re.findall(r"\w+", "\n".join(lines[first - 1 : last]))
        }
        facts.unread_words = sorted(words)
    return facts


def packed(facts: Facts) -> tuple[Facts, bytes]:
    """Facts as they are stored."""
    allow_recursion()
    try:
        return facts, pack(replace(facts, fingerprints=[]))
    except RecursionError:
        return packed(unread("nested too deeply"))


def facts_row(source: Source, data: bytes, used: int) -> Row:
    return source.facts_key, used, b64encode(data).decode()


def add_published(rows: Rows, source: Source, facts: Facts) -> None:
    """The rows that follow from one file's facts and path."""
    path, family = source.path, source.dialect.family
    owner = key(path)
    words = " ".join(facts.unread_words)
    rows["file"].append((owner, path, source.blob, family, source.dialect.name, source.facts_key, facts.gap, words))
    tables: dict[str, tuple[int, int]] = {}
    for decl in language_of(family).publish(path, facts):
        if decl.table not in tables:
            tables[decl.table] = key(decl.table), key_hash(decl.table, EVERY_NAME)
        table, every = tables[decl.table]
        rows["entry"].append(
            (owner, table, decl.name, key_hash(decl.table, decl.name), every, encode_decl(decl).decode())
        )
    for symbol in facts.symbols:
        id_, name = symbol_id(path, symbol.qualified), symbol.name or path.rpartition("/")[2]
        place = (symbol.start_line, symbol.end_line)
        shown = (symbol.flags, symbol.signature, family, name_key(family, name))
        rows["symbol"].append((owner, key(id_), id_, name, symbol.kind, *place, *shown))


def resolvers(entries: Entries) -> Callable[[str], Resolver]:
    """One resolver for each family, over the same entries."""

    @lru_cache
    def resolver(family: str) -> Resolver:
        language = language_of(family)
        return Evaluator(View(entries, language.prelude), language.semantics)

    return resolver


def add_resolved(rows: Rows, resolver: Resolver, path: str, facts: Facts) -> None:
    """The rows that follow from resolving one file."""
    allow_recursion()
    links, owner, family = link(resolver, path, facts), key(path), resolver.semantics.family
    rows["asked"].append((owner, msgspec.json.encode(links.asked)[1:-1].decode()))
    rows["edge"] += [
        (
            owner, key(e.source), key(e.target), key(path_of(e.target)), e.kind, e.confidence, e.line, e.name,
            key(e.receiver) if e.receiver else 0, e.dispatch,
        )
        for e in links.edges
    ]  # fmt: skip
    rows["override"] += [(owner, key(method), key(receiver), key(base)) for method, receiver, base in links.overrides]
    rows["unresolved"] += [
        (owner, key(s), name_key(family, name), kind, line) for s, name, kind, line in links.unresolved
    ]
    rows["entry_point"] += [(owner, key(symbol), kind, label) for symbol, kind, label in links.entry_points]
    rows["fault"] += [(owner, msgspec.json.encode(fault).decode()) for fault in links.faults]
