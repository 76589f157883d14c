"""Opens the checkouts that the user names as consumers. One that cannot be used is an error, and never "no impact".

open_consumers(repo, [Named(Path("../shop"))])     # [Checkout("shop", its repository, its HEAD)]
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from gate.errors import AnalysisError, GateError, UsageError
from gate.git import Repo, Snapshot


class Named(NamedTuple):
    folder: Path
    name: str = ""
    """What the user's registry calls it. By default it is named after its folder."""


class Checkout(NamedTuple):
    name: str
    repo: Repo
    head: Snapshot


def open_consumers(provider: Repo, named: Sequence[Named]) -> list[Checkout]:
    """In the order given. A folder that is named twice counts once."""
    by_folder: dict[Path, Named] = {}
    for each in named:
        by_folder.setdefault(each.folder.resolve(), each)
    names = Counter(each.name or folder.name for folder, each in by_folder.items())
    opened = []
    for folder, each in by_folder.items():
        name = each.name or (folder.name if names[folder.name] == 1 else f"{folder.parent.name}/{folder.name}")
        with blamed_on(str(each.folder)):
            opened.append(_opened(provider, folder, name))
    return opened


def _opened(provider: Repo, folder: Path, name: str) -> Checkout:
    if not folder.is_dir():
        raise UsageError("there is no such folder. Check it out there, or give a name from `blast-gate repos`.")
    try:
        repo = Repo.open(folder)
    except UsageError as error:
        raise UsageError("it is not a git checkout.") from error
    # An empty folder, as a failed checkout leaves it, would otherwise stand for the repository around it.
    if repo.common_dir == provider.common_dir:
        raise UsageError("it is part of this repository, and not a checkout of another.")
    if repo.prefix:
        raise UsageError(f"it is a folder inside the checkout {repo.root}. Name that.")
    if repo.find("HEAD") is None:
        raise UsageError("it has no commit, and a consumer is judged at its HEAD.")
    return Checkout(name, repo, repo.snapshot("HEAD"))


@contextmanager
def blamed_on(name: str) -> Iterator[None]:
    """Say in every error which consumer it is about."""
    try:
        yield
    except GateError as error:
        raise type(error)(f"consumer {name}: {error}") from error
    except OSError as error:
        raise AnalysisError(f"consumer {name}: it cannot be read: {error.strerror or error}.") from error
