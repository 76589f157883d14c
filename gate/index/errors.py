"""What the index raises when its cache cannot be trusted. `store.with_index` then builds a new one.

`packing.unpack(b"junk")` raises DamagedCache, and the check goes on with a rebuilt index.
"""


class DamagedCache(Exception):
    """The cache holds something that this version did not write."""
