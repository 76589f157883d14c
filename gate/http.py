"""One HTTP exchange, for GitHub's API and for a language model. It never follows a redirect, so no token does.

reply = exchange("GET", "https://example.org/v1/models", {"Accept": "application/json"}, timeout=20)
reply.status, reply.body
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from gate import __version__


class Reply(NamedTuple):
    status: int
    reason: str
    headers: Mapping[str, str]
    """By name, in any letter case."""
    body: bytes
    next_page: str | None = None


class NoReply(Exception):
    """The request could not be sent, or no whole answer came."""


def exchange(
    method: str,
    url: str,
    headers: Mapping[str, str],
    data: bytes | None = None,
    *,
    timeout: float,
    max_bytes: int | None = None,
) -> Reply:
    """The reply, whatever its status. It honours the environment's proxy and certificate settings."""
    import httpx2

    # Uncompressed, a reply is no larger in memory than on the wire.
    sent = {"User-Agent": f"blast-gate/{__version__}", "Accept-Encoding": "identity", **headers}
    try:
        with httpx2.stream(method, url, headers=sent, content=data, timeout=timeout, follow_redirects=False) as reply:
            body = bytearray()
            for chunk in reply.iter_raw():
                body += chunk
                if max_bytes is not None and len(body) > max_bytes:
                    raise NoReply(f"the reply is longer than {max_bytes:,} bytes")
            next_page = reply.links.get("next", {}).get("url")
            return Reply(reply.status_code, reply.reason_phrase, reply.headers, bytes(body), next_page)
    # The last three come from the environment: a missing certificate file, a malformed proxy, a SOCKS proxy.
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ValueError, ImportError) as error:
        raise NoReply(str(error) or type(error).__name__) from error
