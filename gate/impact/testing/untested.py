"""Tells the symbols that no test runs from those of which that is not known.

No reference leads from a test to the middleware `Stamp.__call__`, yet every request runs it. So neither it nor what it
calls is "untested". This looks only at what lies upstream of a change, so that a check stays quick.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING

from gate.facts.file import FUNCTION_KINDS, TYPE_KINDS
from gate.impact.declarations import has_bases, is_decorated, is_special, is_template
from gate.impact.reach import Reach, distances
from gate.impact.settings import Settings
from gate.impact.testing.conventions import Conventions, any_of, conventions_of, is_request_hook, may_be_settings
from gate.index import edges
from gate.index.graph import Graph, GraphNode
from gate.index.keys import Key, key
from gate.index.outside import outside_names_in
from gate.languages.runner import runner_of
from gate.model import path_of
from gate.resolve.link import INFERRED
from gate.text import decode

if TYPE_CHECKING:
    from gate.contracts.http.routes import Route
    from gate.index.routes import Matched


def maybe_tested(graph: Graph, settings: Settings, reach: Reach) -> set[Key]:
    """Those of the symbols that no test is known to reach, which one may run all the same."""
    left = {symbol: node for symbol, node in reach.nodes.items() if symbol not in reach.tested}
    if not left or not (reach.tests or any(map(settings.is_test, graph.paths())) or edges.has_marked_tests(graph)):
        return set()
    suite = _Suite(graph, settings)
    registered = {(key(own), key(each.stated_by[0])) for each in suite.routes for own in (each.handler, each.view)}
    used = defaultdict(list)
    for link in reach.links:
        if link.source in left and link.target in left and (link.target, link.source) not in registered:
            used[link.source].append(link.target)
    return set(distances(dict.fromkeys(_Starts(graph, suite, left).found(), 0), used))


class _Starts:
    """The symbols at which something other than a reference may start a test's flow."""

    def __init__(self, graph: Graph, suite: _Suite, nodes: Mapping[Key, GraphNode]) -> None:
        self._graph, self._suite, self._nodes = graph, suite, nodes
        self._entries = {each.symbol: each.kind for each in graph.entry_points(nodes)}
        holders = {symbol: _holder_id(node) for symbol, node in nodes.items()}
        found = graph.by_id(filter(None, holders.values()))
        self._holders = {symbol: found[id_] for symbol, id_ in holders.items() if id_ in found}
        self._named = edges.naming_users(graph, {*nodes, *map(key, found)})
        blobs = cache(graph.blobs)
        self._lines = cache(lambda path: decode(graph.reader.content(blobs()[path])).split("\n"))

    def found(self) -> Iterator[Key]:
        members = [node for node in self._nodes.values() if _holder_id(node)]
        guesses = edges.possible_callers(self._graph, members, INFERRED) if members else {}
        yield from (key(id_) for id_, callers in guesses.items() if callers)
        served = defaultdict(list)
        for route in self._suite.routes:
            for id_ in {route.handler, route.view, *route.stated_by}:
                served[key(id_)].append(route)
        for symbol, node in self._nodes.items():
            is_run = any(map(self._suite.may_request, served[symbol])) if symbol in served else self._is_run(symbol)
            if is_run or ((node.family == "typescript" or is_template(node)) and self._suite.drives_browser):
                yield symbol

    def _is_run(self, symbol: Key) -> bool:
        node, entry, users = self._nodes[symbol], self._entries.get(symbol), self._named.get(symbol, ())
        if entry == "route" or is_request_hook(node.family, node.path):
            return bool(self._suite.requests) or self._suite.drives_browser
        if entry is not None and self._suite.runs_programs:
            return True
        if node.kind == "file":
            return not users if is_template(node) else node.path in self._imported
        if node.name.isupper() and may_be_settings(node.family, node.path):
            return True
        if any(each in self._nodes and not is_template(self._nodes[each]) for each in users):
            return False  # Its users say whether it is run.
        if node.kind not in FUNCTION_KINDS | TYPE_KINDS and symbol not in self._holders:
            # An initialiser runs when its file is imported.
            return runner_of(node.family).imports_run and node.path in self._imported
        types = [each for each in (node, self._holders.get(symbol)) if each is not None and each.kind in TYPE_KINDS]
        is_framework_class = any(has_bases(each) or key(each.id) in self._named_by_settings for each in types)
        return is_special(node) or is_framework_class or any(map(self._is_decorated, (node, *types)))

    @cached_property
    def _imported(self) -> Mapping[str, list[str]]:
        return edges.importers(self._graph, {node.path for node in self._nodes.values()})

    @cached_property
    def _named_by_settings(self) -> set[Key]:
        """A middleware's `process_view` is called by name, and its class may have no base."""
        named = {key(each.id): self._named.get(key(each.id), ()) for each in self._holders.values()}
        users = self._graph.nodes({user for listed in named.values() for user in listed})
        settings = {symbol for symbol, node in users.items() if may_be_settings(node.family, node.path)}
        return {symbol for symbol, listed in named.items() if not settings.isdisjoint(listed)}

    def _is_decorated(self, node: GraphNode) -> bool:
        return is_decorated("".join(self._lines(node.path)[node.start_line - 1 : node.start_line]))


