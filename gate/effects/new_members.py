"""Counts what a new member changes for existing code as edited too.

A new `BLUE` in an enum that `list(Colour)` runs through changes `Colour`. In C it also renumbers the members after it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace
from tree_sitter import Node

from gate.diff.changes import Edit
from gate.diff.drift import Drift
from gate.diff.outlines import Item, Version
from gate.effects.drafts import Draft
from gate.effects.uses import Uses
from gate.facts.exprs import Attr
from gate.facts.file import FUNCTION_KINDS, TYPE_KINDS
from gate.languages.effect_syntax import effect_syntax_of
from gate.resolve.values import Site
from gate.resolve.view import TooDeep
from gate.text import decode


def with_what_new_members_change(drift: Drift) -> Drift:
    drafts: dict[Version, Draft] = {}
    uses: dict[Item, Uses] = {}
    edits = dict(drift.diff.edits)
    for member in _new_members(drift):
        version, owner = member.version, member.parent
        syntax = effect_syntax_of(version.source.dialect.folder)
        if version not in drafts:
            drafts[version] = Draft(version, decode(drift.head.reader.content(version.source.blob)).encode(), syntax)
        name = drafts[version].node_at(*member.symbol.places[0])
        asked = partial(_mentions, uses.setdefault(owner, Uses(owner, drift.head, drift.floor)))
        changed = syntax.changed_by_member(name, asked) if name is not None else ()
        if _hides_an_inherited_field(drift, member):
            changed = [*changed, owner.symbol.name]
        old = drift.diff.new_files[version.path].old
        for item in (owner, *owner.members) if changed and old is not None else ():
            was = drift.predecessor.get(item.id)
            if item.symbol.name in changed and old is not None and was is not None and was in old.ids:
                edits.setdefault(item.id, Edit("body", old.item(was), item))
    return replace(drift, diff=replace(drift.diff, edits=edits))


def _new_members(drift: Drift) -> Iterator[Item]:
    """Those of types that were there before."""
    for edit in drift.diff.edits.values():
        new = edit.new if edit.old is None else None
        if new and new.symbol.places and new.parent.symbol.kind in TYPE_KINDS and new.parent.id in drift.predecessor:
            yield new


def _hides_an_inherited_field(drift: Drift, member: Item) -> bool:
    """With a new `retries = 0` in a subclass, the base's own `self.retries` reads that."""
    version, family = member.version, member.version.source.dialect.family
    if member.symbol.kind in FUNCTION_KINDS:
        return False
    owner = next((each for each in version.facts.decls if each.symbol == member.parent.symbol.qualified), None)
    if owner is None:
        return False
    resolver, site = drift.head.resolver(family), Site(version.path, owner.scope)
    try:
        inherited = (resolver.find(Attr(base, member.symbol.name), site) for base in owner.bases)
        return any(each.targets for each in inherited)
    except TooDeep:
        return True


def _mentions(uses: Uses) -> Sequence[Node]:
    return uses.names or ()
