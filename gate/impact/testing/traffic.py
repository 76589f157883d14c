"""Routes and requests as they matter to tests: who runs a handler, who only names it, and whose URL is not known.

`client.get("/boats")` runs the handler of `/boats`. `{% url "boats" %}` and `path("boats", view)` only name it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from gate.contracts.http.matching import Matcher, may_reach
from gate.contracts.http.requests import Request, request_for
from gate.contracts.http.routes import Route
from gate.facts.file import CALLS, REQUESTS, USES
from gate.impact.influence import Influence
from gate.impact.settings import Settings
from gate.impact.testing.sources import Sources
from gate.index import routes
from gate.index.graph import Graph
from gate.index.keys import Key, key
from gate.model import path_of
from gate.regex import lazy
from gate.resolve.link import INFERRED

_QUOTED_PATH = lazy(r"""["'`}](/(?:[^"'`\s\\$]|\$\{[^{}]*\})*)["'`]""")
_PLACEHOLDER = lazy(r"\$?\{[^{}]*\}|%\w")


class Traffic:
    def __init__(self, graph: Graph, influence: Influence, sources: Sources, settings: Settings) -> None:
        self._graph, self._influence, self._sources, self._settings = graph, influence, sources, settings
        self.routes = routes.routes(graph)
        self._matched = routes.requests(graph)
        self._of_tests = [each for each in self._matched if sources.is_test(key(each.request.source))]
        self.served_by: dict[Key, list[Route]] = defaultdict(list)
        """By symbol: the routes that it handles, is the class of, registers or mounts, or is the file of such code."""
        self.files = {path_of(symbol) for route in self.routes for symbol in route.stated_by}
        for route in self.routes:
            for symbol in {route.handler, route.view, *route.stated_by, *map(path_of, route.stated_by)} - {""}:
                self.served_by[key(symbol)].append(route)
        self.callers: dict[Route, set[Key]] = defaultdict(set)
        """Who requests a route. A test that builds its URL is taken to request it too."""
        self.linkers: dict[Route, set[Key]] = defaultdict(set)
        """The production code that only builds its URL, for a link or a redirect."""
        sent = {(each.request.source, each.request.name) for each in self._matched if not each.request.is_link}
        for request, reached, _ in self._matched:
            is_passive = request.is_link and not sources.is_test(key(request.source))
            for route in () if request.is_link and request.name and (request.source, request.name) in sent else reached:
                (self.linkers if is_passive else self.callers)[route].add(key(request.source))
        for source, route in self._spelled_in_tests():
            self.callers[route].add(source)

    def _spelled_in_tests(self) -> Iterator[tuple[Key, Route]]:
        """A test without a known request may use a client that no pack describes: `inject({ url: "/boats" })`."""
        if not self.routes:
            return
        known = {key(each.request.source) for each in self._of_tests if each.routes}
        matcher = Matcher(self.routes, self._settings.gateways)
        for symbol, found in self._sources.find(_QUOTED_PATH, self._sources.test_files):
            if symbol not in known and found[1] != "/" and self._sources.is_test(symbol):
                plain = Request(self._influence.nodes[symbol].id, 0, in_test=True)
                if request := request_for(plain, _PLACEHOLDER.sub("{}", found[1])):
                    yield from ((symbol, route) for route in matcher.match(request).routes)

    def is_requested(self, route: Route) -> bool:
        """By a test."""
        return any(map(self._sources.is_test, self.callers.get(route, ())))

    def idle_links(self) -> set[tuple[Key, Key]]:
        """The pairs of a handler and a user that names it and does not run it."""
        found: set[tuple[Key, Key]] = set()
        for route in self.routes:
            own = {key(each) for each in (route.handler, route.view) if each}
            naming = self.linkers.get(route, set()) | {key(route.stated_by[0])}
            for target in own:
                running = {
                    user
                    for user, kind, _ in self._influence.users(target)
                    if kind not in (REQUESTS, USES) and not (kind == CALLS and target == key(route.view))
                }
                found.update((target, user) for user in naming - running - own)
        return found

    @cached_property
    def senders(self) -> set[Key]:
        """The test code that sends any request to this repository's servers."""
        own = (each.request for each in self._of_tests if each.routes or Matcher.is_own(each.request))
        callers = {caller for listed in self.callers.values() for caller in listed if self._sources.is_test(caller)}
        return {key(each.source) for each in own} | callers

    @cached_property
    def strays(self) -> list[Request]:
        """The requests of tests that are not known to reach one of the repository's handlers."""
        unknown = [
            request
            for request, reached, confidence in self._of_tests
            if Matcher.is_own(request) and (confidence < INFERRED or not any(each.handler for each in reached))
        ]
        return [each for each in unknown if not each.is_wrapper] + list(self._through_wrappers(unknown))

    def _through_wrappers(self, unknown: Sequence[Request]) -> Iterator[Request]:
        """`self.get(reply["next"])` passes a URL to a wrapper, and has no request of its own. A fixture may too."""
        wrappers = {each.source: each for each in unknown if each.is_wrapper}
        places = {(each.request.source, each.request.line) for each in self._matched}
        calls = (
            [link for link in self._graph.links(INFERRED, targets=wrappers) if link.kind == CALLS] if wrappers else []
        )
        for link in calls:
            if (link.source, link.line) not in places:
                yield Request(link.source, link.line, wrappers[link.target].verb, "{}", in_test=True)
        called = {link.target for link in calls}
        yield from (request for source, request in wrappers.items() if source not in called)

    def elsewhere(self) -> set[Key]:
        """The tests whose requests may be for a route that is not known: they fit no handler's, or say too little."""
        own = [route for route in self.routes if route.handler and "...}" not in route.pattern]
        return {
            key(each.source)
            for each in self.strays
            if not each.url.strip("{}/") or not any(may_reach(each, route) for route in own)
        }

    def might_request(self, route: Route) -> set[Key]:
        """The tests whose URL is not wholly known, and fits this route as far as it is."""
        near = [each for each in self.strays if not route.in_test or path_of(each.source) == route.path]
        return {key(each.source) for each in near if may_reach(each, route)}


def rerouted(base: Graph, head: Graph) -> tuple[set[str], list[Route]]:
    """The symbols of the head whose requests or links have other routes than at the base, and the changed routes."""

    def told_apart(route: Route) -> tuple[str, ...]:
        return route.verb, route.pattern, route.name, route.handler

    before, after = ({told_apart(each): each for each in routes.routes(graph)} for graph in (base, head))
    changed = [route for identity, route in (before | after).items() if (identity in before) != (identity in after)]
    if not changed:
        return set(), []
    old, new = (
        {(each.request.source, each.request.label, told_apart(route)) for each in matched for route in each.routes}
        for matched in (routes.requests(base), routes.requests(head))
    )
    return {source for source, *_ in old ^ new}, changed
