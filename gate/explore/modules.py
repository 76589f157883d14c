"""The modules that `check` counts, with the dependencies between them."""

from __future__ import annotations

from collections import Counter, defaultdict

from msgspec import Struct

from gate.explore.choose import choose
from gate.impact.modules import FLOOR, module_map
from gate.impact.settings import Settings
from gate.index.edges import outside_users
from gate.index.file_graph import file_weights, symbol_counts
from gate.index.graph import Graph
from gate.model import path_of

KEY_SYMBOLS = 8


class Dependency(Struct, frozen=True):
    """Another module, and how many edges join the two in this direction."""

    module: str
    edges: int


class Description(Struct, frozen=True):
    """Written by the language model `model`. Nothing but the listing reads it."""

    title: str
    summary: str
    model: str


class Module(Struct, kw_only=True):
    name: str
    cohesion: float
    declared: bool
    """The policy declares it."""
    symbols: int
    files: list[str]
    key_symbols: list[str]
    """The ids that the most other files refer to."""
    depends_on: list[Dependency]
    used_by: list[Dependency]
    description: Description | None = None


class Modules(Struct, kw_only=True):
    """The result of `modules`, largest first."""

    schema: int = 1
    modules: list[Module]


def modules(graph: Graph, settings: Settings, name: str | None = None) -> Modules:
    """Every module, or the one that `name` or one of its files names."""
    drawn = module_map(graph, settings).modules
    home = {path: module.name for module in drawn for path in module.files}
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    users: dict[str, Counter[str]] = defaultdict(Counter)
    for source, target, edges in file_weights(graph, FLOOR):
        if source in home and target in home and home[source] != home[target]:
            uses[home[source]][home[target]] += edges
            users[home[target]][home[source]] += edges
    popular: dict[str, Counter[str]] = defaultdict(Counter)
    for symbol, kind, user in outside_users(graph, FLOOR):
        if user in home and path_of(symbol) in home and kind not in ("field", "constructor"):
            popular[home[path_of(symbol)]][symbol] += 1
    sizes = symbol_counts(graph)
    found = [
        Module(
            name=module.name,
            cohesion=module.cohesion,
            declared=settings.declared_module(module.files[0]) is not None,
            symbols=sum(sizes.get(path, 0) for path in module.files),
            files=module.files,
            key_symbols=[symbol for symbol, _ in _ranked(popular[module.name])[:KEY_SYMBOLS]],
            depends_on=[Dependency(*each) for each in _ranked(uses[module.name])],
            used_by=[Dependency(*each) for each in _ranked(users[module.name])],
        )
        for module in drawn
    ]
    found.sort(key=lambda module: (-module.symbols, module.name))
    if name is not None:
        if all(module.name != name for module in found):
            name = home.get(name, name)
        found = [choose("module", name, found, lambda module: [module.name])]
    return Modules(modules=found)


def _ranked(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda each: (-each[1], each[0]))
