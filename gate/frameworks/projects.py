"""Finds the project that a configuration file sets up, and the places that its options name.

For `web/site.config.js` with `srcDir: "client"`, `Project.places("{srcDir}/pages")` is `["web/client/pages"]`.
"""

from __future__ import annotations

import re

from gate.facts.file import FOLDER, Facts
from gate.frameworks.places import check_pattern
from gate.frameworks.primitive import Entry
from gate.packages.conventions import setting_name
from gate.packages.paths import folder_of, join
from gate.regex import lazy

_OPTION = lazy(r"\{(\w+)\}")


class Configured(Entry, frozen=True):
    """An entry about the projects that have a certain configuration file."""

    files: str
    """A pattern found in that file's path. The project is its folder, or else the pattern's group `root`."""

    def __post_init__(self) -> None:
        check_pattern(self.files)


class Project:
    def __init__(self, root: str, path: str, facts: Facts) -> None:
        self.root, self._path, self._facts = root, path, facts

    def option(self, key: str) -> list[str]:
        """What the configuration gives an option, where that can be read without running it."""
        return [each for decl in self._facts.decls if decl.name == setting_name(key) for each in decl.data]

    def places(self, template: str) -> list[str]:
        """Paths from the repository's root: one for each value of the option that `template` has in braces."""
        blank = _OPTION.search(template)
        if blank is None:
            return [self.place(template)]
        filled = [template[: blank.start()] + value + template[blank.end() :] for value in self.option(blank[1])]
        return [self.place(each) for each in filled]

    def place(self, path: str) -> str:
        """`^/src` starts at the configuration's own folder, and any other path at the project's."""
        if path.startswith(FOLDER):
            return join(folder_of(self._path), f".{path.removeprefix(FOLDER)}")
        return join(self.root, f"./{path}")


def project_of(entry: Configured, path: str, facts: Facts) -> Project | None:
    found = re.search(entry.files, path)
    if found is None:
        return None
    root = found.groupdict().get("root")
    return Project(folder_of(path) if root is None else root.rstrip("/"), path, facts)
