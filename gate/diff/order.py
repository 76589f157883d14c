"""Finds the symbols whose text stayed and whose place in the file changes what runs.

`class Square(Shape)` moved above `class Shape` is changed: it now raises when the file is imported.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from gate.diff.matching import Match
from gate.diff.outlines import Item
from gate.facts.exprs import Call, Name


def upset_by_order(matches: Sequence[Match]) -> Iterator[Match]:
    """`matches` are the symbols that one file kept."""
    yield from _moved_past_statements(matches)
    yield from _swapped(matches)
    yield from _moved_past_dependencies(matches)


def _place(item: Item) -> tuple[int, int]:
    """Where a symbol's first definition stands. Of two on one line, the first is listed first."""
    return item.symbol.start_line, item.at


def _moved_past_statements(matches: Sequence[Match]) -> Iterator[Match]:
    """The file or type whose own statements a symbol moved past, as `RATE = load()` past `configure()`."""
    by_index = {new.at: Match(old, new) for old, new in matches}
    successor = {old.at: new.at for old, new in matches}
    for old, new in matches:
        if len(old.fingerprint.positions) == len(new.fingerprint.positions):
            for (was_in, before), (now_in, after) in zip(
                old.fingerprint.positions, new.fingerprint.positions, strict=True
            ):
                if (successor.get(was_in), before) != (now_in, after) and now_in in by_index:
                    yield by_index[now_in]


def _swapped(matches: Sequence[Match]) -> Iterator[Match]:
    """Where order is meaning, as among field initialisers, the symbols that left their places."""
    sequences: dict[tuple[int, str], list[Match]] = defaultdict(list)
    for old, new in matches:
        if new.fingerprint.sequence and old.fingerprint.sequence == new.fingerprint.sequence:
            sequences[new.symbol.parent, new.fingerprint.sequence].append(Match(old, new))
    for members in sequences.values():
        before = sorted(members, key=lambda match: _place(match.old))
        after = sorted(members, key=lambda match: _place(match.new))
        if before != after:
            # Of two neighbours that swap, either can be said to have moved, so both directions are compared.
            for one, other in ((before, after), (after, before)):
                for tag, start, end, _, _ in SequenceMatcher(None, one, other, autojunk=False).get_opcodes():
                    yield from one[start:end] if tag != "equal" else ()


def _moved_past_dependencies(matches: Sequence[Match]) -> Iterator[Match]:
    """Each symbol that is now defined on the other side of a sibling that its definition reads."""
    if sorted(matches, key=lambda match: _place(match.old)) == sorted(matches, key=lambda match: _place(match.new)):
        return
    siblings = {(new.symbol.parent, new.symbol.name): Match(old, new) for old, new in matches}
    for user, name in _reads(matches):
        read = siblings.get((user.new.symbol.parent, name))
        if read is not None and (_place(read.old) < _place(user.old)) != (_place(read.new) < _place(user.new)):
            yield user


def _reads(matches: Sequence[Match]) -> Iterator[tuple[Match, str]]:
    """The names that must exist when a symbol is defined: `Shape` in `class Square(Shape)`, `a` in `b = a + 1`."""
    yield from ((match, name) for match in matches for name in match.new.fingerprint.needs)
    variables = {
        new.at: Match(old, new)
        for old, new in matches
        if new.fingerprint.positions and new.symbol.kind in ("variable", "constant")
    }
    names = {new.symbol.name for _, new in variables.values()}
    for ref in matches[0].new.version.facts.refs if len(variables) > 1 else ():
        root = ref.expr.callee if type(ref.expr) is Call else ref.expr
        if ref.owner in variables and type(root) is Name and root.name in names:
            yield variables[ref.owner], root.name
