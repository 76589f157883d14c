"""The packages of one snapshot: which one holds a file, and which others each one's manifests ask for.

catalogue = Catalogue(files)
catalogue.holders("apps/web/src/cart.ts")     # ["apps/web"]
catalogue.links["apps/web"].packages          # {"packages/ui"}

A package is known by its folder, which is "" for the root.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from gate.languages import dialect_of, unsupported_language
from gate.languages.csharp.msbuild import matches
from gate.packages.ecosystem import Files, Unreadable
from gate.packages.ecosystems import ecosystem_named
from gate.packages.manifests import is_under
from gate.packages.paths import folder_of, folders_above, join
from gate.regex import lazy
from gate.workspace.reader import Needs, Project
from gate.workspace.readers import ecosystem_of, reader_of

_BUILD_CODE = lazy(
    r"(^|/)([^/]*\.(config|conf|preset|setup|workspace)(\.\w+)?\.[cm]?[jt]s|\.[^/]+|(gulp|Grunt)file\.\w+"
    r"|(setup|noxfile|conftest)\.py|build\.rs|[^/]*\.gradle\.kts)$"
)
_WAY_OUT = lazy(r"(?<![\w./])(?:\.\./)+[\w@.*/-]+")
"""A path in a manifest that leaves its folder, under whichever key: `node ../../scripts/build.js`."""


class Links(NamedTuple):
    """What a package's manifests take from the rest of the repository."""

    packages: set[str]
    tools: set[str]
    """Those of `packages` that its build runs."""
    files: list[str]
    """Other files and folders, perhaps with wildcards."""

    def reads(self, path: str) -> bool:
        return any(is_under(path, each) or matches(each, path) for each in self.files)


def is_build_code(path: str) -> bool:
    """Whether a source file is run by a build tool, as `vite.config.ts` and `build.rs` are."""
    return _BUILD_CODE.search(path) is not None


