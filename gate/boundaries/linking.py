"""Adds to a change's drift the users of what it does at its boundaries, so that their radii are walked like any other.

with_users(drift, boundaries).first_hops["requirements.txt::tabulator"]     # [Link("sheet.py::draw", ...)]
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from gate.boundaries.reading import Boundaries
from gate.boundaries.sides import Code, Texts
from gate.diff.changes import Edit
from gate.diff.drift import Drift
from gate.facts.file import IMPORTS
from gate.index.graph import Graph, GraphNode, Link
from gate.model import Gap, SymbolId, path_of
from gate.proofs.boundaries import BoundaryChange, User
from gate.resolve.link import STATED

_SCHEMAS = "schema"
_BOOKKEEPING = frozenset({
    "revision", "down_revision", "branch_labels", "depends_on", "Migration.dependencies", "Migration.initial",
    "Migration.replaces", "Migration.run_before",
})  # fmt: skip
"""What places a migration in its chain. Only its tool reads these."""
_MIGRATION_PARTS = frozenset({"upgrade", "downgrade", "Migration", "Migration.operations", "Migration.atomic"})
"""Every migration has these, so a new one's file stands for them."""


def with_users(drift: Drift, boundaries: Boundaries) -> Drift:
    diff, base, head = drift.diff, Texts(drift.base.reader.repo, drift.base.snapshot), Code(drift.head)
    changes = {each.id: each for each in reversed(list(_outside_the_graph(boundaries, head)))}
    migrations = boundaries.migrations.paths if boundaries.migrations else ()
    unlisted = {id_ for id_, edit in diff.edits.items() if path_of(id_) in migrations and _is_bookkeeping(edit)}
    # A manifest's own change is told by its dependencies.
    unlisted |= {each.path for each in changes.values() if each.upgrade and each.path in diff.old_files}
    unlisted = {id_ for id_ in unlisted if not drift.first_hops.get(id_)}
    if schemas := [side for pair in diff.pairs for side in pair.sides() if side.source.dialect.family == _SCHEMAS]:
        from gate.boundaries.schemas.changes import accounted_for, entity_changes

        entities = entity_changes(diff, schemas, base, head)
        changes |= {each.id: each for each in entities}
        unlisted |= accounted_for(diff, schemas, entities, drift.first_hops, (base, head))
    first_hops = dict(drift.first_hops)
    for id_, each in changes.items():
        if each.subject != "migration":
            first_hops[id_] = [*first_hops.get(id_, ()), *_links(id_, each.users, drift.floor)]
        if each.subject in ("column", "table"):
            # A Prisma model stands for the table, so the queries of its field are queries of the column.
            models = drift.head.by_id(user.symbol for user in each.users).values()
            links = (link for node in models for link in links_into(drift.head, node, drift.floor))
            first_hops[id_] = [*first_hops[id_], *[replace(link, target=SymbolId(id_)) for link in links]]
    return replace(
        drift, first_hops=first_hops, boundaries=[changes[id_] for id_ in sorted(changes)], unlisted=unlisted
    )


def links_into(graph: Graph, node: GraphNode, floor: float) -> list[Link]:
    """The uses of a symbol that the graph has no edges for: those of a schema's entity by code."""
    if node.family != _SCHEMAS or node.kind == "file":
        return []
    from gate.boundaries.schemas.users import users_in

    return _links(node.id, users_in(graph, node), floor)


def _outside_the_graph(boundaries: Boundaries, head: Code) -> Iterator[BoundaryChange]:
    for comparison in boundaries.dependencies:
        from gate.boundaries.dependencies import dependency_changes

        yield from dependency_changes(comparison, head)
    if boundaries.data:
        from gate.boundaries.data_files import data_changes

        # Only now is it known which of the files are imported.
        imported = {each.id: each for each in data_changes(boundaries.data, head)}
        boundaries.read.update(imported)
        boundaries.gaps += [Gap(e.path, e.problem) for e in boundaries.data if e.problem and e.path in imported]
        yield from imported.values()
    if boundaries.migrations and boundaries.migrations.losses:
        from gate.boundaries.migrations.users import loss_changes

        yield from loss_changes(boundaries.migrations.losses, head)
    for path, line, name, words, _ in boundaries.migrations.breaks if boundaries.migrations else ():
        user = User(path, line, name, STATED, doubt="the migration tool's settings are not read")
        yield BoundaryChange(f"{path}::{name}", "body", "migration", line, [user], reason=words)


def _is_bookkeeping(edit: Edit) -> bool:
    return edit.item.name in _BOOKKEEPING or (edit.item.name in _MIGRATION_PARTS and edit.kind == "added")


def _links(target: str, users: Iterable[User], floor: float) -> list[Link]:
    """A file that imports something is a dependent only if none of its symbols is."""
    users = [each for each in users if each.confidence >= floor]
    with_symbols = {path_of(each.symbol) for each in users if each.kind != IMPORTS}
    return [
        Link(SymbolId(each.symbol), SymbolId(target), each.kind, each.confidence, False, each.line, each.name)
        for each in users
        if each.kind != IMPORTS or path_of(each.symbol) not in with_symbols
    ]
