"""Finds the routes that a request may reach.

Matcher(routes, gateways={}).match(request)     # for `GET /boats/7`: the route `GET /boats/{key}`, not `/{page...}`
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from gate.contracts.http.requests import Request
from gate.contracts.http.routes import Route
from gate.languages.test_code import SAMPLES
from gate.packages import provider
from gate.regex import lazy
from gate.resolve.link import IMPORTED, INFERRED, ONLY_NAMESAKE

_OWN_HOST = lazy(r"(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|[\w-]+|[\w.-]+\.(test|localhost))(:.*)?")
"""A host without a dot is a test server or another container of the same deployment."""
_PARAMETER = lazy(r"\{[^{}]*\}")
_UNKNOWN = "{}"
_SAMPLE_DEPTH = 2


class Match(NamedTuple):
    routes: tuple[Route, ...] = ()
    confidence: float = 0.0
    fit: tuple[int, ...] = ()
    """Greater for a route that is more specific."""


NO_MATCH = Match()


class _Pattern(NamedTuple):
    route: Route
    segments: tuple[str, ...]
    takes_rest: bool
    """Its last segment takes any number."""


def _segments(url: str) -> tuple[str, ...]:
    return tuple([each for each in url.split("/") if each])


class Matcher:
    """`gateways` maps what a request's URL starts with to what stands for it in the routes."""

    def __init__(self, routes: Iterable[Route], gateways: Mapping[str, str]) -> None:
        self._gateways = sorted(((old.rstrip("/"), new.rstrip("/")) for old, new in gateways.items()), reverse=True)
        self._by_name: dict[str, list[Route]] = defaultdict(list)
        self._by_word: dict[str, list[_Pattern]] = defaultdict(list)
        """Each pattern under its last literal segment, which any request that fits it must have too."""
        self._known: dict[tuple[str, str, str], list[tuple[tuple[int, ...], Route]]] = {}
        for route in routes:
            self._by_name[route.name].append(route)
            if "." in route.name:
                # In its own file, Flask's `boats.show` is also `.show`.
                self._by_name[f"{route.path} .{route.name.rpartition('.')[2]}"].append(route)
            segments = _segments(route.pattern)
            while True:
                word = next((each.lower() for each in reversed(segments) if "{" not in each), "")
                self._by_word[word].append(_Pattern(route, segments, "...}" in "".join(segments[-1:])))
                if not segments or not segments[-1].endswith("?}"):
                    break
                segments = segments[:-1]

    def match(self, request: Request) -> Match:
        if request.name:
            name = f"{request.path} {request.name}" if request.name.startswith(".") else request.name
            named = [each for each in self._by_name.get(name, ()) if _takes(each, request.verb)]
            fitting = [((1, bool(each.verb) and bool(request.verb)), each) for each in named]
            return _best(fitting, request, IMPORTED)
        key = (request.verb, request.host, request.url)
        if key not in self._known:
            self._known[key] = next(filter(None, (self._fitting(request.verb, url) for url in self._urls(request))), [])
        found = _best(self._known[key], request, IMPORTED if request.url[:1] == "/" else INFERRED)
        return found._replace(confidence=ONLY_NAMESAKE) if found.routes and _is_guess(request, found) else found

    @staticmethod
    def is_own(request: Request) -> bool:
        """Whether its host may be this repository's."""
        return not request.host or _OWN_HOST.fullmatch(request.host) is not None

    def _urls(self, request: Request) -> list[str]:
        """Through a gateway if one fits, and else as it is written. A request to another host has none."""
        bare = request.url.removeprefix(_UNKNOWN)
        is_own = self.is_own(request)
        mapped = [
            (new + written[len(start) :]) or "/"
            for old, new in self._gateways
            for start, written in [(old.partition("//")[2], request.host + bare) if "//" in old else (old, bare)]
            if (is_own or "//" in old) and f"{written}/".startswith(f"{start}/")
        ]
        return mapped[:1] + [request.url] * is_own

    def _fitting(self, verb: str, url: str) -> list[tuple[tuple[int, ...], Route]]:
        """The fit is: it matches from the start, it is no catch-all, its literal segments, its method, its slash."""
        has_base = url.startswith(_UNKNOWN)
        segments = _segments(url.removeprefix(_UNKNOWN))
        if has_base and not any(each != _UNKNOWN for each in segments):
            return []
        found: list[tuple[tuple[int, ...], Route]] = []
        for word in dict.fromkeys(["", *[each.removesuffix(_UNKNOWN).lower() for each in segments]]):
            for route, pattern, takes_rest in self._by_word.get(word, ()):
                has_slash = route.pattern.endswith("/")
                if not _takes(route, verb) or (route.strict_slash and url.endswith("/") > (has_slash or takes_rest)):
                    continue
                # An unknown base may hold the start of the route: `${API_URL}/boats` for `/api/boats`.
                skipped = max(len(pattern) - len(segments), 0) if has_base and not takes_rest else 0
                literals = _literals(pattern[skipped:], segments, takes_rest, route.ignores_case)
                if literals > 0 or (literals == 0 and not takes_rest and not has_base):
                    exact = (bool(route.verb) and bool(verb), has_slash == url.endswith("/"))
                    found.append(((not skipped, not takes_rest, literals, *exact), route))
        return found


