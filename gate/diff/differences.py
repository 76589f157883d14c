"""Compares the two sides of one symbol.

difference(<def rate(): return 1>, <def rate(): return 2>)        # "body"
difference(<def rate(): return 1>, <def rate(year): return 1>)    # "signature"
"""

from __future__ import annotations

import re

from gate.diff.outlines import Item
from gate.facts.file import FUNCTION_KINDS, TYPE_KINDS, WEAK, Symbol
from gate.model import ChangeKind

_ORDERED_KINDS = ("field", "enum_member")


def difference(old: Item, new: Item) -> ChangeKind | None:
    """None if they differ at most cosmetically. A file has no signature, so any edit of it is one of its body."""
    before, after = old.fingerprint, new.fingerprint
    if not old.is_file and (before.signature != after.signature or _is_reordered(old, new)):
        return "signature"
    return "body" if (before.body, before.signature) != (after.body, after.signature) else None


def is_called_differently(old: Item, new: Item) -> bool:
    """Whether parameters, a type or bases changed in a move. What stands before them, such as `export`, may differ."""
    if old.is_file or any(old.digests(each).signature == new.digests(each).signature for each in (False, True)):
        return False
    if old.symbol.key and old.symbol.key == new.symbol.key:
        return False  # The same parameter types. One side may leave its defaults to a prototype.
    before, after = (re.findall(r"[\w*?=.]+", _after_name(item.symbol)) for item in (old, new))
    return before != after


def _after_name(symbol: Symbol) -> str:
    """`year: int): number` of `export function rate(year: int): number`."""
    rest = re.split(rf"\b{re.escape(symbol.name)}\b", symbol.signature, maxsplit=1)[-1]
    return rest.partition("(")[2].replace("=>", "") if symbol.kind in FUNCTION_KINDS else rest


def _is_reordered(old: Item, new: Item) -> bool:
    """Whether the fields, enum members or virtual methods that a type kept stand in another order."""
    if old.symbol.kind not in TYPE_KINDS:
        return False
    before, after = _layout(old), _layout(new)
    kept = set(before) & set(after)
    return [name for name in before if name in kept] != [name for name in after if name in kept]


def _layout(item: Item) -> list[str]:
    fields = [m.symbol.name for m in item.members if m.symbol.kind in _ORDERED_KINDS and not m.symbol.flags & WEAK]
    return [*fields, *item.version.layouts.get(item.symbol.qualified, ())]
