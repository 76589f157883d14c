"""The resolver's only window on other files. It records what was asked, so that the index knows what to redo.

`view.get("tax.py|", "rate")` gives the declarations of `rate` in tax.py, and `view.asked()` then has that key.
So the file that asked is resolved again when `rate` changes, goes or first appears.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Protocol, TypeVar
from zlib import crc32

import msgspec

from gate.facts.file import Decl

T = TypeVar("T")

EVERY_NAME = "<every name>"
ANY_TABLE = "<any table>"
"""With a name, the key that changes when any table gains, loses or alters a declaration of that name."""
LENT_BY = "<lent by>"
"""With a path, the key that changes when any key does that this file asked for. See `View.borrowed`."""
MAX_DEPTH = 120
"""How many declarations one reference may lead through, as in `a = b`, `b = c`, ..."""

encode_decl = msgspec.json.Encoder().encode
_decode_decl = msgspec.json.Decoder(Decl).decode


def key_hash(table: str, name: str) -> int:
    """How an asked key is recorded. A collision costs only a file resolved once more than needed."""
    return crc32(name.encode(), _seed(table))


def _seed(table: str) -> int:
    """The hash of a table's key, from which that of each name in it is continued."""
    return crc32(f"{table}\n".encode())


LENDS = key_hash(LENT_BY, "")
"""Marks the files that others borrow from."""


class Entries(Protocol):
    """What the files of a repository publish, encoded."""

    def get(self, table: str, name: str) -> Sequence[str]: ...

    def names(self, table: str) -> Iterable[str]: ...


class TooDeep(Exception):
    """A reference leads through more than MAX_DEPTH declarations."""


class _Memo(msgspec.Struct, eq=False, gc=False):
    """A result, the keys and other memos that it was made from, and how deep they go."""

    result: Any
    keys: tuple[int, ...]
    memos: tuple[_Memo, ...]
    height: int


class _Table(msgspec.Struct, gc=False):
    """What has been asked of one table: by name, the key's hash and the declarations."""

    seed: int
    known: dict[str, tuple[int, tuple[Decl, ...]]]


