"""`blast-gate affected`."""

from __future__ import annotations

import click

from gate.cli import common
from gate.report.json import to_json
from gate.report.progress import progress_bar
from gate.text import printable
from gate.workspace.readers import ECOSYSTEMS


@click.command("affected", short_help="List the packages of a monorepo that a change reaches.")
@common.range_options
@click.option("--names", is_flag=True, help="Print the packages' names, as `pnpm --filter` and `cargo -p` take them.")
@click.option(
    "--ecosystem",
    type=click.Choice(ECOSYSTEMS, case_sensitive=False),
    help="Only the packages with a manifest of this kind. Gradle goes with maven.",
)
@common.format_option
@click.option("-v", "--verbose", is_flag=True, help="Say why each package is listed.")
def command(
    base: str | None, head: str | None, staged: bool, names: bool, ecosystem: str | None, format: str, verbose: bool
) -> None:
    """List the packages that hold a changed file, or a symbol that the change reaches at any depth, one path a line.

    Where a change cannot be followed, the packages that depend on it by their manifests are listed too.

    \b
    blast-gate affected --verbose
    blast-gate affected --base HEAD~1 --ecosystem npm --names
    """
    common.require_one_head(head, staged)
    from gate.impact.affected import affected
    from gate.policy import load_policy, settings_for
    from gate.report import packages
    from gate.report.terminal import show

    repo = common.open_repo()
    span = repo.span(base, head, staged)
    settings = settings_for(load_policy(repo, span.head), repo, span.head)
    with progress_bar() as progress:
        result = affected(repo, span, settings, progress)
    if ecosystem is not None:
        result.packages = [each for each in result.packages if ecosystem in each.ecosystems]
    if format == "json":
        common.write_result(to_json(result))
    elif verbose:
        show(packages.affected_lines(result, span.description))
    elif result.packages:
        common.write_result("\n".join(printable(each.name if names else each.path) for each in result.packages))
    warnings = [f"{gap.path} was not fully analysed, so manifests stand in: {gap.reason}" for gap in result.gaps]
    for warning in warnings + [f"no package is affected by {span.description}."] * (not result.packages):
        click.echo(printable(f"blast-gate: {warning}"), err=True)
