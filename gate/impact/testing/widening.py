"""Adds the tests that might run a symbol, where the walk cannot tell which do.

`boats` handles `GET /boats`, and a test has `client.get(url)` with a URL that the source does not show. That test is
selected, with the reason "`GET /boats` may be requested by tests whose URL is not known".
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from gate.facts.file import FUNCTION_KINDS, TYPE_KINDS
from gate.impact.declarations import has_bases, is_template
from gate.impact.testing.conventions import conventions_of
from gate.impact.testing.walk import Walk
from gate.index.edges import naming_users
from gate.index.graph import GraphNode
from gate.index.keys import Key, key
from gate.languages.runner import runner_of
from gate.model import name_of, path_of

if TYPE_CHECKING:
    from gate.contracts.http.routes import Route

_BROWSER_FAMILY = "typescript"


class Guess(NamedTuple):
    """Symbols that might run `subject`. `reason` is a sentence with `{}` for it."""

    reason: str
    subject: str
    symbols: Iterable[Key]


class Widener:
    def __init__(self, walk: Walk) -> None:
        self._walk, self._influence, self._sources, self._traffic = walk, walk.influence, walk.sources, walk.traffic
        self._entries = {each.symbol: each for each in walk.graph.entry_points(self._influence.nodes)}
        # What has been looked at for one route is not looked at again for the next.
        self._seen: set[Route] = set()
        self._before_redirects: set[Key] = set()
        self._with_application: set[Key] = set()

    def widen(self, first: Iterable[Guess] = ()) -> Iterator[tuple[Guess, list[Key]]]:
        """Extend the walk by every guess about what it has reached. Gives each with the symbols that it adds."""
        walk = self._walk
        waiting = deque(sorted(walk.reached, key=lambda each: (walk.reached[each], self._influence.nodes[each].id)))
        guesses, depth = first, 0
        while True:
            for guess in guesses:
                if added := walk.extend(dict.fromkeys(guess.symbols, depth + 1)):
                    waiting += added
                    yield guess, added
            if not waiting:
                return
            symbol = waiting.popleft()
            guesses, depth = () if self._sources.is_test(symbol) else self._about(symbol), walk.reached[symbol]

    def _about(self, symbol: Key) -> Iterator[Guess]:
        node, entry = self._influence.nodes[symbol], self._entries.get(symbol)
        subject = name_of(node.id)
        if served := self._traffic.served_by.get(symbol):
            yield from self.about_routes(served)
        elif entry is not None and entry.kind == "route":
            yield Guess("the URL of `{}` is not known, so other requests may reach it", subject, self._strays)
        elif is_template(node):
            yield from self._about_template(symbol, node)
        elif node.path in self._walk.settings_files and not self._is_for_requests(node):
            yield Guess("the framework reads `{}`, for any test", subject, self._all_tests(node.family))
        elif entry is None or (entry.kind == "task" and not self._influence.users(symbol)):
            yield from self._about_hook(node)
        if entry is not None and entry.kind in ("main", "script", "command"):
            yield Guess("`{}` may be run by tests that start a program", subject, self._running_programs)
            yield from self._about_hook(node) if node.kind == "function" else ()
        if node.family == _BROWSER_FAMILY or is_template(node) or self._is_for_requests(node):
            yield Guess("`{}` may be used by tests that drive a browser", subject, self.browsers)

    def about_routes(self, routes: Sequence[Route]) -> Iterator[Guess]:
        traffic = self._traffic
        for route in [each for each in routes if each not in self._seen]:
            self._seen.add(route)
            label = route.label
            yield Guess("`{}` may be requested by tests whose URL is not known", label, traffic.might_request(route))
            yield Guess("`{}` may be reached by tests that follow redirects", label, self._redirected_to(route))
            if not route.in_test:
                yield Guess("`{}` may be used by tests that drive a browser", label, self.browsers)
            if not traffic.is_requested(route):
                reason = "no test's request was matched to `{}`, and other tests start its application"
                yield Guess(reason, label, self._with_unknown_clients(route))

    def about_gaps(self, paths: Iterable[str]) -> Iterator[Guess]:
        """The files whose unread parts, or unresolved imports, may use the change."""
        for path in paths:
            own = [key(each.id) for each in self._influence.in_file.get(path, ())]
            yield Guess("`{}` may use the change in a part that could not be followed", path, own)

    def _redirected_to(self, route: Route) -> set[Key]:
        """A template's link is no redirect. One in the settings, such as the login page, may follow any request."""
        nodes, linkers = self._influence.nodes, self._traffic.linkers

        def redirecting(routes: Iterable[Route]) -> list[Key]:
            return [each for route in routes for each in linkers.get(route, ()) if not is_template(nodes[each])]

        def step(symbol: Key) -> list[Key]:
            if nodes[symbol].path in self._walk.settings_files:
                return list(self._followers)
            return [*self._walk.step(symbol), *redirecting(self._traffic.served_by.get(symbol, ()))]

        if not self._followers:
            return set()
        found = self._influence.distances(dict.fromkeys(redirecting([route]), 0), step, self._before_redirects)
        self._before_redirects.update(found)
        return self._followers.intersection(found)

    @cached_property
    def _followers(self) -> set[Key]:
        """The test code that sends requests and follows redirects."""
        nodes, stated = self._influence.nodes, self._sources.tests_that(lambda each: each.follows_redirects)
        families = {nodes[each].family for each in self._traffic.senders}
        always = {family for family in families if not any(each.follows_redirects for each in conventions_of(family))}
        following = self._influence.distances(dict.fromkeys(stated, 0), self._influence.affected)
        return {each for each in self._traffic.senders if each in following or nodes[each].family in always}

    def _with_unknown_clients(self, route: Route) -> set[Key]:
        """The tests that depend on what registers a route, in files that make no request which is understood."""
        start = dict.fromkeys(map(key, route.stated_by), 0)
        users = set(self._influence.distances(start, self._walk.step, self._with_application))
        self._with_application |= users
        users |= self._starting_application
        nodes = self._influence.nodes
        return {each for each in users if self._sources.is_test(each) and nodes[each].path in self._silent_files}

    @cached_property
    def _silent_files(self) -> set[str]:
        sending = {self._influence.nodes[each].path for each in self._traffic.senders}
        return set(self._sources.runnable) - sending

    def _about_template(self, symbol: Key, node: GraphNode) -> Iterator[Guess]:
        templates, path = self._walk.templates, node.path
        composing = templates.composing(path)
        yield Guess("`{}` may be rendered under a name that is put together", path, composing)
        if not (composing or self._influence.users(symbol) or templates.naming(path)):
            anyone = self._traffic.senders | templates.composing_any(path)
            yield Guess("nothing names `{}`, so any request may render it", path, anyone)

    def _about_hook(self, node: GraphNode) -> Iterator[Guess]:
        """A function or a class that a decorator or a base hands to a framework, which then calls it."""
        is_outermost = node.kind in FUNCTION_KINDS | TYPE_KINDS and self._influence.holder(node).kind == "file"
        if not is_outermost or self._is_named(node):
            return
        subject, is_decorated = name_of(node.id), bool(self._influence.decorators(node))
        if is_decorated and runner_of(node.family).imports_run:
            yield Guess("a decorator registers `{}`, for whoever loads it", subject, self._registries(node))
        elif is_decorated:
            reason = "the framework finds `{}` by itself, for any test that starts the application"
            yield Guess(reason, subject, self._traffic.senders | self._starting_application)
        is_entry = any(key(each.id) in self._entries for each in self._influence.in_file[node.path])
        if node.kind in TYPE_KINDS and (is_decorated or has_bases(node)) and not is_entry:
            yield Guess("a framework may create `{}` for a request that matches no route", subject, self._strays)

    def _registries(self, node: GraphNode) -> list[Key]:
        """What a decorator names, as `app` in `@app.before_request` or a signal's sender. Else its whole file."""
        last = node.start_line + self._influence.header(node).count("\n")
        named = [self._influence.nodes[used] for used, line in self._uses.get(key(node.id), ()) if line < last]
        # `@admin.register(Boat)` does not make a class run for the users of `Boat`.
        others = FUNCTION_KINDS | TYPE_KINDS if node.kind in TYPE_KINDS else FUNCTION_KINDS
        held = [key(each.id) for each in named if each.kind not in others]
        return held if held and len(held) == len(named) else [key(node.path)]

    @cached_property
    def _uses(self) -> dict[Key, list[tuple[Key, int]]]:
        """By symbol: what it uses, and the first line on which it does."""
        found = defaultdict(list)
        for used in self._influence.nodes:
            for user, _, line in self._influence.users(used):
                found[user].append((used, line))
        return found

    def _is_named(self, node: GraphNode) -> bool:
        """Whether other production code refers to it. An event's handler also has publishers that are not known."""
        users = self._named.get(key(node.id), ())
        nodes = (self._influence.nodes[each] for each in users if not self._sources.is_test(each))
        return any(self._influence.holder(each) != node for each in nodes)

    @cached_property
    def _named(self) -> dict[Key, list[Key]]:
        return naming_users(self._walk.graph)

    def _is_for_requests(self, node: GraphNode) -> bool:
        framework = self._walk.settings_files.get(node.path)
        return framework is not None and node.name in framework.for_requests + framework.for_templates

    def _all_tests(self, family: str) -> set[Key]:
        return self._sources.tests_of(path for path in self._sources.runnable if self._sources.family(path) == family)

    @cached_property
    def _strays(self) -> set[Key]:
        return self._traffic.elsewhere() | self.browsers

    @cached_property
    def browsers(self) -> set[Key]:
        """A file that imports a browser's driver counts as a whole."""
        found = self._sources.tests_that(lambda each: each.drives_browser)
        return self._sources.tests_of({path_of(self._influence.nodes[each].id) for each in found})

    @cached_property
    def _starting_application(self) -> set[Key]:
        return self._sources.tests_that(lambda each: each.starts_application)

    @cached_property
    def _running_programs(self) -> set[Key]:
        return self._sources.tests_that(lambda each: each.runs_programs)
