"""The rules in `rules/frameworks/*/http.yaml`. docs/packs.md explains their keys.

    - {does: mount, names: [include_router], router: [0, router], path: [prefix]}

says that `app.include_router(boats, prefix="/api")` mounts `boats`, if `app` comes from one of the pack's packages.
"""

from __future__ import annotations

from collections import defaultdict
from functools import cache
from typing import Literal

import msgspec
from msgspec import Struct

from gate.extract.http_packs import document, names
from gate.regex import lazy

VERBS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
_WORD = lazy(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")

Places = tuple[int | str, ...]
"""Where an argument may stand: a position, from the end if negative, a keyword, or `1.method` for an object's key."""
Action = Literal[
    "app", "router", "group", "prefix", "app_prefix", "mount", "join", "wrap", "include", "route", "verbs", "resource",
    "action", "path", "remote", "reply", "client", "base", "request", "link", "target", "url",
]  # fmt: skip


class _Data(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    pass


class Rule(_Data, frozen=True):
    does: Action
    names: tuple[str, ...]
    path: Places = ()
    base: Places = ()
    handler: Places = ()
    router: Places = ()
    verbs: Places = ()
    name: Places = ()
    body: Places = ()
    routes: Places = ()
    status: Places = ()
    default_verbs: tuple[str, ...] = ()
    default_path: str = ""
    name_format: str = "{}"
    member: str = ""
    reads: tuple[str, ...] = ()
    receivers: str = ""
    loose: bool = False
    replaces: bool = False
    nests: bool = False
    regex: bool = False


class Resource(_Data, frozen=True):
    """One of the routes that a registered class gets, if it has the method or inherits from one of `bases`."""

    verb: str
    path: str
    name: str
    bases: tuple[str, ...]


class Folder(_Data, frozen=True):
    """Files whose path is their URL. `files` has the groups `root`, `url` and perhaps `verb`."""

    files: str
    exports: dict[str, str]
    beside: tuple[str, ...] = ()
    calls: tuple[str, ...] = ()


class Pack(_Data, frozen=True, eq=False):
    id: str
    languages: tuple[str, ...]
    cues: str = ""
    packages: tuple[str, ...] = ()
    ignores: tuple[str, ...] = ()
    implicit: bool = False
    calls: tuple[Rule, ...] = ()
    decorators: tuple[Rule, ...] = ()
    resources: dict[str, Resource] = {}
    folders: tuple[Folder, ...] = ()
    settings: dict[str, tuple[str, ...]] = {}
    drops_slash: bool = False
    strict_slash: bool = False
    slash_takes_rest: bool = False
    ignores_case: bool = False
    slash_is_root: bool = False
    camel_case: bool = False

    def owns(self, resolved: str) -> bool:
        """Whether a dotted name, such as `fastapi.APIRouter.get`, is in one of its packages."""
        return any(resolved == each or resolved.startswith((f"{each}.", f"{each}/")) for each in self.packages)


@cache
def pack_named(id_: str) -> Pack:
    return msgspec.convert({"id": id_, **document(id_)}, Pack)


Rules = dict[str, list[tuple[Pack, Rule]]]
"""By the last name of what is called."""


class Packs:
    """Those of one language."""

    def __init__(self, family: str) -> None:
        self.by_id = {id_: pack_named(id_) for id_ in names(family)}
        self.ignored = {name for pack in self.by_id.values() for name in pack.ignores}
        self.calls: Rules = defaultdict(list)
        self.decorators: Rules = defaultdict(list)
        for pack in self.by_id.values():
            for table, rules in ((self.calls, pack.calls), (self.decorators, pack.decorators)):
                for rule in rules:
                    for name in rule.names:
                        table[name].append((pack, rule))


packs_of = cache(Packs)


def verb_in(name: str) -> str:
    """The HTTP method that is a word of a name such as `MapGet`, `GetMapping` or `MethodPost`, or else ""."""
    return next((word for word in map(str.upper, _WORD.findall(name)) if word in VERBS), "")
