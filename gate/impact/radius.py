"""The radius of symbols: their dependents, modules, processes and tests, and the counts that risk is read from.

[radius] = measure(graph, [Origin("tax.py::rate")], settings, modules)
radius.dependents      # [Dependent("shop.py::total", depth=1, via="tax.py::rate", ...)]
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, takewhile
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
    linking: set[Key] = set()
    """The direct dependents that only name its route, so that their processes do not run it."""
    group: Key | None = None
    """Radii of one group have the same symbols as dependents, and beyond the direct ones the very same objects."""

    @property
    def direct(self) -> list[Dependent]:
        return list(takewhile(lambda dependent: dependent.depth == 1, self.dependents))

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
    """The dependents and tests of each origin.

    Origins with the same direct dependents share all that lies beyond them, so 2,000 helpers of one function cost
    one walk, and their radii hold the same `Dependent` objects.
    """
    starts = {origin.key: origin.id for origin in origins if origin.linked or origin.first_hops}
    seeds = [Seed(start, start) for start in starts]
    seeds += [Seed(origin.key, key(id_)) for origin in origins for id_ in origin.also]
    starts |= {key(id_): id_ for origin in origins for id_ in origin.also}
    first_hops = [FirstHop(origin.key, link) for origin in origins for link in origin.first_hops]
    floor = settings.min_confidence

    def hops_around(blocked: Collection[str]) -> _Hops:
        direct = shortest_paths(graph, seeds, direction, 1, floor, first_hops, blocked, within) if starts else []
        leaders = _leaders(direct)
        led = [hop for hop in direct if leaders[hop.origin] == hop.origin]
        onward = [Seed(hop.origin, hop.symbol) for hop in led if not hop.is_link]
        if not onward or settings.max_depth == 1:
            return _Hops(direct, [], leaders)
        further = shortest_paths(graph, onward, direction, settings.max_depth, floor, (), blocked, within, 1)
        if linking := _only_linking(led):
            further = [hop for hop in further if (hop.origin, hop.symbol) not in linking]
        return _Hops(direct, further, leaders)

    hops = hops_around(())
    nodes = graph.nodes({hop.symbol for hop in chain(hops.direct, hops.further)})
    excluded = {path for path in {node.path for node in nodes.values()} if settings.is_excluded(path)}
    radii = {origin.key: Radius() for origin in origins}
    if excluded:
        for hop in hops.direct:
            if nodes[hop.symbol].path in excluded:
                radii[hop.origin].excluded.add(nodes[hop.symbol].path)
        # What is reached only through an excluded file does not count either, so the walk is repeated without them.
        hops = hops_around(excluded)
    ids = {symbol: node.id for symbol, node in nodes.items()} | starts
    tests = {symbol for symbol, node in nodes.items() if is_test(node, settings)}

    def by_origin(found: Iterable[Hop]) -> defaultdict[Key, tuple[_ById, _ById]]:
        """The dependents and the tests, in order."""
        grouped: defaultdict[Key, tuple[_ById, _ById]] = defaultdict(lambda: ({}, {}))
        kept = _best_hops([hop for hop in found if nodes[hop.symbol].path not in excluded], ids)
        for hop in sorted(kept, key=lambda hop: (hop.depth, ids[hop.symbol])):
            id_, via = ids[hop.symbol], ids[hop.via]
            path = path_of(id_ if direction == "upstream" else via)
            dependent = Dependent(id_, hop.depth, via, hop.kind, hop.confidence, hop.dispatch, path, hop.line)
            grouped[hop.origin][hop.symbol in tests][id_] = dependent
        return grouped

    direct, further = by_origin(hops.direct), by_origin(hops.further)
    linking = defaultdict(set)
    for start, symbol in _only_linking(hops.direct):
        linking[start].add(symbol)
    for origin in origins:
        if (leader := hops.leaders.get(origin.key)) is not None:
            radius, own = radii[origin.key], (origin.id, *origin.also)
            near, far = direct[origin.key], further[leader]
            radius.dependents, radius.tests = (
                [*near[0].values(), *far[0].values()],
                [*near[1].values(), *far[1].values()],
            )
            radius.group, radius.linking = leader, linking[leader]
            if any(id_ in found for id_ in own for found in (*near, *far)):  # A cycle leads back to it.
                radius.dependents = [each for each in radius.dependents if each.id not in own]
                radius.tests, radius.group = [each for each in radius.tests if each.id not in own], None
    return [radii[origin.key] for origin in origins]


_ById = dict[str, Dependent]


class _Hops(NamedTuple):
    direct: list[Hop]
    further: list[Hop]
    """Only those of the leaders."""
    leaders: dict[Key, Key]


def _leaders(direct: Iterable[Hop]) -> dict[Key, Key]:
    """For each origin, the first one that has the same direct dependents."""
    reached = defaultdict(set)
    for hop in direct:
        reached[hop.origin].add((hop.symbol, hop.is_link))
    first: dict[frozenset[tuple[Key, bool]], Key] = {}
    return {origin: first.setdefault(frozenset(symbols), origin) for origin, symbols in reached.items()}


def _only_linking(direct: Sequence[Hop]) -> set[tuple[Key, Key]]:
    """(origin, dependent) where the dependent only names the origin's route."""
    linking = {(hop.origin, hop.symbol) for hop in direct if hop.is_link}
    return linking and linking - {(hop.origin, hop.symbol) for hop in direct if not hop.is_link}


