"""A name that is declared twice where it may be declared once.

`func (Till) Close()` copied to `a.go`, and not taken out of `b.go`. The new declaration is the site.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import permutations
from posixpath import dirname, splitext
from typing import TYPE_CHECKING

from gate.facts.file import FILE, WHOLE_FILE, Decl, symbol_id, table_key
from gate.languages.obligations import Obligations, obligations_of
from gate.languages.proofs import CERTAIN, VALID, proofs_of
from gate.model import path_of
from gate.proofs import causes, lines
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Rule
from gate.resolve.resolver import Resolver

if TYPE_CHECKING:
    from gate.proofs.change import Change, Pair, Version

_MAX_NAMESAKES = 60
"""Every two are compared, and a name with more declarations than this is generated."""


class DeclaredTwiceRule(Rule):
    name = "declared-twice"
    explanation = (
        "A name is declared twice in one file, type or package, as after a copy or a merge. Remove or rename one of"
        " them. The site is the declaration that the change added. Overloads, and twins for different builds, are not"
        " reported. In Python, where the second silently hides the first, it is a suspect."
    )
    standard_of_proof = "It is reported only if the base did not already have two such declarations of the name."

    def suspects(self, change: Change) -> Iterator[Finding]:
        """No fault is stored, since only a changed file can bring the second declaration."""
        for pair in change.diff.new_files.values():
            new = pair.new
            assert new is not None
            family = new.source.dialect.family
            # The two scripts of a component may each import a name.
            if (
                new.facts.gap
                or new.facts.markup
                or new.source.dialect.config
                or not proofs_of(family).is_compiled(new.path)
            ):
                continue
            for table, name in _names_to_check(pair, new, obligations_of(family)):
                found = clashes(change.head.resolver(family), table, name, new.path)
                if found and not clashes(change.base.resolver(family), table, name) and not change.is_sample(new.path):
                    yield from self._findings(change, pair, new, found)

    def _findings(self, change: Change, pair: Pair, new: Version, found: list[tuple[Decl, Decl]]) -> Iterator[Finding]:
        family, source = new.source.dialect.family, lines.lines_of(change, change.head, new.path)
        rules, (decl, other) = obligations_of(family), found[0]
        id_ = symbol_id(new.path, decl.symbol)
        name, places = _declaring_lines(new, decl, source)
        if other.path == new.path:
            places = sorted({*places, *_declaring_lines(new, other, source)[1]})
        if len(places) < 1 + (other.path == new.path) or rules.are_apart(name, source[places[0] - 1 : places[-1]]):
            return
        line = _added_line(change, pair, source, places)
        if any(lines.is_silenced(change, new.path, each) for each in places):
            return
        twin = next((each for each in places if each != line), None)
        where = f"on line {twin}" if other.path == new.path else f"in {other.path}"
        is_error = rules.clash(change.head.resolver(family), decl, other) is CERTAIN
        fault = Fault(id_, line, self.name, name, is_error, target=symbol_id(other.path, other.symbol), misfit=where)
        yield Finding(fault, None, None if is_error else "the later one silently hides the earlier")

    def cause(self, finding: Finding, change: Change) -> Cause:
        return causes.first_edited(change, finding.fault.symbol, path_of(finding.fault.symbol))

    def message(self, fault: Fault, cause: Cause) -> str:
        return f"`{fault.name}` is declared {fault.misfit} too; remove or rename one of the two."


RULE = DeclaredTwiceRule()


def clashes(resolver: Resolver, table: str, name: str, path: str | None = None) -> list[tuple[Decl, Decl]]:
    """The pairs of declarations of a name that exclude each other. With `path`, those whose first is in that file."""
    rules = obligations_of(resolver.semantics.family)
    return [
        (one, other)
        for one, other in permutations(resolver.view.get(table, name)[:_MAX_NAMESAKES], 2)
        if path in (None, one.path)
        and (
            one.path == other.path or (rules.clashes_across_files and splitext(one.path)[1] == splitext(other.path)[1])
        )
        and WHOLE_FILE not in (one.symbol, other.symbol)
        and rules.clash(resolver, one, other) is not VALID
    ]


def _names_to_check(pair: Pair, new: Version, rules: Obligations) -> Iterator[tuple[str, str]]:
    """The (table, name) of each declaration that a file gains. All of them, if it joins another package or build."""
    old = pair.old
    is_in_place = old is not None and dirname(old.path) == dirname(new.path) and _settings(old) == _settings(new)
    known = _counted(old.facts.decls) if old is not None and is_in_place and old.path == new.path else Counter()
    namesakes = Counter((decl.table, decl.name) for decl in new.facts.decls)
    for table, name in sorted({(table, name) for table, name, _ in _counted(new.facts.decls) - known}):
        if namesakes[table, name] > 1 or (rules.clashes_across_files and not table.startswith(FILE)):
            yield table_key(table, new.path), name


def _counted(decls: Sequence[Decl]) -> Counter[tuple[str, str, str]]:
    return Counter((decl.table, decl.name, decl.key) for decl in decls if decl.symbol or decl.kind == "alias")


def _settings(version: Version) -> list[tuple[str, tuple[str, ...]]]:
    return [(decl.name, decl.data) for decl in version.facts.decls if decl.kind == "setting"]


def _declaring_lines(version: Version, decl: Decl, source: Sequence[str]) -> tuple[str, list[int]]:
    """How the source spells a declaration's name, and the lines on which it is declared so."""
    if decl.kind == "alias":
        spelled = re.compile(rf"(?<![\w$./'\"-]){re.escape(decl.name)}(?![\w$]|\s+as\b)")
        imports = {ref.line for ref in version.facts.refs if ref.kind in ("BINDS", "IMPORTS")}
        return decl.name, [line for line in sorted(imports) if spelled.search(source[line - 1])]
    symbol = next(each for each in version.facts.symbols if each.qualified == decl.symbol)
    return symbol.name, [line for line, _ in symbol.places]


def _added_line(change: Change, pair: Pair, source: Sequence[str], places: Sequence[int]) -> int:
    """The last of `places` that is not an unchanged line, or else the last."""
    if pair.old is None or len(places) == 1:
        return places[-1]
    blocks = SequenceMatcher(None, lines.lines_of(change, change.base, pair.old.path), source).get_matching_blocks()
    added = [line for line in places if not any(start < line <= start + size for _, start, size in blocks)]
    return (added or places)[-1]
