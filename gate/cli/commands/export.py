"""`blast-gate export`."""

from __future__ import annotations

import click
import msgspec

from gate.cli import common
from gate.report.progress import progress_bar
from gate.text import printable


@click.command("export", short_help="Print the whole graph.")
@common.rev_option
@common.formats_option("json", "text")
def command(rev: str | None, format: str) -> None:
    """Print every symbol and edge, sorted, so that equal graphs give equal bytes. As text: one edge a line."""
    from gate.impact.export import export
    from gate.index import with_graph
    from gate.policy import load_policy

    repo = common.open_repo()
    with progress_bar() as progress:
        snapshot = repo.snapshot(rev)
        graph = with_graph(repo, snapshot, export, progress, load_policy(repo, snapshot).gateways)
    if format == "json":
        common.write_result(msgspec.json.encode(graph).decode())
    else:
        rows = [(e.source, e.kind, e.target, str(e.confidence), *["dispatch"] * e.dispatch) for e in graph.edges]
        common.write_result("\n".join("\t".join(map(printable, row)) for row in rows))
