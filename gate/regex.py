"""Regular expressions that are compiled when first used. A check loads some hundreds of them, and uses a few dozen.

_WORD = lazy(r"\\w+")
_WORD.findall("a b")      # ["a", "b"]
"""

from __future__ import annotations

import re
from typing import Any, AnyStr, cast


class _LazyPattern:
    def __init__(self, pattern: Any, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)
        return found


def lazy(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """For a constant of a module. Call its methods: functions such as `re.search` take only a true pattern."""
    return cast("re.Pattern[AnyStr]", _LazyPattern(pattern, flags))
