"""A loopback stand-in for GitHub's API, holding one pull request."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

from tests.forge.openapi import operation

TOKEN = "test-token-0123456789"
BOT = {"login": "github-actions[bot]", "type": "Bot"}
REPO = "/repos/{owner}/{repo}"
ROUTES = {
    "user": ("GET", "/user"),
    "pull": ("GET", REPO + "/pulls/{pull_number}"),
    "list_reviews": ("GET", REPO + "/pulls/{pull_number}/reviews"),
    "list_events": ("GET", REPO + "/issues/{issue_number}/events"),
    "list_comments": ("GET", REPO + "/issues/{issue_number}/comments"),
    "create": ("POST", REPO + "/issues/{issue_number}/comments"),
    "update": ("PATCH", REPO + "/issues/comments/{comment_id}"),
    "permission": ("GET", REPO + "/collaborators/{username}/permission"),
    "membership": ("GET", "/orgs/{org}/teams/{team_slug}/memberships/{username}"),
    "run": ("GET", REPO + "/actions/runs/{run_id}"),
    "list_runs": ("GET", REPO + "/actions/workflows/{workflow_id}/runs"),
    "rerun": ("POST", REPO + "/actions/runs/{run_id}/rerun"),
}


def person(login):
    return {"login": login, "type": "User"}


class Listener:
    """Serves `self.answer(method, path, headers, body)` on a free loopback port."""

    def __init__(self):
        listener = self
        self.calls, self.faults = [], []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("content-length", 0)))
                try:
                    status, value, headers = listener.answer(self.command, self.path, self.headers, body)
                except Exception as fault:  # noqa: BLE001 - raised again in the test's own thread, by close()
                    listener.faults.append(fault)
                    status, value, headers = 400, {}, {}
                self.send_response(status)
                for name, text in headers.items():
                    self.send_header(name, text)
                self.end_headers()
                self.wfile.write(json.dumps(value).encode())

            do_POST = do_PATCH = do_PUT = do_GET

            def log_message(self, *words):
                pass

        self._server = HTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/api/v3"
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()

    def answer(self, method, path, headers, body):
        self.calls.append(path)
        return 200, [], {}

    def close(self):
        self._server.shutdown()
        self._server.server_close()
        if self.faults:
            raise self.faults[0]


class GitHub(Listener):
    def __init__(self):
        self._operations = {name: operation(*route) for name, route in ROUTES.items()}
        super().__init__()
        self.head, self.identity, self.read_only, self.page_size = "0" * 40, BOT, False, 100
        self.comments, self.labels, self.events, self.reviews, self.runs, self.restarted = [], [], [], [], [], []
        self.permissions = {"author": "admin", "writer": "write", "keeper": "write", "reader": "read"}
        self.teams = {}
        self._failures = {}

    def fail(self, route, status, *, times=1, headers=None, message="Refused", after_effect=False):
        self._failures.setdefault(route, []).extend([(status, message, headers or {}, after_effect)] * times)

    def label(self, by, name="blast-radius-accepted"):
        self.labels.append({"name": name})
        self.events.append({"event": "labeled", "actor": person(by), "label": {"name": name}})

    def review(self, by, state="APPROVED", commit=...):
        self.reviews.append({"user": person(by), "state": state, "commit_id": self.head if commit is ... else commit})

    def answer(self, method, path, headers, body):
        assert headers["authorization"] == f"Bearer {TOKEN}" and headers["user-agent"].startswith("blast-gate/")
        url = urlsplit(path)
        assert url.path.startswith("/api/v3/")
        ((name, found),) = [
            (name, found)
            for name, one in self._operations.items()
            if ROUTES[name][0] == method and (found := one.pattern.fullmatch(url.path.removeprefix("/api/v3")))
        ]
        given, body = found.groupdict() | dict(parse_qsl(url.query)), json.loads(body) if body else None
        self._operations[name].check_request(given, body)
        assert {given.get("pull_number"), given.get("issue_number")} <= {None, "7"}
        self.calls.append(name)
        status, value, extra = self._outcome(name, given, body)
        if isinstance(value, list):
            size, page = min(self.page_size, int(given.get("per_page", 30))), int(given.get("page", 1))
            if value[size * page :]:
                link = f"{self.url.removesuffix('/api/v3')}{url.path}?per_page={size}&page="
                extra = {"Link": f'<{link}1>; rel="first", <{link}{page + 1}>; rel="next"', **extra}
            value = value[size * (page - 1) : size * page]
        return status, self._operations[name].reply(status, value), extra

    def _outcome(self, name, given, body):
        if self._failures.get(name):
            status, message, headers, after_effect = self._failures[name].pop(0)
            if after_effect or status == 200:
                _, value = getattr(self, name)(body, **given)
            return status, value if status == 200 else {"message": message}, headers
        if self.read_only and body is not None:
            return 403, {"message": "Resource not accessible by integration"}, {}
        if body and len(body.get("body", "")) > 65_536:
            return 422, {"message": "Validation Failed"}, {}
        return *getattr(self, name)(body, **given), {}

    def user(self, body):
        if self.identity["type"] == "Bot":
            return 403, {"message": "Resource not accessible by integration"}
        return 200, self.identity

    def pull(self, body, **given):
        return 200, {"number": 7, "user": person("author"), "head": {"sha": self.head}, "labels": self.labels}

    def list_reviews(self, body, **given):
        return 200, self.reviews

    def list_events(self, body, **given):
        return 200, self.events

    def list_comments(self, body, **given):
        return 200, self.comments

    def create(self, body, **given):
        self.comments.append({"id": len(self.comments) + 1, "user": self.identity, **body})
        return 201, self.comments[-1]

    def update(self, body, comment_id, **given):
        self.comments[int(comment_id) - 1].update(body)
        return 200, self.comments[int(comment_id) - 1]

    def permission(self, body, username, **given):
        return 200, {"permission": self.permissions.get(username, "none")}

    def membership(self, body, org, team_slug, username):
        state = self.teams.get((f"@{org}/{team_slug}", username))
        return (200, {"state": state}) if state else (404, {"message": "Not Found"})

    def run(self, body, run_id, **given):
        return 200, next(run for run in self.runs if run["id"] == int(run_id))

    def list_runs(self, body, event, head_sha, **given):
        assert head_sha == self.head
        return 200, {"workflow_runs": [run for run in self.runs if run["event"] == event]}

    def rerun(self, body, run_id, **given):
        self.restarted.append(int(run_id))
        return 201, {}