def _holder_id(node: GraphNode) -> str:
    """Empty for what is no member."""
    path, _, name = node.id.partition("::")
    outer = name.partition("(")[0].rpartition(".")[0]
    return outer and f"{path}::{outer}"


class _Suite:
    """What the tests do as a whole. Each answer is looked up when it is first needed."""

    def __init__(self, graph: Graph, settings: Settings) -> None:
        self._graph, self._settings = graph, settings

    @cached_property
    def routes(self) -> list[Route]:
        if not self._graph.has_routes():
            return []
        from gate.index.routes import routes

        return routes(self._graph)

    @cached_property
    def requests(self) -> list[Matched]:
        """Those to this repository's servers."""
        from gate.contracts.http.matching import Matcher
        from gate.index.routes import requests

        return [each for each in requests(self._graph, self._paths) if Matcher.is_own(each.request)]

    def may_request(self, route: Route) -> bool:
        from gate.contracts.http.matching import may_reach

        if self.drives_browser:
            return True
        if not self.requests:
            # Tests that load a server's file may send requests with a client that no pack describes.
            return not self._loaded.isdisjoint(map(path_of, route.stated_by))
        return route in self._requested or any(may_reach(each.request, route) for each in self._strays)

    @cached_property
    def _requested(self) -> set[Route]:
        return {route for each in self.requests for route in each.routes}

    @cached_property
    def _strays(self) -> list[Matched]:
        return [each for each in self.requests if each.confidence < INFERRED]

    @cached_property
    def _loaded(self) -> set[str]:
        found = edges.importers(self._graph, {path_of(symbol) for each in self.routes for symbol in each.stated_by})
        return {path for path, users in found.items() if any(map(self._settings.is_test, users))}

    @cached_property
    def drives_browser(self) -> bool:
        return self._refers_to(lambda each: each.drives_browser)

    @cached_property
    def runs_programs(self) -> bool:
        return self._refers_to(lambda each: each.runs_programs)

    def _refers_to(self, pattern_of: Callable[[Conventions], str]) -> bool:
        """Whether a pattern fits the import or the call of any outside name that tests use. No file need be read."""
        pattern = any_of(map(pattern_of, conventions_of(None)))
        return any(pattern.search(f"import {name}(") for name in self._outside_names)

    @cached_property
    def _outside_names(self) -> list[str]:
        return outside_names_in(self._graph, self._paths)

    @cached_property
    def _paths(self) -> list[str]:
        return [path for path in self._graph.paths() if self._settings.is_test(path)]
