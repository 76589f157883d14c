"""Python's projects: those of uv, Poetry, PDM and setuptools, and a service that has only a requirements.txt.

`dependencies = ["shop-core"]` needs the project named `shop_core`, wherever `[tool.uv.sources]` takes it from.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from gate.packages.configs import dig, strings
from gate.packages.ecosystem import Files, parse_toml
from gate.packages.ecosystems import ecosystem_named
from gate.packages.paths import folder_of, join
from gate.regex import lazy
from gate.workspace.reader import Needs, Project, Reader, settings_in

_NAME = lazy(r"""(?:^|[\s(,])name\s*=\s*["']?([\w.-]+)""")
_EDITABLE = lazy(r"^\s*(?:-e\s+|--editable[= ]|(?=\./))(?:file:)?([\w./-]+)", re.MULTILINE)


class PyPI(Reader):
    unread_sources = (".pyx", ".ipynb")

    def read(self, path: str, files: Files) -> Iterator[Project]:
        folder, text = folder_of(path), files.text(path)
        if path.endswith("pyproject.toml"):
            data = parse_toml(text)
            name = "".join(strings(dig(data, "project", "name") or dig(data, "tool", "poetry", "name")))
            is_workspace = any(dig(data, "tool", tool, "workspace") is not None for tool in ("uv", "pdm", "rye"))
            # Without a name, it may hold only the settings of tools.
            yield Project(folder, name, path, is_workspace or not name)
        elif path.endswith("setup.py"):
            if re.search(r"\b(setuptools|distutils|skbuild)\b", text):  # Any module may be called `setup`.
                yield Project(folder, "".join(_NAME.findall(text.partition("setup(")[2])[:1]), path)
        else:
            name = "".join(_NAME.findall(text.partition("[metadata]")[2])[:1])
            yield Project(folder, name, path, is_workspace=not name)

    def needs(self, project: Project, files: Files) -> Needs:
        path, text = project.manifest, files.text(project.manifest)
        names = [each.name for each in ecosystem_named("pypi").declared(path, files)]
        if path.endswith("pyproject.toml"):
            from gate.languages.python import projects

            # These include the ones that are taken from a path or from the workspace.
            names += settings_in(projects.extract(text, "pyproject")).get(projects.DEPENDENCIES, ())
        return Needs(names, [join(project.folder, each) for each in _EDITABLE.findall(text)])


READER = PyPI()
