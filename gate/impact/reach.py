"""What lies upstream of some symbols at any distance: the tests that reach them and the processes that run them.

reach = Reach(graph, settings, {key("tax.py::rate")})
key("shop.py::total") in reach.tested      # True, if a test calls `total`, which calls `rate`
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from gate.extract.entry_points import typed_name
from gate.facts.file import CALLS, INTERNAL, PRIVATE, PROTECTED, TEST
from gate.impact.registration import Registrations, wrapped
from gate.impact.settings import Settings
from gate.index import edges
from gate.index.graph import Graph, GraphNode, StoredEntryPoint
from gate.index.keys import Key, key
from gate.index.walks import upstream
from gate.languages.test_code import SAMPLES
from gate.model import Dependent, Process, name_of
from gate.resolve.link import STATED

PROCESS_HOPS = 10
"""How many calls deep a process is followed from its entry point."""
INFERRED_STEPS = 3
"""A public function that nothing calls starts a process only if its flow has this many steps."""
_KINDS_BY_PREFERENCE = ("route", "command", "task", "script", "main")


def is_test(node: GraphNode, settings: Settings) -> bool:
    return bool(node.flags & TEST) or settings.is_test(node.path)


def may_be_inferred(node: GraphNode) -> bool:
    return node.kind in ("function", "method") and not node.flags & (PRIVATE | PROTECTED | INTERNAL)


def entry_points(graph: Graph, settings: Settings, symbols: Collection[Key]) -> list[StoredEntryPoint]:
    """The entry points among `symbols`, without those that tests, samples or excluded files state."""

    def counts(path: str) -> bool:
        is_sample = SAMPLES.match(path) and path not in settings.production
        return not (settings.is_test(path) or settings.is_excluded(path) or is_sample)

    return [each for each in graph.entry_points(symbols) if counts(each.stated_in)]


def stated_processes(
    graph: Graph, settings: Settings, nodes: Mapping[Key, GraphNode], entries: Iterable[StoredEntryPoint]
) -> dict[Key, Process]:
    """A process for each of `nodes` at which any starts. `with_every_route` adds a handler's other routes."""
    found: dict[Key, Process] = {}
    stated = sorted(
        (each for each in entries if each.symbol in nodes),
        key=lambda each: (_KINDS_BY_PREFERENCE.index(each.kind), not each.label, each.label),
    )
    # A module that others import is a library, and the block that runs it as a script is a demonstration.
    scripts = [nodes[each.symbol].id for each in stated if each.kind == "main" and nodes[each.symbol].kind == "file"]
    imports = graph.links(STATED, targets=scripts) if scripts else ()
    libraries = {link.target for link in imports if not settings.is_test(link.source)}
    for symbol, kind, label, *_ in stated:
        if kind != "main" or nodes[symbol].id not in libraries:
            node = nodes[symbol]
            found.setdefault(symbol, Process(label or _default_name(node, kind), node.id, kind))
    for symbol, node in nodes.items() if settings.entry_points else ():
        if settings.is_entry_point(node.id):
            found.setdefault(symbol, Process(name_of(node.id), node.id, "declared"))
    return found


def _default_name(node: GraphNode, kind: str) -> str:
    if kind == "command" and node.kind != "file":
        return typed_name(node.family, node.path, name_of(node.id))
    return node.path if kind == "main" else name_of(node.id)


def with_every_route(processes: Iterable[Process], entries: Iterable[StoredEntryPoint]) -> list[Process]:
    """A handler of `GET /boats` and `POST /boats` is listed under both, though a radius counts it once."""
    labels = defaultdict(list)
    for each in entries:
        if each.is_whole:
            labels[each.symbol].append(each.label)
    named = {
        Process(name, each.entry, each.kind) for each in processes for name in labels[key(each.entry)] or [each.name]
    }
    return sorted(named, key=order)


