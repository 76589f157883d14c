"""One source file as a rename reads it: its words, its syntax, and what its references mean.

For `total = cart.total()`, `spots("total")` has both words.
`mentions` has the second, with the method that it reaches.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node as Syntax

from gate.facts import exprs as x
from gate.facts.file import CONFORMS, FILE, IMPORTS, Facts, Ref, Scope, Symbol, symbol_id
from gate.index.rows import Source
from gate.languages.renaming import Renaming, Spot, renaming_of
from gate.regex import Regex
from gate.resolve.resolver import Resolver
from gate.resolve.values import Found, Site
from gate.resolve.view import TooDeep

_QUOTES = (b'"', b"'", b"`")


class Mention(NamedTuple):
    """A reference that ends in a name of interest. `found` is None where the resolver gave up."""

    ref: Ref
    found: Found | None

    @property
    def targets(self) -> set[str]:
        return {target.decl.id for target in self.found.targets if target.decl.symbol} if self.found else set()


def word(name: str, letters: str = Renaming.letters) -> Regex[str]:
    return re.compile(rf"(?<![{letters}]){re.escape(name)}(?![{letters}])")


def occurrences(text: str, name: str, letters: str = Renaming.letters) -> Iterator[Spot]:
    pattern = word(name, letters)
    for number, line in enumerate(text.split("\n"), 1):
        for found in pattern.finditer(line) if name in line else ():
            yield number, len(line[: found.start()].encode())


class Document:
    def __init__(self, source: Source, facts: Facts, text: str) -> None:
        self.source, self.path, self.facts, self.text = source, source.path, facts, text
        self.renaming = renaming_of(source.dialect.folder)
        self.lines = text.encode().split(b"\n")
        self.ids = [symbol_id(self.path, symbol.qualified) for symbol in facts.symbols]
        self._spots: dict[str, set[Spot]] = {}

    def spots(self, name: str) -> set[Spot]:
        """Where `name` stands as a whole word."""
        if name not in self._spots:
            self._spots[name] = set(occurrences(self.text, name, self.renaming.letters))
        return self._spots[name]

    @cached_property
    def _roots(self) -> Sequence[Syntax]:
        return self.renaming.trees(self.text.encode(), self.source.dialect.name)

    def token(self, spot: Spot) -> Syntax:
        line, column = spot
        whole, *snippets = self._roots
        root = next((each for each in snippets[::-1] if each.start_point <= (line - 1, column) < each.end_point), whole)
        return root.descendant_for_point_range((line - 1, column), (line - 1, column + 1)) or root

    def ancestors(self, spot: Spot) -> Iterator[Syntax]:
        """The token at `spot`, then each node around it."""
        node: Syntax | None = self.token(spot)
        while node is not None:
            yield node
            node = node.parent

    def located(self, spot: Spot, name: str) -> Spot:
        """A name that is written in a string, such as a forward annotation, is placed at the string: find it there."""
        line, column = spot
        rest = self.lines[line - 1][column:] if line <= len(self.lines) else b""
        if rest[:1] not in _QUOTES:
            return spot
        end = column + 1 + rest[1:].find(rest[:1])
        return min((each for each in self.spots(name) if spot < each < (line, end)), default=spot)

    def places(self, symbol: Symbol) -> set[Spot]:
        """Where a symbol's name is written. One that the syntax implies, such as an embedded field, has it first."""
        if symbol.places or not symbol.name:
            return {self.located(place, symbol.name) for place in symbol.places}
        inside = sorted(spot for spot in self.spots(symbol.name) if symbol.start_line <= spot[0] <= symbol.end_line)
        return set([spot for spot in inside if "identifier" in self.token(spot).type][:1])

    def mentions(self, resolver: Resolver, names: Collection[str]) -> dict[Spot, list[Mention]]:
        found: dict[Spot, list[Mention]] = defaultdict(list)
        for ref in self.facts.refs:
            name = x.last_name(ref.expr)
            if name in names and ref.kind not in (IMPORTS, CONFORMS):
                meaning = self.meaning(resolver, ref.expr, ref.scope)
                found[self.located((ref.line, ref.column), name)].append(Mention(ref, meaning))
        return dict(found)

    def meaning(self, resolver: Resolver, expr: x.Expr, scope: Scope | None = None) -> Found | None:
        resolver.view.start_file()
        try:
            return resolver.find(expr, Site(self.path, scope or Scope(FILE)))
        except (TooDeep, RecursionError):
            return None
