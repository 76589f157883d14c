"""`blast-gate init`."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from gate.cli import common
from gate.errors import UsageError
from gate.history.starter import Starter, starter_policy
from gate.hooks.installation import install, is_installed
from gate.policy import POLICY_FILES
from gate.report.json import to_json
from gate.report.progress import progress_bar
from gate.text import plural, printable

_WORKFLOW = ".github/workflows/blast-gate.yml"


def _rate(_context: click.Context, _option: click.Parameter, value: str) -> float:
    found = re.fullmatch(r"\s*([0-9]*[.,]?[0-9]+)\s*(%?)\s*", value)
    if not found or (number := float(found[1].replace(",", "."))) >= 100:
        raise click.BadParameter(f"'{value}' is not a rate from 0 to below 100%. Write 5, 5% or 0.05.")
    return number / 100 if found[2] or number >= 1 else number


@click.command("init", short_help="Write a policy that fits this repository's history.")
@click.option(
    "--block-rate",
    default="5%",
    show_default=True,
    callback=_rate,
    metavar="RATE",
    help="The share of past changes to stop: 5, 5% or 0.05.",
)
@click.option(
    "-n", "--commits", type=click.IntRange(1, 10**6), default=200, metavar="N", help="Fit to N changes.  [default: 200]"
)
@click.option("--rev", default="HEAD", show_default=True, metavar="REV", help="Fit to the history that ends at REV.")
@click.option("--tighten", is_flag=True, help="Allow thresholds below the defaults.")
@click.option("--hook/--no-hook", default=None, help="Install the pre-push hook.  [default: ask on a terminal]")
@click.option("--workflow/--no-workflow", default=None, help="Write the GitHub workflow.  [default: ask on a terminal]")
@click.option("--force", is_flag=True, help="Replace an existing policy.")
@click.option("--dry-run", is_flag=True, help="Print the policy and write nothing.")
@common.format_option
def command(
    block_rate: float,
    commits: int,
    rev: str,
    tighten: bool,
    hook: bool | None,
    workflow: bool | None,
    force: bool,
    dry_run: bool,
    format: str,
) -> None:
    """Write .blast-gate.yaml with thresholds calibrated on past changes, and offer the hook and the workflow."""
    repo = common.open_repo()
    if repo.root is None and not dry_run:
        raise UsageError("a bare repository has no place for a policy. Use --dry-run to print one.")
    root = None if dry_run else repo.root
    existing = next((name for name in POLICY_FILES if root and os.path.lexists(root / name)), None)
    keep = existing is not None and not force and (hook or workflow or not _agreed(None, f"Replace {existing}?"))
    if keep and not (hook or workflow):
        raise UsageError(f"{existing} already exists. Use --dry-run to see a calibrated one, or --force to replace it.")

    def say(line: str) -> None:
        click.echo(printable(line), err=format == "json")

    starter, written = None, []
    if keep:
        say(f"Kept the existing {existing}.")
    else:
        with progress_bar(when_piped=True) as progress:
            starter = starter_policy(repo, rev, commits, block_rate, tighten=tighten, progress=progress)
        if root:
            written.append(_write(root, existing or POLICY_FILES[0], starter.text))
            say(f"Wrote {written[0]}. {starter.basis}")
            for line in _remarks(starter, shallow=repo.is_shallow and starter.total < commits):
                say(line)
    if root:
        if hook is None and is_installed(repo, "pre-push"):
            say("The pre-push hook is already installed.")
        elif _agreed(hook, "Install the pre-push hook?", default=True):
            say(install(repo, "pre-push").message)
        elif hook is None:
            say("To gate your pushes, run: blast-gate install")
        if os.path.lexists(root / _WORKFLOW):
            say(f"Kept the existing {_WORKFLOW}.")
        elif _agreed(workflow, f"Write {_WORKFLOW}?", default=(root / ".github").is_dir()):
            from gate.history.workflow import PLACEHOLDER, workflow_text

            written.append(_write(root, _WORKFLOW, text := workflow_text()))
            reminder = f" In it, replace {PLACEHOLDER} with where blast-gate is hosted."
            say(f"Wrote {_WORKFLOW}.{reminder if PLACEHOLDER in text else ''}")
        elif workflow is None:
            say("To gate pull requests on GitHub, run: blast-gate init --workflow")
    if format == "json":
        common.write_result(to_json({"schema": 1, "written": written, "policy": starter}))
    elif starter and dry_run:
        common.write_result(starter.text)


def _remarks(starter: Starter, *, shallow: bool) -> Iterator[str]:
    if starter.blocked != starter.blocked_by_default:
        yield f"The default thresholds would have stopped {starter.blocked_by_default}."
    if starter.broken:
        yield f"That includes {plural(starter.broken, 'change')} with broken references, which always fail."
    if starter.with_suspects:
        yield f"{plural(starter.with_suspects, 'change')} had suspects, which warn. on_suspect: fail stops them."
    if shallow:
        yield "This clone is shallow. For more history, run 'git fetch --unshallow', then 'blast-gate init --force'."


def _write(root: Path, name: str, text: str) -> str:
    """Put a file in the repository in one step, never through a link that leaves it."""
    file = root / name
    if not file.parent.resolve().is_relative_to(root.resolve()):
        raise UsageError(f"{name} was not written, because its folder is a link to outside the repository.")
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f"{file.name}.{os.getpid()}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(text.encode())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
    return name


def _agreed(given: bool | None, question: str, *, default: bool = False) -> bool:
    """The answer on the command line, else the user's at a terminal, else no."""
    if given is not None:
        return given
    at_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()
    return at_terminal and click.confirm(question, default=default, err=True)
