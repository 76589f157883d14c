"""The types that inherit from a type, at any distance.

`subtypes(head, "python", "store.py::Store")` gives `Disk` for `class Disk(Store)`.
"""

from __future__ import annotations

from collections.abc import Iterator

from gate.facts.file import EXTENDS, IMPLEMENTS
from gate.index.graph import Graph
from gate.model import path_of
from gate.resolve import dispatch, inheritance
from gate.resolve.values import Instance, TypeDef


def subtypes(graph: Graph, family: str, type_id: str) -> Iterator[TypeDef]:
    paths: set[str] = set()
    seen, frontier = {type_id}, [type_id]
    while frontier:
        links = [link for link in graph.links(0.7, targets=frontier) if link.kind in (EXTENDS, IMPLEMENTS)]
        frontier = sorted({link.source for link in links} - seen)
        seen.update(frontier)
        paths.update(map(path_of, frontier))
    resolver = graph.resolver(family)
    for source, facts in graph.facts(paths).items():
        for _, type_ in dispatch.declared_types(resolver, source.path, facts):
            ancestors = [each for each in inheritance.lineage(resolver, type_)[1:] if type(each) is Instance]
            if any(each.type.decls[0].id == type_id for each in ancestors):
                yield type_
