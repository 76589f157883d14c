"""The two jobs of an update, parsing and resolving, as functions from plain data to table rows.

They touch neither git nor the database, so they run the same in this process and in a worker.

add_published(rows, source, parse(source, content))    # rows.file, rows.symbol, rows.entry
add_resolved(rows, resolver, source.path, facts)       # rows.edge, rows.fault, ...
"""

from __future__ import annotations

import re
from typing import NamedTuple

import msgspec

from gate import frameworks
from gate.extract.http_packs import may_speak_http
from gate.facts.file import IMPORTS, Facts, symbol_id
from gate.index import crashes
from gate.index.keys import NO_KEY, Key, key, name_key
from gate.index.tables import (
    AskedRow,
    EdgeRow,
    EntryPointRow,
    EntryRow,
    FaultRow,
    FileRow,
    OutsideRow,
    OverrideRow,
    Rows,
    SymbolRow,
    UnlinkedImportRow,
    UnresolvedRow,
    WiringRow,
)
from gate.languages import Dialect, language_of
from gate.languages.language import END_OF_FILE, allow_recursion
from gate.model import path_of
from gate.resolve.resolver import Resolver
from gate.resolve.view import EVERY_NAME, Entries, encode_decl, key_hash
from gate.syntax.fingerprints import Fingerprinter
from gate.text import decode

_FILES_A_RESOLVER = 500


class Source(NamedTuple):
    """A file to index."""

    path: str
    blob: str
    dialect: Dialect

    @property
    def facts_key(self) -> Key:
        return key(f"{self.blob} {self.dialect.family} {self.dialect.name}")


def parse(source: Source, content: bytes, fingerprinter: Fingerprinter | None = None) -> Facts:
    with crashes.reading(source.path):
        facts = language_of(source.dialect.family).read(content, source.dialect.name, fingerprinter)
    if facts.unread and facts.unread[-1][1] < END_OF_FILE:
        lines = decode(content).split("\n")
        words = {
            word for first, last in facts.unread for word in re.findall(r"\w+", "\n".join(lines[first - 1 : last]))
        }
        facts.unread_words = sorted(words)
    return facts


def add_published(rows: Rows, source: Source, facts: Facts) -> None:
    """The rows that follow from one file's facts and path."""
    path, family = source.path, source.dialect.family
    owner = key(path)
    words = " ".join(facts.unread_words)
    rows.file.append(FileRow(owner, path, source.blob, family, source.dialect.name, source.facts_key, facts.gap, words))
    tables: dict[str, tuple[Key, int]] = {}
    for decl in frameworks.publish(family, path, facts):
        if decl.table not in tables:
            tables[decl.table] = key(decl.table), key_hash(decl.table, EVERY_NAME)
        table, every = tables[decl.table]
        ask, data = key_hash(decl.table, decl.name), encode_decl(decl).decode()
        rows.entry.append(EntryRow(owner, table, decl.name, ask, every, not decl.path, data))
    for symbol in facts.symbols:
        id_, name = symbol_id(path, symbol.qualified), symbol.name or path.rpartition("/")[2]
        rows.symbol.append(
            SymbolRow(
                owner, key(id_), id_, name, symbol.kind, symbol.start_line, symbol.end_line, symbol.flags,
                symbol.signature, family, name_key(family, name),
            )
        )  # fmt: skip


class Resolvers:
    """One resolver for each family, over the same entries."""

    def __init__(self, entries: Entries) -> None:
        self.entries = entries
        self._by_family: dict[str, Resolver] = {}
        self._files = 0

    def __call__(self, family: str) -> Resolver:
        if family not in self._by_family:
            self._by_family[family] = frameworks.resolver_for(family, self.entries)
        return self._by_family[family]

    def for_file(self, source: Source) -> Resolver:
        """A new one now and then, since what a resolver has worked out for earlier files takes ever more memory."""
        self._files += 1
        if self._files % _FILES_A_RESOLVER == 0:
            self._by_family.clear()
        return self(source.dialect.family)

    def forget_last_file(self) -> None:
        """Keep only the results that hold for any file, so that later answers do not depend on the update's order."""
        for resolver in self._by_family.values():
            resolver.view.start_file()


def add_resolved(rows: Rows, resolver: Resolver, path: str, facts: Facts) -> None:
    """The rows that follow from resolving one file."""
    from gate.index.unlinked import last_word, unlinked_imports
    from gate.proofs.faults import TOO_DEEP, Fault
    from gate.proofs.inspection import link_and_inspect

    allow_recursion()
    links, faults = link_and_inspect(resolver, path, facts)
    owner, family = key(path), resolver.semantics.family
    asked = links.asked
    if may_speak_http(path, family, facts):
        from gate.contracts.http.reading import read_pieces

        pieces, asked = read_pieces(resolver, path, facts), resolver.view.asked()
        row = WiringRow(owner, *[msgspec.json.encode(each).decode() for each in (pieces.declared, pieces.sends)])
        rows.wiring += [row] if (row.declared, row.sends) != ("{}", "[]") else []
        if pieces.declared.is_incomplete and not links.too_deep:
            faults.append(Fault(path, 1, TOO_DEEP, ""))
    rows.asked.append(AskedRow(owner, msgspec.json.encode(asked)[1:-1].decode()))
    rows.edge += [
        EdgeRow(
            owner, key(e.source), key(e.target), key(path_of(e.target)), e.kind, e.confidence, e.line, e.name,
            key(e.receiver) if e.receiver else NO_KEY, e.dispatch,
        )
        for e in links.edges
    ]  # fmt: skip
    rows.override += [
        OverrideRow(owner, key(method), key(receiver), key(base)) for method, receiver, base in links.overrides
    ]
    rows.unresolved += [
        UnresolvedRow(owner, key(s), name_key(family, name), kind, line) for s, name, kind, line in links.unresolved
    ]
    rows.outside += [OutsideRow(owner, key(source), name, kind, line) for source, name, kind, line in links.outside]
    rows.entry_point += [EntryPointRow(owner, key(symbol), kind, label) for symbol, kind, label in links.entry_points]
    rows.fault += [FaultRow(owner, msgspec.json.encode(fault).decode()) for fault in faults]
    linked = {edge.name for edge in links.edges if edge.kind == IMPORTS}
    rows.unlinked_import += [
        UnlinkedImportRow(owner, key(last_word(each.spec)), msgspec.json.encode(each).decode())
        for each in unlinked_imports(path, family, facts, linked, faults)
    ]
