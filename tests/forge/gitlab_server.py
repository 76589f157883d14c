"""A loopback stand-in for GitLab's REST API, holding one merge request. Routes and fields follow its documentation."""

import json
import re
from urllib.parse import parse_qsl, unquote, urlsplit

from tests.forge.server import TOKEN, Listener

IDS = {"author": 1, "writer": 2, "keeper": 3, "reader": 4, "bot": 5}
REQUEST = "/projects/3/merge_requests/7"


def user(name):
    return {"id": IDS[name], "username": name, "name": name, "state": "active"}


class GitLab(Listener):
    def __init__(self):
        super().__init__()
        self.url = self.url.replace("/v3", "/v4")
        self.levels = {1: 40, 2: 30, 3: 40, 4: 20, 5: 40}
        self.groups, self.read_only, self.gives_approval_times = {}, False, True
        self.notes, self.labels, self.events, self.approvals, self.versions = [], [], [], [], []
        self._clock = 0

    def _now(self):
        self._clock += 1
        return f"2025-01-01T10:{self._clock:02}:00.000Z"

    def push(self, commit):
        self.versions.insert(0, {"id": len(self.versions) + 1, "head_commit_sha": commit, "created_at": self._now()})

    def note(self, by, body, system=False):
        note = {"id": len(self.notes) + 1, "body": body, "author": user(by), "system": system}
        self.notes.insert(0, note | {"created_at": self._now()})
        return self.notes[0]

    def label(self, by, name="blast-radius-accepted"):
        self.labels = [name]
        self.events.append({"id": len(self.events) + 1, "action": "add", "user": user(by), "label": {"name": name}})

    def approve(self, by):
        at = self.note(by, "approved this merge request", system=True)["created_at"]
        self.approvals = [{"user": user(by)} | ({"approved_at": at} if self.gives_approval_times else {})]

    def answer(self, method, path, headers, body):
        assert headers["authorization"] == f"Bearer {TOKEN}"
        url = urlsplit(path)
        self.calls.append(method)
        status, value = self._route(method, url.path.removeprefix("/api/v4"), json.loads(body) if body else None)
        if not isinstance(value, list):
            return status, value, {}
        page = int(dict(parse_qsl(url.query)).get("page", 1))
        link = f'<{self.url.removesuffix("/api/v4")}{url.path}?per_page=2&page={page + 1}>; rel="next"'
        return status, value[2 * page - 2 : 2 * page], {"Link": link} if value[2 * page :] else {}

    def _route(self, method, path, body):
        if method != "GET":
            if self.read_only:
                return 403, {"error": "insufficient_scope"}
            assert not re.search(r"(?m)^/", body["body"]), "a quick action"
            if (method, path) == ("POST", f"{REQUEST}/notes"):
                return 201, self.note("bot", body["body"])
            (note,) = [note for note in self.notes if (method, path) == ("PUT", f"{REQUEST}/notes/{note['id']}")]
            assert note["author"] == user("bot")
            note.update(body)
            return 200, note
        if found := re.fullmatch(r"/(?:projects/3|groups/([^/]+))/members/(?:all/)?(\d+)", path):
            levels = self.groups.get(unquote(found[1]), {}) if found[1] else self.levels
            level = levels.get(int(found[2]))
            return (200, {"access_level": level, "state": "active"}) if level else (404, {"message": "404 Not found"})
        return 200, {
            "/user": user("bot"),
            REQUEST: {"sha": self.versions[0]["head_commit_sha"], "author": user("author"), "labels": self.labels},
            f"{REQUEST}/notes": self.notes,
            f"{REQUEST}/resource_label_events": self.events,
            f"{REQUEST}/approvals": {"approved_by": self.approvals},
            f"{REQUEST}/versions": self.versions,
        }[path]