def distinct(radii: Iterable[Radius]) -> Iterator[Dependent]:
    """The dependents of all, and those that a group shares only once."""
    seen = set()
    for radius in radii:
        yield from radius.direct if radius.group in seen else radius.dependents
        if radius.group is not None:
            seen.add(radius.group)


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
            *[each.id for each in distinct(radii)],
        ]
        reach = Reach(graph, settings, set(map(key, ids)))
    _add_processes(reach, origins, radii, direction)
    # Without dependents `module_of` is never called, and the modules need not be computed.
    module_of = modules().of if any(radius.dependents for radius in radii) else str
    for dependent in distinct(radii):
        dependent.module, dependent.tested = module_of(path_of(dependent.id)), key(dependent.id) in reach.tested
    if unknown := [each for each in distinct(radii) if not each.tested]:
        from gate.impact.testing.untested import maybe_tested

        possible = maybe_tested(graph, settings, reach)
        for dependent in unknown:
            dependent.maybe_tested = key(dependent.id) in possible
    _count(radii)
    if direction == "upstream":
        add_guesses(graph, origins, radii, settings)
    return radii


def _add_processes(reach: Reach, origins: Sequence[Origin], radii: Sequence[Radius], direction: Direction) -> None:
    """Give each radius the processes that run any of its symbols. Bit `n` of a mask stands for `origins[n]`."""
    steps: dict[Key, int] = defaultdict(int)
    running: dict[Key, int] = defaultdict(int)
    alike: dict[object, list[int]] = defaultdict(list)
    own = [[key(id_) for id_ in (origin.id, *origin.also) if origin.is_step] for origin in origins]
    for at, radius in enumerate(radii):
        for symbol in own[at]:
            steps[symbol] |= 1 << at
            running[symbol] |= 1 << at
        if direction == "upstream" and radius.dependents:
            is_plain = radius.group is not None and not reach.only_registering(own[at], radius.direct)
            alike[radius.group, None if is_plain else at].append(at)
    for places in alike.values():
        mask, radius = sum(1 << at for at in places), radii[places[0]]
        registering = reach.only_registering(own[places[0]], radius.dependents)
        for symbol in {key(dependent.id) for dependent in radius.dependents} - radius.linking:
            steps[symbol] |= mask
            if symbol not in registering:
                running[symbol] |= mask
    _hand_out(reach.processes(steps, running) if steps else [], radii)


def _hand_out(processes: Sequence[tuple[Process, int]], radii: Sequence[Radius]) -> None:
    """Give each radius the processes whose mask has its bit, in order. Radii with the same ones share a list."""
    places = defaultdict(list)
    for at, (_, mask) in enumerate(processes):
        places[mask].append(at)
    masks: list[list[int]] = [[] for _ in radii]
    for mask in places:
        left = mask
        while left:
            masks[left.bit_length() - 1].append(mask)
            left ^= 1 << (left.bit_length() - 1)

    @cache
    def listed(own: tuple[int, ...]) -> list[Process]:
        return [processes[at][0] for at in sorted(at for mask in own for at in places[mask])]

    for radius, own in zip(radii, masks, strict=True):
        radius.processes = listed(tuple(own))


def _count(radii: Iterable[Radius]) -> None:
    by_group: dict[Key | None, list[ModuleHit]] = {}
    for radius in radii:
        if radius.group is None or radius.group not in by_group:
            by_group[radius.group] = _module_hits(radius)
        radius.modules = by_group[radius.group]
        processes = len({process.entry for process in radius.processes if process.kind != "inferred"})
        radius.counts = Counts(len(radius.direct), len(radius.dependents), processes, len(radius.modules))


def _module_hits(radius: Radius) -> list[ModuleHit]:
    hits = Counter(dependent.module or "" for dependent in radius.dependents)
    direct = {dependent.module for dependent in radius.direct}
    found = [ModuleHit(name, count, name in direct) for name, count in hits.items()]
    return sorted(found, key=lambda module: (not module.direct, -module.hits, module.name))


def add_guesses(graph: Graph, origins: Sequence[Origin], radii: Sequence[Radius], settings: Settings) -> None:
    """The possible callers: `item.rate()` may mean a changed `rate` if the type of `item` is unknown."""
    named = graph.by_id(id_ for origin in origins if origin.linked for id_ in (origin.id, *origin.also))
    guesses = edges.possible_callers(graph, named.values(), settings.min_confidence) if named else {}
    if gone := [origin.gone for origin in origins if origin.gone is not None]:
        # No floor lets a guess reach what is not in the graph, so these are always left out of the radius.
        guesses |= edges.possible_callers(graph, gone, STATED)
    nodes = graph.nodes({guess.source for found in guesses.values() for guess in found})
    counted = {s for s, node in nodes.items() if not is_test(node, settings) and not settings.is_excluded(node.path)}
    for origin, radius in zip(origins, radii, strict=True):
        known = {key(origin.id), *[key(each.id) for each in radius.direct]}
        first: dict[Key, int] = {}
        for guess in sorted(guess for id_ in (origin.id, *origin.also) for guess in guesses.get(id_, ())):
            if guess.source in counted and guess.source not in known:
                first.setdefault(guess.source, guess.line)
        radius.possible = [PossibleCaller(nodes[source].id, nodes[source].path, line) for source, line in first.items()]
        radius.possible.sort(key=lambda caller: (caller.path, caller.line, caller.id))
