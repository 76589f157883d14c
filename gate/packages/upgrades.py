"""The dependencies that a change upgrades or removes, from its manifests and lock files. It needs no index.

compare_dependencies(base, head, ["requirements.txt"]).changes
# [DependencyChange("tabulator", path="requirements.txt", old="1.0.0", new="2.0.0", is_compatible=False, ...)]
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec import Struct

from gate.packages import versions
from gate.packages.ecosystem import Requirement
from gate.packages.manifests import Manifests, is_under


class DependencyChange(Struct):
    name: str
    """As the base spells it. Another major version of a Go module has another name."""
    path: str
    """The manifest or lock file that shows the change."""
    old: str
    new: str | None
    """None if it was removed."""
    is_compatible: bool
    sources: list[str]
    """Every manifest with this same change; for a package that none lists, the lock file."""
    is_indirect: bool = False
    new_name: str = ""
    alias: str = ""


class Comparison(NamedTuple):
    base: Manifests
    head: Manifests
    edited: Collection[str]
    """The manifests and lock files that differ."""
    changes: list[DependencyChange]

    def needs_users(self, change: DependencyChange) -> bool:
        """Whether it is listed in a report, or would be if code imports it."""
        can_be_imported = self.base.ecosystem.imports_indirect_packages or change.path in self.base.scopes
        return not change.is_indirect or (can_be_imported and not change.is_compatible)


def compare_dependencies(base: Manifests, head: Manifests, edited: Collection[str]) -> Comparison:
    """The same step of one package in many manifests of a workspace is one change."""
    comparison = Comparison(base, head, edited, [])
    for side in (base, head):
        for path in edited:
            _ = side.locked(path) if path in side.lock_scopes else side.declared(path)  # To learn which are unreadable.
    merged: dict[tuple[str, str, str | None], DependencyChange] = {}
    listed = [each for path in _affected(comparison) for each in _in_manifest(comparison, path)]
    # A version that pip-compile pinned says more than the range that it was made from.
    pinned = {(_key(base, each), base.scopes[each.path]) for each in listed if each.path.endswith(".txt")}
    for each in [*listed, *_only_in_locks(comparison)]:
        if not (each.path.endswith(".in") and (_key(base, each), base.scopes[each.path]) in pinned):
            known = merged.setdefault((_key(base, each), each.old, each.new), each)
            if known is not each:
                known.sources += each.sources
                known.is_indirect &= each.is_indirect
    return comparison._replace(changes=list(merged.values()))


def _key(side: Manifests, change: DependencyChange) -> str:
    return side.ecosystem.key(change.name)


def _affected(comparison: Comparison) -> list[str]:
    """The manifests of the base whose versions may differ, the edited ones first."""
    base, head, edited, _ = comparison
    shared = [base.ecosystem.scope(path, base.files) for path in edited] if base.ecosystem.shares_variables else []
    found = [
        path
        for path, scope in base.scopes.items()
        if path in edited
        or any(is_under(scope, folder) for folder in shared)
        or any(lock in edited for lock in head.locks_of(scope))
    ]
    return sorted(found, key=lambda path: (path not in edited, path.count("/"), path))


def _in_manifest(comparison: Comparison, path: str) -> Iterator[DependencyChange]:
    base, head, _, _ = comparison
    before, after = base.declared(path), head.declared(path)
    for key, olds in before.items() if path not in head.unreadable else ():
        home, news = (path, after[key]) if key in after else _moved_to(comparison, path, key, olds[0])
        old = next((each for each in olds if each not in news), olds[0])
        if not news:
            if old.supplies and not any(each in head.unreadable for each in head.serving(base.scopes[path])):
                stated = (each.version for other in base.serving(path) for each in base.declared(other).get(key, ()))
                version = _shown(_installed(base, path, key, old) or old.version or next(filter(None, stated), ""))
                yield DependencyChange(old.name, path, version, None, False, [path], old.is_indirect, alias=old.alias)
            continue
        new = next((each for each in news if each not in olds), old if old in news else news[0])
        if (step := _step(comparison, path, home, key, old, new)) is not None:
            renamed = new.name if base.ecosystem.import_names(new.name) != base.ecosystem.import_names(old.name) else ""
            renamed = "" if any(each.name == old.name for each in news) else renamed
            yield DependencyChange(old.name, home, *step, [path], new.is_indirect, renamed, old.alias)


def _moved_to(comparison: Comparison, path: str, key: str, old: Requirement) -> tuple[str, list[Requirement]]:
    """The manifest that lists a package now, as after a move from requirements.txt to pyproject.toml."""
    base, head, edited, _ = comparison
    scope = base.scopes[path]
    below = [each for each in edited if each in head.scopes and (path not in head.scopes or not old.supplies)]
    for other in [*head.serving(scope), *below]:
        found = [each for each in head.declared(other).get(key, ()) if each.supplies or not old.supplies]
        if found and (other in edited or head.scopes[other] == scope):
            return other, found
    return path, []


def _step(
    comparison: Comparison, path: str, home: str, key: str, old: Requirement, new: Requirement
) -> tuple[str, str, bool] | None:
    """Both versions and whether they are compatible, or None if they are the same. A lock file knows best."""
    base, head, edited, _ = comparison
    is_locked_anew = any(lock in edited for lock in head.locks_of(head.scopes[home]))
    is_restated = bool(old.version and new.version) and _shown(old.version) != _shown(new.version)
    if not (is_restated or is_locked_anew):
        return None
    is_compatible = base.ecosystem.is_compatible
    was, now = _installed(base, path, key, old), _installed(head, home, key, new)
    if was and now and was != now and (is_restated or was not in _all_installed(head, home, key) or not new.version):
        return was, now, is_compatible(was, now)
    if not is_restated:
        return None
    # A range that only catches up with what is installed changes nothing. One that is ahead of the lock file will.
    floor, installed = versions.lowest(new.version), versions.lowest(now)
    is_caught_up = was == now and floor is not None and installed is not None and floor <= installed
    is_caught_up = is_caught_up and (is_compatible(new.version, now) or new.version.startswith(">"))
    return _shown(old.version), _shown(new.version), is_caught_up or is_compatible(old.version, new.version)


def _all_installed(side: Manifests, path: str, key: str) -> list[str]:
    return sorted({version for lock in side.locks_of(side.scopes[path]) for version in side.locked(lock).get(key, ())})


def _installed(side: Manifests, path: str, key: str, requirement: Requirement) -> str:
    found = _all_installed(side, path, key)
    return versions.closest(requirement.version, found) if found else ""


def _shown(version: str) -> str:
    """Without what says nothing, and without the password that a URL may hold."""
    return re.sub(r"(?<=//)[^/@]*@", "", " ".join(version.removeprefix("==").split()))


def _only_in_locks(comparison: Comparison) -> Iterator[DependencyChange]:
    """The packages that other packages ask for. Code may import them all the same."""
    base, head, edited, _ = comparison
    for lock in sorted(set(edited) & base.lock_scopes.keys() & head.lock_scopes.keys()):
        before, after = base.locked(lock), head.locked(lock)
        if lock in head.unreadable:
            continue
        served = [
            (side, path) for side in (base, head) for path, at in side.scopes.items() if lock in side.locks_of(at)
        ]
        listed = {key for side, path in served for key in side.declared(path)}
        for key, olds in before.items():
            if key not in listed and not set(olds) <= set(after.get(key, ())):
                old = versions.closest("", olds)
                new = versions.closest("", after[key]) if key in after else None
                if old != new:
                    is_compatible = new is not None and base.ecosystem.is_compatible(old, new)
                    yield DependencyChange(key, lock, old, new, is_compatible, [lock], is_indirect=True)


def line_of(text: str, name: str) -> int:
    """Where a manifest names a package. Of a Maven artifact only the last part stands on one line."""
    words = "[-_.]".join(map(re.escape, re.split("[-_.]", name.rpartition(":")[2])))
    keyed = rf"""(?:^\s*|["'>/:]|require ){words}(?=["']?\s*[:=<>~!\[;@,]|["'<]|\s+v\d|\s*$)"""
    found = re.search(keyed, text, re.IGNORECASE | re.MULTILINE)
    return text.count("\n", 0, found.end()) + 1 if found else 1
