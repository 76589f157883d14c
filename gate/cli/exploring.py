"""What the commands that explore the graph share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from gate.cli import common
from gate.report.json import to_json
from gate.report.progress import progress_bar
from gate.report.terminal import Line, show

if TYPE_CHECKING:
    from gate.explore.workspace import Workspace


@contextmanager
def workspace(rev: str | None) -> Iterator[Workspace]:
    """The repository at `rev`, with a progress bar for slow work."""
    from gate.explore.workspace import Workspace

    with progress_bar() as progress:
        yield Workspace(common.open_repo(), rev, progress)


def answer(result: object, format: str, lines: Iterable[Line], root: Path | None = None) -> None:
    """Print `result` as JSON, or else its `lines`."""
    if format == "json":
        common.write_result(to_json(result))
    else:
        show(lines, root)
