"""The packages of npm, pnpm, Yarn and Bun.

`"ui": "workspace:@shop/ui@*"` needs the package `@shop/ui`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from gate.packages.configs import dig, strings
from gate.packages.ecosystem import Files, Unreadable, entries, parse_json
from gate.packages.paths import folder_of, folders_above, join
from gate.regex import lazy
from gate.workspace.reader import Needs, Project, Reader

_SECTIONS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
_ALIAS = lazy(r"(?:npm|workspace):(@?[^@]+)@")
_BY_PATH = lazy(r"(?:file|link|portal|workspace):(.+)")


class Npm(Reader):
    unread_sources = (".mdx", ".coffee", ".elm", ".res", ".marko", ".gjs", ".gts")

    def read(self, path: str, files: Files) -> Iterator[Project]:
        data, folder = parse_json(files.text(path)), folder_of(path)
        is_workspace = _is_workspace(folder, data, files)
        # `{"type": "module"}` only says how the files beside it are read.
        if is_workspace or any(key in data for key in ("name", "scripts", *_SECTIONS)):
            yield Project(folder, "".join(strings(data.get("name"))), path, is_workspace)

    def needs(self, project: Project, files: Files) -> Needs:
        data = parse_json(files.text(project.manifest))
        listed = [each for section in _SECTIONS for each in entries(data.get(section))]
        wanted = [text for _, value in listed for text in strings(value)]
        names = [name for name, _ in listed] + [found[1] for each in wanted if (found := _ALIAS.match(each))]
        names += strings(dig(data, "nx", "implicitDependencies"))
        paths = [join(project.folder, found[1]) for each in wanted if (found := _BY_PATH.match(each))]
        return Needs([*names, *_shared_tools(project, files)], paths)


READER = Npm()


def _is_workspace(folder: str, data: dict[str, Any], files: Files) -> bool:
    return "workspaces" in data or any(
        join(folder, each) in files.paths for each in ("pnpm-workspace.yaml", "lerna.json")
    )


def _shared_tools(project: Project, files: Files) -> Iterator[str]:
    """What the workspace's root installs for development, such as a linter's settings, serves every member."""
    for folder in folders_above(project.manifest)[1:]:
        try:
            data = parse_json(files.text(join(folder, "package.json")) or "{}")
        except Unreadable:
            continue  # That is reported for the root itself.
        if _is_workspace(folder, data, files):
            yield from (name for name, _ in entries(data.get("devDependencies")))
