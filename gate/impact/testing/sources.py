"""Searches the text of a graph's files, and says in which symbols a pattern is found.

sources.find(re.compile("follow=True"), sources.test_files)     # [(key("test_shop.py::test_pay"), match)]
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from gate.impact.influence import Influence
from gate.impact.reach import is_test
from gate.impact.settings import Settings
from gate.impact.testing.conventions import Conventions, any_of, conventions_of
from gate.index.keys import Key, key
from gate.languages import dialect_of
from gate.regex import Regex


class Sources:
    def __init__(self, influence: Influence, settings: Settings) -> None:
        self._influence, self._settings = influence, settings

    @cached_property
    def files(self) -> list[str]:
        """Source and templates, without configuration."""
        listed = ((path, dialect_of(path)) for path in self._influence.in_file if not self._settings.is_excluded(path))
        return [path for path, dialect in listed if dialect is None or not dialect.config]

    @cached_property
    def test_files(self) -> list[str]:
        """Those with any test code, helpers included."""
        return [
            path for path in self.files if any(self.is_test(key(each.id)) for each in self._influence.in_file[path])
        ]

    @cached_property
    def runnable(self) -> list[str]:
        return [path for path in self.test_files if self._influence.is_runnable(path)]

    def is_test(self, symbol: Key) -> bool:
        node = self._influence.nodes.get(symbol)
        return node is not None and is_test(node, self._settings)

    def family(self, path: str) -> str:
        return self._influence.in_file[path][0].family

    def tests_of(self, paths: Iterable[str]) -> set[Key]:
        """All the test code in these files."""
        symbols = (key(node.id) for path in paths for node in self._influence.in_file[path])
        return set(filter(self.is_test, symbols))

    def find(self, pattern: Regex[str], paths: Iterable[str]) -> Iterator[tuple[Key, re.Match[str]]]:
        for path in paths:
            text, line, done = self._influence.text(path), 1, 0
            for found in pattern.finditer(text):
                line, done = line + text.count("\n", done, found.start()), found.start()
                around = (each for each in self._influence.in_file[path] if each.start_line <= line <= each.end_line)
                inner = min(
                    around, key=lambda each: (each.kind == "file", each.end_line - each.start_line), default=None
                )
                yield key(inner.id if inner else path), found

    def tests_that(self, pattern_of: Callable[[Conventions], str]) -> set[Key]:
        """The test code in which a pattern of its language's frameworks is found."""
        found: set[Key] = set()
        for family in {self.family(path) for path in self.test_files}:
            own = [path for path in self.test_files if self.family(path) == family]
            found.update(symbol for symbol, _ in self.find(any_of(map(pattern_of, conventions_of(family))), own))
        return set(filter(self.is_test, found))
