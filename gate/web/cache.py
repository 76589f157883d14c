"""The explorer's own index. However long a view takes, it holds no lock that a hook needs."""

from __future__ import annotations

import shutil
import sys
from pathlib import Path

from gate.git import Repo
from gate.index import cache_file
from gate.index.lock import locked


def open_apart(directory: Path) -> Repo:
    """The repository, with its index in the explorer's folder."""
    repo = Repo.open(directory)
    repo.cache_dir /= "explorer"
    return repo


def seed(directory: Path) -> None:
    """Start from a copy of the shared index, if that is newer and free. Otherwise the explorer updates its own."""
    shared, own = cache_file(Repo.open(directory)), cache_file(open_apart(directory))
    try:
        own.parent.mkdir(parents=True, exist_ok=True)
        if not shared.exists() or (own.exists() and own.stat().st_mtime >= shared.stat().st_mtime):
            return
        with locked(own.with_name("lock"), 0) as mine, locked(shared.with_name("lock"), 0) as free:
            if mine and free and not _log(shared).exists():
                copy = shutil.copyfile(shared, own.with_suffix(".copy"))
                _log(own).unlink(missing_ok=True)
                copy.replace(own)
    except OSError as error:
        print(f"blast-gate: could not copy the index, so the first view is slower: {error}", file=sys.stderr)


def _log(file: Path) -> Path:
    return file.with_name(file.name + ".wal")
