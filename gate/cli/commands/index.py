"""`blast-gate index`."""

from __future__ import annotations

import click

from gate.cli import common
from gate.report.json import to_json
from gate.report.progress import progress_bar
from gate.text import plural, printable

_SHOWN = 5


@click.command("index", short_help="Build or update the index ahead of time.")
@common.rev_option
@click.option("--rebuild", is_flag=True, help="Discard the index and build it anew.")
@common.format_option
def command(rev: str | None, rebuild: bool, format: str) -> None:
    """Warm the index. This is never required: every command brings it up to date itself."""
    from gate.index.reader import SourceReader

    repo = common.open_repo()
    with progress_bar() as progress, SourceReader(repo, progress) as reader:
        if commit := repo.find(rev or "HEAD"):
            reader.prepare(commit)
        from gate.impact.modules import module_map
        from gate.impact.own_imports import unresolved
        from gate.impact.production import with_production
        from gate.index.graph import Graph
        from gate.index.status import UnresolvedImport, warm
        from gate.policy import load_policy, settings_for

        snapshot = repo.snapshot(rev)
        settings = settings_for(load_policy(repo, snapshot), repo, snapshot)

        def also(graph: Graph) -> list[UnresolvedImport]:
            module_map(graph, settings)
            return unresolved(graph, with_production(graph, settings))

        status = warm(reader, snapshot, rebuild, also)
    if format == "json":
        common.write_result(to_json(status))
        return
    size = f"{plural(status.files, 'file')}, {plural(status.symbols, 'symbol')}, {plural(status.edges, 'edge')}"
    work = f"parsed {status.parsed:,}, resolved {status.resolved:,}" if status.resolved else "already up to date"
    lines = [f"Indexed {size} ({work})."]
    if status.gaps:
        lines.append(f"{plural(len(status.gaps), 'file')} could not be fully read:")
        lines += _listed([f"{gap.path}: {gap.reason}" for gap in status.gaps])
    if imports := status.unresolved_imports:
        lines.append(f"{plural(len(imports), 'import')} of what looks like this repository's code did not resolve:")
        lines += _listed([str(each) for each in imports])
    common.write_result("\n".join(lines))


def _listed(items: list[str]) -> list[str]:
    others = ["  The others are listed by --format json."] * (len(items) > _SHOWN)
    return [*[printable(f"  {item}") for item in items[:_SHOWN]], *others]
