"""Reads what a change does to dependencies and to the database. It needs no index, and loads only the readers it needs.

read_boundaries(repo, span, changed, is_excluded).needs_graph      # True, after requirements.txt upgrades a package
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from gate.boundaries.migrations.paths import may_be_migration
from gate.boundaries.sides import Texts
from gate.git import FileChange, Repo, Span
from gate.model import Gap
from gate.packages.ecosystems import role_of
from gate.text import plural

if TYPE_CHECKING:
    from gate.boundaries.data_files import DataEdit
    from gate.boundaries.migrations.reading import Migrations
    from gate.packages.upgrades import Comparison

_SAMPLES = ("fixtures/", "__fixtures__/", "testdata/")
"""A manifest in such a folder is a test's input, and nothing is installed from it."""


class Boundaries:
    def __init__(self) -> None:
        self.dependencies: list[Comparison] = []
        self.migrations: Migrations | None = None
        self.data: list[DataEdit] = []
        self.read: set[str] = set()
        """The changed files that were read here, though they are in no language."""
        self.gaps: list[Gap] = []

    @property
    def needs_graph(self) -> bool:
        if self.data or (self.migrations and (self.migrations.losses or self.migrations.breaks)):
            return True
        return any(each.needs_users(change) for each in self.dependencies for change in each.changes)

    def notices(self, listed: Sequence[str]) -> list[str]:
        """One line for all the packages that only other packages ask for. `listed` are the report's changed ids."""
        changes = [change for each in self.dependencies for change in each.changes if change.is_indirect]
        unlisted = [change for change in changes if f"{change.path}::{change.name}" not in listed]
        if not unlisted:
            return []
        packages = plural(len(unlisted), "indirect dependency", "indirect dependencies")
        paths = ", ".join(sorted({change.path for change in unlisted}))
        return [f"Not listed: {packages} in {paths}, whose change is compatible or which no code imports."]


def read_boundaries(
    repo: Repo, span: Span, changed: Sequence[FileChange], is_excluded: Callable[[str], bool]
) -> Boundaries:
    found = Boundaries()
    paths = {path for each in changed for path in (each.old_path, each.new_path) if path and not is_excluded(path)}
    paths = {path for path in paths if not any(f"/{folder}" in f"/{path}" for folder in _SAMPLES)}
    base, head = Texts(repo, span.base), Texts(repo, span.head)
    _read_dependencies(found, base, head, sorted(paths))
    old = {each.old_path or "": each for each in changed if each.old_blob}
    if data := sorted(path for path in old if path.endswith(".json") and not is_excluded(path)):
        from gate.boundaries.data_files import read_edits

        found.data = read_edits(base, head, data, [path for path in data if old[path].new_path != path])
    if migrating := set(filter(may_be_migration, paths)):
        from gate.boundaries.migrations.reading import read_migrations

        found.migrations = read_migrations(base, head, [e for e in changed if {e.old_path, e.new_path} & migrating])
        found.read |= found.migrations.paths
        found.gaps += found.migrations.gaps
    return found


def _read_dependencies(found: Boundaries, base: Texts, head: Texts, paths: Sequence[str]) -> None:
    by_ecosystem = defaultdict(list)
    for path in paths:
        if role := role_of(path):
            by_ecosystem[role.ecosystem].append(path)
    for name, edited in by_ecosystem.items():
        from gate.packages.manifests import Manifests
        from gate.packages.upgrades import compare_dependencies

        comparison = compare_dependencies(Manifests(name, base), Manifests(name, head), edited)
        found.dependencies.append(comparison)
        found.read.update(edited)
        for side, when in ((comparison.head, ""), (comparison.base, "at the base: ")):
            unreadable = [(path, why) for path, why in side.unreadable.items() if path in edited]
            found.gaps += [Gap(path, f"{when}{why}; its dependencies were not compared") for path, why in unreadable]
