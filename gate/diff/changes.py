"""The symbol diff: which symbols were edited, added, removed or moved. It needs no index."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from itertools import product

from msgspec import Struct

from gate.diff.order import upset_by_order
from gate.diff.outlines import Item, Pair, Version
from gate.facts.file import FUNCTION_KINDS, TYPE_KINDS, WEAK, Symbol
from gate.model import ChangeKind

_ORDERED_KINDS = ("field", "enum_member")
_TELLING_BODY = 8
"""A body of fewer tokens, such as `return 0`, says little about where a function came from."""


class Edit(Struct):
    """`old` is None for an added symbol, and `new` for one that is gone."""

    kind: ChangeKind
    old: Item | None
    new: Item | None

    @property
    def item(self) -> Item:
        """The side that it is listed under."""
        found = self.old if self.kind == "moved" or self.new is None else self.new
        assert found is not None
        return found


class Diff:
    def __init__(self, pairs: Sequence[Pair]) -> None:
        self.pairs = pairs
        self.edits: dict[str, Edit] = {}
        self.successor: dict[str, Item] = {}
        """By id at the base: each symbol of a changed file that is still there, moved or not."""
        self.old_files = {pair.old.path: pair for pair in pairs if pair.old is not None}
        self.new_files = {pair.new.path: pair for pair in pairs if pair.new is not None}
        self._gone: dict[str, Item] = {}
        self._come: dict[str, Item] = {}
        for pair in pairs:
            self._compare(pair)
        self._find_moves()
        self.edits |= {id_: Edit("added", None, item) for id_, item in self._come.items()}
        self.edits |= {id_: Edit("removed", item, None) for id_, item in self._gone.items()}

    def is_cosmetic(self) -> bool:
        """Whether the graph cannot have changed, but for line numbers."""
        return not self.edits and all(p.old and p.new and p.old.interface() == p.new.interface() for p in self.pairs)

    def at_head(self, old_id: str) -> str | None:
        """What a symbol of the base is called at the head, if it is still there."""
        if old_id in self.successor:
            return self.successor[old_id].id
        return None if old_id.partition("::")[0] in self.old_files else old_id

    def _compare(self, pair: Pair) -> None:
        olds, news = ([Item(side, at) for at in range(len(side.ids))] if side else [] for side in (pair.old, pair.new))
        if pair.old is None or pair.new is None or pair.old.path != pair.new.path:
            self._gone |= {item.id: item for item in olds}
            self._come |= {item.id: item for item in news}
            return
        kept = {item.name for item in news if item.symbol.kind in FUNCTION_KINDS}
        matches = []
        for identity in _IDENTITIES:
            matched, olds, news = _match(olds, news, identity)
            matches += matched
        for old, new in matches:
            self.successor[old.id] = new
            if kind := _difference(old, new):
                self.edits[new.id] = Edit(kind, old, new)
        for old, new in upset_by_order(matches):
            self.edits.setdefault(new.id, Edit("body", old, new))
        for old in olds:
            if old.name in kept and old.symbol.kind in FUNCTION_KINDS:
                self.edits.setdefault(old.id, Edit("signature", old, None))
            elif not _may_hide(pair.new, old):
                self._gone[old.id] = old
        self._come |= {new.id: new for new in news if not _may_hide(pair.old, new)}

    def _find_moves(self) -> None:
        for pair in self.pairs:
            if pair.old is not None and pair.new is not None and pair.old.path != pair.new.path:
                old, new = Item(pair.old, 0), Item(pair.new, 0)
                self._move(old, new)
                if _difference(old, new):
                    self.edits[new.id] = Edit("body", old, new)
                self._move_namesakes([Item(pair.old, at) for at in range(1, len(pair.old.ids))], pair.new)
        likenesses = (self._same_name, self._same_place, self._same_name_and_body, self._same_body)
        for is_type in (True, False):
            for likeness, nameless in product(likenesses, (False, True)):
                olds, news = (
                    [item for item in pool.values() if item.at and (item.symbol.kind in TYPE_KINDS) == is_type]
                    for pool in (self._gone, self._come)
                )
                for old, new in _match(olds, news, partial(likeness, nameless=nameless))[0]:
                    if old.id in self._gone and new.id in self._come:
                        self._move(old, new)
                        self._move_members(old, new)
            if is_type:
                self._move_distant_members()

    def _move(self, old: Item, new: Item) -> None:
        del self._gone[old.id], self._come[new.id]
        self.successor[old.id] = new
        self.edits[old.id] = Edit("moved", old, new)
        if _is_called_differently(old, new):
            self.edits[new.id] = Edit("signature", old, new)

    def _move_namesakes(self, olds: Iterable[Item], version: Version) -> None:
        """In a renamed file, whatever kept its name and its text has moved, however little text that is."""
        news = {symbol.qualified: Item(version, at) for at, symbol in enumerate(version.facts.symbols)}
        for old in olds:
            new = news.get(old.symbol.qualified)
            if new is not None and not _difference(old, new):
                self._move(old, new)

    def _move_members(self, old: Item, new: Item) -> None:
        olds, news = [m for m in old.members if m.id in self._gone], [m for m in new.members if m.id in self._come]
        for nameless in (False, True):
            matched, olds, news = _match(olds, news, partial(_as_member, nameless=nameless))
            for one, other in matched:
                self._move(one, other)
                self._move_members(one, other)

    def _move_distant_members(self) -> None:
        """The methods that are written outside a renamed type go with it."""
        renamed = {
            edit.old.name: edit.new.name
            for edit in self.edits.values()
            if edit.kind == "moved" and edit.old and edit.new and edit.old.symbol.kind in TYPE_KINDS
        }

        def identity(item: Item) -> Hashable:
            owner = item.name.rpartition(".")[0]
            if item.id in self._gone:
                return renamed.get(owner), self.at_head(item.version.path), _as_member(item, nameless=True)
            return owner, item.version.path, _as_member(item, nameless=True)

        olds, news = ([item for item in pool.values() if item.at] for pool in (self._gone, self._come))
        for old, new in _match(olds, news, identity)[0] if renamed else ():
            self._move(old, new)

    def _same_name(self, item: Item, nameless: bool) -> Hashable:
        return item.name if item.fingerprint.size < _TELLING_BODY else item.symbol.name, _whole(item, nameless)

    def _same_place(self, item: Item, nameless: bool) -> Hashable:
        """Renamed where it stands. Something with no body, such as a field, has nothing to be recognised by."""
        if not item.fingerprint.size and not item.members:
            return None
        parent = item.parent.id
        return self.at_head(parent) if item.id in self._gone else parent, _whole(item, nameless)

    def _same_name_and_body(self, item: Item, nameless: bool) -> Hashable:
        """What moves to another file often has to be exported from it."""
        inner = frozenset(_as_member(member, nameless) for member in item.members)
        is_function = item.symbol.kind in FUNCTION_KINDS
        return (item.name, is_function, item.digests(nameless)[1], inner) if item.fingerprint.size or inner else None

    def _same_body(self, item: Item, nameless: bool) -> Hashable:
        if item.symbol.kind in TYPE_KINDS:
            return _whole(item, nameless) if item.members else None
        _, body = item.digests(nameless)
        return (item.symbol.kind in FUNCTION_KINDS, body) if item.fingerprint.size >= _TELLING_BODY else None


_IDENTITIES: tuple[Callable[[Item], Hashable], ...] = (
    lambda item: (item.symbol.qualified, item.symbol.key),
    lambda item: (item.name, item.symbol.key, item.fingerprint.signature),
    lambda item: (item.name, item.symbol.key),
    lambda item: (item.name, item.fingerprint.body),
    lambda item: item.name,
)


def _match(
    olds: list[Item], news: list[Item], identity: Callable[[Item], Hashable]
) -> tuple[list[tuple[Item, Item]], list[Item], list[Item]]:
    """The pairs that alone share an identity other than None, and what is left of each side."""
    if not olds or not news:
        return [], olds, news
    groups: dict[Hashable, tuple[list[Item], list[Item]]] = defaultdict(lambda: ([], []))
    for side, items in enumerate((olds, news)):
        for item in items:
            groups[identity(item)][side].append(item)
    pairs = [(a[0], b[0]) for name, (a, b) in groups.items() if name is not None and len(a) == len(b) == 1]
    taken = {item for pair in pairs for item in pair}
    return pairs, [item for item in olds if item not in taken], [item for item in news if item not in taken]


def _as_member(item: Item, nameless: bool) -> Hashable:
    """Constructors and destructors may be named after their type."""
    name = item.symbol.name
    named_after_type = item.symbol.kind == "constructor" or name.startswith("~")
    return name.startswith("~") if named_after_type else name, _whole(item, nameless)


def _whole(item: Item, nameless: bool) -> Hashable:
    """All of a symbol but its name."""
    inner = frozenset(_as_member(member, nameless) for member in item.members)
    return item.symbol.kind in FUNCTION_KINDS or item.symbol.kind, item.digests(nameless), inner


def _is_called_differently(old: Item, new: Item) -> bool:
    """Whether parameters, a type or bases changed in a move. What stands before them, such as `export`, may differ."""
    if not old.at or any(old.digests(n)[0] == new.digests(n)[0] for n in (False, True)):
        return False
    if old.symbol.key and old.symbol.key == new.symbol.key:
        return False  # The same parameter types. One side may leave its defaults to a prototype.
    before, after = (re.findall(r"[\w*?=.]+", _after_name(item.symbol)) for item in (old, new))
    return before != after


def _after_name(symbol: Symbol) -> str:
    rest = re.split(rf"\b{re.escape(symbol.name)}\b", symbol.signature, maxsplit=1)[-1]
    return rest.partition("(")[2].replace("=>", "") if symbol.kind in FUNCTION_KINDS else rest


def _difference(old: Item, new: Item) -> ChangeKind | None:
    if old.at and (old.fingerprint.signature != new.fingerprint.signature or _reordered(old, new)):
        return "signature"
    return (
        "body"
        if (old.fingerprint.body, old.fingerprint.signature) != (new.fingerprint.body, new.fingerprint.signature)
        else None
    )


def _reordered(old: Item, new: Item) -> bool:
    """Whether the fields, enum members or virtual methods that a type kept stand in another order."""
    if old.symbol.kind not in TYPE_KINDS:
        return False
    before, after = _layout(old), _layout(new)
    kept = set(before) & set(after)
    return [name for name in before if name in kept] != [name for name in after if name in kept]


def _layout(item: Item) -> list[str]:
    fields = [m.symbol.name for m in item.members if m.symbol.kind in _ORDERED_KINDS and not m.symbol.flags & WEAK]
    return [*fields, *item.version.layouts.get(item.symbol.qualified, ())]


def _may_hide(version: Version, item: Item) -> bool:
    """Whether a symbol that was not found in `version` may be in a part of it that could not be read."""
    facts = version.facts
    return bool(facts.gap) and (not facts.unread_words or not set(item.name.split(".")).isdisjoint(facts.unread_words))
