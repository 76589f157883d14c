"""Answers what the rules ask about a change, from the index, the diff and git. `gate.proofs.change` has the questions.

`CheckedChange(...).head.links_to(["tax.py::vat"])` is a query of the head's graph, at the policy's confidence floor.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from gate.boundaries.sides import Code
from gate.diff.drift import Drift
from gate.diff.tree import HeadTree
from gate.git import Repo, Span
from gate.git.grep import files_matching
from gate.impact.radius import Radius
from gate.impact.settings import Settings
from gate.index.file_graph import files_using
from gate.index.graph import Graph, GraphNode, Link, StoredEdge
from gate.index.names import declared_names
from gate.proofs.faults import TOO_DEEP, Fault, Place
from gate.regex import lazy
from gate.resolve.resolver import Resolver
from gate.text import decode

if TYPE_CHECKING:
    from gate.findings.routes import CheckedRoutes

_SAMPLE_FOLDER = lazy(
    r"(^|/)(_*(test)?fixtures?_*|testdata|test[-_]data|_*snapshots_*|templates?|compile[-_]fail|docs?)/"
)
"""Code in such folders is often partial or wrong on purpose, unless production code uses it."""


class CheckedChange:
    """`resolved` are the files whose links may differ between base and head, and `radii` are by changed id."""

    def __init__(
        self,
        repo: Repo,
        span: Span,
        settings: Settings,
        drift: Drift,
        resolved: Sequence[str],
        radii: Mapping[str, Radius],
    ) -> None:
        self._repo, self._span, self._settings = repo, span, settings
        self._drift, self._resolved, self._radii = drift, resolved, radii
        self.diff, self.lost, self.boundaries = drift.diff, drift.lost, drift.boundaries
        self.base, self.head = IndexedSide(drift.base, drift.floor), IndexedSide(drift.head, drift.floor)
        self.tree = HeadTree(drift.head.reader, span)
        self.memo: dict[object, Any] = {}
        self.max_depth = settings.max_depth
        self.reported: set[Place] = set()
        self.replaced: set[str] = set()

    @cached_property
    def new_faults(self) -> list[Fault]:
        now = [fault for fault in self._drift.head.faults(self._resolved) if fault.rule != TOO_DEEP]
        old = self._drift.base.faults(self._resolved) if now else []
        standing = {(fault.symbol, fault.name, fault.rule) for fault in now}
        before = {(fault.symbol, fault.name, fault.rule) for fault in old}
        followed = [(self.diff.at_head(symbol), name, rule) for symbol, name, rule in before]
        known: set[tuple[str | None, str, str]] = set(followed)
        # A fault that left one symbol and turned up in another went along with its code.
        carried = Counter((name, rule) for symbol, name, rule in followed if (symbol, name, rule) not in standing)
        new = []
        for fault in now:
            identity = (fault.symbol, fault.name, fault.rule)
            if identity not in known and carried[fault.name, fault.rule] and fault.symbol in self.diff.edits:
                carried[fault.name, fault.rule] -= 1
                known.add(identity)
            if identity not in known:
                new.append(fault)
        return new

    @cached_property
    def routes(self) -> CheckedRoutes | None:
        if not self._drift.base.has_routes():
            return None
        from gate.findings.routes import CheckedRoutes

        return CheckedRoutes(self._drift, self._resolved, self._settings)

    def base_links(self, name: str) -> list[Link]:
        edges = self._base_edges.get(name, ())
        nodes = self._drift.base.nodes({end for edge in edges for end in (edge.source, edge.target)})
        return [Link(nodes[e.source].id, nodes[e.target].id, e.kind, e.confidence, False, e.line, name) for e in edges]

    @cached_property
    def _base_edges(self) -> dict[str, list[StoredEdge]]:
        found = defaultdict(list)
        for edge in self._drift.old_edges:
            found[edge.name].append(edge)
        return found

    def at_base(self, id_: str) -> str | None:
        return self._drift.predecessor.get(id_)

    def chain(self, changed: str, symbol: str) -> list[str]:
        radius = self._radii.get(changed)
        via = {each.id: each.via for each in (*radius.dependents, *radius.tests)} if radius is not None else {}
        chain = [symbol]
        while chain[0] in via:
            chain.insert(0, via[chain[0]])
        return chain if symbol in via else []

    def edited_files(self, pattern: str) -> list[tuple[str, str]]:
        return [
            (self.content(each.old_blob) if each.old_blob else "", self.content(each.new_blob))
            for each in self._repo.diff(self._span.base, self._span.head)
            if each.new_blob and re.search(pattern, each.new_path or "")
        ]

    def content(self, blob: str) -> str:
        return decode(self._drift.head.reader.content(blob))

    def family(self, path: str) -> str:
        pair = self.diff.old_files.get(path) or self.diff.new_files.get(path)
        return next(pair.sides()).source.dialect.family if pair else self._drift.head.by_id([path])[path].family

    def is_test(self, path: str) -> bool:
        return self._settings.is_test(path)

    def is_excluded(self, path: str) -> bool:
        return self._settings.is_excluded(path)

    def is_sample(self, path: str) -> bool:
        if not _SAMPLE_FOLDER.search(path):
            return False
        users = files_using(self._drift.head, path, self._drift.floor)
        return all(_SAMPLE_FOLDER.search(user) or self.is_test(user) for user in users)


class IndexedSide(Code):
    def __init__(self, graph: Graph, floor: float) -> None:
        super().__init__(graph)
        self._floor = floor

    def resolver(self, family: str) -> Resolver:
        return self.graph.resolver(family)

    def links_to(self, ids: Iterable[str], floor: float | None = None) -> list[Link]:
        return self.graph.links(self._floor if floor is None else floor, targets=ids)

    def links_from(self, ids: Iterable[str]) -> list[Link]:
        return self.graph.links(self._floor, sources=ids)

    def header(self, id_: str) -> GraphNode | None:
        return self.graph.by_id([id_]).get(id_)

    def paths_declaring(self, family: str, name: str) -> list[str]:
        return [node.path for node in self.graph.named(family, name)]

    def declared(self, names: Collection[str]) -> set[str]:
        return declared_names(self.graph, names)

    def is_assigned(self, family: str, name: str) -> bool:
        return self.graph.is_assigned(family, name)

    def has(self, path: str) -> bool:
        return self._repo.blob_at(self.graph.snapshot, path) is not None

    def text(self, path: str) -> str:
        """A file over the size limit is not read."""
        if path not in self._texts:
            blob = self._repo.blob_at(self.graph.snapshot, path)
            self._texts[path] = decode(self.graph.reader.content(blob)) if blob else ""
        return self._texts[path]

    def ignored(self, paths: Iterable[str]) -> set[str]:
        return self._repo.ignored(paths, self.graph.snapshot)

    def paths_matching(self, patterns: Sequence[str], skipped_endings: Iterable[str]) -> list[str]:
        return files_matching(self._repo, self.graph.snapshot, patterns, skipped_endings)
