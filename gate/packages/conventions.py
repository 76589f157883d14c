"""What a framework's configuration says about a project's files. A pack publishes it, and a language reads it.

Beside `web/vite.config.js`, `view.get(aliases_table("typescript"), "web")` says that `@/*` means `web/src/*`.
"""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

OPTION = "<option "
Naming = Literal["export", "file", "path"]
"""What a file offers: each of its exports, or its default export under the name of the file or of its whole path."""


class Automatic(Struct, frozen=True):
    """Names that the files of a project can use without importing them."""

    globs: tuple[str, ...]
    """The files that offer them, from the repository's root."""
    named_by: Naming
    prefixes: tuple[str, ...]
    modules: tuple[str, ...]
    offered_by: tuple[str, ...]


def aliases_table(family: str) -> str:
    """By a project's folder: patterns for specifiers, each with its targets on the following lines."""
    return f"framework|{family}|aliases"


def automatic_table(family: str) -> str:
    """By a project's folder: an `Automatic`, as JSON."""
    return f"framework|{family}|automatic imports"


def setting_name(key: str) -> str:
    """How a source file publishes what it gives the option `key`, so that no name in its code can mean it."""
    return f"{OPTION}{key}>"
