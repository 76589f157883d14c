"""Joins the pieces of all files into whole routes.

A router with the prefix `/boats` has `GET /{key}`, and is mounted at `/api`: the route is `GET /api/boats/{key}`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from gate.contracts.http import holes, patterns
from gate.contracts.http.packs import pack_named
from gate.contracts.http.pieces import Declared, Endpoint, Fields, Mount, Router, Send
from gate.model import path_of

_MAX_PLACES = 16
"""At how many URLs one router is followed."""
_MAX_NESTING = 40
_MAX_CONSTANT_DEPTH = 6


class Route(Struct, frozen=True, omit_defaults=True):
    verb: str
    """Empty if it takes any method."""
    pattern: str
    handler: str
    """Empty if that is outside code."""
    stated_by: tuple[str, ...]
    """The symbol that registers it, then those that mount it, inside out. A test that mounts it comes first."""
    name: str = ""
    view: str = ""
    fields: tuple[str, ...] = ()
    """Of its response. Each follows its method and a space, where the handler answers methods differently."""
    root: str = ""
    """The node of its outermost router, if that is not known to be an application."""
    is_partial: bool = False
    """A prefix that the source does not show is left out."""
    strict_slash: bool = False
    ignores_case: bool = False
    in_test: bool = False

    @property
    def url(self) -> str:
        return patterns.shown(self.pattern)

    @property
    def label(self) -> str:
        return f"{self.verb} {self.url}".strip()

    def fields_for(self, verb: str) -> list[str]:
        """Those of the answer to one method. If that is not known, those of all."""
        listed = [each.rpartition(" ")[::2] for each in self.fields]
        own = [field for method, field in listed if method == verb != ""]
        return own or [field for method, field in listed if not method or not verb]

    @property
    def path(self) -> str:
        """The file that registers it."""
        return path_of(self.stated_by[0])


class _Place(NamedTuple):
    """One of the URLs at which a router stands."""

    prefix: str
    name: str
    tokens: dict[str, str]
    stated_by: tuple[str, ...]
    root: str
    is_partial: bool = False
    test: str = ""
    """The symbol in a test that mounts it here."""


class Wiring:
    """What all the files of a repository declare. Give them in order of path."""

    def __init__(self, files: Iterable[Declared]) -> None:
        files = list(files)
        self._same: dict[str, str] = {}
        for one, other in (pair for file in files for pair in file.aliases):
            # The name of a symbol is kept, rather than that of a place inside it.
            kept, dropped = sorted((self.node(one), self.node(other)), key=lambda node: ("#" in node, node))
            if kept != dropped:
                self._same[dropped] = kept
        self._routers: dict[str, list[Router]] = defaultdict(list)
        self._parents: dict[str, list[Mount]] = defaultdict(list)
        self._constants: dict[str, list[str]] = defaultdict(list)
        self._bases: dict[str, list[str]] = defaultdict(list)
        self._replies: dict[str, Fields] = {}
        self.wrappers: dict[str, list[Send]] = defaultdict(list)
        self._made_by: dict[str, str] = {}
        for file in files:
            for router in file.routers:
                self._routers[self.node(router.node)].append(router)
            for mount in file.mounts:
                self._parents[self.node(mount.child)].append(mount)
                self._made_by[self.node(mount.parent)] = self.node(mount.child)
            for symbol, text in file.constants:
                self._constants[symbol].append(text)
            for client, base in file.bases:
                self._bases[self.node(client)].append(base)
            for send in file.wrappers:
                self.wrappers[send.source].append(send)
            self._replies |= file.replies
        self._endpoints = [each for file in files for each in file.endpoints]
        self._places: dict[str, list[_Place]] = {}

    def node(self, name: str) -> str:
        while name in self._same:
            name = self._same[name]
        return name

    def bases(self, client: str) -> list[str]:
        """Its base URLs, also where a function made it."""
        node = self.node(client)
        return self._bases.get(node) or self._bases.get(self._made_by.get(node, ""), [])

    def filled(self, text: str, depth: int = _MAX_CONSTANT_DEPTH) -> list[str]:
        """The strings that `text` may be, given the constants of all files."""
        hole = next((each for each in holes.HOLE.finditer(text) if each[1] == holes.SYMBOL), None)
        if hole is None or not depth:
            return [holes.forget(text, holes.SYMBOL)]
        held = [
            each
            for one in self._constants.get(hole[2], ())[: holes.MAX_OPTIONS]
            for each in self.filled(one, depth - 1)
        ]
        ends = self.filled(text[hole.end() :], depth)
        found = (text[: hole.start()] + middle + end for middle in held or [holes.UNKNOWN] for end in ends)
        return list(dict.fromkeys(islice(found, holes.MAX_OPTIONS)))

    def routes(self) -> list[Route]:
        found = {route: None for endpoint in self._endpoints for route in self._routes_of(endpoint)}
        return list(found)

    def _routes_of(self, endpoint: Endpoint) -> Iterator[Route]:
        pack, node = pack_named(endpoint.pack), self.node(endpoint.router)
        if endpoint.needs_mount and node not in self._parents:
            return
        fields = self._replies.get(endpoint.handler) or endpoint.fields
        for place in self._places_of(node, ()):
            stated_by = dict.fromkeys(filter(None, (place.test, endpoint.stated_by, *place.stated_by)))
            for path in self.filled(endpoint.path):
                if holes.shown(path).strip("/") == "{}" and holes.has(path):
                    continue
                url = patterns.joined(place.prefix, path)
                url = url.rstrip("/") if pack.drops_slash else url
                for token, text in ({"[slash]": "/"} | place.tokens | endpoint.tokens).items():
                    url = url.replace(token, text)
                pattern = "/" + patterns.canonical(url).replace("//", "/").lstrip("/")
                # A handler that tests `req.method` answers each method with other fields.
                by_verb = [f"{verb} {each}".strip() for verb, listed in sorted(fields.items()) for each in listed]
                for verb in endpoint.verbs or ("",):
                    yield Route(
                        verb, pattern, endpoint.handler, tuple(stated_by),
                        place.name + endpoint.name if endpoint.name else "", endpoint.view, tuple(by_verb), place.root,
                        place.is_partial, pack.strict_slash, pack.ignores_case, endpoint.in_test or bool(place.test),
                    )  # fmt: skip

    def _places_of(self, node: str, below: tuple[str, ...]) -> list[_Place]:
        if node not in self._places:
            own = self._routers.get(node, [])
            mounts = [each for each in self._parents.get(node, ()) if self.node(each.parent) not in (*below, node)]
            mounts = mounts if len(below) < _MAX_NESTING else []
            found = [
                _inside(outer, prefix, mount)
                for mount in mounts
                for outer in self._places_of(self.node(mount.parent), (*below, node))
                for prefix in self.filled(mount.prefix)
            ]
            tried, found = [each for each in found if each.test], [each for each in found if not each.test]
            # A router that is passed to some helper, or returned, is not served a second time for that.
            found = [each for each in found if not each.root] or _outermost(found)
            if not found and not (tried and any(each.stated_by == tried[0].test for each in own)):
                found = [_Place("", "", {}, (), node)]
            if any(each.is_app for each in own) and all(each.root and not each.prefix for each in found):
                found = [each._replace(root="") for each in found]
            # A test that mounts a router at another URL serves it there for itself alone.
            unique = {each[:2]: each for each in self._with_own([*tried, *found], own)}
            self._places[node] = sorted(unique.values(), key=lambda each: bool(each.test))[:_MAX_PLACES]
        return self._places[node]

    def _with_own(self, places: list[_Place], own: list[Router]) -> Iterator[_Place]:
        prefixes = [text for router in own if router.prefix for text in self.filled(router.prefix)] or [""]
        name = next((router.name for router in own if router.name), "")
        for place in places:
            tokens = place.tokens | {token: text for router in own for token, text in router.tokens.items()}
            stated_by = (*[router.stated_by for router in own], *place.stated_by)
            is_replaced, is_renamed = tokens.pop(_REPLACED, None), tokens.pop(_RENAMED, None)
            for prefix in [""] if is_replaced else prefixes:
                inner = _prefixed(place, prefix)
                yield inner._replace(name=place.name + ("" if is_renamed else name), tokens=tokens, stated_by=stated_by)


_REPLACED, _RENAMED = "<prefix is replaced>", "<name is replaced>"


def _inside(outer: _Place, prefix: str, mount: Mount) -> _Place:
    marks = {mark: mark for mark, holds in ((_REPLACED, mount.replaces), (_RENAMED, mount.name)) if holds}
    return _prefixed(outer, prefix)._replace(
        name=outer.name + mount.name,
        tokens=outer.tokens | marks,
        stated_by=(mount.stated_by, *outer.stated_by),
        test=outer.test or mount.stated_by * mount.in_test,
    )


def _prefixed(place: _Place, prefix: str) -> _Place:
    """What is unknown at the very start of a URL is where the application is deployed."""
    if not place.prefix.strip("/") and prefix.removeprefix("/").startswith(holes.UNKNOWN):
        return place._replace(prefix=prefix.replace(holes.UNKNOWN, "", 1), is_partial=True)
    return place._replace(
        prefix=patterns.joined(place.prefix, prefix), is_partial=place.is_partial or holes.has(prefix)
    )


def _outermost(places: list[_Place]) -> list[_Place]:
    """Without an application, those that are mounted most deeply."""
    depth = {place.root: 0 for place in places}
    for place in places:
        depth[place.root] = max(depth[place.root], len(place.prefix) + len(place.name))
    return [place for place in places if depth[place.root] or not any(depth.values())]