class Reach:
    def __init__(self, graph: Graph, settings: Settings, symbols: Collection[Key]) -> None:
        self._graph, self._settings = graph, settings
        self.links = upstream(graph, symbols, settings.min_confidence) if symbols else []
        self.nodes = graph.nodes({*symbols, *[link.source for link in self.links]})
        self.tests = {symbol for symbol, node in self.nodes.items() if is_test(node, settings)}

    @cached_property
    def tested(self) -> set[Key]:
        """The symbols that a test reaches."""
        used = defaultdict(list)
        for link in self.links:
            used[link.source].append(link.target)
        return set(distances(dict.fromkeys(self.tests, 0), used))

    @cached_property
    def _entries(self) -> list[StoredEntryPoint]:
        return entry_points(self._graph, self._settings, self.nodes) if self.nodes else []

    @cached_property
    def _registrations(self) -> Registrations:
        linked = {link.target for link in self.links if link.source not in self.tests}
        return Registrations(self._graph, self._entries, linked)

    @cached_property
    def _used(self) -> dict[Key, list[Key]]:
        """What each symbol depends on, apart from the handlers that it only registers."""
        used = defaultdict(list)
        for link in self.links:
            if not self._registrations.registers(link.source, link.target, link.kind):
                used[link.source].append(link.target)
        return used

    def only_registering(self, origins: Collection[Key], dependents: Iterable[Dependent]) -> set[Key]:
        """Those of a radius's dependents, nearest first, whose every path to it passes a handler's registration."""
        found, others = set[Key](), set(origins)
        for each in dependents:
            symbol, via = key(each.id), key(each.via)
            (found if via in found or self._registrations.registers(symbol, via, each.edge) else others).add(symbol)
        # A dependent shows one path, and may have more.
        while also := {symbol for symbol in found if not others.isdisjoint(self._used.get(symbol, ()))}:
            found -= also
            others |= also
        return found

    def processes(
        self, steps: Mapping[Key, int], running: Mapping[Key, int] | None = None
    ) -> list[tuple[Process, int]]:
        """Each process that runs any of `steps`, with the union of those steps' bit masks.

        The caller gives each of its origins a bit, so that one pass serves them all: with `{rate: 0b01, total: 0b10}`,
        a route that calls both comes back with `0b11`. `running` is `steps` without those that are `only_registering`.
        """
        settings, registrations = self._settings, self._registrations
        callers: dict[Key, list[Key]] = defaultdict(list)
        runners: dict[Key, list[Key]] = defaultdict(list)
        referred = set()
        for link in self.links:
            if link.source != link.target and link.source not in self.tests:
                referred.add(link.target)
                if link.kind == CALLS:
                    callers[link.target].append(link.source)
                    if not registrations.registers(link.source, link.target, CALLS):
                        runners[link.target].append(link.source)
        masks = _spread(steps, callers)
        running = steps if running is None else running
        run = masks if running == steps and runners == callers else _spread(running, runners)
        nodes = {symbol: self.nodes[symbol] for symbol in masks if symbol in self.nodes and symbol not in self.tests}
        nodes = {symbol: node for symbol, node in nodes.items() if not settings.is_excluded(node.path)}
        found = stated_processes(self._graph, settings, nodes, self._entries)
        uncalled = {
            s: node for s, node in nodes.items() if s not in referred and s not in found and may_be_inferred(node)
        }
        found |= inferred_processes(self._graph, settings, uncalled)
        reached = {s: run.get(s, 0) if registrations.may_register(s, each) else masks[s] for s, each in found.items()}
        own = dict(reached)
        for outer, inner in wrapped(found, nodes, lambda symbol: callers.get(symbol, ())):
            own[outer] &= ~reached[inner]
        affected = with_every_route((found[symbol] for symbol, mask in own.items() if mask), self._entries)
        return [(process, own[key(process.entry)]) for process in affected]


def _spread(steps: Mapping[Key, int], callers: Mapping[Key, Iterable[Key]]) -> dict[Key, int]:
    """The masks of `steps`, handed on to all that calls them within `PROCESS_HOPS`."""
    masks, frontier = dict(steps), dict(steps)
    for _ in range(PROCESS_HOPS):
        grown: dict[Key, int] = {}
        for callee, mask in frontier.items():
            for caller in callers.get(callee, ()):
                if mask & ~masks.get(caller, 0):
                    grown[caller] = grown.get(caller, 0) | mask
        for caller, mask in grown.items():
            masks[caller] = masks.get(caller, 0) | mask
        frontier = grown
    return masks


def order(process: Process) -> tuple[bool, str, str]:
    return process.kind == "inferred", process.name, process.entry


def inferred_processes(graph: Graph, settings: Settings, uncalled: Mapping[Key, GraphNode]) -> dict[Key, Process]:
    """Those of the public functions that nothing calls whose flow has enough steps."""
    flows = {symbol: {symbol} for symbol in uncalled}
    for _ in range(INFERRED_STEPS - 1):
        short = [flow for flow in flows.values() if len(flow) < INFERRED_STEPS]
        callees = defaultdict(list)
        for caller, callee in edges.callees(graph, {step for flow in short for step in flow}, settings.min_confidence):
            callees[caller].append(callee)
        for flow in short:
            flow.update([callee for step in flow for callee in callees[step]])
    return {
        symbol: Process(name_of(node.id), node.id, "inferred")
        for symbol, node in uncalled.items()
        if len(flows[symbol]) >= INFERRED_STEPS
    }


def distances(start: Mapping[Key, int], neighbours: Mapping[Key, Iterable[Key]]) -> dict[Key, int]:
    """The fewest hops to each symbol that `start` leads to, counting on from the depths that it gives."""
    found: dict[Key, int] = {}
    depth, frontier = 0, set[Key]()
    while frontier or depth <= max(start.values(), default=-1):
        frontier = (frontier | {symbol for symbol, at in start.items() if at == depth}) - found.keys()
        found |= dict.fromkeys(frontier, depth)
        frontier = {far for near in frontier for far in neighbours.get(near, ())}
        depth += 1
    return found
