"""The radius of symbols: their dependents, modules, processes and tests, and the counts that risk is read from.

[radius] = measure(graph, [Origin("tax.py::rate")], settings, modules)
radius.dependents      # [Dependent("shop.py::total", depth=1, via="tax.py::rate", ...)]
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from gate.facts.file import CALLS
from gate.impact.modules import ModuleMap
from gate.impact.reach import Reach, is_test
from gate.impact.settings import Settings
from gate.index import edges
from gate.index.graph import Graph, GraphNode, Link
from gate.index.keys import Key, key
from gate.index.walks import FirstHop, Hop, Seed, shortest_paths
from gate.model import Counts, Dependent, Direction, ModuleHit, PossibleCaller, Process, Reference, TestHit, path_of
from gate.resolve.link import ONLY_NAMESAKE, STATED


class Origin(NamedTuple):
    """Where a walk starts: at a symbol of the graph if `linked`, and in any case by its `first_hops`."""

    id: str
    linked: bool = True
    first_hops: Sequence[Link] = ()
    is_step: bool = True
    """Processes that run this symbol are affected."""
    also: Sequence[str] = ()
    """Overloads that are walked as one with it."""
    gone: GraphNode | None = None
    """The symbol at the base, if it was removed or moved and references to its name may be left behind."""

    @property
    def key(self) -> Key:
        """An origin that is not linked gets a key that no symbol has, so that the walk follows no edge from it."""
        return key(self.id if self.linked else f"{self.id}\n")


class Radius(Struct):
    dependents: list[Dependent] = []
    tests: list[Dependent] = []
    processes: list[Process] = []
    modules: list[ModuleHit] = []
    counts: Counts = Counts()
    possible: list[PossibleCaller] = []
    excluded: set[str] = set()
    """The excluded files that hold a direct dependent."""

    @property
    def possible_callers(self) -> int:
        return len(self.possible)


def test_hits(radii: Collection[Radius]) -> list[TestHit]:
    """Each test once, by its nearest reference."""
    nearest: dict[str, Dependent] = {}
    for test in sorted((test for radius in radii for test in radius.tests), key=lambda t: (t.depth, t.id, t.via)):
        nearest.setdefault(test.id, test)
    return [
        TestHit(
            id_, path_of(id_), test.depth, Reference(test.via, test.edge, test.confidence, test.dispatch, test.line)
        )
        for id_, test in nearest.items()
    ]


def walk(
    graph: Graph, origins: Sequence[Origin], settings: Settings, direction: Direction = "upstream", within: bool = False
) -> list[Radius]:
    """The dependents and tests of each origin."""
    starts = {origin.key: origin.id for origin in origins if origin.linked or origin.first_hops}
    seeds = [Seed(start, start) for start in starts]
    seeds += [Seed(origin.key, key(id_)) for origin in origins for id_ in origin.also]
    starts |= {key(id_): id_ for origin in origins for id_ in origin.also}
    first_hops = [FirstHop(origin.key, link) for origin in origins for link in origin.first_hops]

    def hops_around(blocked: Collection[str]) -> list[Hop]:
        depth, floor = settings.max_depth, settings.min_confidence
        return shortest_paths(graph, seeds, direction, depth, floor, first_hops, blocked, within)

    hops = hops_around(()) if starts else []
    nodes = graph.nodes({hop.symbol for hop in hops})
    excluded = {path for path in {node.path for node in nodes.values()} if settings.is_excluded(path)}
    radii = {origin.key: Radius() for origin in origins}
    if excluded:
        for hop in hops:
            if hop.depth == 1 and nodes[hop.symbol].path in excluded:
                radii[hop.origin].excluded.add(nodes[hop.symbol].path)
        # What is reached only through an excluded file does not count either, so the walk is repeated without them.
        hops = [hop for hop in hops_around(excluded) if nodes[hop.symbol].path not in excluded]
    ids = {symbol: node.id for symbol, node in nodes.items()} | starts
    tests = {symbol for symbol, node in nodes.items() if is_test(node, settings)}
    for hop in _best_hops(hops, ids):
        id_, via = ids[hop.symbol], ids[hop.via]
        if id_ != ids[hop.origin]:
            path = path_of(id_ if direction == "upstream" else via)
            found = radii[hop.origin].tests if hop.symbol in tests else radii[hop.origin].dependents
            found.append(Dependent(id_, hop.depth, via, hop.kind, hop.confidence, hop.dispatch, path, hop.line))
    for radius in radii.values():
        for found in (radius.dependents, radius.tests):
            found.sort(key=lambda dependent: (dependent.depth, dependent.id))
    return [radii[origin.key] for origin in origins]


def _best_hops(hops: Sequence[Hop], ids: Mapping[Key, str]) -> Collection[Hop]:
    """For each origin and dependent, the one link to show: the same on every run, and a direct call if there is one."""

    def rank(hop: Hop) -> tuple[str, bool, bool, float, int, str]:
        return ids[hop.via], hop.dispatch, hop.kind != CALLS, -hop.confidence, hop.line, hop.kind

    best: dict[tuple[Key, Key], Hop] = {}
    for hop in hops:
        rival = best.setdefault((hop.origin, hop.symbol), hop)
        if rival is not hop and rank(hop) < rank(rival):
            best[hop.origin, hop.symbol] = hop
    return best.values()


def measure(
    graph: Graph,
    origins: Sequence[Origin],
    settings: Settings,
    modules: Callable[[], ModuleMap],
    direction: Direction = "upstream",
) -> list[Radius]:
    """The whole radius of each origin. `modules` is asked only if something has dependents."""
    if direction == "upstream" and settings.min_confidence > ONLY_NAMESAKE:
        seeds = {key(id_) for origin in origins if origin.linked for id_ in (origin.id, *origin.also)}
        seeds |= {key(origin.id) for origin in origins if origin.first_hops}  # It may be a handler that they register.
        reach = Reach(graph, settings, seeds | {key(link.source) for origin in origins for link in origin.first_hops})
        radii = walk(graph, origins, settings, within=bool(reach.nodes))
    else:
        radii = walk(graph, origins, settings, direction)
        ids = [
            *[id_ for origin in origins for id_ in (origin.id, *origin.also)],
            *[each.id for radius in radii for each in radius.dependents],
        ]
        reach = Reach(graph, settings, set(map(key, ids)))
    _add_processes(reach, origins, radii, direction)
    # Without dependents `module_of` is never called, and the modules need not be computed.
    module_of = modules().of if any(radius.dependents for radius in radii) else str
    for radius in radii:
        for dependent in radius.dependents:
            dependent.module, dependent.tested = module_of(path_of(dependent.id)), key(dependent.id) in reach.tested
        _count(radius)
    if direction == "upstream":
        _add_guesses(graph, origins, radii, settings)
    return radii


def _add_processes(reach: Reach, origins: Sequence[Origin], radii: Sequence[Radius], direction: Direction) -> None:
    """Give each radius the processes that run any of its symbols. Bit `n` of a mask stands for `origins[n]`."""
    steps: dict[Key, int] = defaultdict(int)
    running: dict[Key, int] = defaultdict(int)
    for at, (origin, radius) in enumerate(zip(origins, radii, strict=True)):
        own = [key(id_) for id_ in (origin.id, *origin.also)]
        upstream = radius.dependents if direction == "upstream" else []
        registering = reach.only_registering(own * origin.is_step, upstream)
        for symbol in own * origin.is_step + [key(dependent.id) for dependent in upstream]:
            steps[symbol] |= 1 << at
            if symbol not in registering:
                running[symbol] |= 1 << at
    for process, mask in reach.processes(steps, running) if steps else ():
        while mask:
            radii[mask.bit_length() - 1].processes.append(process)
            mask ^= 1 << (mask.bit_length() - 1)


def _count(radius: Radius) -> None:
    hits = Counter(dependent.module or "" for dependent in radius.dependents)
    direct = [dependent.module for dependent in radius.dependents if dependent.depth == 1]
    radius.modules = [ModuleHit(name, count, name in direct) for name, count in hits.items()]
    radius.modules.sort(key=lambda module: (not module.direct, -module.hits, module.name))
    processes = len({process.entry for process in radius.processes if process.kind != "inferred"})
    radius.counts = Counts(len(direct), len(radius.dependents), processes, len(hits))


def _add_guesses(graph: Graph, origins: Sequence[Origin], radii: Sequence[Radius], settings: Settings) -> None:
    """The possible callers: `item.rate()` may mean a changed `rate` if the type of `item` is unknown."""
    named = graph.by_id(id_ for origin in origins if origin.linked for id_ in (origin.id, *origin.also))
    guesses = edges.possible_callers(graph, named.values(), settings.min_confidence) if named else {}
    if gone := [origin.gone for origin in origins if origin.gone is not None]:
        # No floor lets a guess reach what is not in the graph, so these are always left out of the radius.
        guesses |= edges.possible_callers(graph, gone, STATED)
    nodes = graph.nodes({guess.source for found in guesses.values() for guess in found})
    counted = {s for s, node in nodes.items() if not is_test(node, settings) and not settings.is_excluded(node.path)}
    for origin, radius in zip(origins, radii, strict=True):
        known = {key(origin.id), *[key(each.id) for each in radius.dependents if each.depth == 1]}
        first: dict[Key, int] = {}
        for guess in sorted(guess for id_ in (origin.id, *origin.also) for guess in guesses.get(id_, ())):
            if guess.source in counted and guess.source not in known:
                first.setdefault(guess.source, guess.line)
        radius.possible = [PossibleCaller(nodes[source].id, nodes[source].path, line) for source, line in first.items()]
        radius.possible.sort(key=lambda caller: (caller.path, caller.line, caller.id))
