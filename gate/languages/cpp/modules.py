"""Reads the lines that declare and import C++20 modules.

export module shop:cart;    declares `shop:cart`
import :prices;             imports `shop:prices`
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gate.languages.cpp.tables import ANGLED, NAMED, QUOTED
from gate.languages.cpp.tokens import Token, decoded


class ModuleLine(NamedTuple):
    spec: str
    how: str
    start: int
    declares: bool = False


def module_lines(lines: Sequence[Sequence[Token]]) -> Iterator[ModuleLine]:
    primary = ""
    for line in lines:
        exported = line[0].text == "export"
        keyword, *rest = line[exported:]
        spec = decoded("".join(token.text for token in rest[:-1])).partition("[[")[0]
        if not spec or (keyword.text == "module" and spec == ":private"):
            continue
        if keyword.text == "module":
            primary = spec.partition(":")[0]
            # `module shop;` starts an implementation unit, which imports its interface.
            yield ModuleLine(spec, NAMED, rest[0].start, declares=exported or ":" in spec)
        elif spec[0] in (QUOTED, ANGLED):
            yield ModuleLine(spec[1:-1], spec[0], rest[0].start)
        else:
            yield ModuleLine(primary + spec if spec[0] == ":" else spec, NAMED, rest[0].start)
