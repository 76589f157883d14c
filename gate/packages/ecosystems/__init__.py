"""The table of package ecosystems. Looking a path up here imports no reader.

role_of("web/pnpm-lock.yaml")       # FileRole("npm", is_lock=True)
ecosystem_named("npm")              # loads gate/packages/ecosystems/npm.py
"""

from __future__ import annotations

import re
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from gate.packages.ecosystem import Ecosystem


class FileRole(NamedTuple):
    ecosystem: str
    is_lock: bool = False


_FILES = {
    FileRole("pypi"): r"pyproject\.toml|setup\.(?:cfg|py)|Pipfile|requirements/[^/]+\.(?:txt|in)"
    r"|(?:[^/]*[-_.])?(?:requirements|constraints)(?:[-_.][^/]*)?\.(?:txt|in)",
    FileRole("pypi", True): r"(?:uv|poetry|pdm|Pipfile)\.lock|pylock(?:\.[^/]+)?\.toml",
    FileRole("npm"): r"package\.json|pnpm-workspace\.yaml",
    FileRole("npm", True): r"package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|(?:yarn|bun)\.lock",
    FileRole("go"): r"go\.mod",
    FileRole("cargo"): r"Cargo\.toml",
    FileRole("cargo", True): r"Cargo\.lock",
    FileRole("maven"): r"pom\.xml|build\.gradle(?:\.kts)?|[^/]+\.versions\.toml|gradle\.properties",
    FileRole("maven", True): r"gradle\.lockfile",
    FileRole("nuget"): r"[^/]+\.(?:csproj|props)|Directory\.Build\.targets|packages\.config",
    FileRole("nuget", True): r"packages\.lock\.json",
}
_ROLES = list(_FILES)
_NAME = "(?:^|/)(?:{})$".format("|".join(f"({pattern})" for pattern in _FILES.values()))
_ENDINGS = (
    ".toml", ".cfg", "setup.py", "Pipfile", ".txt", ".in", ".lock", ".json", ".yaml", ".mod", ".xml", ".gradle",
    ".gradle.kts", ".properties", ".lockfile", ".csproj", ".props", ".targets", ".config",
)  # fmt: skip
"""Most changes touch none of these, and then the pattern need not be compiled."""


def role_of(path: str) -> FileRole | None:
    """What a file is to a package manager, if its name says. Those of installed packages are not the project's."""
    if not path.endswith(_ENDINGS) or "node_modules/" in path or "::" in path:
        return None
    found = re.search(_NAME, path)
    return _ROLES[(found.lastindex or 1) - 1] if found else None


@cache
def ecosystem_named(name: str) -> Ecosystem:
    found: Ecosystem = import_module(f"{__name__}.{name}").ECOSYSTEM
    return found
