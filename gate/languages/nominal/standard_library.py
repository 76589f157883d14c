"""What is known of a language's standard library beyond its prelude.

platform_types("java")["java.util"]  ->  {"ArrayList", "List", ...}
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from gate.resolve.values import External, Instance, Value, without_null


@cache
def platform_types(family: str) -> Mapping[str, frozenset[str]]:
    """The types of the standard library's common packages, from `platform.txt` in the language's folder."""
    listing = (Path(__file__).parent.parent / family / "platform.txt").read_text("utf-8")
    blocks = [block.split() for block in listing.split("\n\n")[1:]]
    return {package.rstrip(":"): frozenset(names) for package, *names in blocks}


def standard_name(value: Value) -> str:
    """The name of a type of the standard library or of another outside one, else ""."""
    value = without_null(value)
    if type(value) is Instance:
        return value.type.name if value.type.standard else ""
    return value.name if type(value) is External else ""
