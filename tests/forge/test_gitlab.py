"""A merge request's note and waivers, and a runner that reuses its checkout."""

import pytest

from gate.forge.api import GITLAB, Api
from gate.forge.comment import MARKER
from gate.forge.gitlab_request import MergeRequest
from gate.forge.waivers import WaiverSearch
from gate.policy.load import preset
from gate.policy.owners import GitLabOwners
from tests.forge.gitlab_server import IDS, GitLab
from tests.forge.scenario import FILES, HARMLESS, RISKY, checkout
from tests.forge.server import TOKEN


@pytest.fixture
def gitlab(monkeypatch, pauses):
    server = GitLab()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    server.close()


@pytest.fixture
def pipeline(project, tmp_path, gitlab, monkeypatch):
    """Pushes files to the merge request, and gives the runner's checkout, which is the same one every time."""
    base = project.commit(FILES | {".gitlab/CODEOWNERS": "[Accounts] @shop/accounts\nusers.py\n"})
    project.git("checkout", "-q", "-b", "topic")
    clone = checkout(project, tmp_path / "builds", base, 0)
    request = {"DIFF_BASE_SHA": base, "TARGET_BRANCH_NAME": "main", "IID": "7", "PROJECT_ID": "3"}
    variables = {"GITLAB_CI": "true", "GITLAB_TOKEN": TOKEN, "CI_API_V4_URL": gitlab.url}
    for name, value in (variables | {f"CI_MERGE_REQUEST_{name}": value for name, value in request.items()}).items():
        monkeypatch.setenv(name, value)

    def push(files):
        gitlab.push(head := project.commit(files))
        clone.git("fetch", "-q", "origin", "topic")
        monkeypatch.setenv("CI_COMMIT_SHA", head)
        return clone

    return push


def test_the_life_of_a_merge_request(pipeline, gitlab):
    def own_notes():
        return [note["body"] for note in gitlab.notes if note["author"]["username"] == "bot"]

    for _ in range(3):
        gitlab.note("author", MARKER)
    job = pipeline(RISKY)
    gitlab.read_only = True
    refused = job.gate("ci")
    assert refused.code == 1 and "the note was not written: GitLab answered 403" in refused.err
    gitlab.read_only = False
    assert job.gate("ci").code == 1
    (note,) = own_notes()
    assert "users.py" in note and "@shop/accounts" in note and "@keeper" not in note and "retry this job" in note

    gitlab.groups["shop/accounts"] = {IDS["writer"]: 30}
    gitlab.approve("writer")
    (waived,) = job.gate("ci", "--format", "json").json["violations"]
    assert (waived["action"], waived["waived_by"]["by"]) == ("warn", "writer") and "Waived" in own_notes()[0]

    # A retry for a commit that is no longer the head gets no waiver, and leaves the note alone.
    gitlab.push("a" * 40)
    assert job.gate("ci").code == 1 and "Waived" in own_notes()[0]
    assert pipeline(HARMLESS).gate("ci").code == 0
    (note,) = own_notes()
    assert "users.py" not in note


def test_a_reused_checkout_reads_the_targets_current_policy(pipeline, project):
    job = pipeline(RISKY)
    project.git("checkout", "-q", "main")
    project.commit({".blast-gate.yaml": "warn_on: low\n"})
    assert job.gate("ci", "--format", "json").json["verdict"] == "warn"
    job.git("remote", "set-url", "origin", str(project.root / "gone"))
    unreachable = job.gate("ci")
    assert unreachable.code == 3 and "the current tip of main" in unreachable.err


@pytest.mark.parametrize(
    ("action", "by", "owner", "objection"),
    [
        ("label", "writer", "@keeper", None),
        ("label", "author", "@keeper", "is the author"),
        ("label", "reader", "@keeper", "no write access"),
        ("label", "bot", "@keeper", "no write access"),
        ("approve", "keeper", "@Keeper", None),
        ("approve", "keeper", "@@maintainers", None),
        ("approve", "keeper", "@@developer", "does not own"),
        ("approve", "writer", "@keeper", "does not own"),
    ],
)
def test_who_may_waive(gitlab, action, by, owner, objection):
    gitlab.push("a" * 40)
    getattr(gitlab, action)(by)
    search = WaiverSearch(MergeRequest(Api(gitlab.url, TOKEN, GITLAB), 3, 7))
    waiver = search.find(preset("default").waivers, [owner])
    assert (waiver is None and objection in search.notes[0]) if objection else waiver.by == by


@pytest.mark.parametrize("gives_approval_times", [True, False])
def test_an_approval_that_outlives_a_push_is_not_current(gitlab, gives_approval_times):
    def approvals():
        return MergeRequest(Api(gitlab.url, TOKEN, GITLAB), 3, 7).approvals()

    gitlab.gives_approval_times = gives_approval_times
    gitlab.push("a" * 40)
    gitlab.approve("keeper")
    assert approvals() == {"keeper": True}
    gitlab.push("b" * 40)
    gitlab.note("keeper", "approved this merge request")
    assert approvals() == {"keeper": False}


def test_a_note_holds_no_quick_action(gitlab):
    gitlab.push("a" * 40)
    MergeRequest(Api(gitlab.url, TOKEN, GITLAB), 3, 7).create("Text\n/merge")
    assert gitlab.notes[0]["body"] == "Text\n /merge"


OWNERS = r"""
* @all
!generated/
[Docs][2] @writers editor@example.org
guide/intro.md
/notes/* @@maintainer # and @scribe
^[Server]
api @nobody
api/ @shop/server/core
my\ file.py @spaces
[docs]
/guide/intro.md @top
"""


@pytest.mark.parametrize(
    ("path", "owners"),
    [
        ("a.py", "@all"),
        ("x/generated/a.py", ""),
        ("en/guide/intro.md", "@all @writers editor@example.org"),
        ("guide/intro.md", "@all @top"),
        ("notes/a.md", "@all @@maintainer @scribe"),
        ("notes/old/a.md", "@all"),
        ("src/api/v1/a.py", "@all @shop/server/core"),
        ("src/my file.py", "@all @spaces"),
    ],
)
def test_codeowners_by_gitlabs_rules(path, owners):
    assert GitLabOwners(OWNERS).of(path) == tuple(owners.split())
