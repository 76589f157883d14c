"""The files of a change's head as text, for questions that the index cannot answer.

HeadTree(reader, span).text("Makefile")     # "all: ...", or "" if there is no such file
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import Any

from gate.git import Span
from gate.index.reader import SourceReader
from gate.text import decode


class HeadTree:
    def __init__(self, reader: SourceReader, span: Span) -> None:
        self._reader, self._span = reader, span
        self.memo: dict[Hashable, Any] = {}
        """For the languages' `is_generated`: see `languages.generated.Tree`."""
        self._texts: dict[str, str] = {}

    @cached_property
    def paths(self) -> dict[str, str]:
        """The blob of each file, by path."""
        return self._reader.repo.files(self._span.head)

    def text(self, path: str) -> str:
        if path not in self._texts:
            blob = self._reader.repo.blob_at(self._span.head, path)
            self._texts[path] = decode(self._reader.content(blob)) if blob else ""
        return self._texts[path]

    def ignored(self, paths: Iterable[str]) -> set[str]:
        """Those that git ignores on both sides. A rule that the change adds does not show that a build makes them."""
        repo = self._reader.repo
        return repo.ignored(repo.ignored(paths, self._span.head), self._span.base)
