"""Text as people save it, and text that is safe to show."""

from __future__ import annotations

import math
import re
from typing import TYPE_CHECKING

from gate.regex import lazy

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "latin_1"]
_CONTROL = lazy("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def _read(data: bytes) -> CharsetMatch:
    from charset_normalizer import from_bytes

    # One sample, the first 512 bytes, is enough to choose. With no threshold Latin-1 fits any bytes, so there is
    # always a match. A line such as `# coding: latin-1` is not believed: it outlives a conversion to UTF-8.
    return from_bytes(data, steps=1, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False)[0]


def encoding_of(data: bytes) -> str:
    """The codec of a file, such as `utf-8`, `utf-16-le` or `latin-1`."""
    return _read(data).encoding.replace("_", "-")


def decode(data: bytes) -> str:
    """The text of a file, without a BOM and with every line ending in a line feed."""
    text = str(_read(data))
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def printable(text: str) -> str:
    """`text` on one line, with control and direction characters spelled out."""
    return _CONTROL.sub(lambda found: found.group().encode("unicode_escape").decode(), text)


def snake_case(name: str) -> str:
    """`HTTPBoatList` is `http_boat_list`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


def plural(count: int, noun: str, many: str = "") -> str:
    """`1 test`, `2 tests`."""
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"
