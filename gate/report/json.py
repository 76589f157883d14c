"""Results as JSON."""

from __future__ import annotations

import json

import msgspec


def to_json(value: object) -> str:
    """Indented JSON without a final line feed. It is all ASCII, so no console or pipe can garble it."""
    plain = msgspec.to_builtins(value)
    try:
        return msgspec.json.format(json.dumps(plain), indent=2)
    except msgspec.DecodeError:  # a name that is not UTF-8, which only the slower formatter takes
        return json.dumps(plain, indent=2)
