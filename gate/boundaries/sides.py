"""One side of a change, as text and as analysed files.

Texts(repo, span.base).text("package.json")       # '{"name": ...', or "" if there is no such file
Code(graph).file("shop.py").symbol_at(6)          # "shop.py::total"
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from gate.git import Repo, Snapshot
from gate.text import decode

if TYPE_CHECKING:
    from gate.index.graph import Graph
    from gate.proofs.files import File


class Texts:
    def __init__(self, repo: Repo, snapshot: Snapshot) -> None:
        self._repo, self._snapshot = repo, snapshot
        self._texts: dict[str, str] = {}

    @cached_property
    def paths(self) -> dict[str, str]:
        """The blob of each file, by path."""
        return self._repo.files(self._snapshot)

    def text(self, path: str) -> str:
        if path not in self._texts:
            blob = self._repo.blob_at(self._snapshot, path)
            self._texts[path] = decode(self._repo.read(blob)) if blob else ""
        return self._texts[path]

    def spelling(self, patterns: Sequence[str]) -> list[str]:
        """The files, other than prose, in which one of `patterns` ends a word."""
        from gate.git.grep import files_matching
        from gate.proofs.file_kinds import PROSE_ENDINGS

        return files_matching(self._repo, self._snapshot, patterns, PROSE_ENDINGS)


class Code(Texts):
    def __init__(self, graph: Graph) -> None:
        super().__init__(graph.reader.repo, graph.snapshot)
        self.graph = graph
        self._files: dict[str, File | None] = {}

    def files(self, paths: Iterable[str]) -> list[File]:
        """Those of `paths` that are analysed. Asking for many at once is much cheaper than one by one."""
        from gate.proofs.files import File

        wanted = sorted(set(paths))
        unknown = [path for path in wanted if path not in self._files]
        self._files |= dict.fromkeys(unknown)
        for source, facts in self.graph.facts(unknown).items() if unknown else ():
            self._files[source.path] = File(source.path, source.dialect.family, facts, self.graph.resolver)
        return [file for path in wanted if (file := self._files[path]) is not None]

    def file(self, path: str) -> File | None:
        return next(iter(self.files([path])), None)

    def symbol_at(self, path: str, line: int) -> str:
        file = self.file(path)
        return file.symbol_at(line) if file else path
