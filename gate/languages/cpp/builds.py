"""Chooses among the definitions of a function that several files have, of which each build takes one.

Of `sleep` in `os_posix.c` and in `os_win32.c`, the first is the usual one, and the one that `net_posix.c` links with.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from gate.facts.file import FUNCTION_KINDS, PROTOTYPE, Decl
from gate.languages import is_test_path
from gate.languages.cpp.tables import OTHER_PLATFORM
from gate.languages.cpp.tokens import words
from gate.regex import lazy

_USUAL = "posix"
_PLATFORMS = {
    **dict.fromkeys(words("posix unix linux"), _USUAL),
    **dict.fromkeys(words("win win32 win64 windows msvc mingw uwp"), "windows"),
    **dict.fromkeys(words("darwin mac macos macosx osx apple ios"), "apple"),
    **{name: name for name in words("bsd freebsd netbsd openbsd sunos solaris aix ibmi os390 zos haiku hurd qnx")},
    **{name: name for name in words("android cygwin fuchsia emscripten wasi wasm vms amiga dos os2 vxworks")},
}
_STAND_IN = lazy(r"\.in\.\w+$|(^|[/_-])(stub|mock|fake|dummy|fuzz|example)s?[/_.-]").search


@lru_cache(maxsize=4096)
def platform(path: str) -> str:
    """The platform that a file's path names, if any."""
    return next((_PLATFORMS[word] for word in reversed(re.split(r"[/_.-]", path.lower())) if word in _PLATFORMS), "")


def is_alternate(decl: Decl) -> bool:
    """Whether a definition is for a platform other than Linux, or stands in for the real one in tests."""
    if decl.flags & OTHER_PLATFORM or platform(decl.path) not in ("", _USUAL):
        return True
    return _STAND_IN(decl.path) is not None or is_test_path(decl.path)


def linked_with(decls: Sequence[Decl], path: str) -> Sequence[Decl]:
    """Without the definitions that the file at `path` has its own of, or that are for another platform than its own."""
    defined = [decl for decl in decls if decl.kind in FUNCTION_KINDS and not decl.flags & PROTOTYPE]
    if len(defined) < 2 or all(decl.path == defined[0].path for decl in defined):
        return decls

    def fit(decl: Decl) -> tuple[bool, bool]:
        return decl.path == path and not decl.flags & OTHER_PLATFORM, platform(decl.path) == platform(path) != ""

    best: dict[tuple[str, str], tuple[bool, bool]] = {}
    for decl in defined:
        best[decl.table, decl.key] = max(fit(decl), best.get((decl.table, decl.key), (False, False)))
    beaten = {id(decl) for decl in defined if fit(decl) < best[decl.table, decl.key]}
    return [decl for decl in decls if id(decl) not in beaten] if beaten else decls
