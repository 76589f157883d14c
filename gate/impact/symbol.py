"""The radius of one symbol.

impact(repo, snapshot, settings, "rate", "upstream", include_tests=False).dependents
# [Dependent("shop.py::total", depth=1, via="tax.py::rate", ...)]
"""

from __future__ import annotations

from functools import partial

from gate.boundaries.linking import links_into
from gate.diff.outlines import Version
from gate.git import Repo, Snapshot
from gate.impact import gaps
from gate.impact.lookup import find_symbols
from gate.impact.modules import module_map
from gate.impact.production import with_production
from gate.impact.radius import Origin, measure, test_hits
from gate.impact.settings import Settings
from gate.index import Progress, with_graph
from gate.index.graph import Graph
from gate.model import Direction, Gap, Impact


def impact(
    repo: Repo,
    snapshot: Snapshot,
    settings: Settings,
    symbol: str,
    direction: Direction,
    include_tests: bool,
    progress: Progress | None = None,
    with_members: bool = False,
) -> Impact:
    return with_graph(
        repo,
        snapshot,
        lambda graph: impact_in(graph, settings, symbol, direction, include_tests, with_members),
        progress,
        settings.gateways,
    )


def impact_in(
    graph: Graph, settings: Settings, symbol: str, direction: Direction, include_tests: bool, with_members: bool = False
) -> Impact:
    settings = with_production(graph, settings)
    nodes = find_symbols(graph, symbol)
    first = nodes[0]
    target = first.id if len(nodes) == 1 else first.id.rpartition("(")[0] or first.id
    links = links_into(graph, first, settings.min_confidence) if direction == "upstream" else []
    inside = first.id + ("::" if first.kind == "file" else ".")
    members: list[str] = sorted(node.id for node in graph.in_files([first.path]) if node.id.startswith(inside))
    also = [node.id for node in nodes if node.id != target] + members * with_members
    origin = Origin(target, first_hops=links, also=also)
    radius = measure(graph, [origin], settings, partial(module_map, graph, settings), direction)[0]
    shown = radius.dependents + radius.tests * include_tests
    own = [Gap(path, reason) for path, reason, _ in graph.gaps() if path == first.path]
    own += gaps.in_resolution(graph, [Version(*each) for each in graph.facts([first.path]).items()], settings)
    return Impact(
        target=target,
        direction=direction,
        counts=radius.counts,
        dependents=sorted(shown, key=lambda dependent: (dependent.depth, dependent.id)),
        processes=radius.processes,
        modules=radius.modules,
        tests=test_hits([radius]),
        gaps=gaps.in_order([*own, *gaps.hiding_users(graph, [first.name], settings)], settings),
        path=first.path,
        line=first.start_line,
        signature=first.signature or None,
        possible_callers=radius.possible_callers,
        possible=radius.possible,
        members=members,
        with_members=with_members,
    )
