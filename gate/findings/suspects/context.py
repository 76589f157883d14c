"""What the searches for suspects share: the symbols that are gone, and the head's references, resolved on demand.

`context.uses("desk.py", "close_out")` gives each reference of that file that ends in the name, with what it finds.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from gate.diff.drift import Drift
from gate.diff.outlines import Item
from gate.facts import exprs as x
from gate.facts.file import CONFORMS, IMPORTS, Facts, Ref, symbol_id
from gate.findings.breakage import Finding
from gate.findings.excuses import Excuses
from gate.findings.suspects.regions import without_comments
from gate.impact.settings import Settings
from gate.languages import language_of
from gate.languages.language import Language, allow_recursion
from gate.model import path_of
from gate.resolve.resolver import Resolver
from gate.resolve.values import Found, Site
from gate.resolve.view import TooDeep
from gate.text import decode


class File(NamedTuple):
    """An indexed file of the head."""

    path: str
    family: str
    facts: Facts
    refs: dict[str, list[Ref]]
    """By the name that they end in."""

    @property
    def language(self) -> Language:
        return language_of(self.family)

    def id_of(self, index: int) -> str:
        return symbol_id(self.path, self.facts.symbols[index].qualified)

    def symbol_at(self, line: int) -> str:
        """The id of the innermost symbol that holds a line."""
        around = [each for each in self.facts.symbols[1:] if each.start_line <= line <= each.end_line]
        return symbol_id(self.path, around[-1].qualified if around else "")


class Use(NamedTuple):
    """A reference, and what it finds at the head."""

    file: File
    ref: Ref
    found: Found
    resolver: Resolver
    site: Site

    @property
    def symbol(self) -> str:
        return self.file.id_of(self.ref.owner)

    @property
    def named(self) -> x.Expr:
        """The reference without the call that it may end in."""
        return self.ref.expr.callee if type(self.ref.expr) is x.Call else self.ref.expr


class Context:
    def __init__(self, drift: Drift, excuses: Excuses, settings: Settings, known: Iterable[Finding]) -> None:
        self.drift, self.excuses, self.settings = drift, excuses, settings
        self.diff, self.base, self.head, self.tree = drift.diff, drift.base, drift.head, excuses.tree
        self.reported: set[tuple[str, int, str]] = set()
        """(path, line, name) of the sites found so far."""
        self.add(known)
        self._code: dict[str, tuple[str, str]] = {}
        self._files: dict[str, File | None] = {}
        self._uses: dict[tuple[str, str], list[Use]] = {}
        self._lines: dict[str, list[str]] = {}

    def add(self, findings: Iterable[Finding]) -> None:
        self.reported |= {(path_of(each.fault.symbol), each.fault.line, each.fault.name) for each in findings}

    @cached_property
    def gone(self) -> dict[str, list[Item]]:
        """By bare name: the symbols that were removed, renamed or moved, as the base had them."""
        found = defaultdict(list)
        for _, edit in sorted(self.diff.edits.items()):
            if edit.kind in ("removed", "moved") and edit.item.at and edit.item.symbol.kind != "constructor":
                found[edit.item.symbol.name].append(edit.item)
        return dict(found)

    def files(self, paths: Iterable[str]) -> list[File]:
        """Those of `paths` that the index has."""
        wanted = sorted(set(paths))
        unknown = [path for path in wanted if path not in self._files]
        self._files |= dict.fromkeys(unknown)
        for source, facts in self.head.facts(unknown).items() if unknown else ():
            refs = defaultdict(list)
            for ref in facts.refs:
                refs[x.last_name(ref.expr)].append(ref)
            self._files[source.path] = File(source.path, source.dialect.family, facts, dict(refs))
        return [file for path in wanted if (file := self._files[path]) is not None]

    def uses(self, file: File, name: str) -> list[Use]:
        """The references that end in `name`, but for imports of whole modules and what is reported already."""
        if (file.path, name) not in self._uses:
            refs = [ref for ref in file.refs.get(name, ()) if ref.kind not in (IMPORTS, CONFORMS)]
            refs = [ref for ref in refs if (file.path, ref.line, name) not in self.reported]
            self._uses[file.path, name] = [use for ref in refs if (use := self.resolve(file, ref)) is not None]
        return self._uses[file.path, name]

    def resolve(self, file: File, ref: Ref) -> Use | None:
        """None for a reference that is past the resolver's depth limit."""
        allow_recursion()
        resolver, site = self.head.resolver(file.family), Site(file.path, ref.scope)
        try:
            return Use(file, ref, resolver.find(ref.expr, site), resolver, site)
        except (TooDeep, RecursionError):
            return None

    def code_of(self, path: str) -> tuple[str, str]:
        """A file's text without comments, at the base and at the head."""
        if path not in self._code:
            blob = self.head.reader.repo.blob_at(self.base.snapshot, path)
            old = decode(self.base.reader.content(blob)) if blob else ""
            self._code[path] = without_comments(path, old), without_comments(path, self.tree.text(path))
        return self._code[path]

    def source_of(self, item: Item) -> tuple[str, str]:
        """The text of a symbol on either side: the decorators above the line with its name, and the rest."""
        blob, symbol = item.version.source.blob, item.symbol
        if blob not in self._lines:
            self._lines[blob] = decode(self.head.reader.content(blob)).split("\n")
        lines, named_at = self._lines[blob], symbol.places[0][0] if symbol.places else symbol.start_line
        first = min(symbol.start_line, named_at)
        while first > 1 and lines[first - 2].lstrip().startswith(("@", "#[", "[")):
            first -= 1
        return "\n".join(lines[first - 1 : named_at - 1]), "\n".join(lines[named_at - 1 : symbol.end_line])
