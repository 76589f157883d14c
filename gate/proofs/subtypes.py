"""The types that inherit from a type, at any distance.

`subtypes(change, "python", "store.py::Store")` gives `Disk` for `class Disk(Store)`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts.exprs import ANY
from gate.facts.file import CALLS, EXTENDS, IMPLEMENTS
from gate.model import path_of
from gate.proofs.edits import MIN_PROOF_CONFIDENCE, per_change
from gate.resolve import dispatch, inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import FOUND, Instance, Site, TypeDef

if TYPE_CHECKING:
    from gate.proofs.change import Change, Side


def has_member(resolver: Resolver, type_: TypeDef, name: str) -> bool:
    """Whether a type declares or inherits a member, or a framework supplies it, as the reverse side of a relation."""
    if inheritance.candidates(resolver, type_, name):
        return True
    site = Site(type_.decls[0].path, type_.decls[0].scope)
    return resolver.member(type_.generic, name, ANY, site).state == FOUND


@per_change
def subtypes(change: Change, family: str, type_id: str) -> tuple[TypeDef, ...]:
    """At the head. Every site of a removed member asks about the same type, so the answer is kept."""
    return tuple(_find(change.head, family, type_id))


def _find(side: Side, family: str, type_id: str) -> Iterator[TypeDef]:
    paths: set[str] = set()
    seen, frontier = {type_id}, [type_id]
    while frontier:
        links = [link for link in side.links_to(frontier, MIN_PROOF_CONFIDENCE) if link.kind in (EXTENDS, IMPLEMENTS)]
        frontier = sorted({link.source for link in links} - seen)
        seen.update(frontier)
        paths.update(map(path_of, frontier))
    resolver = side.resolver(family)
    for file in side.files(paths):
        for _, type_ in dispatch.declared_types(resolver, file.path, file.facts):
            ancestors = [each for each in inheritance.lineage(resolver, type_)[1:] if type(each) is Instance]
            if any(each.type.decls[0].id == type_id for each in ancestors):
                yield type_


def only_subtypes_are_instantiated(change: Change, family: str, type_id: str) -> bool:
    """Whether the repository calls `Disk()` and never `Store()`, so that a `Store` is always one of its subclasses."""
    ids = [type_.decls[0].id if type_.decls[0].symbol else None for type_ in subtypes(change, family, type_id)]
    links = change.head.links_to([type_id, *filter(None, ids)], MIN_PROOF_CONFIDENCE)
    instantiated = {link.target for link in links if link.kind == CALLS}
    # A class inside a function has no id, and so no links. It is there to be instantiated.
    return type_id not in instantiated and (bool(instantiated) or None in ids)
