"""The parts of GitHub's payloads and replies that are read."""

from __future__ import annotations

from msgspec import Struct


class User(Struct):
    login: str
    type: str = "User"


class Label(Struct):
    name: str


class Branch(Struct):
    sha: str
    ref: str = ""


class PullRequest(Struct):
    number: int
    head: Branch
    base: Branch
    user: User | None = None
    labels: list[Label] = []


class MergeGroup(Struct):
    base_sha: str
    head_sha: str
    head_ref: str = ""
    base_ref: str = ""


class Repository(Struct):
    default_branch: str = ""


class Event(Struct):
    """The payload that started a workflow."""

    repository: Repository | None = None
    pull_request: PullRequest | None = None
    merge_group: MergeGroup | None = None
    ref: str | None = None
    before: str | None = None
    after: str | None = None


class IssueEvent(Struct):
    event: str = ""
    actor: User | None = None
    label: Label | None = None


class Review(Struct):
    state: str
    user: User | None = None
    commit_id: str | None = None


class Permission(Struct):
    permission: str


class Membership(Struct):
    state: str


class Comment(Struct):
    id: int
    body: str | None = None
    user: User | None = None


class Run(Struct):
    id: int
    workflow_id: int
    event: str
    conclusion: str | None = None


class Runs(Struct):
    workflow_runs: list[Run]
