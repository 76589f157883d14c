"""The files of a change, parsed on both sides. It needs no index.

changed, pairs = outline(reader, span)
pairs[0].new.ids      # ["tax.py", "tax.py::rate"]
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gate.facts.exprs import Expr, last_name
from gate.facts.file import BINDS, IMPORTS, ORDER, TYPE_ONLY, Decl, Facts, Fingerprint, Ref, Symbol, symbol_id
from gate.git import FileChange, Span
from gate.index.reader import SourceReader
from gate.index.rows import Source
from gate.model import SymbolId
from gate.resolve.view import encode_decl


class Version:
    """One side of a changed file."""

    def __init__(self, source: Source, facts: Facts) -> None:
        self.source, self.facts, self.path = source, facts, source.path
        self.ids = [SymbolId(symbol_id(source.path, symbol.qualified)) for symbol in facts.symbols]

    @property
    def file(self) -> Item:
        """The symbol that stands for the file's own code."""
        return Item(self, 0)

    def items(self) -> list[Item]:
        return [Item(self, at) for at in range(len(self.ids))]

    def item(self, id_: SymbolId) -> Item:
        return Item(self, self.ids.index(id_))

    @cached_property
    def members(self) -> dict[int, list[int]]:
        """By index of symbol: the symbols directly inside it, in source order."""
        found: dict[int, list[int]] = {}
        for index, symbol in enumerate(self.facts.symbols[1:], 1):
            found.setdefault(symbol.parent, []).append(index)
        return found

    @cached_property
    def declarations(self) -> dict[str, list[Decl]]:
        """By a symbol's qualified name."""
        found: dict[str, list[Decl]] = {}
        for decl in self.facts.decls:
            found.setdefault(decl.symbol, []).append(decl)
        return found

    @cached_property
    def layouts(self) -> dict[str, tuple[str, ...]]:
        """By a type's qualified name: the members beside its fields whose order matters."""
        return {decl.symbol: decl.data for decl in self.facts.decls if decl.name == ORDER}

    @cached_property
    def aliases(self) -> dict[tuple[str, str], set[Expr]]:
        """What each imported or re-exported name stands for, by (table, name)."""
        found: dict[tuple[str, str], set[Expr]] = {}
        for decl in self.facts.decls:
            if decl.kind == "alias":
                found.setdefault((decl.table, decl.name), set()).add(decl.value)
        return found

    @cached_property
    def _references(self) -> dict[tuple[str, str], list[Ref]]:
        found: dict[tuple[str, str], list[Ref]] = {}
        for ref in self.facts.refs:
            owner = self.path if ref.kind == IMPORTS else self.ids[ref.owner]
            found.setdefault((owner, last_name(ref.expr)), []).append(ref)
        return found

    def references(self, owner: str, name: str) -> list[Ref]:
        """A symbol's references that end in `name`. Imports of modules count as the file's."""
        return self._references.get((owner, name), [])

    @cached_property
    def surroundings(self) -> set[object]:
        """What the file says outside its symbols that decides what their names mean: imports, `using`, `#include`."""
        decls = {(decl.name, decl.value, decl.data) for decl in self.facts.decls if not decl.symbol}
        return {*decls, *[ref.expr for ref in self.facts.refs if ref.kind == IMPORTS]}

    def interface(self) -> set[object]:
        """All that can matter to resolution, beside the symbols' own text."""
        decls = {encode_decl(replace(decl, order=0)) for decl in self.facts.decls}
        return {*decls, *[(ref.expr, ref.guarded) for ref in self.facts.refs if ref.kind in (IMPORTS, BINDS)]}


class Digests(NamedTuple):
    signature: bytes
    body: bytes


class Item(NamedTuple):
    """A symbol on one side of a change."""

    version: Version
    at: int
    """Its index among the file's symbols."""

    @property
    def is_file(self) -> bool:
        return self.at == 0

    @property
    def id(self) -> SymbolId:
        return self.version.ids[self.at]

    @property
    def symbol(self) -> Symbol:
        return self.version.facts.symbols[self.at]

    @property
    def fingerprint(self) -> Fingerprint:
        fingerprints = self.version.facts.fingerprints
        # A file that could not be read has no fingerprints, and differs if its content does.
        return fingerprints[self.at] if fingerprints else Fingerprint(b"", self.version.source.blob.encode(), 0)

    def digests(self, nameless: bool) -> Digests:
        """With `nameless`, they do not depend on the symbol's own name."""
        fingerprint = self.fingerprint
        return Digests(*fingerprint.nameless) if nameless else Digests(fingerprint.signature, fingerprint.body)

    @property
    def name(self) -> str:
        """Its qualified name, without what tells overloads apart."""
        return self.symbol.qualified.partition("(")[0]

    @property
    def parent(self) -> Item:
        return Item(self.version, self.symbol.parent)

    @property
    def members(self) -> list[Item]:
        return [Item(self.version, at) for at in self.version.members.get(self.at, ())]


class Pair(Struct, frozen=True):
    """A changed file. Its two sides have different paths if it was renamed."""

    old: Version | None
    new: Version | None

    def sides(self) -> Iterator[Version]:
        return (side for side in (self.old, self.new) if side is not None)

    def rebound_names(self) -> set[str]:
        """The imported and re-exported names, `*` among them, that do not stand for what they did."""
        old, new = (side.aliases if side is not None else {} for side in (self.old, self.new))
        return {name for table, name in old.keys() | new.keys() if old.get((table, name)) != new.get((table, name))}

    def made_type_only(self) -> list[Decl]:
        """The imports and re-exports of the head that no longer bring a value, as after `import type`."""
        old, new = (side.facts.decls if side is not None else [] for side in (self.old, self.new))
        type_only = [decl for decl in new if decl.flags & TYPE_ONLY]
        whole = {(decl.table, decl.name) for decl in old if decl.kind == "alias" and not decl.flags & TYPE_ONLY}
        return [decl for decl in type_only if (decl.table, decl.name) in whole]


def outline(reader: SourceReader, span: Span) -> tuple[list[FileChange], list[Pair]]:
    """Everything that differs, and of that the source files, parsed."""
    changes = reader.repo.diff(span.base, span.head, renames=True)
    olds = reader.sources((each.old_path, each.old_blob) for each in changes if each.old_path and each.old_blob)
    news = reader.sources((each.new_path, each.new_blob) for each in changes if each.new_path and each.new_blob)
    reader.outline(sorted([*olds, *news], key=lambda source: source.path))
    old, new = ({s.path: Version(s, reader.known[s.facts_key]) for s in sources} for sources in (olds, news))
    pairs = [Pair(old.get(each.old_path or ""), new.get(each.new_path or "")) for each in changes]
    return changes, [pair for pair in pairs if pair.old or pair.new]
