"""`blast-gate backtest`."""

from __future__ import annotations

import click

from gate.cli import common
from gate.report.progress import progress_bar


@click.command("backtest", short_help="Show what a policy would have done to past changes.")
@click.option(
    "-n",
    "--commits",
    type=click.IntRange(1, 1_000_000),
    default=100,
    metavar="N",
    help="Replay N changes.  [default: 100]",
)
@click.option("--rev", default="HEAD", show_default=True, metavar="REV", help="Replay the history that ends at REV.")
@click.option("--policy", metavar="FILE", help="Try this policy file, not the working tree's.")
@common.fail_on_option
@common.format_option
@common.verbose_option
def command(commits: int, rev: str, policy: str | None, fail_on: str | None, format: str, verbose: bool) -> None:
    """Replay the last merged changes under today's policy, or a candidate one.

    Each commit of the first-parent history is compared with its first parent. Waivers are not applied.
    """
    from gate.check import with_fail_on
    from gate.history.backtest import replay, summarise
    from gate.policy import load_policy, notices
    from gate.report.backtest import print_backtest
    from gate.report.json import to_json

    repo = common.open_repo()
    today = repo.snapshot(None)
    candidate = with_fail_on(load_policy(repo, today, None if policy is None else common.user_path(policy)), fail_on)
    with progress_bar() as progress:
        changes = replay(repo, rev, commits, candidate, progress)
    result = summarise(changes, candidate)
    result.notices = list(notices.unmatched_globs(candidate, repo, today))
    if len(changes) < commits and repo.is_shallow:
        result.notices.append("This clone is shallow. For more history, run: git fetch --unshallow")
    if format == "json":
        common.write_result(to_json(result))
    else:
        print_backtest(result, verbose=verbose)
