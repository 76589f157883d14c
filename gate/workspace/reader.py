"""What each ecosystem's reader tells of a manifest.

READER.read("apps/web/package.json", files)      # [Project("apps/web", "web", ...)]
READER.needs(project, files).names               # {"react", "@shop/ui"}
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from gate.facts.file import Facts
from gate.packages.ecosystem import Files, Unreadable


class Project(NamedTuple):
    """What one manifest declares."""

    folder: str
    name: str
    manifest: str
    is_workspace: bool = False
    """It governs the packages below it. It is one itself only if it has code of its own."""
    is_virtual: bool = False
    """It governs those, and is never built."""
    is_tool: bool = False
    """Its dependents run it while they are built, as they do a procedural macro, and need not name its symbols."""


class Needs(NamedTuple):
    """What a project is built from, beside its own files. A version is never compared: any release may be meant."""

    names: Iterable[str] = ()
    paths: Iterable[str] = ()
    """The folders or manifests of other projects, and other files. They may hold the wildcards of MSBuild."""
    tools: Iterable[str] = ()
    """Those of `paths` that run during the build."""


class Reader:
    unread_sources: tuple[str, ...] = ()
    """The endings of files that can use this ecosystem's packages, in a language that may not be analysed."""
    is_strict = False
    """The compiler lets code use only the packages that the manifests lead to."""
    imports_by_name = True
    """Code imports a package by its name, so an import that leads nowhere shows whose it is."""

    def read(self, path: str, files: Files) -> Iterable[Project]:
        """The projects that a manifest declares. It raises `Unreadable`."""
        raise NotImplementedError

    def needs(self, project: Project, files: Files) -> Needs:
        raise NotImplementedError


def settings_in(facts: Facts) -> dict[str, tuple[str, ...]]:
    """What a language's own reader made of a manifest."""
    if facts.gap:
        raise Unreadable(facts.gap)
    return {decl.name: decl.data for decl in facts.decls}
