"""`blast-gate impact`."""

from __future__ import annotations

import math

import click
from msgspec.structs import replace

from gate.cli import common
from gate.cli.consumers import consumer_option, opened
from gate.errors import UsageError
from gate.model import Direction, path_of
from gate.report.formats.text import print_impact, render_impact
from gate.report.json import to_json
from gate.report.progress import progress_bar


@click.command("impact", short_help="Show what depends on one symbol.")
@click.argument("symbol")
@click.option(
    "--direction",
    type=click.Choice(["upstream", "downstream"], case_sensitive=False),
    default="upstream",
    show_default=True,
    help="Upstream is what depends on SYMBOL; downstream is what it depends on.",
)
@click.option(
    "--max-depth",
    "--maxDepth",
    "max_depth",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many hops to walk.  [default: the policy's, 3]",
)
@click.option(
    "--min-confidence",
    "--minConfidence",
    "min_confidence",
    type=click.FloatRange(0, 1),
    metavar="X",
    help="Leave out less certain edges.  [default: the policy's, 0.7]",
)
@click.option("--include-tests", is_flag=True, help="List test code among the dependents.")
@click.option("--include-members", is_flag=True, help="Start at the members of a type or a file too.")
@consumer_option
@common.rev_option
@common.formats_option("text", "json", "html")
@click.option("-o", "--output", metavar="FILE", help="Write the result to FILE.")
@common.verbose_option
def command(
    symbol: str,
    direction: Direction,
    max_depth: int | None,
    min_confidence: float | None,
    include_tests: bool,
    include_members: bool,
    consumers: tuple[str, ...],
    rev: str | None,
    format: str,
    output: str | None,
    verbose: bool,
) -> None:
    """Show the blast radius of SYMBOL: an id, a bare or qualified name, a path, path:line, or a route.

    \b
    blast-gate impact Session.close
    blast-gate impact src/db.py:120 --direction downstream
    """
    if min_confidence is not None and math.isnan(min_confidence):
        raise UsageError("--min-confidence takes a number from 0 to 1.")
    from gate.impact.symbol import impact
    from gate.policy import load_policy, rate, settings_for
    from gate.policy.owners import load_owners

    repo = common.open_repo()
    snapshot, checkouts = repo.snapshot(rev), opened(repo, consumers)
    policy = load_policy(repo, snapshot)
    settings = settings_for(policy, repo, snapshot)
    if max_depth is not None:
        settings = replace(settings, max_depth=max_depth)
    if min_confidence is not None:
        settings = replace(settings, min_confidence=min_confidence)
    with progress_bar() as progress:
        result = impact(repo, snapshot, settings, symbol, direction, include_tests, progress, include_members)
        if checkouts:
            from gate.policy.consumers import impact_on_consumers

            result.consumers = impact_on_consumers(checkouts, repo, snapshot, settings, result, include_tests, progress)
    if direction == "upstream":
        result.risk, result.reason = rate(result.counts, policy)
        reached = {path_of(dependent.id) for dependent in result.dependents} - {path_of(result.target)}
        result.owners = load_owners(repo, snapshot).group(reached)
    if format == "text" and output in (None, "-"):
        print_impact(result, verbose=verbose, root=repo.root)
    elif format == "text":
        common.write_result(render_impact(result, verbose=verbose), output)
    elif format == "json":
        common.write_result(to_json(result), output)
    else:
        from gate.report import evidence
        from gate.report.formats import html

        shown = evidence.for_impact(result, repo, snapshot, load_owners(repo, snapshot))
        common.write_result(html.render_impact(result, shown), output)
