"""The option `--consumer`. Only the command line and the user's registry can name a consumer, and no committed file."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from gate.cli import common
from gate.errors import UsageError

if TYPE_CHECKING:
    from gate.consumers.checkouts import Checkout
    from gate.git import Repo

_F = TypeVar("_F", bound=Callable[..., Any])


def consumer_option(command: _F) -> _F:
    """`--consumer`, passed as `consumers`."""
    help = "Also judge this checkout, or registered repository, as if it took the change. Repeatable."
    return click.option("--consumer", "consumers", metavar="DIR", multiple=True, help=help)(command)


def opened(repo: Repo, words: Sequence[str]) -> list[Checkout]:
    if not words:
        return []
    from gate.consumers.checkouts import Named, open_consumers

    if not all(words):
        raise UsageError("--consumer needs a folder, and was given an empty word.")
    folders = {word: common.user_path(word) for word in words}
    registered = {}
    if not all((folder / ".git").exists() for folder in folders.values()):
        from gate.agents import registry

        # A registered name goes before a folder of the same name that is no checkout, such as our own `web/`.
        names = [each for each in registry.listing().repos if each.name in folders]
        registered = {each.name: each.path for each in names if not (folders[each.name] / ".git").exists()}
    named = [Named(Path(registered[word]), word) if word in registered else Named(folders[word]) for word in words]
    return open_consumers(repo, named)
