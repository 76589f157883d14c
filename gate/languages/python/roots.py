"""The folders that may be on Python's import path: the importer's own, and those of the repository's other projects.

For `import acme` in apps/cron/src/acme/run.py, `own_roots` has "apps/cron/src" and `other_roots` "libs/clock/src".
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import NamedTuple

from gate.facts.file import FILE, SHARED, Decl, Facts, Scope, table_key
from gate.languages.python import projects
from gate.packages import provider
from gate.packages.configs import setting
from gate.packages.paths import closeness, exists, folder_of, folders_above, join
from gate.resolve.resolver import Resolver

EXTENDS_PATH = "<extends path>"
"""Declared by an `__init__.py` that shares its package: `__path__ = pkgutil.extend_path(__path__, __name__)`."""

_FOLDERS = "python folders"
"""With a folder's path, the key of a table that is not empty if Python files are under that folder."""
_PARENTS = "python parents"
"""With a folder's name, the key of a table that lists the folders which hold one of that name."""
_MOUNTS = "python mounts"
"""With a top-level package's name, the key of a table of `_Mount` rows."""
_PROJECT_FILES = ("pyproject.toml", "setup.cfg")
_SOURCE_FOLDERS = ("src", "lib", "python")
_NOT_INSTALLED = frozenset({"test", "tests", "doc", "docs", "examples", "scripts", "tools", "benchmarks", "src"})


class _Mount(NamedTuple):
    """Where a project says that one of its packages is: `package-dir = {shop = "lib"}`."""

    package: str
    place: str
    """A folder, or the file of a single module."""
    project: str


def entries(path: str, facts: Facts) -> Iterator[Decl]:
    """Any folder with Python files under it is a package, to be found by its path or by its name."""
    scope = Scope("")
    if path.lower().endswith((".py", ".pyi")):
        for folder in folders_above(path)[:-1]:
            parent, _, name = folder.rpartition("/")
            yield Decl(f"{_FOLDERS}|{folder}", "", "folder", scope, flags=SHARED)
            yield Decl(f"{_PARENTS}|{name}", "", "folder", scope, flags=SHARED, data=(parent,))
    elif path.rpartition("/")[2] in _PROJECT_FILES:
        for mount in [each for decl in facts.decls if decl.name == projects.MOUNTS for each in decl.data]:
            package, _, place = mount.partition("=")
            data = tuple(_Mount(package, join(folder_of(path), place), folder_of(path)))
            yield Decl(f"{_MOUNTS}|{package.partition('.')[0]}", "", "folder", scope, flags=SHARED, data=data)


def file_at(resolver: Resolver, stem: str) -> str:
    """The file of the module or package at `stem`."""
    endings = (".py", ".pyi") if stem.endswith("__init__") else ("/__init__.py", ".py", "/__init__.pyi", ".pyi")
    return next((stem + ending for ending in endings if exists(resolver, stem + ending)), "")


def is_folder(resolver: Resolver, folder: str) -> bool:
    return not folder or bool(resolver.view.get(f"{_FOLDERS}|{folder}", ""))


def is_closed(resolver: Resolver, stem: str) -> bool:
    """Whether `stem` is a module or a regular package, to which no other folder can add."""
    file = file_at(resolver, stem)
    return bool(file) and not resolver.view.get(table_key(FILE, file), EXTENDS_PATH)


def own_roots(resolver: Resolver, path: str, name: str) -> list[str]:
    """The folders in which the file at `path` may find the top-level module `name`, nearest first."""
    folders = folders_above(path)
    packages = [folder for folder in folders if file_at(resolver, join(folder, "__init__"))]
    if name in sys.stdlib_module_names:
        # Only a script's own folder comes before the standard library.
        return [] if packages or is_installed(resolver, folders[0]) else folders[:1]
    roots = []
    for folder in folders:
        if not folder or (folder not in packages and not _hides_dependency(resolver, folder, name)):
            roots += [folder, join(folder, "src")]
        roots += _stated_roots(resolver, folder)
    return list(dict.fromkeys(roots))


def other_roots(resolver: Resolver, path: str, name: str, *, shared: bool) -> list[str]:
    """The roots of other projects that hold the package `name`, nearest first.

    With `shared`, the importer has a part of that package itself. Two services that each have a folder `app` do not
    share it, so something must show that the projects are installed together.
    """
    found = []
    for root in {decl.data[0] for decl in resolver.view.get(f"{_PARENTS}|{name}", "")}:
        project = project_of_root(resolver, root)
        if project is None or _is_taken_from_elsewhere(resolver, path, project):
            continue
        if not is_closed(resolver, join(root, name)) and name in _NOT_INSTALLED:
            continue
        if not shared or _is_installed_with(resolver, path, project, root, name):
            found.append(root)
    return sorted(found, key=lambda root: (-closeness(join(root, name), path), root))


