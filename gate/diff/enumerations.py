"""Counts an enum as edited when existing code can see a member that it gained.

A new `Role.GUEST` changes what `Role.values()` gives. Where each use is like `Role.OWNER`, it is only an addition.
"""

from __future__ import annotations

from gate.diff.changes import Diff
from gate.diff.ledger import Ledger
from gate.diff.outlines import Item
from gate.index.graph import Graph
from gate.languages.effect_syntax import effect_syntax_of
from gate.model import path_of
from gate.text import decode


def add_grown_enums(diff: Diff, ledger: Ledger, base: Graph, floor: float) -> None:
    """The uses are those at the base, since one that the change wrote is rated with its own symbol."""
    added = (edit.new for edit in diff.edits.values() if edit.old is None and edit.new is not None)
    for new in {each.parent for each in added if each.symbol.kind == "enum_member"}:
        pair = diff.new_files[new.version.path]
        old = next((each for each in pair.old.items() if each.id == new.id), None) if pair.old is not None else None
        if old is not None and new.id not in ledger.edits and _is_seen(old, new, base, floor):
            ledger.meaning_changed(old, new)


def _is_seen(old: Item, new: Item, base: Graph, floor: float) -> bool:
    was, now = ([each.symbol.name for each in side.members if each.symbol.kind == "enum_member"] for side in (old, new))
    syntax = effect_syntax_of(new.version.source.dialect.family)
    pattern = syntax.sees_new_members(new.symbol.name, shifts_others=now[: len(was)] != was)
    if pattern is None:
        return False
    paths = {path_of(link.source) for link in base.links(floor, targets=[old.id])} | {old.version.path}
    return any(pattern.search(decode(base.reader.content(source.blob))) for source in base.facts(paths))
