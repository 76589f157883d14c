"""Makes whole requests of sends: fills in constants, base URLs, and the arguments of thin wrappers.

With `const api = (path) => fetch("/api" + path)`, the call `api("/boats")` is the request `GET /api/boats`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from gate.contracts.http import holes, patterns
from gate.contracts.http.packs import VERBS
from gate.contracts.http.pieces import Read, Send
from gate.contracts.http.routes import Wiring
from gate.model import path_of
from gate.regex import lazy

_MAX_WRAPPERS = 4
"""How many wrappers one request may pass through."""
_ORIGIN = lazy(r"(?:https?:|wss?:|\{\}:?)?//([^/]*)")


class Request(Struct, frozen=True, omit_defaults=True):
    source: str
    line: int
    verb: str = ""
    """Empty if it is not known."""
    url: str = ""
    """Its path, with `{}` for each part that the source does not show. It starts with `{}` if its base is unknown."""
    name: str = ""
    """In place of `url`: the name of a route."""
    host: str = ""
    reads: tuple[tuple[str, int], ...] = ()
    """The dotted fields that are read from the body, each with its line."""
    returned: str | None = None
    """The field of the body that `source` returns, or "" for all of it."""
    is_link: bool = False
    is_wrapper: bool = False
    """The callers of `source` give the URL, and have requests of their own where that is known."""
    in_test: bool = False

    @property
    def path(self) -> str:
        return path_of(self.source)

    @property
    def label(self) -> str:
        return self.name or f"{self.verb} {self.url}".strip()


def requests_of(send: Send, wiring: Wiring) -> Iterator[Request]:
    for sent in _unwrapped(send, wiring, _MAX_WRAPPERS):
        verb = sent.verb if sent.verb in VERBS else ""
        reads = tuple(sorted({(field, read.line) for read in sent.reads if (field := _field(read.steps, sent.body))}))
        returned = None if sent.returned is None else _field(sent.returned, sent.body)
        plain = Request(
            send.source, send.line, verb, reads=reads, returned=returned, is_link=send.is_link, in_test=send.in_test
        )
        for text in wiring.filled(sent.url):
            bases = [each for base in wiring.bases(sent.client) for each in wiring.filled(base)]
            if not bases and "/" not in text and not holes.has(text):
                continue  # `session.get("nonce")`
            for base in bases if bases and not _ORIGIN.match(text) else [""]:
                if (request := request_for(plain, patterns.joined(base, text))) is not None:
                    yield request


def request_for(request: Request, text: str) -> Request | None:
    """`request` with the URL or the route's name that `text` gives."""
    named = next((each for each in holes.HOLE.finditer(text) if each[1] == holes.NAMED), None)
    if named is not None:
        rest = holes.shown(text[named.end() :])
        return replace(request, name=named[2]) if rest[:1] in ("", "?", "#", "{") else replace(request, url="{}")
    # Generated clients and test clients write parameters in braces.
    url = re.split("[?#]", re.sub(r"\{[\w-]+\}", "{}", holes.shown(text)))[0]
    origin = _ORIGIN.match(url)
    host, url = (origin[1], url[origin.end() :] or "/") if origin else ("", url)
    if host.startswith("{}") and "." not in host:
        host, url = "", "{}" + url
    elif url and not url.startswith(("/", "{}")):
        url = "{}/" + url.removeprefix("./")
    url = re.sub(r"^/?\{\}(?=[a-zA-Z])|^\{\}(?=\w)", "{}/", url)  # The base in `${base}boats/` ends in a slash.
    is_wrapper = url.strip("{}/") == "" and holes.has(text, holes.PARAMETER)
    return replace(request, url=url, host=host, is_wrapper=is_wrapper) if url else None


def _field(steps: tuple[str, ...], body: tuple[str, ...]) -> str | None:
    """`berth` for the steps `json()` and `berth`. None for what is not in the body, such as `status`."""
    if body and (not steps or steps[0] not in body):
        return None
    inside = steps[bool(body) :]
    return None if any(each.endswith("()") for each in inside) else ".".join(inside)


def _unwrapped(send: Send, wiring: Wiring, depth: int) -> Iterator[Send]:
    if not send.through:
        yield send
    for inner in wiring.wrappers.get(send.through, ())[: holes.MAX_OPTIONS] if depth else ():
        before = inner.returned
        passed = replace(
            inner,
            url=_given(inner.url, send),
            verb=_verb(inner.verb, send),
            arguments={place: _given(text, send) for place, text in inner.arguments.items()},
            reads=[] if before is None else [Read(before + read.steps, read.line) for read in send.reads],
            returned=None if before is None or send.returned is None else before + send.returned,
        )
        yield from _unwrapped(passed, wiring, depth - 1)


def _argument(place: str, send: Send) -> str | None:
    """None if the call leaves it out."""
    position, name, key = place.split(":", 2)
    given = position if position in send.arguments else name
    if not key or given not in send.arguments:
        return send.arguments.get(given)
    return send.arguments.get(f"{given}.{key}", holes.UNKNOWN if send.arguments[given] else None)


def _given(text: str, send: Send) -> str:
    return holes.HOLE.sub(
        lambda hole: (_argument(hole[2], send) or holes.UNKNOWN) if hole[1] == holes.PARAMETER else hole[0], text
    )


def _verb(text: str, send: Send) -> str:
    hole = holes.HOLE.match(text)
    if hole is None:
        return text
    given = _argument(hole[2], send) if hole[1] == holes.PARAMETER else ""
    return text[hole.end() :] if given is None else given.upper()
