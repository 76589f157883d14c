"""The references that a change lost and gained, from the edges of the files that were resolved again.

After `from tax import rate` becomes `from vat import rate` in shop.py,
`lost` has shop.py::total -> tax.py::rate, and `gained` has shop.py::total -> vat.py::rate.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gate.diff.changes import Diff
from gate.diff.outlines import Item
from gate.facts.file import BINDS, IMPORTS
from gate.index.graph import Graph, Link, StoredEdge
from gate.index.keys import Key, key
from gate.model import SymbolId, path_of


class Lost(NamedTuple):
    """An edge of the base that the head lacks. Its source has its id at the head."""

    link: Link
    target_now: SymbolId | None
    """What its target is called at the head. None if that is gone."""


class ReferenceDiff(Struct, frozen=True, kw_only=True):
    diff: Diff
    """The edits of text alone."""
    base: Graph
    head: Graph
    floor: float
    predecessor: Mapping[str, SymbolId]
    """By id at the head: the id at the base of each symbol of a changed file that was there before."""
    old_edges: Sequence[StoredEdge]
    lost: Sequence[Lost]
    gained: Sequence[Link]
    imported_at_base: Set[Key]
    """The files that an import led to."""
    imports_at_head: Set[tuple[Key, str]]
    """(importer, specifier) of the imports that resolve."""

    def is_new(self, head_id: str) -> bool:
        return path_of(head_id) in self.diff.new_files and head_id not in self.predecessor

    def at_base(self, head_id: str) -> Item | None:
        """A symbol of a changed file as it was. None if it is new, or its file did not change."""
        before = self.predecessor.get(head_id)
        old = self.diff.old_files[path_of(before)].old if before else None
        return old.item(before) if old and before else None


def diff_references(diff: Diff, base: Graph, head: Graph, resolved: Sequence[str], floor: float) -> ReferenceDiff:
    """Only the `resolved` files can have other edges. An edge that follows a moved symbol is the same edge."""
    olds, news = base.edges_from(resolved), head.edges_from(resolved)
    moved = {key(old): key(new.id) for old, new in diff.successor.items() if old != new.id}

    def ends(edge: StoredEdge) -> tuple[Key, Key, bool]:
        return edge.source, edge.target, edge.kind == BINDS

    def ends_at_head(edge: StoredEdge) -> tuple[Key, Key, bool]:
        return moved.get(edge.source, edge.source), moved.get(edge.target, edge.target), edge.kind == BINDS

    before = set(map(ends_at_head, olds))
    after = {ends(edge) for edge in news if edge.confidence >= floor}
    lost = as_links(base, [edge for edge in olds if edge.confidence >= floor and ends_at_head(edge) not in after])
    return ReferenceDiff(
        diff=diff,
        base=base,
        head=head,
        floor=floor,
        predecessor={new.id: SymbolId(old) for old, new in diff.successor.items()},
        old_edges=olds,
        lost=[
            Lost(replace(link, source=source), diff.at_head(link.target))
            for link in lost
            if (source := diff.at_head(link.source)) is not None
        ],
        gained=as_links(head, [edge for edge in news if edge.confidence >= floor and ends(edge) not in before]),
        imported_at_base={edge.target for edge in olds if edge.kind == IMPORTS},
        imports_at_head={(edge.source, edge.name) for edge in news if edge.kind == IMPORTS},
    )


def as_links(graph: Graph, edges: Iterable[StoredEdge]) -> list[Link]:
    edges = sorted(edges)
    nodes = graph.nodes({end for edge in edges for end in (edge.source, edge.target)})
    return [
        Link(nodes[edge.source].id, nodes[edge.target].id, edge.kind, edge.confidence, False, edge.line, edge.name)
        for edge in edges
    ]
