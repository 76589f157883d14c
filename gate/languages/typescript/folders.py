"""Lists the source files of a folder, and those that a glob matches.

`matching(resolver, "src/plugins/*.ts")` gives `["src/plugins/audio.ts"]`, and asks for no other folder.
"""

from __future__ import annotations

from collections.abc import Iterator

from gate.facts.file import SHARED, Decl, Scope
from gate.packages.paths import folder_of, folders_above, join
from gate.regex import lazy
from gate.resolve.resolver import Resolver

_WILDCARD = lazy(r"[*?{(\[]")


def entries(path: str) -> Iterator[Decl]:
    """A file's name in its folder, and that of each folder above it, with a slash, in the next."""
    inner, mark = path, ""
    for folder in folders_above(path):
        yield Decl(_table(folder), inner.rpartition("/")[2] + mark, "folder", Scope(""), flags=SHARED)
        inner, mark = folder, "/"


def _table(folder: str) -> str:
    return f"typescript folders|{folder}"


def has_sources(resolver: Resolver, folder: str) -> bool:
    return not folder or bool(resolver.view.get(_table(folder_of(folder)), f"{folder.rpartition('/')[2]}/"))


def matching(resolver: Resolver, pattern: str, start: str = "") -> list[str]:
    """The paths that fit a glob. In `start`, the folder from which it goes, a bracket is no wildcard."""
    steps = pattern.split("/")
    fixed = next((at for at, step in enumerate(steps) if _WILDCARD.search(step)), len(steps) - 1)
    folder, rest = join(start, *steps[:fixed]), "/".join(steps[fixed:])
    names = _names_below(resolver, folder, None if "**" in rest else rest.count("/"))
    if not names:
        return []
    from wcmatch import glob
    from wcmatch._wcparse import PatternLimitException

    flags = glob.GLOBSTAR | glob.BRACE | glob.EXTGLOB | glob.FORCEUNIX
    try:
        return [join(folder, name) for name in glob.globfilter(names, rest, flags=flags)]
    except PatternLimitException:
        return [join(folder, name) for name in names]  # Its braces give so many patterns that any file may fit.


def _names_below(resolver: Resolver, folder: str, depth: int | None) -> list[str]:
    found = []
    for decl in resolver.view.every(_table(folder)):
        if not decl.name.endswith("/"):
            found.append(decl.name)
        elif depth != 0:
            inner = _names_below(resolver, join(folder, decl.name), depth and depth - 1)
            found += [decl.name + name for name in inner]
    return found
