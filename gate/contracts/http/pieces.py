"""What one file says about HTTP. A *node* names a router or a client: a symbol's id, or a place inside a symbol.

`app.include_router(boats.router, prefix="/api")` is Mount("main.py::app", "boats.py::router", "/api", ...).

Paths and URLs may have `holes`. What a file declares has no line, so that moving code changes no route.
"""

from __future__ import annotations

from msgspec import Struct

Fields = dict[str, tuple[str, ...]]
"""The dotted paths in a response's body, by HTTP method or under "" for any. `a.*` means that `a` may have more."""


class _Piece(Struct, omit_defaults=True):
    pass


class Router(_Piece):
    node: str
    stated_by: str
    prefix: str = ""
    name: str = ""
    """What the names of its routes start with."""
    is_app: bool = False
    tokens: dict[str, str] = {}
    """What words such as `[controller]` stand for in the paths below it."""


class Mount(_Piece):
    parent: str
    child: str
    prefix: str
    stated_by: str
    name: str = ""
    replaces: bool = False
    """`prefix` takes the place of the child's own."""
    in_test: bool = False


class Endpoint(_Piece):
    """A route as its own line states it."""

    router: str
    path: str
    verbs: tuple[str, ...]
    handler: str
    """Empty if that is outside code."""
    stated_by: str
    pack: str
    name: str = ""
    view: str = ""
    """The class whose instance handles it."""
    fields: Fields = {}
    tokens: dict[str, str] = {}
    needs_mount: bool = False
    """It is no route unless its router is mounted."""
    in_test: bool = False


class Read(Struct, array_like=True, frozen=True, order=True):
    """`(await reply.json()).berth` has the steps `json()` and `berth`."""

    steps: tuple[str, ...]
    line: int


class Send(_Piece):
    """A call that sends a request, or passes a URL to the function `through`, which may send it."""

    source: str
    line: int
    url: str = ""
    verb: str = ""
    client: str = ""
    through: str = ""
    arguments: dict[str, str] = {}
    """By position, keyword, and key of an object: `0`, `url`, `1.method`."""
    body: tuple[str, ...] = ()
    """The steps of which one leads from the result to the body. None is needed if this is empty."""
    reads: list[Read] = []
    returned: tuple[str, ...] | None = None
    """The steps to the part of the result that `source` returns."""
    is_link: bool = False
    """It only builds the URL, as `reverse` does."""
    in_test: bool = False


class Declared(_Piece):
    """All that other files' routes and requests can depend on."""

    routers: list[Router] = []
    mounts: list[Mount] = []
    endpoints: list[Endpoint] = []
    aliases: list[tuple[str, str]] = []
    """Two nodes that are the same router or client."""
    bases: list[tuple[str, str]] = []
    """A client and its base URL."""
    constants: list[tuple[str, str]] = []
    """A symbol and a string that it may hold or return."""
    replies: dict[str, Fields] = {}
    """By function: what it answers."""
    wrappers: list[Send] = []
    """The sends whose URL ends in a parameter."""
    is_incomplete: bool = False
    """The file is past the resolver's depth limit, so it may declare more."""


class Pieces(Struct):
    declared: Declared
    sends: list[Send]
