"""The numbers that stand for texts in the database, where joining numbers is much quicker than joining texts.

key("shop/tax.py::rate")      # the key of a symbol; `key("shop/tax.py")` is that of its file
name_key("python", "rate")    # shared by every Python symbol and unresolved member that is called `rate`
"""

from __future__ import annotations

from functools import lru_cache
from hashlib import blake2b
from typing import NewType

Key = NewType("Key", int)
"""A signed 64-bit hash of a path, a symbol id, a table's name or a family's name for a symbol."""

_KEYS_CACHED = 1 << 15
"""An update hashes the same ids again for every edge that ends in them."""
NO_KEY = Key(0)


@lru_cache(maxsize=_KEYS_CACHED)
def key(text: str) -> Key:
    return Key(int.from_bytes(blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest(), signed=True))


def name_key(family: str, name: str) -> Key:
    return key(f"{family} {name}")