class View:
    """Reads published declarations, and memoises what is worked out from them.

    A file's result must not depend on which files were resolved before it. So a memo hit replays the keys that its
    computation asked for and counts its depth, and a result that met a cycle is kept for the current file only.
    """

    def __init__(
        self, entries: Entries, prelude: Iterable[Decl] = (), shipped: Callable[[str], Iterable[Decl]] = lambda _: ()
    ) -> None:
        """`shipped` gives what framework stubs declare in a table. It is asked when the table is first read."""
        self._entries, self._shipped = entries, shipped
        self._prelude: dict[str, dict[str, list[Decl]]] = {}
        for decl in prelude:
            self._prelude.setdefault(decl.table, {}).setdefault(decl.name, []).append(decl)
        self._tables: dict[str, _Table] = {}
        self._memo: dict[Hashable, _Memo] = {}
        self.start_file()

    def start_file(self) -> None:
        self._keys: set[int] = set()
        self._memos: set[_Memo] = set()
        self._file_memo: dict[Hashable, _Memo] = {}
        self._running: set[Hashable] = set()
        self._height = 0
        self._cyclic = False

    def get(self, table: str, name: str) -> tuple[Decl, ...]:
        """The declarations of `name` in `table`, in a fixed order. A miss is recorded too."""
        asked = self._tables.get(table) or self._open(table)
        known = asked.known.get(name)
        if known is None:
            stored = self._entries.get(table, name)
            decls = _decoded(stored) if stored else ()
            if table in self._prelude and not decls:  # A framework's own repository has no use for its stubs.
                decls = tuple(self._prelude[table].get(name, ()))
            known = asked.known[name] = (crc32(name.encode(), asked.seed), decls)
        self._keys.add(known[0])
        return known[1]

    def _open(self, table: str) -> _Table:
        for decl in self._shipped(table):
            self._prelude.setdefault(table, {}).setdefault(decl.name, []).append(decl)
        opened = self._tables[table] = _Table(_seed(table), {})
        return opened

    def every(self, table: str) -> list[Decl]:
        """Every declaration of a table. Any change to the table then redoes the asking file."""
        self._keys.add(key_hash(table, EVERY_NAME))
        return [decl for name in sorted(self.unrecorded_names(table)) for decl in self.get(table, name)]

    def unrecorded_names(self, table: str) -> set[str]:
        """The names of a table. Whoever relies on one being there or not must `watch` it."""
        if table not in self._tables:
            self._open(table)
        return {*self._entries.names(table), *self._prelude.get(table, ())}

    def watch(self, name: str) -> None:
        """Record a question about `name` in many tables as one key."""
        self._keys.add(key_hash(ANY_TABLE, name))

    def lend(self, key: Hashable, on_cycle: T, compute: Callable[..., T], *args: Any) -> None:
        """Ask for all the keys of a memo, on behalf of the files that borrow it from the current one."""
        self._keys.add(LENDS)
        self.memo(key, on_cycle, compute, *args)

    def borrowed(self, lender: str, key: Hashable, on_cycle: T, compute: Callable[..., T], *args: Any) -> T:
        """A memo that the file `lender` lends. One key stands for all of its own.

        Otherwise each of 2,000 users of a barrel would record the keys of all its 2,000 modules.
        """
        memos = set(self._memos)
        result = self.memo(key, on_cycle, compute, *args)
        if key in self._memo:  # One that met a cycle may not be what the lender worked out.
            self._memos = memos
            self._keys.add(key_hash(LENT_BY, lender))
        return result

    def memo(self, key: Hashable, on_cycle: T, compute: Callable[..., T], *args: Any) -> T:
        """`compute(*args)`, which must depend on nothing but `key` and what it reads through this view."""
        known = self._memo.get(key)
        if known is None:
            if (known := self._file_memo.get(key)) is not None:
                self._cyclic = True
            elif key in self._running:
                self._cyclic = True
                return on_cycle
            else:
                known = self._compute(key, compute, args)
        self._memos.add(known)
        if known.height > self._height:
            self._height = known.height
        if len(self._running) + known.height > MAX_DEPTH:
            raise TooDeep
        result: T = known.result
        return result

    def _compute(self, key: Hashable, compute: Callable[..., Any], args: tuple[Any, ...]) -> _Memo:
        if len(self._running) >= MAX_DEPTH:
            raise TooDeep
        keys, memos, height, cyclic = self._keys, self._memos, self._height, self._cyclic
        self._keys, self._memos, self._height, self._cyclic = set(), set(), 0, False
        self._running.add(key)
        try:
            known = _Memo(compute(*args), tuple(self._keys), tuple(self._memos), self._height + 1)
            (self._file_memo if self._cyclic else self._memo)[key] = known
            return known
        except (TooDeep, RecursionError):
            keys |= self._keys
            memos |= self._memos
            raise
        finally:
            self._running.discard(key)
            self._keys, self._memos, self._height, self._cyclic = keys, memos, height, cyclic or self._cyclic

    def asked(self) -> list[int]:
        """The keys that the current file asked for, itself or through the memos that it used."""
        keys, seen, reached = set(self._keys), set[_Memo](), self._memos
        while reached:
            seen |= reached
            keys.update(*[memo.keys for memo in reached])
            reached = set[_Memo]().union(*[memo.memos for memo in reached]) - seen
        return sorted(keys)


def _decoded(stored: Sequence[str]) -> tuple[Decl, ...]:
    if len(stored) == 1:
        return (_decode_decl(stored[0]),)
    return tuple(sorted(map(_decode_decl, sorted(set(stored))), key=lambda decl: (decl.path, decl.order)))
