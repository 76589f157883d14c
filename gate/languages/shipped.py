"""The declarations of the preludes and stubs that ship with the gate. An index keeps them, so a check need not parse.

with kept_in(shelf):
    declarations("<python>", source, read)     # from the shelf, or else `read()`, which is then put there
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol
from zlib import crc32

from gate.facts.file import Decl


class Shelf(Protocol):
    def get(self, name: str) -> list[Decl] | None: ...

    def put(self, name: str, decls: list[Decl]) -> None: ...


_shelf: ContextVar[Shelf | None] = ContextVar("shelf", default=None)


@contextmanager
def kept_in(shelf: Shelf) -> Iterator[None]:
    token = _shelf.set(shelf)
    try:
        yield
    finally:
        _shelf.reset(token)


def declarations(path: str, source: bytes, read: Callable[[], list[Decl]]) -> list[Decl]:
    """What `source` publishes at `path`."""
    if (shelf := _shelf.get()) is None:
        return read()
    name = f"{path} {crc32(source):08x}"
    if (decls := shelf.get(name)) is None:
        shelf.put(name, decls := read())
    return decls
