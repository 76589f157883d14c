"""Tells the symbols that no test runs from those of which that is not known.

No reference leads from a test to the middleware `Stamp.__call__`, yet every request runs it. So neither it nor what it
calls is "untested". This looks only at what lies upstream of a change, so that a check stays quick.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from gate.facts.file import FUNCTION_KINDS, TYPE_KINDS
from gate.impact.reach import Reach, distances
from gate.impact.settings import Settings
from gate.impact.testing.conventions import any_of, conventions_of, is_request_hook
from gate.impact.testing.declarations import has_bases, is_decorated, is_special, is_template
from gate.index import edges
from gate.index.file_graph import files_using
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
    if not left or not (reach.tests or edges.has_marked_tests(graph) or any(map(settings.is_test, graph.paths()))):
        return set()
    ends = _Ends(graph, settings, left)
    registered = {(key(own), key(each.stated_by[0])) for each in ends.routes for own in (each.handler, each.view)}
    used = defaultdict(list)
    for link in reach.links:
        if link.source in left and link.target in left and (link.target, link.source) not in registered:
            used[link.source].append(link.target)
    return set(distances(dict.fromkeys(ends.open(), 0), used))


class _Ends:
    """The symbols at which something other than a reference may start a test's flow."""

    def __init__(self, graph: Graph, settings: Settings, nodes: Mapping[Key, GraphNode]) -> None:
        self._graph, self._settings, self._nodes = graph, settings, nodes
        self._entries = {each.symbol: each.kind for each in graph.entry_points(nodes)}
        self._texts: dict[str, list[str]] = {}
        self._loaded: dict[str, bool] = {}
        self._used: dict[tuple[str, str], bool] = {}

    def open(self) -> Iterator[Key]:
        members = [node for node in self._nodes.values() if "." in node.id.partition("::")[2]]
        guesses = edges.possible_callers(self._graph, members, INFERRED) if members else {}
        yield from (key(id_) for id_, found in guesses.items() if found)
        served = defaultdict(list)
        for route in self.routes:
            for symbol in {route.handler, route.view, *route.stated_by}:
                served[key(symbol)].append(route)
        named = edges.naming_users(self._graph, self._nodes)
        for symbol, node in self._nodes.items():
            if symbol in served:
                is_open = any(self._may_be_requested(route) for route in served[symbol])
            else:
                is_open = self._runs_unasked(node, named.get(symbol, ()))
            if is_open or ((node.family == "typescript" or is_template(node)) and self._has_browser_tests):
                yield symbol

    def _runs_unasked(self, node: GraphNode, users: Collection[Key]) -> bool:
        entry = self._entries.get(key(node.id))
        if entry == "route" or is_request_hook(node.family, node.path):
            return bool(self._requests) or self._has_browser_tests
        if entry is not None and self._tests_use(node.family, "runs_programs"):
            return True
        if node.kind == "file":
            return not users if is_template(node) else bool(files_using(self._graph, node.path, INFERRED))
        if any(re.search(each.settings_files, node.path) for each in conventions_of(node.family)):
            return node.name.isupper()
        if any(each in self._nodes and not is_template(self._nodes[each]) for each in users):
            return False
        if node.kind not in FUNCTION_KINDS | TYPE_KINDS and node.kind != "property":
            # An initialiser runs when its file is imported.
            return runner_of(node.family).imports_run and bool(files_using(self._graph, node.path, INFERRED))
        holder = self._graph.by_id([node.id.partition("(")[0].rpartition(".")[0]])
        types = [each for each in (node, *holder.values()) if each.kind in TYPE_KINDS]
        is_marked = any(map(self._is_decorated, (node, *types)))
        return is_special(node) or is_marked or any(map(has_bases, types)) or self._is_named_by_setting(types)

    def _is_named_by_setting(self, types: Collection[GraphNode]) -> bool:
        """A middleware's `process_view` is called by name, and its class may have no base."""
        users = edges.naming_users(self._graph, [key(each.id) for each in types]) if types else {}
        nodes = self._graph.nodes({each for listed in users.values() for each in listed}).values()
        return any(re.search(each.settings_files, node.path) for node in nodes for each in conventions_of(node.family))

    def _is_decorated(self, node: GraphNode) -> bool:
        if node.path not in self._texts:
            self._texts[node.path] = decode(self._graph.reader.content(self._blobs[node.path])).split("\n")
        return is_decorated("".join(self._texts[node.path][node.start_line - 1 : node.start_line]))

    @cached_property
    def _blobs(self) -> dict[str, str]:
        return self._graph.blobs()

    @cached_property
    def routes(self) -> list[Route]:
        if not self._graph.has_routes():
            return []
        from gate.index.routes import routes

        return routes(self._graph)

    @cached_property
    def _requests(self) -> list[Matched]:
        """Those of tests, to this repository's servers."""
        from gate.contracts.http.matching import Matcher
        from gate.index.routes import requests

        return [each for each in requests(self._graph) if each.request.in_test and Matcher.is_own(each.request)]

    @cached_property
    def _requested(self) -> set[Route]:
        return {route for each in self._requests for route in each.routes}

    @cached_property
    def _strays(self) -> list[Matched]:
        return [each for each in self._requests if each.confidence < INFERRED]

    def _may_be_requested(self, route: Route) -> bool:
        from gate.contracts.http.matching import may_reach

        if not self._requests:
            return self._has_browser_tests or any(map(self._is_used_by_tests, map(path_of, route.stated_by)))
        is_reached = route in self._requested or any(may_reach(each.request, route) for each in self._strays)
        return is_reached or self._has_browser_tests

    def _is_used_by_tests(self, path: str) -> bool:
        """Tests that load a server's file may send requests with a client that no pack describes."""
        if path not in self._loaded:
            self._loaded[path] = any(map(self._settings.is_test, files_using(self._graph, path, INFERRED)))
        return self._loaded[path]

    @cached_property
    def _has_browser_tests(self) -> bool:
        return self._tests_use("typescript", "drives_browser")

    def _tests_use(self, family: str, convention: str) -> bool:
        """Whether any test refers to outside code that such a pattern describes."""
        if (family, convention) not in self._used:
            pattern = any_of(getattr(each, convention) for each in conventions_of(family))
            self._used[family, convention] = any(pattern.search(f"import {name}(") for name in self._outside_of_tests)
        return self._used[family, convention]

    @cached_property
    def _outside_of_tests(self) -> list[str]:
        return outside_names_in(self._graph, [path for path in self._graph.paths() if self._settings.is_test(path)])
