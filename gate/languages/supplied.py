"""Types that a build, or a file in another language, adds to a Java package or a C# namespace.

If `letter.proto` gives `Supplied("post.wire", "Letter")`, then `is_supplied` holds for a missing `Letter` in any
file that can see the package `post.wire`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from msgspec import Struct

from gate.languages.generated import Missing, Tree
from gate.model import path_of
from gate.regex import lazy

T = TypeVar("T")

_COMMENT_OR_STRING = lazy(r'""".*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])\'|//[^\n]*|/\*.*?\*/', re.DOTALL)
_BRACE = lazy(r"([{}])")


class Supplied(Struct, frozen=True):
    """A top-level type. With the name "", it stands for its namespace alone."""

    namespace: str | None
    """None where the generator's settings choose it."""
    name: str
    members: frozenset[str] = frozenset()
    """What it adds to a hand-written part of the same type."""


def is_supplied(missing: Missing, types: Iterable[Supplied], in_sight: Callable[[str], bool]) -> bool:
    """`in_sight` says whether the file that has the use can name a namespace's types without qualifying them."""
    return any(_supplies(each, missing, in_sight) for each in types)


def _supplies(type_: Supplied, missing: Missing, in_sight: Callable[[str], bool]) -> bool:
    if "::" in missing.container:
        return missing.container.rpartition("::")[2] == type_.name and missing.name in type_.members
    if type_.namespace is None:
        return type_.name in missing.name.split(".")
    full = f"{type_.namespace}.{type_.name}."
    if missing.is_module:
        # The import names the namespace, the type, or a member of the type.
        return full.startswith(f"{missing.name}.") or f"{missing.name}.".startswith(full)
    if missing.container:
        return f".{missing.container}.{missing.name}." in f".{full}"
    # A free name is the type, or starts a qualified name of it.
    parts = full.strip(".").split(".")
    return any(part == missing.name and in_sight(".".join(parts[:at])) for at, part in enumerate(parts))


def is_now_ignored(missing: Missing, tree: Tree) -> bool:
    """Whether the file that had the name was taken out of git under a rule that already ignored it."""
    path = path_of(missing.was or "")
    return bool(path) and path not in tree.paths and bool(tree.ignored([path]))


def once(tree: Tree, find: Callable[..., Iterable[T]], *args: str) -> list[T]:
    """`find(tree, *args)`, kept for the change's other missing names."""
    known = tree.memo
    if (find, args) not in known:
        known[find, args] = list(find(tree, *args))
    found: list[T] = known[find, args]
    return found


def files(tree: Tree, *endings: str) -> Iterator[tuple[str, str]]:
    """The path and text of each file with one of these endings."""
    return ((path, tree.text(path)) for path in tree.paths if path.lower().endswith(endings))


def stem(path: str) -> str:
    return path.rpartition("/")[2].partition(".")[0]


def first(pattern: str, source: str) -> str:
    """The first group of the first match, or "". `^` is the start of any line."""
    found = re.search(pattern, source, re.MULTILINE)
    return found[1] if found else ""


def pascal_case(name: str) -> str:
    """As protoc does it: `user_id` and `user-id` give `UserId`, and `v1beta` gives `V1Beta`."""
    return "".join(word[0].upper() + word[1:] for word in re.findall(r"[A-Za-z]+|\d+", name))


def without_comments(source: str) -> str:
    return _COMMENT_OR_STRING.sub(lambda found: " " if found[0][0] == "/" else found[0], source)


def outside_braces(source: str) -> str:
    """The top level of a file in a language with braces, without its comments and strings."""
    kept, depth = [], 0
    for piece in _BRACE.split(_COMMENT_OR_STRING.sub(" ", source)):
        depth = max(depth + (piece == "{") - (piece == "}"), 0)
        kept.append("" if depth else piece)
    return "".join(kept)
