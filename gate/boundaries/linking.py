"""Adds to a change's drift the users of what it does at its boundaries, so that their radii are walked like any other.

with_users(drift, boundaries).first_hops["requirements.txt::tabulator"]     # [Link("sheet.py::draw", ...)]
"""

from __future__ import annotations

from collections.abc import Iterable

from msgspec.structs import replace

from gate.boundaries.reading import Boundaries
from gate.boundaries.sides import Code
from gate.diff.drift import Drift
from gate.facts.file import IMPORTS
from gate.index.graph import Link
from gate.model import SymbolId, path_of
from gate.proofs.boundaries import BoundaryChange, User


def with_users(drift: Drift, boundaries: Boundaries) -> Drift:
    head = Code(drift.head)
    changes: dict[str, BoundaryChange] = {}
    for comparison in boundaries.dependencies:
        from gate.boundaries.dependencies import dependency_changes

        for each in dependency_changes(comparison, head):
            changes.setdefault(each.id, each)
    if not changes:
        return drift
    first_hops, edits = dict(drift.first_hops), dict(drift.diff.edits)
    for id_, each in changes.items():
        first_hops[id_] = [*first_hops.get(id_, ()), *links(id_, each.users, drift.floor)]
        # The manifest's own change is told by its dependencies, unless it also leads an import elsewhere.
        manifest = edits.get(each.path)
        if manifest and manifest.kind == "body" and each.subject == "dependency" and not first_hops.get(each.path):
            del edits[each.path]
    diff = replace(drift.diff, edits=edits)
    return replace(drift, diff=diff, first_hops=first_hops, boundaries=list(changes.values()))


def links(target: str, users: Iterable[User], floor: float) -> list[Link]:
    """A file that imports a package is a dependent only if none of its symbols is."""
    users = [each for each in users if each.confidence >= floor]
    with_symbols = {path_of(each.symbol) for each in users if each.kind != IMPORTS}
    return [
        Link(SymbolId(each.symbol), SymbolId(target), each.kind, each.confidence, False, each.line, each.name)
        for each in users
        if each.kind != IMPORTS or path_of(each.symbol) not in with_symbols
    ]
