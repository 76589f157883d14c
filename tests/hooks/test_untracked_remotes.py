"""Real pushes from clones whose tracking refs do not show what the remote has."""

import io

import pytest

from tests.hooks.conftest import Pusher

APP = "from lib import price\n\n\ndef total():\n    return price()\n"
BROKEN = {"lib.py": "RATE = 1\n"}
HARMLESS = {"notes.txt": "1"}


@pytest.fixture
def origin(local):
    local.commit({"lib.py": "def price():\n    return 1\n", "app.py": APP})
    local.git("tag", "-a", "-m", "Release", "v1")
    local.publish("main", "v1")
    return local


def bare_clone(origin):
    origin.git("clone", "-q", "--bare", "../remote.git", "../bare.git")
    origin.git("-C", "../bare.git", "worktree", "add", "-q", "../work", "main")
    return Pusher(origin.root.parent / "work")


def added_again(origin):
    origin.git("remote", "remove", "origin")
    origin.git("remote", "add", "origin", "../remote.git")
    return origin


def clone_of_a_tag(origin, *options):
    url = (origin.root.parent / "remote.git").as_uri()
    origin.git("clone", "-q", "--single-branch", "--branch=v1", *options, url, "../work")
    return Pusher(origin.root.parent / "work")


def shallow_clone_of_a_tag(origin):
    origin.commit({"later.txt": "1"})
    origin.git("tag", "-f", "v1")
    origin.publish("main", "+v1")
    return clone_of_a_tag(origin, "--depth=1")


def push(clone, *words):
    done = clone.attempt("push", "-q", *words)
    return done.returncode, done.stdout


def move_the_remote_on(origin):
    remote = ("-C", "../remote.git")
    origin.git(*remote, "update-ref", "refs/heads/main", origin.git(*remote, "commit-tree", "-pmain", "-m.", "main:"))
    origin.git(*remote, "tag", "-d", "v1")


@pytest.mark.parametrize("make", [bare_clone, added_again, clone_of_a_tag, shallow_clone_of_a_tag])
def test_a_new_branch_is_judged_from_what_the_remote_has(origin, make):
    clone = make(origin)
    clone.gate("install")
    start = clone.git("rev-parse", "HEAD")
    clone.branch("topic", start, BROKEN)
    code, out = push(clone, "origin", "topic")
    assert code == 1 and "app.py:1" in out and f"{start[:8]}.." in out
    clone.branch("topic", start, HARMLESS)
    code, out = push(clone, "../remote.git", "topic")
    assert code == 0 and "blast-gate: PASS" in out and "first push" not in out


@pytest.mark.parametrize("refspec", ["main:topic", "+main"])
def test_without_a_base_it_names_the_fetch_that_brings_one(origin, refspec):
    move_the_remote_on(origin)
    clone = added_again(origin)
    clone.gate("install")
    clone.commit(BROKEN)
    code, out = push(clone, "origin", refspec)
    assert code == 1 and "no base" in out and "git fetch origin '+refs/heads/*:refs/remotes/origin/*'" in out
    clone.git("fetch", "-q", "origin", "+refs/heads/*:refs/remotes/origin/*")
    code, out = push(clone, "origin", refspec)
    assert code == 1 and "app.py:1" in out


def test_a_remote_that_cannot_be_asked_is_not_empty(origin, monkeypatch):
    clone = added_again(origin)
    line = f"HEAD {clone.git('rev-parse', 'HEAD')} refs/heads/topic {'0' * 40}\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(line.encode())))
    done = clone.gate("hook", "pre-push", "origin", "../gone.git")
    assert done.code == 3 and "could not be asked" in done.err


@pytest.mark.parametrize("refspec", ["+fresh:main", "fresh"])
def test_an_orphan_commit_is_judged(origin, refspec):
    origin.gate("install")
    origin.git("checkout", "-q", "--orphan", "fresh")
    origin.commit(HARMLESS)
    assert push(origin, "--dry-run", "origin", refspec)[0] == 0
    origin.write(BROKEN)
    origin.git("commit", "-qa", "--amend", "--no-edit")
    code, out = push(origin, "origin", refspec)
    assert code == 1 and "app.py:1" in out


def test_an_orphan_branch_of_other_files_passes(origin):
    origin.gate("install")
    origin.git("switch", "-q", "--orphan", "pages")
    origin.commit({"index.html": "<p>Prices</p>"})
    assert push(origin, "origin", "pages")[0] == 0


def test_a_first_push_to_an_empty_remote_passes(local):
    local.commit({**BROKEN, "app.py": APP})
    local.git("tag", "v1")
    local.gate("install")
    assert push(local, "origin", "main", "v1") == (
        0,
        "blast-gate: PASS - the first push of a history only adds (main)\n",
    )


def test_it_says_why_it_judges_nothing(origin):
    origin.gate("install")
    origin.git("notes", "add", "-m", "Note")
    origin.git("tag", "key", "HEAD:lib.py")
    for refspecs, reason in [
        (["main"], "every ref is up to date"),
        ([f"main:refs/heads/{name}" for name in "abcd"], "a, b, c and 1 more: no commit that a remote lacks"),
        ([":a", "key"], "a: deleted; key: not a commit"),
        (["refs/notes/commits"], "refs/notes/commits: only notes"),
    ]:
        assert push(origin, "origin", *refspecs) == (0, f"blast-gate: nothing to judge ({reason})\n")
