"""Helps to respell valid code that a grammar rejects, at the same length, so that every position still holds.

`blank(b"final\\nx")` is five spaces, the line break and a space.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from tree_sitter import Node

_TO_SPACES = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


class Repair(NamedTuple):
    start: int
    text: bytes
    """What stands there instead, of the same length."""
    hides: bool = True
    """Whether it covers source that a fingerprint must still count. False where only layout gave way."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def blank(code: bytes | bytearray) -> bytes:
    """Spaces in place of `code`, on the same lines."""
    return bytes(code.translate(_TO_SPACES))


def applied(source: bytes, repairs: Iterable[Repair]) -> bytes:
    repaired = bytearray(source)
    for repair in repairs:
        repaired[repair.start : repair.end] = repair.text
    return bytes(repaired)


def type_at(root: Node, offset: int) -> str:
    """The type of the smallest node that holds a byte. A repair's pattern also matches in strings and comments."""
    node = root.descendant_for_byte_range(offset, offset + 1)
    return node.type if node is not None else ""
