"""Finds the symbols whose text stayed and whose place in the file changes what runs.

`class Square(Shape)` moved above `class Shape` is changed: it now raises when the file is imported.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from gate.diff.outlines import Item
from gate.facts.exprs import Call, Name

Match = tuple[Item, Item]
"""One symbol at the base and at the head."""


def upset_by_order(matches: Sequence[Match]) -> Iterator[Match]:
    """`matches` are the symbols that one file kept."""
    yield from _containers_passed(matches)
    yield from _swapped(matches)
    yield from _passed_what_they_read(matches)


def _place(item: Item) -> tuple[int, int]:
    """Where a symbol's first definition stands. Of two on one line, the first is listed first."""
    return item.symbol.start_line, item.at


def _containers_passed(matches: Sequence[Match]) -> Iterator[Match]:
    """The file or type whose own code a pinned symbol moved past."""
    by_index = {new.at: (old, new) for old, new in matches}
    successor = {old.at: new.at for old, new in matches}
    for old, new in matches:
        if len(old.fingerprint.follows) == len(new.fingerprint.follows):
            for (was_in, before), (now_in, after) in zip(old.fingerprint.follows, new.fingerprint.follows, strict=True):
                if (successor.get(was_in), before) != (now_in, after) and now_in in by_index:
                    yield by_index[now_in]


def _swapped(matches: Sequence[Match]) -> Iterator[Match]:
    """The symbols of each sequence that left their places. One that others merely closed up behind did not."""
    sequences: dict[tuple[int, str], list[Match]] = defaultdict(list)
    for old, new in matches:
        if new.fingerprint.sequence and old.fingerprint.sequence == new.fingerprint.sequence:
            sequences[new.symbol.parent, new.fingerprint.sequence].append((old, new))
    for members in sequences.values():
        before = sorted(members, key=lambda match: _place(match[0]))
        after = sorted(members, key=lambda match: _place(match[1]))
        if before != after:
            # Of two neighbours that swap, either can be said to have moved, so both directions are compared.
            for one, other in ((before, after), (after, before)):
                for tag, start, end, _, _ in SequenceMatcher(None, one, other, autojunk=False).get_opcodes():
                    yield from one[start:end] if tag != "equal" else ()


def _passed_what_they_read(matches: Sequence[Match]) -> Iterator[Match]:
    """Each symbol that is now defined on the other side of a sibling that its definition reads."""
    if sorted(matches, key=lambda match: _place(match[0])) == sorted(matches, key=lambda match: _place(match[1])):
        return
    siblings = {(new.symbol.parent, new.symbol.name): (old, new) for old, new in matches}
    for reader, name in _reads(matches):
        read = siblings.get((reader[1].symbol.parent, name))
        if read is not None and (_place(read[0]) < _place(reader[0])) != (_place(read[1]) < _place(reader[1])):
            yield reader


def _reads(matches: Sequence[Match]) -> Iterator[tuple[Match, str]]:
    """What a symbol says that it needs, and the variables that a pinned variable's initialiser names."""
    yield from ((match, name) for match in matches for name in match[1].fingerprint.needs)
    variables = {
        new.at: (old, new)
        for old, new in matches
        if new.fingerprint.follows and new.symbol.kind in ("variable", "constant")
    }
    names = {new.symbol.name for _, new in variables.values()}
    for ref in matches[0][1].version.facts.refs if len(variables) > 1 else ():
        root = ref.expr.callee if type(ref.expr) is Call else ref.expr
        if ref.owner in variables and type(root) is Name and root.name in names:
            yield variables[ref.owner], root.name
