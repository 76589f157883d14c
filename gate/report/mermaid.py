"""A small Mermaid flowchart of the paths from the riskiest changes to what they reach."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, pairwise, zip_longest

from gate.model import Change, Report, name_of
from gate.report import levels, phrases
from gate.report.markup import clip
from gate.text import printable

_ORIGINS = 3
_NODES = 14
_STYLES = {
    "changed": "fill:#fff3c4,stroke:#9a6700,color:#1f2328",
    "broken": "fill:#ffd8d3,stroke:#cf222e,color:#1f2328",
    "suspect": "fill:#f0e0ff,stroke:#8250df,color:#1f2328",
}


def graph(report: Report) -> str:
    """The chart's source, or nothing if no change reaches anything. Arrows point from a symbol to its dependents."""
    marked = {site.symbol: "suspect" for site in report.suspects} | {site.symbol: "broken" for site in report.broken}
    origins = _origins(report)
    nodes: dict[str, str] = {}
    edges: dict[tuple[str, str], None] = {}
    for turn in zip_longest(*(islice(_paths(change, set(marked)), _NODES) for change in origins)):
        for path in filter(None, turn):
            if len(nodes.keys() | path) <= _NODES:
                for symbol in path:
                    nodes.setdefault(symbol, f"n{len(nodes)}")
                edges.update(dict.fromkeys(pairwise(path)))
    if not edges:
        return ""
    changed = {change.id for change in report.changes}
    lines = ["flowchart LR"]
    for symbol, node in nodes.items():
        style = f":::{marked[symbol]}" if symbol in marked else ":::changed" if symbol in changed else ""
        lines.append(f'  {node}["{_label(name_of(symbol))}"]{style}')
    lines += [f"  {nodes[source]} --> {nodes[target]}" for source, target in edges]
    for change in origins:
        left = sum(dependent.id not in nodes for dependent in change.dependents)
        if left and (node := nodes.get(change.id, "")):
            lines.append(f'  {node} -.-> {node}more(["{left} more"])')
    lines += [f"  classDef {name} {style}" for name, style in _STYLES.items()]
    return "\n".join(lines)


def _origins(report: Report) -> list[Change]:
    """The changes to draw from. None lies in another's radius, where their paths would chain into a wide chart."""
    causes = {site.cause for site in report.broken + report.suspects}
    reaching = [change for change in levels.split(report)[0] if change.dependents]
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


def _paths(change: Change, broken: set[str]) -> Iterator[list[str]]:
    """Paths to broken and suspect sites first, then to the deepest dependents, each direct dependent in turn."""
    by_id = {dependent.id: dependent for dependent in change.dependents}
    branches: dict[str, list[list[str]]] = {}
    for dependent in sorted(change.dependents, key=lambda one: (one.id not in broken, -one.depth, one.id)):
        path = [change.id, *phrases.route(dependent, by_id)[-2::-1]]
        if dependent.id in broken:
            yield path
        else:
            branches.setdefault(path[1], []).append(path)
    for turn in zip_longest(*branches.values()):
        yield from filter(None, turn)


def _label(text: str) -> str:
    """Mermaid reads HTML, Markdown and directives in a label, but shows `#35;` as the character of that number."""
    return "".join(one if one.isalnum() or one in "./" else f"#{ord(one)};" for one in clip(printable(text), 48))
