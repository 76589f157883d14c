"""Repository paths, for finding modules. They are relative to the root, which is "".

join("web/app", "../tax.ts")      # "web/tax.ts"
folders_above("web/tax.ts")       # ["web", ""]
"""

from __future__ import annotations

import posixpath
from collections.abc import Sequence

from gate.facts.file import EXISTS, FILE, Decl, table_key
from gate.resolve.resolver import Resolver


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def join(folder: str, *parts: str) -> str:
    """A normalised path. One that leaves the repository starts with `..`, and no file is ever found there."""
    joined = posixpath.normpath("/".join([part for part in (folder, *parts) if part]))
    return "" if joined == "." else joined


def folders_above(path: str) -> list[str]:
    """The folders that hold `path`, nearest first, down to the root."""
    found = [folder_of(path)]
    while found[-1]:
        found.append(folder_of(found[-1]))
    return found


def exists(resolver: Resolver, path: str) -> bool:
    """Whether there is a source or configuration file at `path`."""
    return bool(resolver.view.get(table_key(FILE, path), EXISTS))


def closeness(one: str, other: str) -> int:
    """How many leading folders two paths share."""
    return len(posixpath.commonprefix([one.split("/")[:-1], other.split("/")[:-1]]))


def closest(decls: Sequence[Decl], path: str) -> Sequence[Decl]:
    """Those of `decls` whose files are nearest to `path`."""
    if len(decls) < 2:
        return decls
    best = max(closeness(decl.path, path) for decl in decls)
    return [decl for decl in decls if closeness(decl.path, path) == best]
