"""Compares the symbols of the changed files. It needs no index.

changed, pairs = outline(reader, span)
diff_symbols(pairs).edits      # {"tax.py::rate": Edit("signature", old, new)}
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gate.diff.changes import Diff, Edit
from gate.diff.differences import difference
from gate.diff.matching import Match, match_in_place
from gate.diff.moves import with_moves
from gate.diff.order import upset_by_order
from gate.diff.outlines import Item, Pair, Version
from gate.facts.file import FUNCTION_KINDS


def diff_symbols(pairs: Sequence[Pair]) -> Diff:
    """Symbols are matched within their files first. What is left over has moved, or else was added or removed."""
    edits: dict[str, Edit] = {}
    successor: dict[str, Item] = {}
    gone: list[Item] = []
    added: list[Item] = []
    for pair in pairs:
        olds, news = (side.items() if side else [] for side in (pair.old, pair.new))
        if pair.old is None or pair.new is None or pair.old.path != pair.new.path:
            gone += olds
            added += news
            continue
        functions = {item.name for item in news if item.symbol.kind in FUNCTION_KINDS}
        matches, olds, news = match_in_place(olds, news)
        successor |= {old.id: new for old, new in matches}
        edits |= _edited_in_place(matches)
        for old, new in upset_by_order(matches):
            edits.setdefault(new.id, Edit("body", old, new))
        for old in olds:
            if old.name in functions and old.symbol.kind in FUNCTION_KINDS:
                # One overload went and others stay, so callers still find the name, with other parameters.
                edits.setdefault(old.id, Edit("signature", old, None))
            elif not _may_hide(pair.new, old):
                gone.append(old)
        added += [new for new in news if not _may_hide(pair.old, new)]
    old_files = {pair.old.path: pair for pair in pairs if pair.old is not None}
    new_files = {pair.new.path: pair for pair in pairs if pair.new is not None}
    diff, gone, added = with_moves(Diff(pairs, edits, successor, old_files, new_files), gone, added)
    additions = {item.id: Edit("added", None, item) for item in added}
    removals = {item.id: Edit("removed", item, None) for item in gone}
    return replace(diff, edits={**diff.edits, **additions, **removals})


def _edited_in_place(matches: Sequence[Match]) -> Iterator[tuple[str, Edit]]:
    return ((new.id, Edit(kind, old, new)) for old, new in matches if (kind := difference(old, new)))


def _may_hide(version: Version, item: Item) -> bool:
    """Whether a symbol that was not found in `version` may be in a part of it that could not be read."""
    facts = version.facts
    return bool(facts.gap) and (not facts.unread_words or not set(item.name.split(".")).isdisjoint(facts.unread_words))
