"""`blast-gate check`."""

from __future__ import annotations

from contextlib import nullcontext
from importlib import import_module
from typing import Literal

import click

from gate.cli import common
from gate.cli.consumers import consumer_option, opened
from gate.report import FORMATS, phrases, render
from gate.report.formats import text
from gate.report.progress import progress_bar
from gate.text import printable


@click.command("check", short_help="Judge a change by what depends on it.")
@common.range_options
@common.formats_option(*FORMATS)
@click.option("-o", "--output", metavar="FILE", help="Write the report to FILE.")
@click.option("--policy", metavar="FILE", help="Judge by this policy file, not the repository's.")
@click.option(
    "--policy-from",
    type=click.Choice(["base", "head"], case_sensitive=False),
    default="head",
    show_default=True,
    help="The side of the change whose policy judges it.",
)
@common.fail_on_option
@consumer_option
@common.verbose_option
def command(
    base: str | None,
    head: str | None,
    staged: bool,
    format: str,
    output: str | None,
    policy: str | None,
    policy_from: Literal["base", "head"],
    fail_on: str | None,
    consumers: tuple[str, ...],
    verbose: bool,
) -> int:
    """Judge a change: what it breaks, what depends on it, and whether the policy lets it pass.

    \b
    blast-gate check                             this branch, with uncommitted work
    blast-gate check --staged                    the next commit
    blast-gate check --base HEAD~1 --head HEAD   the last commit
    """
    common.require_one_head(head, staged)
    repo = common.open_repo()
    with repo.scanning() if head is None and not staged else nullcontext():
        import_module("gate.findings.analysis")
        from gate.check import Options, check

        span = repo.span(base, head, staged)
    file = None if policy is None else common.user_path(policy)
    checkouts = opened(repo, consumers)
    with progress_bar() as progress:
        options = Options(
            policy_file=file, policy_from=policy_from, fail_on=fail_on, consumers=checkouts, progress=progress
        )
        report = check(repo, span, options)
    to_file = output not in (None, "-")
    if format == "html":
        from gate.policy.owners import load_owners
        from gate.report import evidence
        from gate.report.formats import html

        owners = load_owners(repo, span.base if policy_from == "base" else span.head)
        common.write_result(html.render(report, evidence.for_report(report, repo, span, owners)), output)
    elif format == "markdown" and verbose:
        from gate.report.formats import markdown

        common.write_result(markdown.render(report, verbose=True), output)
    elif format != "text":
        common.write_result(render(report, format), output)
    elif to_file:
        common.write_result(text.render(report, verbose=verbose), output)
    else:
        text.print_report(report, verbose=verbose, root=repo.root)
    if to_file:
        click.echo(
            printable(f"blast-gate: {report.verdict.upper()} - {phrases.summary(report)}. See {output}"), err=True
        )
    return int(report.verdict == "fail")
