"""A small Mermaid flowchart of the paths from the riskiest changes to what they reach."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import islice, pairwise, zip_longest

from gate.model import Broken, Change, Dependent, Report
from gate.report import levels, phrases
from gate.report.markup import clip
from gate.report.names import Names
from gate.text import printable

_ORIGINS = 3
_NODES = 12
_ENDS = 4
"""How many paths are drawn. Each is a row of the chart, so this bounds its height."""
_MARKS = {"broken": "✗ ", "suspect": "? "}
_STYLES = {
    "default": "fill:#f6f8fa,stroke:#8c959f,color:#1f2328",
    "changed": "fill:#fff3c4,stroke:#9a6700,color:#1f2328",
    "broken": "fill:#ffd8d3,stroke:#cf222e,color:#1f2328",
    "suspect": "fill:#f0e0ff,stroke:#8250df,color:#1f2328",
}


def graph(report: Report) -> str:
    """The chart's source, or nothing if no change reaches anything. Arrows point from a symbol to its dependents."""
    marked = {site.symbol: "suspect" for site in report.suspects} | {site.symbol: "broken" for site in report.broken}
    nodes: dict[str, str] = {}
    edges: dict[tuple[str, str], None] = {}
    turns = zip_longest(*(islice(_paths(change), _NODES) for change in _origins(report)))
    for path in (*_paths_to_sites(report), *(path for turn in turns for path in turn if path)):
        more = edges | dict.fromkeys(pairwise(path))
        ends = {target for _, target in more} - {source for source, _ in more}
        if len(nodes.keys() | path) <= _NODES and len(ends) <= _ENDS:
            edges = more
            for symbol in path:
                nodes.setdefault(symbol, f"n{len(nodes)}")
    if not edges:
        return ""
    changed, name = {change.id for change in report.changes}, Names.of(report)
    lines = ["flowchart LR"]
    for symbol, node in nodes.items():
        style = marked.get(symbol, "changed" if symbol in changed else "")
        lines.append(
            f'  {node}["{_label(_MARKS.get(style, "") + name.alone(symbol))}"]{f":::{style}" if style else ""}'
        )
    lines += [f"  {nodes[source]} --> {nodes[target]}" for source, target in edges]
    lines += [f"  classDef {name} {style}" for name, style in _STYLES.items()]
    return "\n".join(lines)


def _origins(report: Report) -> list[Change]:
    """The changes to draw from. None lies in another's radius, where their paths would chain into a wide chart."""
    causes = {site.cause for site in report.broken + report.suspects}
    reaching = [change for change in levels.split(report)[0] if change.dependents]
    reaching = [change for change in reaching if change.risk != "LOW" or change.id in causes] or reaching
    chosen: list[Change] = []
    reached: set[str] = set()
    for change in sorted(reaching, key=lambda change: change.id not in causes):
        radius = {dependent.id for dependent in change.dependents}
        if change.id not in reached and not any(other.id in radius for other in chosen):
            chosen.append(change)
            reached |= radius
        if len(chosen) == _ORIGINS:
            break
    return chosen


def _paths_to_sites(report: Report) -> Iterator[list[str]]:
    """To the broken sites, then the suspects. One that is in no radius, as an import may be, hangs on its cause."""
    changes = {change.id: change for change in report.changes}
    for sites in (report.broken, report.suspects):
        by_cause: dict[str, dict[str, Broken]] = {}
        for site in sites:
            if site.cause and site.cause != site.symbol:
                by_cause.setdefault(site.cause, {}).setdefault(site.symbol, site)
        for turn in islice(zip_longest(*(found.values() for found in by_cause.values())), _NODES):
            for cause, each in zip(by_cause, turn, strict=True):
                if each:
                    yield _path_to(each, cause, changes.get(cause))


def _path_to(site: Broken, cause: str, change: Change | None) -> list[str]:
    if len(site.chain) > 2:
        return site.chain
    by_id = {dependent.id: dependent for dependent in change.dependents} if change else {}
    return _path(cause, by_id[site.symbol], by_id) if site.symbol in by_id else [cause, site.symbol]


def _path(origin: str, dependent: Dependent, by_id: Mapping[str, Dependent]) -> list[str]:
    return [origin, *phrases.route(dependent, by_id)[-2::-1]]


def _paths(change: Change) -> Iterator[list[str]]:
    """Through each direct dependent in turn: first to entry points, then to what no test reaches, then the deepest.

    Callers that the change updated come last.
    """
    by_id = {dependent.id: dependent for dependent in change.dependents}
    entries = {process.entry for process in change.processes if process.kind != "inferred"}
    branches: dict[str, list[list[str]]] = {}
    for one in sorted(change.dependents, key=lambda one: (one.id not in entries, -one.is_untested, -one.depth, one.id)):
        path = _path(change.id, one, by_id)
        branches.setdefault(path[1], []).append(path)
    order = sorted(branches, key=lambda first: first in by_id and by_id[first].updated)
    for turn in zip_longest(*(branches[first] for first in order)):
        yield from filter(None, turn)


def _label(text: str) -> str:
    """Mermaid reads HTML, Markdown and directives in a label, but shows `#35;` as the character of that number."""
    return "".join(one if one.isalnum() or one in "./" else f"#{ord(one)};" for one in clip(printable(text), 72))
