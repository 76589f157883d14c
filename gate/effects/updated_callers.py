"""Finds the dependents whose every reference to a changed symbol the same change wrote.

`wrap("home")` became `wrap("home", 200)`, so its author has seen it. An edit elsewhere in that caller shows nothing.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from gate.diff.drift import Drift
from gate.diff.outlines import Item, Version
from gate.effects.classify import Judged
from gate.effects.drafts import Draft
from gate.facts import exprs as x
from gate.facts.file import BINDS, IMPORTS, Ref
from gate.index.keys import key
from gate.languages.effect_syntax import effect_syntax_of
from gate.regex import lazy
from gate.syntax.nodes import text
from gate.text import decode

_CALL = lazy(r"call|invocation|creation|new_|composite|struct_expression|element$|init|^attribute$").search
"""The types of the nodes that hold a name and its arguments."""
_TYPE_ARGUMENTS = lazy(r"generic|template").search
_LAYOUT = frozenset("(),;")
"""What a formatter may add or drop."""
_LABELS = ("=", ":")
"""What follows the name of an argument."""


class _Token(NamedTuple):
    text: str
    is_variable: bool = False


_Spelling = tuple[_Token, ...]
"""What would have to be edited for a reference to be rewritten: its name, and a call's arguments and `await`."""


class UpdatedCallers:
    def __init__(self, drift: Drift, effects: Mapping[str, Judged]) -> None:
        self._drift, self._effects = drift, effects
        self._drafts: dict[Version, Draft] = {}
        self._vanished: dict[str, set[tuple[str, ...]]] = {}

    @cached_property
    def _names(self) -> dict[tuple[int, int], set[str]]:
        """By the keys of an edge's two ends: how the source spells the target."""
        found: dict[tuple[int, int], set[str]] = {}
        for edge in self._drift.head.edges_from(self._drift.diff.new_files):
            found.setdefault((edge.source, edge.target), set()).add(edge.name)
        return found

    def is_updated(self, dependent: str, symbol: str) -> bool:
        """A reference that only dispatch or an import joins to the symbol does not spell it, and is never updated."""
        edit, judged = self._drift.diff.edits.get(dependent), self._effects.get(dependent)
        if edit is None or edit.new is None or judged is None:
            return False
        if edit.old is not None and judged.effect in ("neutral", "additive"):
            return False
        names = self._names.get((key(dependent), key(symbol)), ())
        now = [each for name in names for each in self._spellings(edit.new, name)]
        if not now or any(_shape(each) in self._moved_out(name) for name in names for each in now):
            return False
        if edit.old is None:
            return True
        before = [each for name in names for each in self._spellings(edit.old, name)]
        # A variable that only one side knows may just have been renamed.
        kept = self._words(edit.old) & self._words(edit.new)
        return {_shape(each, kept) for each in now}.isdisjoint(_shape(each, kept) for each in before)

    def _moved_out(self, name: str) -> set[tuple[str, ...]]:
        """The references of the symbols that now have fewer. One like them elsewhere was moved, and not written."""
        if name not in self._vanished:
            self._vanished[name] = {
                _shape(each)
                for edit in self._drift.diff.edits.values()
                if edit.old and len(_references(edit.old, name)) > len(_references(edit.new, name) if edit.new else ())
                for each in self._spellings(edit.old, name)
            }
        return self._vanished[name]

    def _draft(self, version: Version) -> Draft:
        if version not in self._drafts:
            source = decode(self._drift.head.reader.content(version.source.blob)).encode()
            self._drafts[version] = Draft(version, source, effect_syntax_of(version.source.dialect.folder))
        return self._drafts[version]

    def _words(self, item: Item) -> frozenset[str]:
        return frozenset(re.findall(r"[\w$]+", self._draft(item.version).lines_of(item.symbol).decode()))

    def _spellings(self, item: Item, name: str) -> Iterator[_Spelling]:
        for ref in _references(item, name):
            node = self._draft(item.version).node_at(ref.line, ref.column) if type(ref.expr) is x.Call else None
            yield (_Token(name), *(_after_the_name(node) if node is not None else ()))


def _references(item: Item, name: str) -> list[Ref]:
    return [ref for ref in item.version.references(item.id, name) if ref.kind not in (IMPORTS, BINDS)]


def _shape(spelling: _Spelling, kept: frozenset[str] = frozenset()) -> tuple[str, ...]:
    """Its text, without the names of the variables that are not `kept`."""
    return tuple(["" if each.is_variable and each.text not in kept else each.text for each in spelling])


def _after_the_name(name: Node) -> Iterator[_Token]:
    """`a`, `+` and `1` of `wrap(a + 1).text`, and `await` if the call is awaited."""
    call: Node | None = name
    while call is not None and (call.end_byte <= name.end_byte or _TYPE_ARGUMENTS(call.type)):
        call = call.parent
    if call is None or not _CALL(call.type):
        return
    if call.parent is not None and "await" in call.parent.type:
        yield _Token("await")
    stack = [call]
    while stack:
        node = stack.pop()
        if node.is_extra or node.end_byte <= name.end_byte or node.type in _LAYOUT:
            continue
        if node.child_count and "string" not in node.type:
            stack += reversed(node.children)
            continue
        is_label = node.next_sibling is not None and node.next_sibling.type in _LABELS
        yield _Token(re.sub(r"[\s\"'`]", "", text(node)), node.type == "identifier" and not is_label)
