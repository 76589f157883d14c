"""What the graph adds to a text search: the risk and the callers of the symbols that it names."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct

from gate.explore.workspace import Workspace
from gate.impact.modules import module_map
from gate.impact.radius import Origin, measure
from gate.impact.reach import is_test
from gate.index.graph import Graph
from gate.index.names import with_any_name
from gate.model import Counts, Dependent, PossibleCaller, Process, Risk, name_of
from gate.policy import rate
from gate.report.explore import inline, process_names
from gate.report.leads import Leads
from gate.report.terminal import Line

SHOWN = 5
_MEASURED = 30


class Known(Struct, kw_only=True):
    id: str
    kind: str
    line: int
    risk: Risk
    counts: Counts
    callers: list[Dependent]
    processes: list[Process]
    possible: list[PossibleCaller]


class Augmented(Struct, kw_only=True):
    """The result of `augment`: the symbols with the widest reach first, out of `total`."""

    schema: int = 1
    total: int
    symbols: list[Known]


def augment(workspace: Workspace, names: Sequence[str]) -> Augmented:
    settings = workspace.settings

    def work(graph: Graph) -> Augmented:
        named = with_any_name(graph, names) if names else []
        nodes = [node for node in named if not is_test(node, settings) and not settings.is_excluded(node.path)]
        origins = [Origin(node.id) for node in nodes[:_MEASURED]]
        radii = measure(graph, origins, settings, partial(module_map, graph, settings)) if origins else []
        found = [
            Known(
                id=node.id,
                kind=node.kind,
                line=node.start_line,
                risk=rate(radius.counts, workspace.policy)[0],
                counts=radius.counts,
                callers=[each for each in radius.dependents if each.depth == 1],
                processes=[each for each in radius.processes if each.kind != "inferred"],
                possible=radius.possible,
            )
            for node, radius in zip(nodes, radii, strict=False)
        ]
        found.sort(key=lambda each: (-each.counts.total, each.id))
        return Augmented(total=len(nodes), symbols=found[:SHOWN])

    return workspace.ask(work)


def augment_lines(result: Augmented) -> Iterator[Line]:
    leads = Leads(in_doubt=True)  # To stay quick, `augment` does not search the files that could not be read.
    for each in result.symbols:
        radius = leads.counts(each.id, each.counts, len(each.possible))
        yield [f"{each.id} ({each.kind}, line {each.line}): risk {each.risk}, {radius}"]
        if each.callers:
            yield ["  callers: ", inline([f"{name_of(one.id)} ({one.path}:{one.line})" for one in each.callers], 5)]
        if each.possible:
            places = [f"{name_of(one.id)} ({one.path}:{one.line})" for one in each.possible]
            yield ["  possible callers: ", inline(places, 3)]
        if each.processes:
            yield ["  processes: ", process_names(each.processes, 3)]
    if (more := result.total - len(result.symbols)) > 0:
        yield [f"... and {more:,} more of these names."]
