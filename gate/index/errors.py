"""What the index raises when its cache cannot be trusted. `store.with_index` then builds a new one."""


class DamagedCache(Exception):
    """The cache holds something that this version did not write."""
