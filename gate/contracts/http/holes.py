"""Strings of which parts are not known yet. A hole stands between two control characters, so `+` joins such strings.

`f"{API}/boats/{key}"` is `symbol("app.py::API") + "/boats/" + parameter("0")`.
"""

from __future__ import annotations

import re

from gate.regex import lazy

_OPEN, _CLOSE = "\x01", "\x02"
SYMBOL, PARAMETER, NAMED = "@", "#", "="

HOLE = lazy(f"{_OPEN}([{SYMBOL}{PARAMETER}{NAMED}]?)([^{_CLOSE}]*){_CLOSE}")
"""Its groups are the kind of hole and what it is about."""
UNKNOWN = _OPEN + _CLOSE
MAX_OPTIONS = 8
"""How many strings one value may be."""


def symbol(id_: str) -> str:
    """What a constant holds, or a function returns."""
    return f"{_OPEN}{SYMBOL}{id_}{_CLOSE}"


def parameter(place: str) -> str:
    """An argument of the enclosing function, by position and name, or one of its members: `1:options.method`."""
    return f"{_OPEN}{PARAMETER}{place}{_CLOSE}"


def named(route: str) -> str:
    """The URL of the route that has this name."""
    return f"{_OPEN}{NAMED}{route}{_CLOSE}"


def literal(text: str) -> str:
    """Source text, which cannot then be mistaken for a hole."""
    return text.replace(_OPEN, " ").replace(_CLOSE, " ")


def has(text: str, kind: str = "") -> bool:
    return _OPEN + kind in text


def forget(text: str, kind: str) -> str:
    """`text` with the holes of one kind made unknown."""
    return HOLE.sub(lambda hole: UNKNOWN if hole[1] == kind else hole[0], text) if has(text, kind) else text


def shown(text: str) -> str:
    """With `{}` for each run of holes."""
    return re.sub(r"(\{\})+", "{}", HOLE.sub("{}", text))


def looks_like_url(text: str) -> bool:
    """It starts with a slash or a scheme, perhaps after a base, or it is a named route."""
    return has(text, NAMED) or shown(text).removeprefix("{}").startswith(("/", "http://", "https://"))