def may_reach(request: Request, route: Route) -> bool:
    """Whether a request that matches nothing may still be for a route: an unknown part may be any segments."""
    if request.name or not _takes(route, request.verb):
        return False
    given, wanted = _segments(request.url), _segments(route.pattern)
    takes_rest = "...}" in route.pattern
    if _UNKNOWN not in request.url and not takes_rest:
        # The route may be mounted below a prefix that the source does not show.
        return 0 < len(wanted) <= len(given) and _literals(wanted, given[-len(wanted) :], False, True) > 0
    # How many of the route's segments the request's segments so far may stand for.
    ends = {0}
    for segment in given:
        start, hole, _ = segment.lower().partition(_UNKNOWN)
        if takes_rest and max(ends) >= len(wanted) - 1:
            return True
        fitting = [at for at in ends if at < len(wanted) and _may_fill(wanted[at].lower(), start, bool(hole))]
        if hole:
            # It may be empty or a query, or hold further slashes.
            least = min(ends) if not start else min(fitting, default=len(wanted)) + 1
            ends = set(range(least, len(wanted) + 1))
        else:
            ends = {at + 1 for at in fitting}
        if not ends:
            return False
    return any(all(each.endswith(("?}", "...}")) for each in wanted[at:]) for at in ends)


def _may_fill(wanted: str, start: str, has_more: bool) -> bool:
    return "{" in wanted or (wanted.startswith(start) if has_more else wanted == start)


def _takes(route: Route, verb: str) -> bool:
    return not verb or route.verb in ("", verb) or (verb, route.verb) == ("HEAD", "GET")


def _literals(pattern: Sequence[str], segments: Sequence[str], takes_rest: bool, ignores_case: bool) -> int:
    """How many segments of a route's pattern are spelled by a request that fits it, or -1 if it does not fit."""
    start = ""
    if takes_rest:
        start = pattern[-1].partition("{")[0]
        if start and not "".join(segments[len(pattern) - 1 :]).startswith(start):
            return -1
        pattern, segments = pattern[:-1], segments[: len(pattern) - 1]
    if len(pattern) != len(segments):
        return -1
    count = int(bool(start))
    for at, (wanted, given) in enumerate(zip(pattern, segments, strict=True)):
        if ignores_case:
            wanted, given = wanted.lower(), given.lower()
        # What is appended to the last segment may be a query.
        if wanted == given != _UNKNOWN or (at == len(segments) - 1 and given == wanted + _UNKNOWN):
            count += 1
        elif "{" not in wanted or not _fills(wanted, given):
            return -1
    return count


def _fills(wanted: str, given: str) -> bool:
    """Whether a segment with parameters, such as `{key:int}` or `{name}.json`, takes `given`."""
    if _PARAMETER.fullmatch(wanted):
        return ":int" not in wanted or given.replace(_UNKNOWN, "0").lstrip("-").isdecimal()
    start, *_, end = _PARAMETER.split(wanted)
    return given == _UNKNOWN or (given.startswith(start) and given.endswith(end))


def _best(fitting: Sequence[tuple[tuple[int, ...], Route]], request: Request, confidence: float) -> Match:
    """A route that a test declares serves that file alone. Of several services, a test means the nearest."""
    own = [each for each in fitting if each[1].in_test and each[1].path == request.path]
    fitting = own or [each for each in fitting if not each[1].in_test and _is_at_hand(each[1], request)]
    if not fitting:
        return NO_MATCH
    fit = max(fit for fit, _ in fitting)
    routes = [route for each, route in fitting if each == fit]
    if len(routes) > 1 and request.in_test:
        nearness = [_shared_folders(each.path, request.path) for each in routes]
        routes = [route for route, near in zip(routes, nearness, strict=True) if near == max(nearness)]
    return Match(tuple(routes), confidence, fit)


def _is_at_hand(route: Route, request: Request) -> bool:
    """The server in `examples/chat/` answers only that example, and the repository's tests."""
    if not SAMPLES.match(route.path) or (request.in_test and not SAMPLES.match(request.path)):
        return True
    return _shared_folders(route.path, request.path) >= min(route.path.count("/"), _SAMPLE_DEPTH)


def _shared_folders(one: str, other: str) -> int:
    pairs = zip(one.split("/")[:-1], other.split("/")[:-1], strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _is_guess(request: Request, found: Match) -> bool:
    """Whether too little of the URL is known to tell this repository's route from another host's."""
    is_whole, _, literals, *_ = found.fit
    if request.in_test:
        return not is_whole and len({each.pattern for each in found.routes}) > 1
    if not request.url.startswith(_UNKNOWN):
        return not literals and request.url != "/"
    # A server that joins a configured base and `/status` is more likely calling someone else than itself.
    ending = request.path.rpartition(".")[2]
    is_server = all(each.path.endswith(f".{ending}") for each in found.routes) and ending not in ("tsx", "jsx")
    is_server = is_server and not any(provider.takes(request.path, each.path) for each in found.routes)
    return (is_server and literals < 2) or len({each.pattern for each in found.routes}) > 1
