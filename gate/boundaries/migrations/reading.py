"""Reads the migrations that a change adds or edits. It needs no index.

read_migrations(base, head, changed).losses     # [Loss(Step("drop", "boat", "berth", path="db/002.sql", line=1))]
"""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from gate.boundaries.migrations import python
from gate.boundaries.migrations.chains import Break, new_breaks, unreadable
from gate.boundaries.migrations.paths import in_order, may_be_migration, series_of
from gate.boundaries.migrations.steps import InvalidSql, Loss, Step, losses
from gate.boundaries.sides import Texts
from gate.git import FileChange
from gate.model import Gap
from gate.regex import lazy

_MAY_LOSE = lazy(r"(?i)drop|rename|change|remove|delete|new_column_name")


class Migrations(NamedTuple):
    losses: list[Loss]
    breaks: list[Break]
    gaps: list[Gap]
    paths: set[str]
    """The changed files that are migrations, on either side."""


def read_migrations(base: Texts, head: Texts, changed: Sequence[FileChange]) -> Migrations:
    sides = [(side, path) for each in changed for side, path in ((base, each.old_path), (head, each.new_path)) if path]
    paths = {path for side, path in sides if may_be_migration(path) and _is_migration(side, path)}
    gaps = _unreadable_gaps(head, [path for _, path in sides])
    found = Migrations([], new_breaks(base, head, paths) if paths else [], gaps, paths)
    by_series: dict[str, dict[str, str | None]] = defaultdict(dict)
    for each in changed:
        if each.new_path is not None and each.new_path in paths:
            by_series[series_of(each.new_path)][each.new_path] = each.old_path
    first: dict[str, Loss] = {}
    for series, files in sorted(by_series.items()):
        steps: list[Step] = []
        for path in _sequence(head, files) if any(_MAY_LOSE.search(head.text(each)) for each in files) else ():
            try:
                now = list(_steps(head, path))
            except InvalidSql as error:
                found.gaps.append(Gap(path, f"not valid SQL: {error}"))
                continue
            # What an edited migration dropped before is gone from every database already.
            was = {step._replace(path="", line=0) for step in _readable_steps(base, [files[path] or ""])}
            steps += [step for step in now if step.verb == "create" or step._replace(path="", line=0) not in was]
        for loss in losses(steps, partial(_earlier, base, series, files)):
            # A project may repeat each migration for every database that it runs on.
            first.setdefault(loss.step.name.lower(), loss)
    return found._replace(losses=list(first.values()))


def _unreadable_gaps(head: Texts, changed: Sequence[str]) -> list[Gap]:
    """The Python migrations that do not parse, among those that run in turn with a changed one."""
    series = {series_of(path) for path in changed if path.endswith(".py")}
    beside = [path for path in head.paths if series_of(path) in series and may_be_migration(path)] if series else []
    version = f"{sys.version_info.major}.{sys.version_info.minor}"
    reason = f"Python {version}, which runs the gate, cannot parse this migration; its steps and chain were not checked"
    return [Gap(path, reason) for path in unreadable(head, sorted(beside))]


def _is_migration(texts: Texts, path: str) -> bool:
    return path.endswith(".sql") or python.read(path, texts.text(path)) is not None


def _sequence(texts: Texts, paths: Collection[str]) -> list[str]:
    """In the order in which they run. Alembic's names say nothing of that."""
    ordered = sorted(paths, key=in_order)
    read = [each for path in ordered if (each := python.read(path, texts.text(path)))]
    paths_by_name = {each.name: each.path for each in read}
    parents = {each.path: [paths_by_name[name] for name, _ in each.parents if name in paths_by_name] for each in read}
    try:
        return list(TopologicalSorter({path: parents.get(path, ()) for path in ordered}).static_order())
    except CycleError:
        return ordered


def _steps(texts: Texts, path: str) -> Iterator[Step]:
    if path.endswith(".sql"):
        from gate.boundaries.migrations.sql import steps_in

        steps = steps_in(texts.text(path))
    else:
        migration = python.read(path, texts.text(path))
        steps = python.steps_of(migration) if migration else iter(())
    return (step._replace(path=path) for step in steps)


def _readable_steps(texts: Texts, paths: Sequence[str]) -> Iterator[Step]:
    """A file of the base that is not valid never ran."""
    for path in filter(None, paths):
        with suppress(InvalidSql):
            yield from _steps(texts, path)


def _earlier(base: Texts, series: str, edited: Collection[str]) -> Iterator[Step]:
    paths = [path for path in base.paths if may_be_migration(path) and series_of(path) == series and path not in edited]
    return _readable_steps(base, _sequence(base, paths))
