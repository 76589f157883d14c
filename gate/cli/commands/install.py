"""`blast-gate install`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from gate.cli import common
from gate.errors import GateError
from gate.hooks import HOOKS, Hook
from gate.text import printable

if TYPE_CHECKING:
    from gate.git import Repo


@click.command("install", short_help="Run the gate on every push or commit of this repository.")
@click.option(
    "--hook",
    "hooks",
    type=click.Choice(HOOKS),
    multiple=True,
    default=["pre-push"],
    show_default=True,
    help="The hook to install. Give it twice for both.",
)
@click.option("--no-index", is_flag=True, help="Leave building the index to the first push.")
@common.format_option
def command(hooks: tuple[Hook, ...], no_index: bool, format: str) -> None:
    """Install a git hook in this repository, and build the index so that the first push need not.

    A hook that is there already is kept, and still runs.
    """
    from gate.hooks.installation import install
    from gate.report.json import to_json

    repo = common.open_repo()
    outcomes = [install(repo, hook) for hook in dict.fromkeys(hooks)]
    text = "\n".join(printable(outcome.message) for outcome in outcomes)
    common.write_result(to_json({"schema": 1, "hooks": outcomes}) if format == "json" else text)
    if not no_index and repo.find("HEAD"):
        try:
            _warm_index(repo)
        except GateError as error:
            click.echo(printable(f"blast-gate: the hook is installed, but the index was not built: {error}"), err=True)


def _warm_index(repo: Repo) -> None:
    from gate.impact.modules import module_map
    from gate.index import with_graph
    from gate.policy import load_policy, settings_for
    from gate.report.progress import progress_bar

    snapshot = repo.snapshot("HEAD")
    settings = settings_for(load_policy(repo, snapshot), repo, snapshot)
    with progress_bar() as progress:
        with_graph(repo, snapshot, lambda graph: module_map(graph, settings), progress, settings.gateways)
