"""`linguist-vendored` and `linguist-generated`, as .gitattributes files set them."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable
from typing import NamedTuple

from gate.policy.globs import MAX_LENGTH, translate
from gate.regex import Regex, lazy
from gate.text import decode

_NAMES = ("linguist-vendored", "linguist-generated")
_LINE = lazy(r'\s*(?:"((?:[^"\\]|\\.)*+)"|([^\s#]\S*+))(.*)')

_States = dict[str, bool | None]


class _Line(NamedTuple):
    pattern: Regex[str]
    states: _States


class Attributes:
    """Reads a folder's file when a path in that folder is first asked about."""

    def __init__(self, blobs: dict[str, str], read: Callable[[str], bytes]) -> None:
        self._blobs = blobs
        self._read = read
        self._lines: dict[str, list[_Line]] = {}
        self._macros: dict[str, _States] = {}

    def is_foreign(self, path: str) -> bool | None:
        """True if the path is marked vendored or generated, False if marked as not, None if nothing is said."""
        if not self._blobs:
            return None
        states: _States = {}
        for end in (0, *(slash.end() for slash in re.finditer("/", path))):
            for line in self._folder(path[:end]):
                if line.pattern.fullmatch(path[end:] + "/"):
                    states |= line.states
        said = [state for state in states.values() if state is not None]
        return any(said) if said else None

    def _folder(self, folder: str) -> list[_Line]:
        if folder not in self._lines:
            blob = self._blobs.get(folder + ".gitattributes")
            self._lines[folder] = self._parse(decode(self._read(blob)), at_root=not folder) if blob else []
        return self._lines[folder]

    def _parse(self, text: str, *, at_root: bool) -> list[_Line]:
        found = [(_unquote(m[1]) if m[1] else m[2] or "", m[3]) for m in map(_LINE.match, text.split("\n")) if m]
        for pattern, words in found:
            if at_root and pattern.startswith("[attr]"):
                self._macros[pattern.removeprefix("[attr]")] = self._states(words)
        # To git, a pattern that names a folder says nothing of the files in it, and a negated one is an error.
        return [
            _Line(re.compile(translate(pattern, descend=False)), states)
            for pattern, words in found
            if 0 < len(pattern) <= MAX_LENGTH and not pattern.startswith(("!", "[attr]")) and not pattern.endswith("/")
            if (states := self._states(words))
        ]

    def _states(self, words: str) -> _States:
        states: _States = {}
        for word in words.split():
            name, _, value = word.lstrip("-!").partition("=")
            if name in _NAMES:
                states[name] = None if word[0] == "!" else word[0] != "-" and value.lower() != "false"
            else:
                states |= self._macros.get(word, {})
        return states


def _unquote(quoted: str) -> str:
    try:
        return codecs.escape_decode(quoted.encode())[0].decode(errors="replace")
    except ValueError:
        return quoted
