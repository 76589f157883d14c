"""Reads the source around a finding, for what the index does not keep.

`is_silenced(change, "disk.py", 4)` is true if that line ends in `# type: ignore[override]`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from gate.facts.file import Symbol, symbol_id
from gate.model import path_of
from gate.proofs.edits import per_change
from gate.regex import lazy

if TYPE_CHECKING:
    from gate.proofs.change import Change, Side

_SILENCES = lazy(r"\b(type|ty|pyright|pyrefly): *ignore|\bnoqa\b|\bpylint: *disable|@ts-(ignore|expect-error)")
_SILENCES_FILE = "@ts-nocheck"


@per_change
def lines_of(change: Change, side: Side, path: str) -> list[str]:
    return side.text(path).split("\n")


def symbol_of(side: Side, id_: str) -> Symbol | None:
    file = side.file(path_of(id_))
    symbols = file.facts.symbols if file is not None else ()
    return next((each for each in symbols if symbol_id(path_of(id_), each.qualified) == id_), None)


def is_silenced(change: Change, path: str, line: int) -> bool:
    """Whether a comment tells a checker to pass over a line: on it, above it, or in the brackets that it opens."""
    lines = lines_of(change, change.head, path)
    last, depth = line - 1, 0
    while (depth := depth + lines[last].count("(") - lines[last].count(")")) > 0 and last + 1 < len(lines):
        last += 1
    above = [each for each in lines[max(line - 2, 0) : line - 1] if each.lstrip().startswith(("#", "/", "{/*"))]
    around = "\n".join([*above, *lines[line - 1 : last + 1]])
    return _SILENCES.search(around) is not None or _SILENCES_FILE in change.head.text(path)
