"""The table of the files that make a folder a package. Looking a path up here imports no reader.

ecosystem_of("crates/core/Cargo.toml")     # "cargo"
"""

from __future__ import annotations

from functools import cache
from importlib import import_module

from gate.regex import lazy
from gate.workspace.reader import Reader

_MANIFESTS = {
    "npm": r"package\.json",
    "pypi": r"pyproject\.toml|setup\.(?:py|cfg)|Pipfile|requirements\.txt",
    "go": r"go\.(?:mod|work)",
    "cargo": r"Cargo\.toml",
    "maven": r"pom\.xml|(?:build|settings)\.gradle(?:\.kts)?",
    "nuget": r"[^/]+\.(?:cs|fs|vb)proj",
}
ECOSYSTEMS = tuple(_MANIFESTS)
_NAME = lazy("|".join(f"({pattern})" for pattern in _MANIFESTS.values()))
_NOT_OWN = lazy(r"(^|/)(node_modules|site-packages|_*fixtures_*|testdata|src/(main|test)/resources)/")
"""A manifest in such a folder is an installed package's, or the input of a test."""


def ecosystem_of(path: str) -> str | None:
    found = _NAME.fullmatch(path.rpartition("/")[2])
    return ECOSYSTEMS[(found.lastindex or 1) - 1] if found and not _NOT_OWN.search(path) else None


@cache
def reader_of(ecosystem: str) -> Reader:
    found: Reader = import_module(f"{__name__}.{ecosystem}").READER
    return found
