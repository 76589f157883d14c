"""Walks from a change to the tests that are known to run it: by references, requests and templates.

walk = Walk(graph, settings)
walk.extend({key("views.py::boats"): 0})     # reaches `test_boats`, which has `client.get("/boats")`
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from posixpath import basename

from gate.facts.file import FUNCTION_KINDS
from gate.impact.declarations import is_template
from gate.impact.influence import Influence
from gate.impact.settings import Settings
from gate.impact.testing.conventions import is_request_hook, settings_files
from gate.impact.testing.sources import Sources
from gate.impact.testing.templates import Templates
from gate.impact.testing.traffic import Traffic
from gate.index.graph import Graph
from gate.index.keys import Key, key


class Walk:
    def __init__(self, graph: Graph, settings: Settings) -> None:
        self.graph, self.settings, self.influence = graph, settings, Influence(graph, settings)
        self.sources = Sources(self.influence, settings)
        self.templates = Templates(self.sources)
        self.traffic = Traffic(graph, self.influence, self.sources, settings)
        self.settings_files = settings_files(self.influence.in_file)
        self.influence.skipped = self.traffic.idle_links() | set(self._only_for_requests())
        self.influence.handlers = {key(route.handler) for route in self.traffic.routes}
        self.reached: dict[Key, int] = {}
        """Each symbol with the fewest steps to it."""
        self._steps: dict[Key, list[Key]] = {}

    def _only_for_requests(self) -> Iterator[tuple[Key, Key]]:
        """`MIDDLEWARE.append(...)`, or naming the module of the routes, does not make those a part of all settings."""
        for path, framework in self.settings_files.items():
            yield from ((key(each), key(path)) for each in self.traffic.files if each not in self.settings_files)
            for node in self.influence.in_file[path]:
                if node.name in framework.for_requests + framework.for_templates:
                    yield from ((key(node.id), key(each)) for each in self.settings_files)

    def extend(self, start: Mapping[Key, int]) -> list[Key]:
        """Walk on from these symbols and depths. Gives what is newly reached, the nearest first."""
        new = self.influence.distances(start, self.step, self.reached)
        self.reached |= new
        return sorted(new, key=lambda symbol: (new[symbol], self.influence.nodes[symbol].id))

    def step(self, symbol: Key) -> list[Key]:
        if symbol not in self._steps:
            self._steps[symbol] = [*self.influence.affected(symbol), *self._unnamed_users(symbol)]
        return self._steps[symbol]

    def _unnamed_users(self, symbol: Key) -> Iterator[Key]:
        node, traffic = self.influence.nodes[symbol], self.traffic
        for route in traffic.served_by.get(symbol, ()):
            yield from traffic.callers.get(route, ())
        if is_template(node):
            # `path("robots.txt", view)` names a URL, though a template may be called the same.
            serving = {key(each.stated_by[0]) for each in traffic.routes if each.pattern.endswith(basename(node.path))}
            yield from self.templates.naming(node.path) - serving
        elif self.sources.is_test(symbol):
            return
        elif node.kind in FUNCTION_KINDS and self._may_be_tag(symbol):
            yield from self.templates.written_with(node.name)
        if is_request_hook(node.family, node.path):
            yield from traffic.senders
        if node.kind != "file" and (framework := self.settings_files.get(node.path)):
            if node.name in framework.for_requests + framework.for_templates:
                yield from traffic.senders
            if node.name in framework.for_templates:
                yield from self._templates
                yield from self.templates.written_with("")

    def _may_be_tag(self, symbol: Key) -> bool:
        nodes = self.influence.nodes
        is_used_so = any(is_template(nodes[user]) for user, _, _ in self.influence.users(symbol))
        return is_used_so or bool(self._templates and self.influence.decorators(nodes[symbol]))

    @cached_property
    def _templates(self) -> list[Key]:
        return [key(path) for path in self.sources.files if is_template(self.influence.nodes[key(path)])]
