"""Go's modules. One that go.work joins can be imported without a `require`, and then only the graph shows the link.

`require example.org/core v0.0.0` needs the module `example.org/core`.
"""

from __future__ import annotations

from collections.abc import Iterator

from gate.languages.go import manifests
from gate.packages.ecosystem import Files
from gate.packages.paths import folder_of
from gate.workspace.reader import Needs, Project, Reader, settings_in


class Go(Reader):
    def read(self, path: str, files: Files) -> Iterator[Project]:
        name = "".join(settings_in(manifests.extract(files.text(path))).get("module", ())[:1])
        yield Project(folder_of(path), name, path, is_workspace=not name, is_virtual=path.endswith("go.work"))

    def needs(self, project: Project, files: Files) -> Needs:
        settings = settings_in(manifests.extract(files.text(project.manifest)))
        return Needs([data[0] for name, data in settings.items() if name.startswith(f"{manifests.NEEDS} ")])


READER = Go()
