"""Picks the module, process or repository that a user names."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from difflib import get_close_matches
from typing import TypeVar

from gate.errors import AmbiguousName, UsageError

T = TypeVar("T")


def choose(noun: str, text: str, items: Sequence[T], names: Callable[[T], Sequence[str]]) -> T:
    """The item that has `text` as a name, or else within one. The first name of each item must be unique."""
    folded = text.casefold()
    found = (
        [item for item in items if text == names(item)[0]]
        or [item for item in items if text in names(item)]
        or [item for item in items if any(folded in name.casefold() for name in names(item))]
    )
    if len(found) == 1:
        return found[0]
    if not found:
        near = get_close_matches(text, sorted({name for item in items for name in names(item)}), n=3)
        raise UsageError(f"no {noun} '{text}'." + f" Did you mean {' or '.join(near)}?" * bool(near))
    raise AmbiguousName(text, [(names(item)[0], "") for item in found])
