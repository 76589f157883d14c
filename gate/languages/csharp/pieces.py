"""A part of a Razor file, as its scanner finds it and the context keeps it.

`@Total` is a piece of the kind `expression`.
"""

from __future__ import annotations

from typing import Literal

from msgspec import Struct


class Piece(Struct):
    kind: Literal["directive", "members", "statements", "expression", "tag", "attribute", "markup", "template"]
    """The last two are markup inside code: in place of a statement, and of a value as in `@<p>Hi</p>`."""
    start: int
    end: int
    """Of its code. For an attribute, of its value."""
    name: str = ""
    name_start: int = 0
    nested: list[Piece] = []
