"""Regular expressions that are compiled when first used. A check loads some hundreds of them, and uses a few dozen.

_WORD = lazy(r"\\w+")
_WORD.findall("a b")      # ["a", "b"]
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any, AnyStr, Protocol, cast


class Regex(Protocol[AnyStr]):
    """A compiled or a lazy pattern. It is no `re.Pattern`, so mypy refuses `re.search(_WORD, text)`."""

    @property
    def pattern(self) -> AnyStr: ...

    def search(self, string: AnyStr, pos: int = ..., endpos: int = ...) -> re.Match[AnyStr] | None: ...

    def match(self, string: AnyStr, pos: int = ..., endpos: int = ...) -> re.Match[AnyStr] | None: ...

    def fullmatch(self, string: AnyStr, pos: int = ..., endpos: int = ...) -> re.Match[AnyStr] | None: ...

    def finditer(self, string: AnyStr, pos: int = ..., endpos: int = ...) -> Iterator[re.Match[AnyStr]]: ...

    def findall(self, string: AnyStr, pos: int = ..., endpos: int = ...) -> list[Any]: ...

    def split(self, string: AnyStr, maxsplit: int = ...) -> list[AnyStr | Any]: ...

    def sub(self, repl: AnyStr | Callable[[re.Match[AnyStr]], AnyStr], string: AnyStr, count: int = ...) -> AnyStr: ...


class _LazyPattern:
    def __init__(self, pattern: Any, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)
        return found


def lazy(pattern: AnyStr, flags: int = 0) -> Regex[AnyStr]:
    """For a constant of a module."""
    return cast("Regex[AnyStr]", _LazyPattern(pattern, flags))
