"""Recognises a symbol that vanished in one place and appeared in another, or under another name.

`def rate(): ...` deleted from tax.py and added to vat.py
gives Edit("moved", tax.py::rate, vat.py::rate), and neither a removal nor an addition.

A `nameless` comparison leaves the symbol's own name out of its text, so a renamed recursive function still matches.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from functools import partial
from itertools import product

from msgspec.structs import replace

from gate.diff.changes import Diff, Edit
from gate.diff.differences import difference, is_called_differently
from gate.diff.matching import match_by
from gate.diff.outlines import Item, Version
from gate.facts.file import FUNCTION_KINDS, TYPE_KINDS

_MIN_DISTINCTIVE_TOKENS = 8
"""A shorter body, such as `return 0`, says little about where a function came from."""


def with_moves(diff: Diff, gone: Iterable[Item], added: Iterable[Item]) -> tuple[Diff, list[Item], list[Item]]:
    """The diff with the moves from `gone` to `added` in it, and what is left of those two."""
    search = _MoveSearch(diff, gone, added)
    search.follow_renamed_files()
    # Types go first: they take their members along, which are often too small to be recognised alone.
    search.match_lookalikes(types=True)
    search.follow_methods_outside_types()
    search.match_lookalikes(types=False)
    return search.diff, list(search.gone.values()), list(search.added.values())


class _MoveSearch:
    """Each move that is found shrinks `gone` and `added`, and can make the next one unambiguous."""

    def __init__(self, diff: Diff, gone: Iterable[Item], added: Iterable[Item]) -> None:
        self._edits, self._successor = dict(diff.edits), dict(diff.successor)
        self.diff = replace(diff, edits=self._edits, successor=self._successor)
        self.gone = {item.id: item for item in gone}
        self.added = {item.id: item for item in added}

    def follow_renamed_files(self) -> None:
        for pair in self.diff.pairs:
            if pair.old is not None and pair.new is not None and pair.old.path != pair.new.path:
                old, new = pair.old.file, pair.new.file
                self._move(old, new)
                if difference(old, new):
                    self._edits[new.id] = Edit("body", old, new)
                self._move_unchanged(pair.old, pair.new)

    def match_lookalikes(self, types: bool) -> None:
        identities = (_name_and_text, self._place_and_text, _name_and_body, _body)
        for identity, nameless in product(identities, (False, True)):
            olds, news = (
                [item for item in pool.values() if not item.is_file and (item.symbol.kind in TYPE_KINDS) == types]
                for pool in (self.gone, self.added)
            )
            for old, new in match_by(olds, news, partial(identity, nameless=nameless)).matches:
                if old.id in self.gone and new.id in self.added:
                    self._move(old, new)
                    self._move_members(old, new)

    def follow_methods_outside_types(self) -> None:
        """`func (c Cart) Total()` becomes `func (c Basket) Total()` when `Cart` is renamed."""
        renamed = {
            edit.old.name: edit.new.name
            for edit in self._edits.values()
            if edit.kind == "moved" and edit.old and edit.new and edit.old.symbol.kind in TYPE_KINDS
        }

        def identity(item: Item) -> Hashable:
            owner = item.name.rpartition(".")[0]
            if item.id in self.gone:
                return renamed.get(owner), self.diff.at_head(item.version.path), _as_member(item, nameless=True)
            return owner, item.version.path, _as_member(item, nameless=True)

        if renamed:
            olds, news = ([item for item in pool.values() if not item.is_file] for pool in (self.gone, self.added))
            for old, new in match_by(olds, news, identity).matches:
                self._move(old, new)

    def _move(self, old: Item, new: Item) -> None:
        del self.gone[old.id], self.added[new.id]
        self._successor[old.id] = new
        self._edits[old.id] = Edit("moved", old, new)
        if is_called_differently(old, new):
            self._edits[new.id] = Edit("signature", old, new)

    def _move_unchanged(self, before: Version, after: Version) -> None:
        """In a renamed file, whatever kept its name and its text has moved, however little text that is."""
        news = {item.symbol.qualified: item for item in after.items()}
        for old in before.items():
            new = news.get(old.symbol.qualified)
            if new is not None and not old.is_file and not difference(old, new):
                self._move(old, new)

    def _move_members(self, old: Item, new: Item) -> None:
        olds, news = [m for m in old.members if m.id in self.gone], [m for m in new.members if m.id in self.added]
        for nameless in (False, True):
            matches, olds, news = match_by(olds, news, partial(_as_member, nameless=nameless))
            for match in matches:
                self._move(*match)
                self._move_members(*match)

    def _place_and_text(self, item: Item, nameless: bool) -> Hashable:
        """Renamed where it stands. Something with no body, such as a field, has nothing to be recognised by."""
        if not item.fingerprint.size and not item.members:
            return None
        parent = item.parent.id
        return self.diff.at_head(parent) if item.id in self.gone else parent, _text(item, nameless)


def _name_and_text(item: Item, nameless: bool) -> Hashable:
    """Moved as it is. A short symbol must keep its qualified name too: many classes have a `size()` like it."""
    is_short = item.fingerprint.size < _MIN_DISTINCTIVE_TOKENS
    return item.name if is_short else item.symbol.name, _text(item, nameless)


def _name_and_body(item: Item, nameless: bool) -> Hashable:
    """Moved with another signature: what goes to another file often gains `export` or `pub`."""
    members = frozenset(_as_member(member, nameless) for member in item.members)
    if not item.fingerprint.size and not members:
        return None
    return item.name, item.symbol.kind in FUNCTION_KINDS, item.digests(nameless).body, members


def _body(item: Item, nameless: bool) -> Hashable:
    """Moved and renamed at once, which only a distinctive body can show."""
    if item.symbol.kind in TYPE_KINDS:
        return _text(item, nameless) if item.members else None
    if item.fingerprint.size < _MIN_DISTINCTIVE_TOKENS:
        return None
    return item.symbol.kind in FUNCTION_KINDS, item.digests(nameless).body


def _as_member(item: Item, nameless: bool) -> Hashable:
    """A member's name and text. `Cart()` and `~Cart()` are renamed with their type, so only their role counts."""
    name = item.symbol.name
    is_destructor = name.startswith("~")
    return is_destructor if is_destructor or item.symbol.kind == "constructor" else name, _text(item, nameless)


def _text(item: Item, nameless: bool) -> Hashable:
    """All of a symbol but its name. A function may become a method, so those kinds count as one."""
    members = frozenset(_as_member(member, nameless) for member in item.members)
    return item.symbol.kind in FUNCTION_KINDS or item.symbol.kind, item.digests(nameless), members
