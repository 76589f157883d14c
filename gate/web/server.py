"""A read-only HTTP server on loopback. It answers with views only, and has no files to serve."""

from __future__ import annotations

import sys
import threading
import traceback
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from urllib.parse import parse_qsl

from gate.errors import AmbiguousName, GateError, UsageError
from gate.git import Repo
from gate.report.formats.html import document
from gate.report.scene import Data
from gate.text import printable
from gate.web.cache import open_apart
from gate.web.views import VIEWS, NotFound, choices

ADDRESS = "127.0.0.1"

_PAGE = Path(__file__).parent / "page"
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",  # the rest of the policy is in the page
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Explorer(ThreadingTCPServer):
    """Connections are threads, so that an idle one blocks nothing, but views are made one at a time."""

    daemon_threads = True
    request_queue_size = 32
    allow_reuse_address = sys.platform != "win32"  # there it would let two servers share the port

    def __init__(self, directory: Path, port: int) -> None:
        repo = Repo.open(directory)
        self._directory, self._name = directory, (repo.root or repo.common_dir).name
        self._turn = threading.Lock()
        super().__init__((ADDRESS, port), _Handler)
        port = self.server_address[1]
        self.url = f"http://{ADDRESS}:{port}/"
        self.hosts = {name + suffix for name in (ADDRESS, "localhost") for suffix in [f":{port}"] + [""] * (port == 80)}

    def answer(self, target: str) -> tuple[HTTPStatus, str]:
        path, _, query = target.partition("?")
        try:
            if path not in VIEWS:
                raise NotFound(f"there is no view at {path}.")
            with self._turn:
                title, data = VIEWS[path](open_apart(self._directory), dict(parse_qsl(query)))
        except NotFound as error:
            return self._problem(HTTPStatus.NOT_FOUND, str(error))
        except AmbiguousName as error:
            return HTTPStatus.BAD_REQUEST, self._page(*choices(path, dict(parse_qsl(query)), error), str(error))
        except UsageError as error:
            return self._problem(HTTPStatus.BAD_REQUEST, str(error))
        except (GateError, OSError) as error:
            return self._problem(HTTPStatus.INTERNAL_SERVER_ERROR, str(error))
        except Exception as error:  # noqa: BLE001 - the reader gets the failure, not a dropped connection
            traceback.print_exc()
            return self._problem(HTTPStatus.INTERNAL_SERVER_ERROR, f"internal error ({type(error).__name__}: {error}).")
        return HTTPStatus.OK, self._page(title, data)

    def _problem(self, status: HTTPStatus, message: str) -> tuple[HTTPStatus, str]:
        lines = [printable(line) for line in message.split("\n")]
        return status, self._page(status.phrase, {"view": "problem", "message": lines}, "\n".join(lines))

    def _page(self, title: str, data: Data, fallback: str = "") -> str:
        data = data | {"repository": self._name}
        return document(title, data, fallback, entry=_PAGE / "explorer.js", styles=[_PAGE / "explorer.css"])

    def handle_error(self, request: object, client_address: object) -> None:
        """A reader who leaves before the page is sent is no error."""
        if not isinstance(sys.exception(), ConnectionError):
            traceback.print_exc()


class _Handler(BaseHTTPRequestHandler):
    server: Explorer
    timeout = 60

    def do_GET(self) -> None:
        if refusal := self._refusal():
            self._send(HTTPStatus.FORBIDDEN, f"Refused: {refusal} Open {self.server.url}\n")
        else:
            self._send(*self.server.answer(self.path), kind="text/html")

    do_HEAD = do_GET

    def do_POST(self) -> None:
        self._send(HTTPStatus.METHOD_NOT_ALLOWED, "The explorer is read-only.\n")

    do_PUT = do_PATCH = do_DELETE = do_OPTIONS = do_POST

    def _refusal(self) -> str | None:
        """A page elsewhere may link to a view, but not load one, even by pointing a name of its own at loopback."""
        hosts = [host.lower() for host in self.headers.get_all("Host", [])]
        if len(hosts) != 1 or hosts[0] not in self.server.hosts:
            return "the Host header does not name this server."
        if any(origin != f"http://{hosts[0]}" for origin in self.headers.get_all("Origin", [])):
            return "the Origin header does not name this server."
        foreign = self.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        if foreign and self.headers.get("Sec-Fetch-Dest") != "document":
            return "another site made the request."
        return None

    def _send(self, status: HTTPStatus, text: str, kind: str = "text/plain") -> None:
        body = text.encode(errors="backslashreplace")
        self.send_response(status)
        own = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body)), "Allow": "GET, HEAD"}
        for name, value in (own | _HEADERS).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not logged."""
