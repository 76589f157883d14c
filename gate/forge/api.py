"""The REST API of GitHub or GitLab. The token goes to the configured host and nowhere else."""

from __future__ import annotations

import json
import re
import time
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urljoin, urlsplit

import msgspec

from gate.errors import UsageError
from gate.http import NoReply, Reply, exchange
from gate.report.markup import clip

_T = TypeVar("_T")

_TIMEOUT = 20
_ATTEMPTS = 3
_PATIENCE = 90
"""The seconds that one client may spend waiting between attempts, in all."""
_MAX_PAGES = 100
_MAX_REDIRECTS = 3


class Forge(NamedTuple):
    name: str
    url_variable: str
    token_variable: str
    headers: dict[str, str]


GITHUB = Forge(
    "GitHub",
    "GITHUB_API_URL",
    "GITHUB_TOKEN",
    {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"},
)
GITLAB = Forge("GitLab", "CI_API_V4_URL", "GITLAB_TOKEN", {"Accept": "application/json"})


class ApiError(Exception):
    """A request that did not succeed. `status` is 0 where no usable reply came."""

    def __init__(self, message: str, status: int = 0, *, transient: bool = False) -> None:
        super().__init__(message)
        self.status = status
        self.transient = transient

    @property
    def refused(self) -> bool:
        """Whether the token may not do this, however often it asks."""
        return self.status in (401, 403, 404) and not self.transient


class Api:
    def __init__(self, url: str, token: str, forge: Forge = GITHUB) -> None:
        if _origin(url) is None:
            raise UsageError(f"{forge.url_variable} is not an http or https address.")
        if not re.fullmatch(r"[!-~]+", token):
            raise UsageError(f"{forge.token_variable} holds a space or another character that no token has.")
        self._url = url.rstrip("/")
        self._token = token
        self._forge = forge
        self._patience: float = _PATIENCE

    def get(self, path: str, shape: type[_T]) -> _T:
        return self._decode(self._call("GET", self._url + path), shape)

    def find(self, path: str, shape: type[_T]) -> _T | None:
        """None for what does not exist, or is hidden from the token."""
        try:
            return self.get(path, shape)
        except ApiError as error:
            if error.refused:
                return None
            raise

    def pages(self, path: str, shape: type[_T]) -> Iterator[_T]:
        """Every item of a paged list."""
        url = f"{self._url}{path}?per_page=100"
        for _ in range(_MAX_PAGES):
            reply = self._call("GET", url)
            yield from self._decode(reply, list[shape])  # type: ignore[valid-type]
            if reply.next_page is None:
                return
            url = self._same_host(url, reply.next_page)
        raise ApiError(f"the list at {path} is longer than {_MAX_PAGES} pages")

    def send(self, method: str, path: str, body: dict[str, Any]) -> None:
        """Write. A POST that may have taken effect is not repeated."""
        self._call(method, self._url + path, json.dumps(body).encode())

    def wait(self, seconds: float) -> bool:
        """Pause before another attempt, unless that would hold the job up for too long."""
        if seconds > self._patience:
            return False
        self._patience -= seconds
        time.sleep(seconds)
        return True

    def _call(self, method: str, url: str, data: bytes | None = None) -> Reply:
        attempt = 0
        while True:
            attempt += 1
            reply = self._follow(method, url, data)
            if 200 <= reply.status < 300:
                return reply
            limited = _rate_limit(reply)
            unwell = reply.status == 0 or reply.status >= 500
            pause = attempt if unwell and method != "POST" else limited
            if pause is None or attempt == _ATTEMPTS or not self.wait(pause):
                said = clip(_complaint(reply).replace(self._token, "***"), 200)
                what = self._forge.name + (f" answered {reply.status}" if reply.status else " could not be reached")
                raise ApiError(f"{what} ({said})" if said else what, reply.status, transient=unwell or bool(limited))

    def _follow(self, method: str, url: str, data: bytes | None) -> Reply:
        """One request, through the redirects that a renamed repository gives."""
        for _ in range(_MAX_REDIRECTS):
            reply = self._exchange(method, url, data)
            if reply.status not in ((301, 302, 307, 308) if method == "GET" else (307, 308)):
                return reply
            url = self._same_host(url, reply.headers.get("location", ""))
        raise ApiError(f"{self._forge.name} redirected too often")

    def _same_host(self, url: str, target: str) -> str:
        if target.startswith("/") and not target.startswith("//"):
            return urljoin(url, target)
        if _origin(target) != _origin(self._url):
            raise ApiError(f"a reply pointed away from {self._forge.url_variable}, and was not followed")
        return target

    def _exchange(self, method: str, url: str, data: bytes | None) -> Reply:
        headers = {**self._forge.headers, "Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        try:
            return exchange(method, url, headers, data, timeout=_TIMEOUT)
        except NoReply as error:
            return Reply(0, "", {}, str(error).encode(errors="replace"))

    def _decode(self, reply: Reply, shape: type[_T]) -> _T:
        try:
            return msgspec.json.decode(reply.body, type=shape)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise ApiError(f"{self._forge.name}'s reply was not in the documented form") from error


def _origin(url: str) -> tuple[str, str, int] | None:
    try:
        parts = urlsplit(url)
        port = parts.port or {"http": 80, "https": 443}[parts.scheme]
    except (ValueError, KeyError):
        return None
    usable = parts.scheme in ("http", "https") and "@" not in parts.netloc
    return (parts.scheme, parts.hostname, port) if usable and parts.hostname else None


def _complaint(reply: Reply) -> str:
    text = reply.body.decode(errors="replace")
    try:
        return str(json.loads(text)["message"]) if reply.status else text
    except (ValueError, KeyError, TypeError):
        return ""


def _rate_limit(reply: Reply) -> float | None:
    """The seconds that the server asks for, if this reply is a rate limit."""
    if reply.status not in (403, 429):
        return None
    after, reset = (reply.headers.get(name, "") for name in ("retry-after", "x-ratelimit-reset"))
    if after.isdecimal():
        return max(1, int(after))
    if reply.headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
        return max(1, int(reset) - time.time())
    return 60 if reply.status == 429 or "rate limit" in _complaint(reply).lower() else None
