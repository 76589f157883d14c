"""Valid C# that the grammar rejects is respelled, at the same length, as something that it reads.

`Load(async: true)` uses a contextual keyword as a name, and is read as `Load(_sync: true)`.
"""

from __future__ import annotations

from gate.regex import lazy

ORIGINAL = {"_sync": "async"}
"""The names that stand for others."""

_ASYNC_AS_A_NAME = lazy(rb"\basync(?=\s*[:;,.)?=&|\]}]|\s*!=)")
_SEMICOLON_AFTER_A_NAMESPACE = lazy(rb"(?<=\})(\s*);(?=\s*\Z)")


def respelled(source: bytes) -> bytes:
    return _SEMICOLON_AFTER_A_NAMESPACE.sub(rb"\1 ", _ASYNC_AS_A_NAME.sub(b"_sync", source))
