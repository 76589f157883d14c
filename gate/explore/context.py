"""All that the graph knows about one symbol."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from msgspec import Struct, structs

from gate.explore.comments import doc_comment, source_lines
from gate.explore.processes import processes_of
from gate.facts.file import CALLS, EXTENDS, IMPLEMENTS, IMPORTS
from gate.impact.lookup import find_symbols
from gate.impact.modules import module_map
from gate.impact.reach import is_test
from gate.impact.settings import Settings
from gate.impact.symbol import impact_in
from gate.index import edges
from gate.index.graph import Graph, GraphNode, Link
from gate.model import Counts, Gap, Process, Risk, TestHit
from gate.policy import Policy, rate
from gate.policy.owners import CodeOwners


class Neighbour(Struct, frozen=True):
    """A symbol one edge away. `path` and `line` locate the reference."""

    id: str
    kind: str
    edge: str
    confidence: float
    dispatch: bool
    path: str
    line: int


class Definition(Struct, frozen=True):
    id: str
    kind: str
    path: str
    line: int
    signature: str


class Context(Struct, kw_only=True):
    """The result of `context`. Test code is listed under `tests` only."""

    schema: int = 1
    id: str
    name: str
    kind: str
    path: str
    line: int
    end_line: int
    signature: str
    doc: str
    overloads: list[Definition]
    module: str | None
    """None for test code, which is in no module."""
    risk: Risk
    counts: Counts
    callers: list[Neighbour]
    """What calls, uses or imports it."""
    callees: list[Neighbour]
    """What it calls, uses or imports."""
    possible_callers: int
    bases: list[Neighbour]
    subtypes: list[Neighbour]
    overrides: list[Definition]
    overridden_by: list[Definition]
    members: list[Definition]
    processes: list[Process]
    """The flows that it is a step of."""
    tests: list[TestHit]
    owners: list[str]
    gaps: list[Gap]


def context(graph: Graph, settings: Settings, symbol: str, policy: Policy, owners: CodeOwners) -> Context:
    nodes = find_symbols(graph, symbol)
    first, ids = nodes[0], [node.id for node in nodes]
    impact = impact_in(graph, settings, symbol, "upstream", include_tests=False)
    incoming = _neighbours(graph, settings, graph.links(settings.min_confidence, targets=ids), upstream=True)
    outgoing = _neighbours(graph, settings, graph.links(settings.min_confidence, sources=ids), upstream=False)
    overrides = edges.overrides(graph, ids)
    heritage = (EXTENDS, IMPLEMENTS)

    def shown(found: Iterable[GraphNode]) -> list[Definition]:
        return _definitions(node for node in found if is_test(first, settings) or not is_test(node, settings))

    return Context(
        id=impact.target,
        name=first.name,
        kind=first.kind,
        path=first.path,
        line=first.start_line,
        end_line=first.end_line,
        signature=first.signature,
        doc=doc_comment(source_lines(graph, first.path), first),
        overloads=_definitions(nodes) if len(nodes) > 1 else [],
        module=None if is_test(first, settings) else module_map(graph, settings).of(first.path),
        risk=rate(impact.counts, policy)[0],
        counts=impact.counts,
        callers=[each for each in incoming if each.edge not in heritage],
        callees=[each for each in outgoing if each.edge not in heritage],
        possible_callers=impact.possible_callers,
        bases=[each for each in outgoing if each.edge in heritage],
        subtypes=[each for each in incoming if each.edge in heritage],
        overrides=shown({base for method, base in overrides if method.id in ids}),
        overridden_by=shown({method for method, base in overrides if base.id in ids}),
        members=shown(node for node in graph.in_files([first.path]) if _is_member(node, first)),
        processes=processes_of(graph, settings, [ids])[0],
        tests=impact.tests,
        owners=list(owners.of(first.path)),
        gaps=impact.gaps,
    )


def _is_member(node: GraphNode, holder: GraphNode) -> bool:
    prefix = holder.id + ("::" if holder.kind == "file" else ".")
    return node.id.startswith(prefix) and "." not in node.id.removeprefix(prefix).partition("(")[0]


def _definitions(nodes: Iterable[GraphNode]) -> list[Definition]:
    found = [Definition(node.id, node.kind, node.path, node.start_line, node.signature) for node in nodes]
    return sorted(found, key=lambda each: (each.path, each.line, each.id))


def _neighbours(graph: Graph, settings: Settings, links: Sequence[Link], upstream: bool) -> list[Neighbour]:
    """One for each symbol and relation, by its most telling reference."""
    nodes = graph.by_id(end for link in links for end in (link.source, link.target))
    found: dict[tuple[str, bool], Neighbour] = {}
    for link in sorted(links, key=lambda link: (link.dispatch, link.kind != CALLS, -link.confidence, link.line)):
        source, target = nodes[link.source], nodes[link.target]
        other = source if upstream else target
        hidden = is_test(other, settings) and (upstream or not is_test(source, settings))
        if not hidden and not settings.is_excluded(other.path):
            each = Neighbour(other.id, other.kind, link.kind, link.confidence, link.dispatch, source.path, link.line)
            found.setdefault((other.id, link.kind in (EXTENDS, IMPLEMENTS)), each)
    return sorted(
        found.values(), key=lambda n: (n.edge == IMPORTS, n.edge != CALLS, n.path, n.line, structs.astuple(n))
    )
