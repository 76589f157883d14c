"""The manifests and lock files of one ecosystem on one side of a change, each read when it is first asked for.

Manifests("npm", files).declared("web/package.json")      # {"padder": [Requirement("padder", "^1.0.0")]}
Manifests("npm", files).locked("yarn.lock")               # {"padder": ["1.0.3"]}
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TypeVar

from gate.packages.ecosystem import Files, Requirement, Unreadable
from gate.packages.ecosystems import FileRole, ecosystem_named, role_of
from gate.regex import lazy

T = TypeVar("T")

_CONFLICT = lazy(r"^<{7} ", re.MULTILINE)


def is_under(path: str, folder: str) -> bool:
    """Whether a path is the folder or lies in it."""
    return not folder or f"{path}/".startswith(f"{folder}/")


class Manifests:
    def __init__(self, name: str, files: Files) -> None:
        self.name, self.files, self.ecosystem = name, files, ecosystem_named(name)
        self.unreadable: dict[str, str] = {}
        """By path: why a file that was asked for could not be read. It counts as empty."""
        self._declared: dict[str, Mapping[str, list[Requirement]]] = {}
        self._locked: dict[str, Mapping[str, list[str]]] = {}

    @cached_property
    def _roles(self) -> dict[str, FileRole]:
        found = ((path, role_of(path)) for path in sorted(self.files.paths))
        return {path: role for path, role in found if role and role.ecosystem == self.name}

    @cached_property
    def scopes(self) -> dict[str, str]:
        """By manifest: the folder whose code it serves."""
        return {path: self.ecosystem.scope(path, self.files) for path, role in self._roles.items() if not role.is_lock}

    @cached_property
    def lock_scopes(self) -> dict[str, str]:
        return {path: self.ecosystem.scope(path, self.files) for path, role in self._roles.items() if role.is_lock}

    def serving(self, path: str) -> list[str]:
        """The manifests whose packages a file or a folder can use, nearest first."""
        found = [manifest for manifest, scope in self.scopes.items() if is_under(path, scope)]
        return sorted(found, key=lambda manifest: -len(self.scopes[manifest]))

    def locks_of(self, path: str) -> list[str]:
        """The nearest lock files. A project that is changing its package manager has two."""
        above = {lock: len(scope) for lock, scope in self.lock_scopes.items() if is_under(path, scope)}
        return [lock for lock, length in above.items() if length == max(above.values())]

    def declared(self, path: str) -> Mapping[str, list[Requirement]]:
        """By the package's key. There is none if the file is not there."""
        if path not in self._declared:
            found = defaultdict(list)
            for each in self._read(path, lambda: self.ecosystem.declared(path, self.files)):
                found[self.ecosystem.key(each.name)].append(each)
            self._declared[path] = dict(found)
        return self._declared[path]

    def locked(self, path: str) -> Mapping[str, list[str]]:
        """By the package's key: its versions in a lock file."""
        if path not in self._locked:
            found = defaultdict(set)
            text = "\n".join(map(str.rstrip, self.files.text(path).split("\n")))  # Most are read by their layout.
            for name, version in self._read(path, lambda: self.ecosystem.locked(path, text)):
                found[self.ecosystem.key(name)].add(version)
            self._locked[path] = {key: sorted(versions) for key, versions in found.items()}
        return self._locked[path]

    def _read(self, path: str, read: Callable[[], Iterable[T]]) -> list[T]:
        if path not in self._roles:
            return []
        try:
            if _CONFLICT.search(self.files.text(path)):
                raise Unreadable("conflict markers")
            return list(read())
        except Unreadable as error:
            self.unreadable[path] = str(error)
            return []
