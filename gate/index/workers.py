"""Runs batches of parsing and resolving in this process and, if they are many, in one more for each other core.

for batch, rows in pool.share(sources, here, resolve_batch, job, pooled=True):
    ...     # `here(batch)` made these rows, or a worker's `resolve_batch(*job(batch))`
"""

from __future__ import annotations

import atexit
import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from gate.errors import AnalysisError, UsageError
from gate.facts.file import Facts
from gate.index import packing, rows
from gate.index.entries import MemoryEntries, Tables
from gate.index.rows import Source
from gate.index.tables import Rows
from gate.languages import language_of
from gate.syntax.fingerprints import Fingerprinter

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

T = TypeVar("T")
Batch = Sequence[Source]

_PAIRS_A_JOB = 12
"""The most pairs of files that a worker is sent at once."""
FILES_FOR_A_POOL = 48
"""Below this, starting processes costs more than it saves."""
_BYTES_FOR_A_POOL = 600_000
"""Fewer files are worth it if they are this large together, which takes about a second to outline."""
_MAX_PROCESSES = 8
"""Unless BLAST_GATE_JOBS asks for more."""
_MAX_PROCESSES_ON_REQUEST = 61
"""The most workers that an executor can have on Windows."""
_LARGE_SHARE = 60
"""A file is large if it holds more than one byte in this many."""
_JOBS_AHEAD = 12
"""For each worker: enough to outlast a slow file here, and few enough that their inputs take little memory."""
_SWITCH_INTERVAL = 0.0002
"""Seconds. A worker waits while a thread of this process takes its result, which must not queue behind our work."""
_WORKER_DIED = (
    "a worker process died or could not start: it was killed, ran out of memory, or a grammar crashed. "
    "Run again; if it repeats, BLAST_GATE_JOBS=1 works without workers."
)


def process_count() -> int:
    """BLAST_GATE_JOBS, else the cores that this process may use."""
    given = os.environ.get("BLAST_GATE_JOBS", "")
    if given:
        if not (given.isascii() and given.isdigit() and 0 < int(given) <= _MAX_PROCESSES_ON_REQUEST):
            raise UsageError(f"BLAST_GATE_JOBS must be a number from 1 to {_MAX_PROCESSES_ON_REQUEST}, not '{given}'.")
        return int(given)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MAX_PROCESSES)


def is_worth_a_pool(files: int, size: int = 0) -> bool:
    """`size` is in bytes."""
    return (files >= FILES_FOR_A_POOL or (files > 2 and size >= _BYTES_FOR_A_POOL)) and process_count() > 1


def large_at_the_ends(sources: Sequence[Source], sizes: Mapping[Source, int]) -> list[Source]:
    """The order for `Pool.share` in which no process is left alone with a large file when the others are done."""
    limit = sum(sizes.values()) // _LARGE_SHARE
    large = sorted([source for source, size in sizes.items() if size > limit], key=sizes.__getitem__, reverse=True)
    return [*large[1::2], *[source for source in sources if sizes.get(source, 0) <= limit], *large[::2][::-1]]


def _pairs(sources: Sequence[Source]) -> deque[Batch]:
    """The files two at a time. Sorted by path, the two sides of a changed file then go to the same process."""
    return deque(sources[start : start + 2] for start in range(0, len(sources), 2))


