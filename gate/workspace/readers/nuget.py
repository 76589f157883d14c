""".NET's projects.

`<ProjectReference Include="../Core/Core.csproj" />` needs that project, and `<Compile Include="../Shared/*.cs" />`
those files.
"""

from __future__ import annotations

from collections.abc import Iterator

from gate.languages.csharp import msbuild
from gate.packages.ecosystem import Files, Unreadable
from gate.packages.paths import folder_of, folders_above, join
from gate.workspace.reader import Needs, Project, Reader

_SHARED_FILES = ("Directory.Build.props", "Directory.Build.targets")
_PATHS = ("references", "private", "generators", "compiled", "inputs", "imports")


class NuGet(Reader):
    unread_sources = (".fs", ".vb")
    is_strict = True
    imports_by_name = False

    def read(self, path: str, files: Files) -> Iterator[Project]:
        _settings(path, files)
        yield Project(folder_of(path), path.rpartition("/")[2].rpartition(".")[0], path)

    def needs(self, project: Project, files: Files) -> Needs:
        shared = [join(folder, name) for folder in folders_above(project.manifest) for name in _SHARED_FILES]
        read = {path: _settings(path, files) for path in (project.manifest, *shared) if path in files.paths}

        def paths(*keys: str) -> list[str]:
            written = [(each, path) for path, settings in read.items() for key in keys for each in settings[key]]
            return sorted(msbuild.located(each, path, project.folder) for each, path in written)

        names = [name for settings in read.values() for name in settings["packages"]]
        return Needs(names, paths(*_PATHS), paths("generators"))


READER = NuGet()


def _settings(path: str, files: Files) -> msbuild.Settings:
    try:
        return msbuild.read(files.text(path))
    except msbuild.Unreadable as error:
        raise Unreadable(str(error)) from error
