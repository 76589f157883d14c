"""Makes the expressions for literals and defaults, within the limits that keep facts small.

`"/boats/" + key` is `joined(STRING, [string(cx, STRING, "/boats/"), key])`, where STRING is any string of the language.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.extract.context import Context
from gate.facts import exprs as x
from gate.facts.exprs import Expr, bounded

MAX_TEXT = 120
"""A longer string is prose or data, and not a name, key or URL."""
_MAX_PARTS = 12
"""A template with more parts is just a string."""
_MAX_KEYS = 32
"""Of a larger dictionary the first keys are kept, and it counts as having others."""
_MAX_DEFAULT_NODES = 12
"""Enough for `timeout=Duration.seconds(5)`. The rest of a longer default is UNKNOWN."""


def string(cx: Context, plain: Expr, content: str | None) -> Expr:
    """A string literal. Give None for one whose content is not simply what stands between its quotes."""
    if content is None or len(content) > MAX_TEXT or "\n" in content:
        return plain
    return cx.shared_text(plain, content)


def is_string(value: Expr, plain: Expr) -> bool:
    """Whether `value` is a string by its syntax alone, so that `value + other` joins strings."""
    return x.widened(value) is plain


def joined(plain: Expr, parts: Sequence[Expr]) -> Expr:
    """A concatenation or a template. One without any literal part is just a string."""
    flat = [each for part in parts for each in (part.parts if type(part) is x.Concat else (part,))]
    is_simple = len(flat) <= _MAX_PARTS and any(type(each) is x.Text for each in flat)
    return x.Concat(plain, tuple(flat)) if is_simple else plain


def keys(entries: Sequence[tuple[Expr, Expr]], is_open: bool = False) -> x.Shape:
    """What a literal holds under those of its keys that are string literals. `is_open`: it also has a spread."""
    named = {key.texts[0]: value for key, value in entries if type(key) is x.Text and len(key.texts) == 1}
    kept = dict(list(named.items())[:_MAX_KEYS])
    return x.Shape(tuple(kept), tuple(kept.values()), complete=not is_open and len(kept) == len(entries))


def keyed(plain: Expr, entries: Sequence[tuple[Expr, Expr]], is_open: bool = False) -> Expr:
    """A literal dictionary of the type `plain`, from its (key, value) pairs."""
    shape = keys(entries, is_open)
    return x.Keyed(plain, shape) if shape.names else plain


def default(value: Expr) -> Expr:
    """A parameter's default as it is published."""
    return bounded(value, _MAX_DEFAULT_NODES)
