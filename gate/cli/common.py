"""The options and helpers that commands share."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from gate.errors import UsageError

if TYPE_CHECKING:
    from gate.git import Repo

_F = TypeVar("_F", bound=Callable[..., Any])


def open_repo() -> Repo:
    """The repository that `-C` names."""
    from gate.git import Repo

    return Repo.open(click.get_current_context().obj)


def user_path(path: str | Path) -> Path:
    """A path from the command line. Like git, the command reads it as if started in the `-C` folder."""
    directory: Path = click.get_current_context().obj
    return directory / path


def formats_option(*formats: str) -> Callable[[_F], _F]:
    """`--format`, passed as `format`. The first choice is the default."""
    choice = click.Choice(formats, case_sensitive=False)
    return click.option("--format", type=choice, default=formats[0], show_default=True, help="The form of the result.")


def format_option(command: _F) -> _F:
    """`--format text|json`, passed as `format`."""
    return formats_option("text", "json")(command)


def rev_option(command: _F) -> _F:
    """`--rev`, passed as `rev`."""
    return click.option("--rev", metavar="REV", help="Read this revision.  [default: the working tree]")(command)


def range_options(command: _F) -> _F:
    """`--base`, `--head` and `--staged`, passed under those names, for `Repo.span`."""
    base = "Compare from the merge base with REV.  [default: the remote's default branch; HEAD with --staged]"
    command = click.option("--staged", is_flag=True, help="Take what is staged as the head.")(command)
    command = click.option("--head", metavar="REV", help="Compare up to REV.  [default: the working tree]")(command)
    return click.option("--base", metavar="REV", help=base)(command)


def require_one_head(head: str | None, staged: bool) -> None:
    if staged and head is not None:
        raise UsageError("--head and --staged both name the head. Give one of them.")


def verbose_option(command: _F) -> _F:
    """`--verbose`, passed as `verbose`."""
    return click.option("-v", "--verbose", is_flag=True, help="Show long lists whole.")(command)


def fail_on_option(command: _F) -> _F:
    """`--fail-on`, passed as `fail_on`."""
    levels = click.Choice(["low", "medium", "high", "critical", "never"], case_sensitive=False)
    help = "Fail from this risk level, whatever the policy says. `never` makes every failure a warning."
    return click.option("--fail-on", type=levels, help=help)(command)


def write_result(text: str, output: str | Path | None = None) -> None:
    """Write a document as UTF-8, to a file or else to standard output."""
    text = text if text.endswith("\n") else text + "\n"
    data = text.encode(errors="backslashreplace")
    if output is not None and str(output) != "-":
        file = user_path(output)
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
        except OSError as error:
            raise UsageError(f"cannot write {file}: {error.strerror}.") from error
    elif buffer := getattr(sys.stdout, "buffer", None):
        sys.stdout.flush()
        buffer.write(data)
    else:
        sys.stdout.write(text)
