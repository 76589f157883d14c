"""The changed entities of a change with their users, and the generated symbols that those changes account for.

Once `berth_number` is renamed in boat.proto, that is the change. `Boat.berthNumber` of boat_pb.ts is not listed.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import cache

from gate.boundaries.schemas.catalogue import Catalogue
from gate.boundaries.schemas.generated import is_generated_from
from gate.boundaries.schemas.users import creations_without, users_of
from gate.boundaries.schemas.wanted import Identity, Wanted, plain
from gate.boundaries.sides import Code, Texts
from gate.diff.changes import Diff, Edit
from gate.diff.outlines import Item, Version
from gate.index.graph import Link
from gate.languages.schema import prisma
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
    catalogue = Catalogue(head, base, old_paths)
    users = users_of(sought, catalogue) if sought else {}
    old_lines = cache(lambda path: set(map(str.strip, base.text(path).split("\n"))))

    def with_age(user: User) -> User:
        path = path_of(user.symbol)
        pair = diff.new_files.get(path)
        if pair is None or user.doubt is not None:
            return user
        line = "".join(head.text(path).split("\n")[user.line - 1 : user.line]).strip()
        return user._replace(is_written=pair.old is None or line not in old_lines(pair.old.path))

    found = {
        id_: BoundaryChange(id_, edit.kind, "entity", users=[with_age(each) for each in users[id_]])
        for id_, (edit, _) in edits.items()
        if id_ in users
    }
    for id_, edit in diff.edits.items():
        if edit.new is not None and _is_newly_required(edit, edit.new, catalogue, base):
            changed = found.setdefault(id_, BoundaryChange(id_, edit.kind, "entity"))
            changed.users += creations_without(_wanted(id_, edit, edit.new), catalogue)
    return list(found.values())


def _is_newly_required(edit: Edit, new: Item, catalogue: Catalogue, base: Texts) -> bool:
    """Whether a Prisma model that was there before has a field that a new record needs, and did not."""
    if new.version.source.dialect.name != "prisma" or new.symbol.kind != "field" or edit.kind == "moved":
        return False
    path, before = tuple(new.name.split(".")), prisma.read(base.text(new.version.path))
    is_required = prisma.must_be_given(catalogue.at_head(new.version.path, "prisma"), path)
    return is_required and path[0] in before.members() and not prisma.must_be_given(before, path)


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
