"""What a `with` block of an extractor undoes when it ends: `with cx.inside(symbol):` puts the owner back.

A file enters thousands of such blocks, and one made with `contextlib` takes five times as long as these.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from msgspec import Struct

T = TypeVar("T")


class Undo(Struct, Generic[T]):
    """Gives `value` to the block, and calls `action(*args)` after it."""

    value: T
    action: Callable[..., object]
    args: tuple[Any, ...] = ()

    def __enter__(self) -> T:
        return self.value

    def __exit__(self, *error: object) -> None:
        self.action(*self.args)


NOTHING = Undo(None, tuple)
"""A block with nothing to undo: its action, `tuple()`, has no effect."""
