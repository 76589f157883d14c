"""Counts an enum, an object or a class as edited when existing code can see a member that it gained.

A new `Role.GUEST` changes what `Role.values()` gives, and a new function in `handlers` what `Object.keys(handlers)`
does. The language names a pattern for such code, which is looked for in the files that use the holder. Where the
answer needs the member's syntax, as for C's numbering of enumerators, `gate.effects.new_members` gives it.
"""

from __future__ import annotations

from collections.abc import Iterator

from gate.diff.changes import Diff
from gate.diff.ledger import Ledger
from gate.diff.outlines import Item, Version
from gate.index.graph import Graph
from gate.index.rows import Source
from gate.languages.effect_syntax import effect_syntax_of
from gate.model import path_of
from gate.regex import Regex
from gate.text import decode


def add_grown_holders(diff: Diff, ledger: Ledger, base: Graph, floor: float) -> None:
    """The uses are those at the base, since one that the change wrote is rated with its own symbol."""

    def is_seen(pattern: Regex[str] | None, old: Item, own: Source) -> bool:
        if pattern is None:
            return False
        users = {path_of(link.source) for link in base.links(floor, targets=[old.id])} - {old.version.path}
        return any(pattern.search(decode(base.reader.content(source.blob))) for source in (own, *base.facts(users)))

    asked: set[object] = set()
    for member, old, new in _gained_members(diff):
        syntax = effect_syntax_of(new.version.source.dialect.folder)
        questions = [(syntax.sees_gained_member(new.symbol, member.symbol), new.version.source)]
        if member.symbol.kind == "enum_member":
            questions.append((syntax.sees_new_members(new.symbol.name, _shifts_others(old, new)), old.version.source))
        for pattern, own in questions:
            if new.id not in ledger.edits and (new.id, pattern) not in asked and is_seen(pattern, old, own):
                ledger.meaning_changed(old, new)
            asked.add((new.id, pattern))


def _gained_members(diff: Diff) -> Iterator[tuple[Item, Item, Item]]:
    """Each new member of something that was there before, with that holder at the base and at the head."""
    by_name: dict[Version, dict[str, Item]] = {}
    for member in (edit.new for edit in diff.edits.values() if edit.old is None and edit.new is not None):
        # By name, since the functions of an object literal and Go's methods are not their holder's children.
        pair, name = diff.new_files[member.version.path], member.symbol.qualified.rpartition(".")[0]
        if name and pair.old is not None:
            for side in pair.sides():
                if side not in by_name:
                    by_name[side] = {each.symbol.qualified: each for each in side.items()}
            old, new = by_name[pair.old].get(name), by_name[member.version].get(name)
            if old is not None and new is not None:
                yield member, old, new


def _shifts_others(old: Item, new: Item) -> bool:
    """Whether a new member of an enum stands before an old one."""
    was, now = ([each.symbol.name for each in side.members if each.symbol.kind == "enum_member"] for side in (old, new))
    return now[: len(was)] != was
