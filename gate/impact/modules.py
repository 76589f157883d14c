"""Modules: the Leiden communities of the graph of non-test files, or those that the policy declares.

modules = module_map(graph, settings)
modules.of("shop/cart.py")      # "shop"

Migrations and generated code would be the largest modules and say nothing, so they are left out of the map. Like a new
file, each counts for the module around it.
"""

from __future__ import annotations

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

import msgspec

from gate.boundaries.migrations.paths import is_history, series_of
from gate.impact.module_names import ROOT, names_of
from gate.impact.partition import Links, communities, folders_of
from gate.impact.production import with_production
from gate.impact.settings import Settings
from gate.index.file_graph import file_graph_digest, file_weights
from gate.index.graph import Graph
from gate.languages import dialect_of
from gate.packages.ecosystems import role_of

FLOOR = 0.7
"""The map is drawn from resolved edges, whatever floor a query uses."""
_GENERATED = r"(^|/)(gen|generated)/|[._](gen|generated|pb2?|pb2?_grpc|grpc_pb)(\.\w+)+$"
_NUMBERED = r"\d{3}|(^|/)[vV]?\d[^/]*$"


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
        folders = list(folders_of(path)) or [""]
        return next((self._by_folder[folder] for folder in folders if folder in self._by_folder), folders[0] or ROOT)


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
            modules = partition(graph.paths(), file_weights(graph, FLOOR), settings)
        stored = _KeptModules(state, inputs, modules)
        graph.keep("modules", msgspec.json.encode(stored).decode())
    return ModuleMap(stored.modules, settings)


def _mapped(paths: Collection[str], settings: Settings) -> list[str]:
    # A folder called `migration` may also be the feature that imports users' data. Real migrations are numbered.
    series = {series_of(path) for path in paths if re.search(_NUMBERED, path) and is_history(path)}

    def is_mapped(path: str) -> bool:
        dialect = dialect_of(path)
        if (dialect and dialect.config) or settings.is_test(path) or settings.is_excluded(path):
            return False
        return bool(settings.declared_module(path)) or not (series_of(path) in series or re.search(_GENERATED, path))

    return sorted(filter(is_mapped, paths))


def _undirected(weights: Iterable[tuple[str, str, int]], files: set[str]) -> Links:
    joined: Counter[tuple[str, str]] = Counter()
    for one, other, weight in weights:
        if one in files and other in files:
            joined[(one, other) if one < other else (other, one)] += weight
    return [(one, other, float(weight)) for (one, other), weight in sorted(joined.items())]


def partition(paths: Collection[str], directed: Iterable[tuple[str, str, int]], settings: Settings) -> list[Module]:
    """The modules of these files, given how many edges lead from one to another."""
    files = _mapped(paths, settings)
    weights = _undirected(directed, set(files))
    names = {path: name for path in files if (name := settings.declared_module(path))}
    free = [(one, other, weight) for one, other, weight in weights if one not in names and other not in names]
    packages = {posixpath.dirname(path) for path in paths if role_of(path)} - {""}
    names |= _inferred([path for path in files if path not in names], free, packages, set(names.values()))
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


def _inferred(files: Sequence[str], links: Links, packages: Collection[str], taken: set[str]) -> dict[str, str]:
    """The name of each file's community. The policy has `taken` some names for other files."""
    degree: dict[str, float] = defaultdict(float)
    for one, other, weight in links:
        degree[one] += weight
        degree[other] += weight
    found = communities(files, links, packages)
    return {
        path: f"{name} (the rest)" if name in taken else name
        for name, units in zip(names_of(found, degree), found, strict=True)
        for unit in units
        for path in unit.files
    }


def _majorities(names: dict[str, str]) -> dict[str, str]:
    """By folder: the module that most of its files belong to."""
    votes = Counter((posixpath.dirname(path), name) for path, name in names.items())
    # The winner comes last, and so overwrites the others.
    return dict(sorted(votes, key=lambda vote: (votes[vote], vote)))
