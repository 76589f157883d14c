"""The whole graph, in an order that makes equal graphs equal bytes.

export(graph).edges      # [ExportedEdge("shop.py::total", "tax.py::rate", "CALLS", 0.9, False)]
"""

from __future__ import annotations

from msgspec import Struct

from gate.index.edges import strongest_links
from gate.index.graph import Graph

FLOOR = 0.5
"""Guesses among several namesakes are left out: there would be a quadratic number of them."""


class ExportedSymbol(Struct):
    id: str
    path: str
    name: str
    kind: str
    start_line: int
    end_line: int


class ExportedEdge(Struct):
    source: str
    target: str
    kind: str
    confidence: float
    dispatch: bool


class Export(Struct, kw_only=True):
    schema: int = 1
    symbols: list[ExportedSymbol]
    edges: list[ExportedEdge]


def export(graph: Graph) -> Export:
    """Of several references between two symbols, the most certain stands for all."""
    symbols = [ExportedSymbol(n.id, n.path, n.name, n.kind, n.start_line, n.end_line) for n in graph.all_nodes()]
    return Export(symbols=symbols, edges=[ExportedEdge(*link) for link in strongest_links(graph, FLOOR)])
