"""Execution flows: each entry point, and what it calls step by step."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from gate.explore.choose import choose
from gate.facts.file import CALLS, IMPORTS
from gate.impact import reach
from gate.impact.modules import module_map
from gate.impact.registration import Registrations, wrapped
from gate.impact.settings import Settings
from gate.index.graph import Graph, GraphNode, Link
from gate.index.keys import Key, key
from gate.model import Process, name_of


class Step(Struct, frozen=True):
    """A symbol that a flow runs. `path` and `line` locate it, and `call_line` the call in the file of `via`."""

    id: str
    depth: int
    via: str | None
    dispatch: bool
    path: str
    line: int
    call_line: int | None
    module: str


class Summary(Struct, kw_only=True):
    name: str
    entry: str
    kind: str
    path: str
    line: int
    step_count: int
    modules: list[str]


class Flow(Summary, kw_only=True):
    """The result of `processes NAME`. Each step follows its caller, in the order of the calls in the source."""

    schema: int = 1
    steps: list[Step]


class Processes(Struct, kw_only=True):
    """The result of `processes`: stated entry points first, then inferred ones. `total` is before any limit."""

    schema: int = 1
    total: int
    processes: list[Summary]


class CallGraph:
    """The calls of a whole repository, in memory."""

    def __init__(self, graph: Graph, settings: Settings) -> None:
        nodes: dict[str, GraphNode] = {node.id: node for node in graph.all_nodes() if not reach.is_test(node, settings)}
        self._nodes = nodes
        self._calls: dict[str, list[Link]] = defaultdict(list)
        self._callees: dict[str, set[str]] = defaultdict(set)
        shown = {key(id_): node for id_, node in nodes.items() if not settings.is_excluded(node.path)}
        entries = reach.entry_points(graph, settings, shown)
        callers: dict[Key, set[Key]] = defaultdict(set)
        referred = set()
        for link in graph.links(settings.min_confidence):
            if link.source in nodes and link.target in nodes and link.source != link.target and link.kind != IMPORTS:
                referred.add(link.target)
                if link.kind == CALLS:
                    self._calls[link.source].append(link)
                    self._callees[link.source].add(link.target)
                    callers[key(link.target)].add(key(link.source))
        for calls in self._calls.values():
            calls.sort(key=lambda link: (link.line, link.dispatch, link.target))
        module_of = module_map(graph, settings).of
        homes = {path: module_of(path) for path in {node.path for node in nodes.values()}}
        self._modules = {id_: homes[node.path] for id_, node in nodes.items()}
        found = reach.stated_processes(graph, settings, shown, entries)
        uncalled = {
            symbol: node
            for symbol, node in shown.items()
            if node.id not in referred and symbol not in found and reach.may_be_inferred(node)
        }
        found |= reach.inferred_processes(graph, settings, uncalled)
        inside: dict[Key, set[str]] = defaultdict(set)
        for outer, inner in wrapped(found, shown, lambda symbol: callers.get(symbol, ())):
            inside[outer].add(found[inner].entry)
        idle = {outer for outer, ids in inside.items() if self._callees.get(found[outer].entry, set()) <= ids}
        idle -= {each.symbol for each in entries if each.is_whole}
        self.processes = reach.with_every_route((found[symbol] for symbol in found.keys() - idle), entries)
        self.wrappers = sorted((found[symbol] for symbol in idle), key=reach.order)
        """Entry points that only lead to others. They are not listed, but a change to one of them names it."""
        registrations = Registrations(graph, entries, callers)
        self._setting_up = {each.entry for symbol, each in found.items() if registrations.may_register(symbol, each)}
        self._registering = {
            (shown[caller].id, shown[symbol].id)
            for symbol in found
            for caller in callers.get(symbol, ())
            if caller in shown and registrations.registers(caller, symbol, CALLS)
        }
        self._runs = dict(self._callees)
        for caller, handler in self._registering:
            self._runs[caller] = self._runs[caller] - {handler}

    def summary(self, process: Process) -> Summary:
        seen = frontier = {process.entry}
        callees = self._runs if process.entry in self._setting_up else self._callees
        for _ in range(reach.PROCESS_HOPS):
            frontier = set[str]().union(*[callees.get(each, ()) for each in frontier]) - seen
            seen |= frontier
        node = self._nodes[process.entry]
        return Summary(
            name=process.name,
            entry=process.entry,
            kind=process.kind,
            path=node.path,
            line=node.start_line,
            step_count=len(seen),
            modules=sorted(set(map(self._modules.__getitem__, seen))),
        )

    def steps(self, entry: str) -> list[Step]:
        """Each symbol once, under the first caller on a shortest path."""
        children: dict[str, list[Link]] = defaultdict(list)
        seen, frontier = {entry}, [entry]
        skipped = self._registering if entry in self._setting_up else ()
        for _ in range(reach.PROCESS_HOPS):
            calls, frontier = [link for caller in frontier for link in self._calls.get(caller, ())], []
            for link in calls:
                if link.target not in seen and (link.source, link.target) not in skipped:
                    seen.add(link.target)
                    children[link.source].append(link)
                    frontier.append(link.target)
        steps = []
        pending: list[tuple[str, int, Link | None]] = [(entry, 0, None)]
        while pending:
            id_, depth, call = pending.pop()
            node = self._nodes[id_]
            via, dispatch, line = (call.source, call.dispatch, call.line) if call else (None, False, None)
            steps.append(Step(id_, depth, via, dispatch, node.path, node.start_line, line, self._modules[id_]))
            pending += [(link.target, depth + 1, link) for link in reversed(children.get(id_, ()))]
        return steps


def processes(graph: Graph, settings: Settings, inferred: bool = True, limit: int | None = None) -> Processes:
    calls = CallGraph(graph, settings)
    found = [process for process in calls.processes if inferred or process.kind != "inferred"]
    return Processes(total=len(found), processes=[calls.summary(process) for process in found[:limit]])


def flow(graph: Graph, settings: Settings, name: str) -> Flow:
    """The process that `name` names: by its own name, or by its entry point's name or id."""
    calls = CallGraph(graph, settings)
    listed = {each.name for each in calls.processes}
    known = calls.processes + [
        each for each in calls.wrappers if name == each.entry != each.name or each.name not in listed
    ]
    # The routes of one handler are one flow, so its id or its name is not ambiguous.
    first = {each.entry: each for each in reversed(known)}
    known = [each for each in known if each is first[each.entry] or name not in (each.entry, name_of(each.entry))]
    process = choose("process", name, known, lambda each: [each.entry, each.name, name_of(each.entry)])
    summary = calls.summary(process)
    fields = {field: getattr(summary, field) for field in Summary.__struct_fields__}
    return Flow(**fields, steps=calls.steps(process.entry))


def processes_of(graph: Graph, settings: Settings, groups: Sequence[Iterable[str]]) -> list[list[Process]]:
    """For each group of ids, the processes that have one of them as a step."""
    steps: dict[Key, int] = defaultdict(int)
    for at, ids in enumerate(groups):
        for each in ids:
            steps[key(each)] |= 1 << at
    found = reach.Reach(graph, settings, steps).processes(steps) if steps else []
    return [[process for process, mask in found if mask >> at & 1] for at in range(len(groups))]