class Catalogue:
    def __init__(self, files: Files) -> None:
        self._files = files
        self.unreadable: dict[str, str] = {}
        """By path: why a manifest could not be read. Its folder is a package that may depend on any other."""
        self._holders: dict[tuple[str, str], list[str]] = {}
        self.projects: dict[str, list[Project]] = defaultdict(list)
        """By folder."""
        for path in sorted(files.paths):
            for project in self._read(path):
                self.projects[project.folder].append(project)
        self.projects = dict(self.projects)

    def _read(self, path: str) -> list[Project]:
        ecosystem = ecosystem_of(path)
        try:
            return list(reader_of(ecosystem).read(path, self._files)) if ecosystem else []
        except Unreadable as error:
            self.unreadable[path] = str(error)
            return [Project(folder_of(path), "", path)]

    @cached_property
    def packages(self) -> list[str]:
        """A repository without any is one package."""
        built = {
            folder: [each for each in projects if not each.is_virtual] for folder, projects in self.projects.items()
        }
        plain = {folder for folder, projects in built.items() if any(not each.is_workspace for each in projects)}
        roots = {folder for folder, projects in built.items() if projects} - plain
        with_code = {
            next((folder for folder in folders_above(path) if folder in plain or folder in roots), None)
            for path in (self._files.paths if roots else ())
            if _is_code(path)
        }
        return sorted(plain | (roots & with_code)) or [""]

    @cached_property
    def _package_set(self) -> set[str]:
        return set(self.packages)

    def name(self, package: str) -> str:
        """By its manifest, else by its folder."""
        names = [each.name for each in self.projects.get(package, ()) if each.name]
        return names[0] if names else package.rpartition("/")[2] or "."

    def ecosystems(self, package: str) -> tuple[str, ...]:
        found = {ecosystem_of(each.manifest) for each in self.projects.get(package, ())}
        return tuple(sorted(filter(None, found)))

    def is_workspace(self, folder: str) -> bool:
        """Whether a folder's manifest governs other packages."""
        is_root = any(each.is_workspace for each in self.projects.get(folder, ()))
        return is_root and any(each != folder for each in self.below(folder))

    def below(self, folder: str) -> list[str]:
        """The packages in a folder, at any depth, with the folder itself if it is one."""
        return [each for each in self.packages if is_under(each, folder)]

    def holders(self, path: str) -> list[str]:
        """The nearest package above a file. `web/embed.go` also belongs to the Go module around the npm package."""
        dialect = dialect_of(path)
        family = dialect.family if dialect and not dialect.config else ""
        place = folder_of(path), family
        if place not in self._holders:
            above = [folder for folder in folders_above(path) if folder in self._package_set]
            builders = [each for each in above if family in self._families(each)] if above[1:] else []
            self._holders[place] = list(dict.fromkeys([*above[:1], *builders[:1]]))
        return self._holders[place]

    def builder(self, path: str) -> str | None:
        """The package that compiles a source file as its own. A C# file under an npm package alone has none."""
        dialect = dialect_of(path)
        return next((each for each in self.holders(path) if dialect and dialect.family in self._families(each)), None)

    def linking(self, path: str) -> list[str]:
        """The packages whose manifests take a file from outside their folders."""
        return [package for package, links in self.links.items() if links.reads(path)]

    def is_strict(self, package: str) -> bool:
        """Whether its code can use only the packages that its manifests lead to."""
        ecosystems = self.ecosystems(package)
        return bool(ecosystems) and all(reader_of(each).is_strict for each in ecosystems)

    def _families(self, package: str) -> list[str]:
        return [family for each in self.ecosystems(package) for family in ecosystem_named(each).families]

    def named(self, ecosystem: str, name: str) -> list[str]:
        return self._by_name.get((ecosystem, ecosystem_named(ecosystem).key(name)), [])

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], list[str]]:
        found = defaultdict(list)
        for package in self.packages:
            for each in self.projects.get(package, ()):
                if each.name and (ecosystem := ecosystem_of(each.manifest)):
                    found[ecosystem, ecosystem_named(ecosystem).key(each.name)].append(package)
        return found

    @cached_property
    def links(self) -> dict[str, Links]:
        """By package."""
        return {package: self._links(package) for package in self.packages}

    def _links(self, package: str) -> Links:
        links = Links(set(), set(), [])
        for project in self.projects.get(package, ()):
            ecosystem = ecosystem_of(project.manifest) or ""
            try:
                needs = reader_of(ecosystem).needs(project, self._files)
            except Unreadable as error:
                self.unreadable.setdefault(project.manifest, str(error))
                needs = Needs(paths=self.packages, tools=self.packages)
            links.packages.update(each for name in needs.names for each in self.named(ecosystem, name))
            links.tools.update(each for path in needs.tools for each in self._at(path) or self.below(path))
            for path in (*needs.paths, *self._ways_out(project)):
                links.packages.update(found := self._at(path))
                # `cd ../..` names the root, and reads nothing.
                if not found and not is_under(package, path) and path.strip("*/"):
                    links.files.append(path)
        links.tools.update(each for each in links.packages if any(p.is_tool for p in self.projects.get(each, ())))
        links.packages.update(links.tools)
        links.packages.discard(package)
        return links

    def _ways_out(self, project: Project) -> Iterator[str]:
        text = re.sub(r"\\+", "/", self._files.text(project.manifest))
        paths = (join(folder_of(project.manifest), each) for each in _WAY_OUT.findall(text))
        return (path for path in paths if not is_under(project.folder, path))

    def _at(self, path: str) -> list[str]:
        """The packages whose folder or manifest a path names."""
        if path in self._package_set:
            return [path]
        if not path.lower().endswith("proj"):
            return []
        return [each for each in self.packages if any(matches(path, p.manifest) for p in self.projects.get(each, ()))]

    def with_unread_code(self) -> set[str]:
        """The packages with files that can use other packages, and that are not analysed."""
        endings = {
            package: tuple([end for each in self.ecosystems(package) for end in reader_of(each).unread_sources])
            for package in self.packages
        }
        any_of = tuple({end for each in endings.values() for end in each})
        unread = (path for path in self._files.paths if path.endswith(any_of) and dialect_of(path) is None)
        return {package for path in unread for package in self.holders(path) if path.endswith(endings[package])}


def _is_code(path: str) -> bool:
    dialect = dialect_of(path)
    return (not dialect.config if dialect else unsupported_language(path) is not None) and not is_build_code(path)


class Subtree:
    """Some of a snapshot's files, with a folder as their root."""

    def __init__(self, files: Files, folder: str, paths: Iterable[str]) -> None:
        self._files, self._folder = files, folder
        self.paths = {path.removeprefix(f"{folder}/") for path in paths}

    def text(self, path: str) -> str:
        return self._files.text(join(self._folder, path))