@contextmanager
def paused_collector() -> Iterator[None]:
    """Facts are millions of small objects without cycles, which the collector would scan over and over."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Pool:
    """Worker processes, started on first use."""

    def __init__(self) -> None:
        self._executor: ProcessPoolExecutor | None = None

    @property
    def is_running(self) -> bool:
        return self._executor is not None

    def start(self, family: str) -> None:
        """Let the workers load a language while this process does something else. `share` reports it if they cannot."""
        from concurrent.futures import BrokenExecutor

        with suppress(BrokenExecutor):
            for _ in range(process_count() - 1):
                self._submit(_load, (family,))

    def share(
        self,
        sources: Sequence[Source],
        here: Callable[[Batch], T],
        there: Callable[..., T],
        job: Callable[[Batch], tuple[Any, ...]],
        pooled: bool,
    ) -> Iterator[tuple[Batch, T]]:
        """Each batch with `here(batch)` or, from a worker, `there(*job(batch))`. If `pooled`, in no fixed order.

        Workers start at one end and this process at the other, so each keeps to files that use the same names.
        """
        if not pooled:
            yield from ((batch, here(batch)) for batch in _pairs(sources))
            return
        from concurrent.futures import BrokenExecutor

        left, running = _pairs(sources), deque[tuple[Batch, "Future[T]"]]()
        processes, interval = process_count(), sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_INTERVAL)
        try:
            while left or running:
                # Jobs get smaller and then fewer near the end, or this process would wait for them. They cannot be
                # taken back: before Python 3.12, a cancelled job makes the executor hang when a worker dies.
                share = len(left) // (2 * processes)
                ahead = (processes - 1) * min(_JOBS_AHEAD, 2 + share)
                pairs = max(1, min(_PAIRS_A_JOB, share // _JOBS_AHEAD))
                while len(left) > pairs and sum(not future.done() for _, future in running) < ahead:
                    batch: Batch = [source for _ in range(pairs) for source in left.popleft()]
                    running.append((batch, self._submit(there, job(batch))))
                if running and (running[0][1].done() or not left):
                    batch, future = running.popleft()
                    yield batch, future.result()
                else:
                    batch = left.pop()
                    yield batch, here(batch)
        except BrokenExecutor as error:
            # A worker that started while another died is missed by the executor, which would wait for it for ever.
            self._kill()
            raise AnalysisError(_WORKER_DIED) from error
        finally:
            sys.setswitchinterval(interval)

    def beside(self, here: Callable[[], T], there: Callable[..., T], jobs: Sequence[tuple[Any, ...]]) -> list[T]:
        """`there(*job)` for each of a few long jobs, from the workers, and then `here()`, which ran meanwhile."""
        from concurrent.futures import BrokenExecutor

        try:
            running = [self._submit(there, job) for job in jobs]
            own = here()
            return [*[future.result() for future in running], own]
        except BrokenExecutor as error:
            raise AnalysisError(_WORKER_DIED) from error
        finally:
            self._kill()  # After an error or Ctrl-C, closing would wait for their jobs.
            self.close()

    def _kill(self) -> None:
        for process in list((getattr(self._executor, "_processes", None) or {}).values()):
            process.kill()

    def _submit(self, function: Callable[..., T], job: tuple[Any, ...]) -> Future[T]:
        from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
        from multiprocessing import get_context

        # A new interpreter would otherwise import modules from the folder that it starts in, the judged repository.
        before = os.environ.get("PYTHONSAFEPATH")
        os.environ["PYTHONSAFEPATH"] = "1"
        try:
            if self._executor is None:
                self._executor = ProcessPoolExecutor(process_count() - 1, get_context("spawn"), _start_worker)
            return self._executor.submit(function, *job)
        except (OSError, ValueError) as error:
            raise BrokenExecutor from error  # Its queues are closed under it when a worker dies.
        finally:
            if before is None:
                del os.environ["PYTHONSAFEPATH"]
            else:
                os.environ["PYTHONSAFEPATH"] = before

    def close(self) -> None:
        if self._executor is not None:
            self._executor.shutdown(cancel_futures=True)
            self._executor = None


def _start_worker() -> None:
    from multiprocessing import parent_process

    def follow_parent() -> None:
        if (parent := parent_process()) is not None:
            parent.join()
            os._exit(1)

    gc.disable()
    atexit.register(os._exit, 0)  # Freeing its memory object by object would keep the parent waiting.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


def _load(family: str) -> int:
    """Import a language and the rules, and read the prelude, before the first job needs them."""
    from gate.proofs.rules import all_rules

    all_rules()
    return len(language_of(family).prelude)


def outline_batch(files: Sequence[tuple[Source, bytes]]) -> list[Facts | bytes]:
    """Facts with fingerprints, for a diff."""
    fingerprinter = Fingerprinter()
    return [packing.pack(rows.parse(source, content, fingerprinter)) for source, content in files]


def publish_batch(files: Sequence[tuple[Source, bytes | None, bytes | None]]) -> tuple[list[bytes], Rows]:
    """Each file comes with its content or with its stored facts. Gives the stored facts of all, and their rows."""
    found = Rows()
    stored = []
    for source, content, data in files:
        facts, data = (
            packing.packed(rows.parse(source, content or b"")) if data is None else (packing.unpack(data), data)
        )
        stored.append(data)
        rows.add_published(found, source, facts)
    _collect()
    return stored, found


def resolve_batch(entries_file: str, files: Sequence[tuple[Source, bytes]]) -> Rows:
    found = Rows()
    for source, data in files:
        rows.add_resolved(found, _resolvers(entries_file).for_file(source), source.path, packing.unpack(data))
    return found


def _collect() -> None:
    """Free the cycles that one batch left, such as syntax trees, and never scan what outlives it again."""
    gc.collect()
    gc.freeze()


@lru_cache(maxsize=1)
def _resolvers(entries_file: str) -> rows.Resolvers:
    """A worker keeps them between the batches of one update. Each update writes its own file, and never alters it."""
    return rows.Resolvers(MemoryEntries(msgspec.msgpack.decode(Path(entries_file).read_bytes(), type=Tables)))
