"""Finds the places at the head that refer to a symbol, for the proofs that depend on how it is used.

A key added to `RIGHTS` is harmless if every use is like `RIGHTS["owner"]`, and not if one is `role in RIGHTS`.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from gate.diff.outlines import Item
from gate.effects.drafts import line_starts
from gate.facts import exprs as x
from gate.facts.file import BINDS, CALLS, IMPORTS, Ref, symbol_id
from gate.index import edges
from gate.index.graph import Graph, Link
from gate.index.rows import Source
from gate.languages.effect_syntax import effect_syntax_of
from gate.model import path_of
from gate.resolve.values import Site
from gate.text import decode

_MAX_FILES = 300
"""A symbol that more files use is not worth the time of a proof."""


class Use(NamedTuple):
    source: Source
    ref: Ref


class Uses:
    def __init__(self, item: Item, head: Graph, floor: float) -> None:
        self._item, self._head, self._floor = item, head, floor

    @cached_property
    def _links(self) -> list[Link]:
        return [link for link in self._head.links(self._floor, targets=[self._item.id]) if link.kind != IMPORTS]

    @property
    def is_only_called(self) -> bool:
        """Whether nothing passes it as a value, as in `Depends(paging)`, where a framework may read its signature."""
        return all(link.kind == CALLS for link in self._links)

    @cached_property
    def references(self) -> list[Use] | None:
        """Each reference to it, or None if they are too many."""
        paths = {path_of(link.source) for link in self._links} | {self._item.version.path}
        return list(self._references_in(paths)) if len(paths) <= _MAX_FILES else None

    def _references_in(self, paths: set[str]) -> Iterator[Use]:
        names = {self._item.symbol.name}
        dispatching = {link.source for link in self._links if link.dispatch}
        for source, facts in self._head.facts(paths).items():
            resolver = self._head.resolver(source.dialect.family)
            # An import may give it another name.
            known = names | {decl.name for decl in facts.decls if decl.kind == "alias"}
            for ref in facts.refs:
                named = ref.expr.callee if type(ref.expr) is x.Call else ref.expr
                if ref.kind not in (IMPORTS, BINDS) and x.last_name(named) in known:
                    targets = resolver.find(named, Site(source.path, ref.scope)).targets
                    owner = symbol_id(source.path, facts.symbols[ref.owner].qualified)
                    if owner in dispatching or any(t.decl.symbol and t.decl.id == self._item.id for t in targets):
                        yield Use(source, ref)

    @cached_property
    def names(self) -> list[Node] | None:
        """The node of its name at each reference. None if a guess, such as an untyped `app.RIGHTS`, may be one more."""
        own = self._head.by_id([self._item.id]).values()
        if self.references is None or any(edges.possible_callers(self._head, own, self._floor).values()):
            return None
        found = []
        for source in sorted({use.source for use in self.references}):
            content = decode(self._head.reader.content(source.blob)).encode()
            root = effect_syntax_of(source.dialect.folder).parse(content, source.dialect.name)
            starts = line_starts(content)
            for ref in (use.ref for use in self.references if use.source == source):
                offset = starts[ref.line - 1] + ref.column
                node = root.descendant_for_byte_range(offset, offset + 1) if root is not None else None
                if node is None:
                    return None
                found.append(node)
        return found
