"""A merge request on GitLab, as the gate's note and the waivers need it."""

from __future__ import annotations

import re
from datetime import datetime
from functools import cached_property
from urllib.parse import quote

from msgspec import Struct

from gate.forge.api import Api
from gate.forge.comment import MARKER, Posted

_ROLES = {"developer": 30, "maintainer": 40, "owner": 50}
_APPROVED = "approved this merge request"


class _User(Struct):
    id: int
    username: str


class _MergeRequest(Struct):
    sha: str
    author: _User | None = None
    labels: list[str] = []


class _Note(Struct):
    id: int
    body: str
    created_at: datetime
    author: _User
    system: bool = False


class _Label(Struct):
    name: str


class _LabelEvent(Struct):
    id: int
    action: str
    user: _User | None = None
    label: _Label | None = None


class _Approval(Struct):
    user: _User
    approved_at: datetime | None = None


class _Approvals(Struct):
    approved_by: list[_Approval] = []


class _Version(Struct):
    """GitLab makes one for each push."""

    id: int
    head_commit_sha: str | None
    created_at: datetime


class _Member(Struct):
    access_level: int
    state: str = "active"


class MergeRequest:
    """It is read when this is made, since a retried job keeps the labels and head of its pipeline."""

    forge = "GitLab"

    def __init__(self, api: Api, project: int, number: int) -> None:
        self.api = api
        self._project = f"/projects/{project}"
        self._path = f"{self._project}/merge_requests/{number}"
        self._ids: dict[str, int] = {}
        current = api.get(self._path, _MergeRequest)
        self.author = current.author.username if current.author else None
        self.head, self.labels = current.sha, current.labels

    @cached_property
    def _token_user(self) -> _User:
        return self.api.get("/user", _User)

    def own_comment(self) -> Posted | None:
        marked = [note for note in self.api.pages(f"{self._path}/notes", _Note) if note.body.startswith(MARKER)]
        own = [Posted(note.id, note.body) for note in marked if note.author.id == self._token_user.id]
        return min(own, default=None)

    def create(self, body: str) -> None:
        self.api.send("POST", f"{self._path}/notes", {"body": _without_quick_actions(body)})

    def update(self, id: int, body: str) -> None:
        self.api.send("PUT", f"{self._path}/notes/{id}", {"body": _without_quick_actions(body)})

    def labelled_by(self, name: str) -> str | None:
        events = self.api.pages(f"{self._path}/resource_label_events", _LabelEvent)
        history = [event for event in events if event.label and event.label.name.lower() == name.lower()]
        last = max(history, key=lambda event: event.id, default=None)
        return self._known(last.user) if last and last.user and last.action == "add" else None

    def approvals(self) -> dict[str, bool]:
        """An approval names no commit and may outlive a push, so it is current if it is newer than the last push."""
        given = self.api.get(f"{self._path}/approvals", _Approvals).approved_by
        if not given:
            return {}
        push = max(self.api.pages(f"{self._path}/versions", _Version), key=lambda each: each.id, default=None)
        times = {each.user.id: each.approved_at for each in given if each.approved_at}
        if len(times) < len(given):  # older releases give the time only in a system note
            notes = sorted(self.api.pages(f"{self._path}/notes", _Note), key=lambda note: note.id)
            times = {note.author.id: note.created_at for note in notes if note.system and note.body == _APPROVED}
        since = push.created_at if push and push.head_commit_sha == self.head else None
        return {self._known(each.user): bool(since and times.get(each.user.id, since) > since) for each in given}

    def may_write(self, login: str) -> bool:
        """Never the token's own user: any job of the author's can read the token, and act in that name."""
        member = self._member(f"{self._project}/members/all", login)
        return member >= _ROLES["developer"] and self._ids[login] != self._token_user.id

    def is_team(self, owner: str) -> bool:
        """A group at the top level is written like a user."""
        return owner.startswith("@")

    def in_team(self, login: str, team: str) -> bool:
        """Only direct members count, and `@@developer` does not include maintainers."""
        if team.startswith("@@"):
            return self._member(f"{self._project}/members", login) == _ROLES.get(team[2:].lower().removesuffix("s"))
        return self._member(f"/groups/{quote(team[1:], safe='')}/members", login) >= _ROLES["developer"]

    def _member(self, members: str, login: str) -> int:
        """The access level, which is 0 for someone who is no active member."""
        found = self.api.find(f"{members}/{self._ids[login]}", _Member)
        return found.access_level if found and found.state == "active" else 0

    def _known(self, user: _User) -> str:
        self._ids[user.username] = user.id
        return user.username


def _without_quick_actions(body: str) -> str:
    """GitLab obeys a line of a note that starts with a slash, such as `/merge`."""
    return re.sub(r"(?m)^/", " /", body)
