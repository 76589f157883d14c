"""Reads the repository's own functions and macros that a symbol uses, since a name does not say all that they do.

`LOG_ERROR("full")` looks like a log statement until one reads `#define LOG_ERROR(text) die(text)`.
"""

from __future__ import annotations

from collections.abc import Container, Iterable
from functools import cached_property
from typing import NamedTuple

from gate.diff.outlines import Item
from gate.facts.file import FUNCTION_KINDS
from gate.index.graph import Graph, GraphNode
from gate.text import decode


class Callee(NamedTuple):
    source: str
    is_macro: bool


class Callees:
    """Those of one side of an edited symbol. Nothing is looked up until a proof asks."""

    def __init__(self, item: Item, graph: Graph, floor: float) -> None:
        self._item, self._graph, self._floor = item, graph, floor
        self._lines: dict[str, list[str]] = {}

    def named(self, names: Container[str]) -> list[Callee]:
        """Those with one of these names, and whatever a macro among them uses in turn."""
        found = {each.id: each for each in self._direct if each.name in names}
        macros = [each.id for each in found.values() if each.kind == "macro"]
        while macros:
            further = [each for each in self._used_by(macros) if each.id not in found]
            found |= {each.id: each for each in further}
            macros = [each.id for each in further if each.kind == "macro"]
        return [Callee(self._source(each), each.kind == "macro") for each in found.values()]

    def means_only(self, callee: Item) -> bool:
        """Whether its calls by that name lead to `callee` and nowhere else, such as to an override."""
        return [each.id for each in self._direct if each.name == callee.symbol.name] == [callee.id]

    def macros(self) -> list[str]:
        names = {each.name for each in self._direct if each.kind == "macro"}
        return [each.source for each in self.named(names) if each.is_macro]

    @cached_property
    def _direct(self) -> list[GraphNode]:
        return self._used_by([self._item.id])

    def _used_by(self, ids: Iterable[str]) -> list[GraphNode]:
        targets = self._graph.by_id({link.target for link in self._graph.links(self._floor, sources=ids)})
        return [each for each in targets.values() if each.kind == "property" or each.kind in FUNCTION_KINDS]

    def _source(self, node: GraphNode) -> str:
        if node.path not in self._lines:
            (file,) = self._graph.facts([node.path])
            self._lines[node.path] = decode(self._graph.reader.content(file.blob)).split("\n")
        return "\n".join(self._lines[node.path][node.start_line - 1 : node.end_line])
