"""The breaks in a chain of migrations: a parent that is missing, two heads, or two with one version.

If `0003_a` and `0003_b` both depend on `0002`, and nothing depends on them, Django refuses to migrate.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from gate.boundaries.migrations import python
from gate.boundaries.migrations.paths import may_be_migration, series_of
from gate.boundaries.migrations.python import Migration
from gate.boundaries.sides import Texts
from gate.regex import lazy

_VERSIONED = lazy(r"(.*/)?(?:V([\d._]+?)__[^/]*|(\d+)_[^/]*\.up)\.sql")
"""Flyway's and golang-migrate's names. Both refuse two files of one version, which other tools allow."""


class Break(NamedTuple):
    path: str
    line: int
    name: str
    """The parent that is missing, or the other migration."""
    words: str
    is_head: bool = False


def new_breaks(base: Texts, head: Texts, changed: Collection[str]) -> list[Break]:
    """Those that the base did not have. A deleted migration may be the parent of one in any app."""
    is_any_deleted = any(path not in head.paths for path in changed)
    series = None if is_any_deleted else {series_of(path) for path in changed}
    apps = {python.app_of(path) for path in (*base.paths, *head.paths) if re.search(r"/migrations/\d\w*\.py$", path)}
    now = list(_breaks(head, series, apps, changed))
    before = list(_breaks(base, series, apps, changed)) if now else []
    # Where there were several heads already, one more migration on either of them breaks nothing.
    had_heads = {series_of(each.path) for each in before if each.is_head}
    known = {(each.path, each.name) for each in before}
    return [
        each
        for each in now
        if (each.path, each.name) not in known and not (each.is_head and series_of(each.path) in had_heads)
    ]


def unreadable(texts: Texts, paths: Iterable[str]) -> list[str]:
    return [path for path in paths if path.endswith(".py") and python.is_unreadable(path, texts.text(path))]


def _breaks(
    texts: Texts, series: Collection[str] | None, apps: Collection[str], changed: Collection[str]
) -> Iterator[Break]:
    paths = sorted(filter(may_be_migration, texts.paths), key=lambda path: (path in changed, path))
    by_series = defaultdict(list)
    for path in paths:
        if series is None or series_of(path) in series:
            by_series[series_of(path)].append(path)
    files = {f"{python.app_of(path)}.{path.rpartition('/')[2].removesuffix('.py')}" for path in paths}

    def exists(parent: str, child: Migration) -> bool:
        """In another folder: Django's other apps, Alembic's other `version_locations`, or a squash of it."""
        app, _, name = parent.rpartition(".")
        if child.is_django and (app not in apps or name.startswith("__") or parent in files):
            return True
        naming = [path for path in paths if name in texts.text(path)]
        others = (python.read(path, texts.text(path)) for path in naming)
        is_known = any(each is not None and parent in (each.name, *each.replaces) for each in others)
        return is_known or bool(unreadable(texts, naming))

    for listed in by_series.values():
        yield from _same_versions(listed)
        if unreadable(texts, listed):
            continue  # With a link unknown, a whole chain would look broken. That file is reported as a gap.
        found = [each for path in listed if path.endswith(".py") and (each := python.read(path, texts.text(path)))]
        names = {name for each in found for name in (each.name, *each.replaces)}
        missing = [
            Break(each.path, line, parent, f"Its parent `{parent}` is no migration; restore that, or name another")
            for each in found
            for parent, line in each.parents
            if parent not in names and not exists(parent, each)
        ]
        yield from missing or _heads(found)


def _heads(migrations: Sequence[Migration]) -> Iterator[Break]:
    """The changed migrations come last, and are the ones to be reported."""
    first: dict[str, Migration] = {}
    for each in migrations:
        if (twin := first.setdefault(each.name, each)) is not each:
            yield Break(each.path, each.line, each.name, f"{twin.path} has the same revision; give this one its own")
    squashed = {old: each.name for each in migrations for old in each.replaces}
    current = [each for each in first.values() if each.name not in squashed]
    followed = {squashed.get(parent, parent) for each in current for parent, _ in each.parents}
    heads = [each for each in current if each.name not in followed]
    # An app whose label is not its folder's name has parents that cannot be matched. Labelled branches are meant.
    is_linked = not followed.isdisjoint(first)
    if is_linked and not any(each.starts_branch for each in migrations):
        for each in heads[1:]:
            words = f"This is a second head beside `{heads[0].name}`; make it follow that one, or add a merge migration"
            yield Break(each.path, each.line, heads[0].name, words, is_head=True)


def _same_versions(paths: Sequence[str]) -> Iterator[Break]:
    first: dict[tuple[str, ...], str] = {}
    for path in paths:
        if found := _VERSIONED.fullmatch(path):
            numbers = [number.lstrip("0") for number in re.findall(r"\d+", found[2] or found[3])]
            if (twin := first.setdefault((found[1] or "", *numbers), path)) != path:
                yield Break(path, 1, twin, f"{twin} has the same version; give this one the next")
