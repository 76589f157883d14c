"""The changed entities of a change with their users, and the generated symbols that those changes account for.

Once `berth_number` is renamed in boat.proto, that is the change. `Boat.berthNumber` of boat_pb.ts is not listed.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import cache

from gate.boundaries.schemas.catalogue import Catalogue
from gate.boundaries.schemas.generated import is_generated_from
from gate.boundaries.schemas.users import users_of
from gate.boundaries.schemas.wanted import Identity, Wanted, plain
from gate.boundaries.sides import Code, Texts
from gate.diff.changes import Diff, Edit
from gate.diff.outlines import Item, Version
from gate.index.graph import Link
from gate.model import path_of
from gate.proofs.boundaries import BoundaryChange, User


def entity_changes(diff: Diff, schemas: Sequence[Version], base: Texts, head: Code) -> list[BoundaryChange]:
    """`schemas` are both sides of the changed schema files."""
    dialects = {each.path: each.source.dialect.name for each in schemas}
    edits = {
        id_: (edit, _wanted(id_, edit, edit.old))
        for id_, edit in diff.edits.items()
        if edit.old is not None and not edit.old.is_file and edit.old.version.path in dialects
    }
    # A type that only went to another file, and the members of a renamed type, are still called what they were.
    sought = [wanted for edit, wanted in edits.values() if edit.kind != "moved" or wanted.is_gone]
    old_paths = {path: dialect for path, dialect in dialects.items() if path in diff.old_files}
    users = users_of(sought, Catalogue(head, base, old_paths)) if sought else {}
    old_lines = cache(lambda path: set(map(str.strip, base.text(path).split("\n"))))

    def with_age(user: User) -> User:
        path = path_of(user.symbol)
        pair = diff.new_files.get(path)
        if pair is None or user.doubt is not None:
            return user
        line = "".join(head.text(path).split("\n")[user.line - 1 : user.line]).strip()
        return user._replace(is_written=pair.old is None or line not in old_lines(pair.old.path))

    return [
        BoundaryChange(id_, edit.kind, "entity", users=[with_age(each) for each in users[id_]], reason=_reason(edit))
        for id_, (edit, _) in edits.items()
        if id_ in users
    ]


def _wanted(id_: str, edit: Edit, old: Item) -> Wanted:
    item = edit.new if edit.new is not None and edit.kind != "moved" else old
    names, around = [], item
    while not around.is_file:
        names.append(around.symbol.name)
        around = around.parent
    dialect = item.version.source.dialect.name
    is_gone = edit.new is None or plain(edit.new.symbol.name) != plain(old.symbol.name)
    identity = Identity(id_, item.version.path, dialect, tuple(names[::-1]), item.symbol.kind, item.symbol.signature)
    return Wanted(identity, is_gone, old.symbol.signature)


def _reason(edit: Edit) -> str:
    if edit.new is None:
        return "removed"
    return f"renamed to `{edit.new.name}`" if edit.kind == "moved" else "changed"


def accounted_for(
    diff: Diff,
    schemas: Sequence[Version],
    entities: Collection[BoundaryChange],
    first_hops: Mapping[str, Sequence[Link]],
    sides: tuple[Texts, Texts],
) -> set[str]:
    """The edits in files that were generated from a changed schema. One that strands other users than those of the
    changed entities is a change of its own, as when a new generator names things differently."""
    base, head = sides
    sources = {(each.path, each.source.dialect.name) for each in schemas}
    outputs = {
        path
        for path in {*diff.old_files, *diff.new_files} - {path for path, _ in sources}
        if any(is_generated_from(head if path in diff.new_files else base, path, *source) for source in sources)
    }
    known = {user.symbol for each in entities for user in each.users}
    return {
        id_
        for id_ in diff.edits
        if path_of(id_) in outputs
        and all(link.source in known or path_of(link.source) in outputs for link in first_hops.get(id_, ()))
    }
