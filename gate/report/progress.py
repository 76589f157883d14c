"""A progress bar that appears only when someone is waiting for it."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from gate.text import printable

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE = 1.0
"""Seconds of work before the bar is drawn."""
_BETWEEN_LINES = 5.0


class _Bar:
    def __init__(self) -> None:
        self._due = time.monotonic() + _PATIENCE
        self._display: Progress | None = None

    def update(self, what: str, done: int, total: int) -> None:
        if self._display is None:
            if time.monotonic() < self._due:
                return
            self._display = _start()
        task = self._display.task_ids[0]
        self._display.update(task, description=printable(what), completed=done, total=max(total, done + 1))

    def close(self) -> None:
        if self._display is not None:
            self._display.stop()


class _Lines:
    """Progress for a log or a pipe, where nothing can be redrawn."""

    def __init__(self) -> None:
        self._due = 0.0

    def update(self, what: str, done: int, total: int) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + _BETWEEN_LINES
            print(printable(f"blast-gate: {what}: {done} of {total}"), file=sys.stderr, flush=True)


def _start() -> Progress:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    display = Progress(
        TextColumn("blast-gate: {task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    display.add_task("")
    display.start()
    return display


@contextmanager
def progress_bar(*, when_piped: bool = False) -> Iterator[Callable[[str, int, int], None]]:
    """A `(what, done, total)` callback. It draws on standard error, if that is a terminal and the work is slow.

    `when_piped` is for a command that can take minutes. Without a terminal, it prints a line every few seconds.
    """
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield _Lines().update if when_piped else lambda what, done, total: None
        return
    bar = _Bar()
    try:
        yield bar.update
    finally:
        bar.close()
