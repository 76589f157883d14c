"""What a language is asked about a name that its sources lack: could a build or another language supply it?

`views.About(...)` is missing from every Go file, and is no fault if `views/about.templ` generates it.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable
from typing import Any, Protocol

from msgspec import Struct


class Missing(Struct, frozen=True):
    """A module, name or member that was not found."""

    name: str
    used_in: str
    """The path of the file that uses it."""
    is_module: bool
    container: str
    """The id of the type or the name of the module that lacks it; "" for a free name or a module."""
    candidates: tuple[str, ...]
    """The paths where its file would be."""
    was: str | None
    """The id of what the name meant at the base."""


class Tree(Protocol):
    """Every file of the change's head, whether or not the index reads it."""

    memo: dict[Hashable, Any]
    """What has been worked out from these files, for the change's other missing names."""

    @property
    def paths(self) -> Collection[str]: ...

    def text(self, path: str) -> str:
        """The text of a file, or "" if there is none."""

    def ignored(self, paths: Iterable[str]) -> set[str]:
        """Those of `paths` that git ignores, by a rule that this change did not add."""
