"""Cargo's packages.

`core = { package = "fleet-core", path = "../core" }` needs the package `fleet-core`.
"""

from __future__ import annotations

from collections.abc import Iterator

from gate.languages.rust import cargo
from gate.packages.configs import dig, strings
from gate.packages.ecosystem import Files, parse_toml
from gate.packages.paths import folder_of, folders_above, join
from gate.workspace.reader import Needs, Project, Reader


class Cargo(Reader):
    is_strict = True

    def read(self, path: str, files: Files) -> Iterator[Project]:
        data = parse_toml(files.text(path))
        name = "".join(strings(dig(data, "package", "name")))
        is_macro = any(dig(data, "lib", key) is True for key in ("proc-macro", "proc_macro"))
        yield Project(folder_of(path), name, path, "workspace" in data, is_virtual=not name, is_tool=is_macro)

    def needs(self, project: Project, files: Files) -> Needs:
        texts = [files.text(join(folder, "Cargo.toml")) for folder in folders_above(project.manifest)]
        return Needs(cargo.packages_needed(texts))


READER = Cargo()
