"""`blast-gate context`."""

from __future__ import annotations

import click

from gate.cli import common, exploring
from gate.report.explore import context_lines


@click.command("context", short_help="Show one symbol and all that surrounds it.")
@click.argument("symbol")
@common.rev_option
@common.format_option
@common.verbose_option
def command(symbol: str, rev: str | None, format: str, verbose: bool) -> None:
    """Show the signature, callers, callees, inheritance, module, processes, tests and owners of SYMBOL.

    SYMBOL is an id, a bare or qualified name, a path, path:line, or a route.
    """
    from gate.explore.context import context

    with exploring.workspace(rev) as space:
        result = space.ask(lambda graph: context(graph, space.settings, symbol, space.policy, space.owners))
    exploring.answer(result, format, context_lines(result, verbose), space.repo.root)
