"""One gate at a time uses the cache. The operating system drops the lock when its holder dies.

with locked(file, seconds=10) as held: ...     # `held` is False if another gate kept it that long
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path


@contextmanager
def locked(file: Path, seconds: float) -> Iterator[bool]:
    """Hold the lock if it can be had in time, and say whether it could."""
    from filelock import FileLock, Timeout

    # A soft lock is a file that outlives a killed gate, and would keep every later one waiting.
    lock = FileLock(file, timeout=seconds, fallback_to_soft=False, preserve_lock_file=True)
    with ExitStack() as stack:
        try:
            stack.enter_context(lock)
        except Timeout:
            held = False
        else:
            held = True
        yield held
