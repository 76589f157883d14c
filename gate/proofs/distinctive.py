"""Which names say by themselves what they mean.

`customs_label` and `berth` do. `label` is a common word and `getElementById` a standard member, so they do not.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from gate.regex import lazy

if TYPE_CHECKING:
    from gate.proofs.change import Item

_MIN_LETTERS = 5
_WORD = lazy(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_]+")
_ACCESSORS = ("get", "set", "is", "has", "to", "as", "on")


def is_distinctive(name: str) -> bool:
    """At least five letters, no standard member, and not one common word, with or without `get`, `set`, `is`, ..."""
    words = words_of(name)
    if len("".join(words)) < _MIN_LETTERS or is_standard_member(name):
        return False
    if len(words) == 2 and words[0] in _ACCESSORS:
        words = words[1:]
    return len(words) > 1 or not _is_common(words[0])


def is_standard_member(name: str) -> bool:
    """Whether standard types or widely used base classes have it, in any language's spelling."""
    return (name.startswith("__") and name.endswith("__")) or "".join(words_of(name)) in _word_list("standard_members")


def can_be_mocked(old: Item) -> bool:
    """Whether a namesake in a test is likely to be a fake of this method, and not something of the test's own."""
    return old.symbol.kind == "method" and is_distinctive(old.symbol.name) and len(words_of(old.symbol.name)) > 1


def words_of(name: str) -> list[str]:
    """`parseHTTPDate` and `parse_http_date` both give `parse`, `http`, `date`."""
    return [word.lower() for word in _WORD.findall(name)]


def _is_common(word: str) -> bool:
    stems = {word.removesuffix(ending) for ending in ("s", "es", "d", "ed", "r", "er", "ing")}
    return not _word_list("common_words").isdisjoint({word, *stems})


@cache
def _word_list(name: str) -> frozenset[str]:
    lines = (Path(__file__).parent / f"{name}.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
