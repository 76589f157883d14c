"""Modules: the Leiden communities of the graph of non-test files, or those that the policy declares.

modules = module_map(graph, settings)
modules.of("shop/cart.py")      # "shop"
"""

from __future__ import annotations

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

import msgspec

from gate.impact.production import with_production
from gate.impact.settings import Settings
from gate.index.file_graph import file_graph_digest, file_weights
from gate.index.graph import Graph
from gate.languages import dialect_of

SEED = 1
"""Leiden is randomised. A fixed seed gives the same modules on every run."""
_LEIDEN_ITERATIONS = 2
FLOOR = 0.7
"""The map is drawn from resolved edges, whatever floor a query uses."""

_Weights = list[tuple[str, str, float]]
"""Two paths and the weight between them, in the form that the Leiden library takes."""


class Module(msgspec.Struct):
    name: str
    files: list[str]
    cohesion: float
    """The share of the weight of its files' edges that stays inside it."""


class _KeptModules(msgspec.Struct):
    state: str
    """The graph and settings that they were last checked against."""
    inputs: str
    """A digest of what they are computed from, which most updates of the graph leave alone."""
    modules: list[Module]


class ModuleMap:
    def __init__(self, modules: list[Module], settings: Settings) -> None:
        self.modules, self._settings = modules, settings
        self._of = {path: module.name for module in modules for path in module.files}

    def of(self, path: str) -> str:
        """A file that the map does not have joins its folder's module."""
        return self._settings.declared_module(path) or self._of.get(path) or self._nearest(path)

    @cached_property
    def _by_folder(self) -> dict[str, str]:
        return _majorities(self._of)

    def _nearest(self, path: str) -> str:
        return _folder_module(self._by_folder, path)


def module_map(graph: Graph, settings: Settings) -> ModuleMap:
    """The modules of the stored graph. They are kept with it, and reused while the graph of files stays the same."""
    state = f"{graph.revision()} {settings.digest}"
    text = graph.kept("modules")
    stored = msgspec.json.decode(text, type=_KeptModules) if text else None
    if stored is None or stored.state != state:
        settings = with_production(graph, settings)
        inputs = f"{file_graph_digest(graph, FLOOR)} {settings.digest} {sorted(settings.production)}"
        if stored is not None and stored.inputs == inputs:
            modules = stored.modules
        else:
            files = [path for path in graph.paths() if _is_mapped(path, settings)]
            modules = _partition(files, _undirected(file_weights(graph, FLOOR), set(files)), settings)
        stored = _KeptModules(state, inputs, modules)
        graph.keep("modules", msgspec.json.encode(stored).decode())
    return ModuleMap(stored.modules, settings)


def _is_mapped(path: str, settings: Settings) -> bool:
    dialect = dialect_of(path)
    return not (dialect and dialect.config) and not settings.is_test(path) and not settings.is_excluded(path)


def _undirected(weights: Iterable[tuple[str, str, int]], files: set[str]) -> _Weights:
    joined: Counter[tuple[str, str]] = Counter()
    for one, other, weight in weights:
        if one in files and other in files:
            joined[(one, other) if one < other else (other, one)] += weight
    return [(one, other, float(weight)) for (one, other), weight in sorted(joined.items())]


def _partition(files: Sequence[str], weights: _Weights, settings: Settings) -> list[Module]:
    names = {path: name for path in files if (name := settings.declared_module(path))}
    free = [(one, other, weight) for one, other, weight in weights if one not in names and other not in names]
    found = _named(_communities(free), free, set(names.values()))
    by_folder = _majorities(found)
    names |= {path: found.get(path) or _folder_module(by_folder, path) for path in files if path not in names}
    inside: dict[str, float] = defaultdict(float)
    touching: dict[str, float] = defaultdict(float)
    for one, other, weight in weights:
        for name in {names[one], names[other]}:
            touching[name] += weight
            inside[name] += weight * (names[one] == names[other])
    members: dict[str, list[str]] = defaultdict(list)
    for path in files:
        members[names[path]].append(path)
    return [
        Module(name, paths, round(inside[name] / touching[name], 2) if touching[name] else 1.0)
        for name, paths in sorted(members.items())
    ]


def _communities(weights: _Weights) -> list[list[str]]:
    if not weights:
        return []
    import graspologic_native

    groups: dict[int, list[str]] = defaultdict(list)
    _quality, group_of = graspologic_native.leiden(weights, seed=SEED, iterations=_LEIDEN_ITERATIONS)
    for path, group in sorted(group_of.items()):
        groups[group].append(path)
    return sorted(groups.values(), key=lambda paths: (-len(paths), paths))


def _named(communities: list[list[str]], weights: _Weights, taken: set[str]) -> dict[str, str]:
    """Name each community after its folder and, where several share that, its best connected file."""
    degree: dict[str, float] = defaultdict(float)
    for one, other, weight in weights:
        degree[one] += weight
        degree[other] += weight
    folders = [_main_folder(paths) for paths in communities]
    shared = Counter([*folders, *taken])
    names: dict[str, str] = {}
    for paths, folder in zip(communities, folders, strict=True):
        hub = max(paths, key=lambda path: (path.startswith(f"{folder}/"), degree[path]))
        name = folder if shared[folder] == 1 else f"{folder} ({hub.removeprefix(folder + '/')})"
        names |= dict.fromkeys(paths, name)
    return names


def _main_folder(paths: list[str]) -> str:
    """The deepest folder that holds more than half of the files."""
    counts = Counter(folder for path in paths for folder in _folders(path))
    return max((folder for folder, count in counts.items() if count * 2 > len(paths)), key=len, default=".")


def _folders(path: str) -> Iterable[str]:
    while path := posixpath.dirname(path):
        yield path


def _majorities(names: dict[str, str]) -> dict[str, str]:
    """By folder: the module that most of its files belong to."""
    votes = Counter((posixpath.dirname(path), name) for path, name in names.items())
    # The winner comes last, and so overwrites the others.
    return dict(sorted(votes, key=lambda vote: (votes[vote], vote)))


def _folder_module(by_folder: dict[str, str], path: str) -> str:
    folders = list(_folders(path)) or [""]
    return next((by_folder[folder] for folder in folders if folder in by_folder), folders[0] or ".")