def mounted(resolver: Resolver, path: str, parts: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Where a project says that a package is, as `package-dir = {shop = "lib"}` does, and the parts below that."""
    mounts = {_Mount(*decl.data) for decl in resolver.view.get(f"{_MOUNTS}|{parts[0]}", "")}
    nearest_first = sorted(mounts, key=lambda each: (-len(each.package), -closeness(each.place, path), each))
    for package, place, project in nearest_first:
        depth = package.count(".") + 1
        is_there = exists(resolver, place) if place.endswith(".py") else is_folder(resolver, place)
        if is_there and ".".join(parts[:depth]) == package and not _is_taken_from_elsewhere(resolver, path, project):
            yield place.removesuffix(".py"), parts[depth:]


def project_of_root(resolver: Resolver, folder: str) -> str | None:
    """The folder of the project that puts the packages in `folder` on the import path."""
    if file_at(resolver, join(folder, "__init__")):
        return None
    if _is_project(resolver, folder) or folder == provider.FOLDER:
        return folder
    stating = (above for above in folders_above(folder) if folder in _stated_roots(resolver, above))
    return next(stating, folder_of(folder) if folder.rpartition("/")[2] in _SOURCE_FOLDERS else None)


def is_installed(resolver: Resolver, folder: str) -> bool:
    """Whether a folder without `__init__.py` is in a project's package, as opposed to a folder of scripts."""
    for project in folders_above(join(folder, "_")):
        if _is_project(resolver, project):
            tops = [name.partition("_")[0] for name in _settings(resolver, project, projects.NAME)]
            tops += [*_settings(resolver, project, projects.NAME), *_settings(resolver, project, projects.PACKAGES)]
            roots = [project, join(project, "src"), *_stated_roots(resolver, project)]
            return any(f"{folder}/".startswith(f"{join(root, top)}/") for root in roots for top in tops)
    return False


def _settings(resolver: Resolver, folder: str, name: str) -> list[str]:
    return [each for file in _PROJECT_FILES for each in setting(resolver, join(folder, file), name) or ()]


def _settings_above(resolver: Resolver, path: str, name: str) -> set[str]:
    return {each for folder in folders_above(path) for each in _settings(resolver, folder, name)}


def pytest_plugins(resolver: Resolver, path: str) -> list[str]:
    """The modules that the projects around a file have pytest load."""
    return sorted(_settings_above(resolver, path, projects.PYTEST_PLUGINS))


def _stated_roots(resolver: Resolver, folder: str) -> list[str]:
    return [join(folder, root) for root in _settings(resolver, folder, projects.ROOTS)]


def _is_project(resolver: Resolver, folder: str) -> bool:
    return any(exists(resolver, join(folder, file)) for file in (*_PROJECT_FILES, "setup.py"))


def _hides_dependency(resolver: Resolver, folder: str, name: str) -> bool:
    """In the namespace package src/shop, `import redis` means the dependency, and not src/shop/redis.py."""
    stem = join(folder, name)
    if not file_at(resolver, stem) or not is_installed(resolver, folder):
        return False
    return name.lower() in _settings_above(resolver, stem, projects.DEPENDENCIES)


def _is_taken_from_elsewhere(resolver: Resolver, path: str, project: str) -> bool:
    """Whether the importer asks for a published copy of `project`, such as Poetry's `clock = "^1.0"`."""
    if project in folders_above(path) or provider.takes(path, project):
        return False
    return not _settings_above(resolver, path, projects.PUBLISHED).isdisjoint(
        _settings(resolver, project, projects.NAME)
    )


def _is_installed_with(resolver: Resolver, path: str, project: str, root: str, package: str) -> bool:
    """Whether `project` is named after the package, is a dependency of the importer's, or is in its workspace."""
    names = _settings(resolver, project, projects.NAME)
    if not names:  # Its name and dependencies are in setup.py, which is a program.
        return root != project or bool(file_at(resolver, join(root, package)))
    if any(name.startswith(f"{package.lower()}_") for name in names):
        return True
    return not _settings_above(resolver, path, projects.DEPENDENCIES).isdisjoint(names) or any(
        projects.is_member(project.removeprefix(f"{folder}/"), _settings(resolver, folder, projects.MEMBERS))
        for folder in folders_above(path)
    )
