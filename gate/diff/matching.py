"""Pairs the symbols of a file at the base with those of the same file at the head.

match_in_place(<add(int), add(long), drop()>, <add(int), add(double), keep()>)
# pairs add(int) with add(int) and add(long) with add(double), and leaves drop() and keep()
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import NamedTuple

from gate.diff.outlines import Item

Identity = Callable[[Item], Hashable]
"""What two symbols must share to be taken for the same one. None matches nothing."""


class Match(NamedTuple):
    """One symbol at the base and at the head."""

    old: Item
    new: Item


class Matching(NamedTuple):
    matches: list[Match]
    unmatched_old: list[Item]
    unmatched_new: list[Item]


_IDENTITIES: tuple[Identity, ...] = (
    lambda item: (item.symbol.qualified, item.symbol.key),
    lambda item: (item.name, item.symbol.key, item.fingerprint.signature),
    lambda item: (item.name, item.symbol.key),
    lambda item: (item.name, item.fingerprint.body),
    lambda item: item.name,
)
"""Strictest first. The later ones follow an overload whose id changed with its parameters."""


def match_in_place(olds: list[Item], news: list[Item]) -> Matching:
    matches = []
    for identity in _IDENTITIES:
        matched, olds, news = match_by(olds, news, identity)
        matches += matched
    return Matching(matches, olds, news)


def match_by(olds: list[Item], news: list[Item], identity: Identity) -> Matching:
    """Pairs two symbols only if no third has their identity: a wrong guess would hide a removal."""
    if not olds or not news:
        return Matching([], olds, news)
    groups: dict[Hashable, tuple[list[Item], list[Item]]] = defaultdict(lambda: ([], []))
    for side, items in enumerate((olds, news)):
        for item in items:
            groups[identity(item)][side].append(item)
    matches = [
        Match(old[0], new[0])
        for shared, (old, new) in groups.items()
        if shared is not None and len(old) == len(new) == 1
    ]
    taken = {item for match in matches for item in match}
    return Matching(matches, [old for old in olds if old not in taken], [new for new in news if new not in taken])
