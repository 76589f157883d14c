"""A trailer that one real push sent, and the pushes after it."""

import pytest

ACCEPTED = "Change the price\n\nBlast-Radius-Accepted: every caller was checked"


def lib(price=0, tax=0, extra=""):
    return {"lib.py": f"def price(item{extra}):\n    return {price}\n\n\ndef tax(item):\n    return {tax}\n"}


def callers(module, *names):
    calls = "".join(f"\n\ndef {name}{n}(*args):\n    return {name}(*args)\n" for name in names for n in range(6))
    return f"from {module} import {', '.join(names)}\n{calls}"


@pytest.fixture
def clone(local):
    local.commit({**lib(), "app.py": callers("lib", "price", "tax"), ".blast-gate.yaml": "fail_on: medium\n"})
    local.publish("main")
    local.gate("install")
    local.git("switch", "-q", "-c", "topic")
    return local


def push(clone, *words):
    return clone.attempt("push", "origin", *(words or ["topic"]))


def stopped(clone, *words):
    done = push(clone, *words)
    assert "blast-gate: error" not in done.stdout
    return done.returncode == 1 and "blast-gate: FAIL" in done.stdout


def test_it_covers_the_next_edits_of_that_symbol_and_nothing_else(clone):
    clone.commit(lib(1), ACCEPTED)
    assert push(clone).returncode == 0
    clone.publish("topic:refs/heads/backup")
    clone.commit(lib(2))
    again = push(clone)
    assert again.returncode == 0 and "every caller was checked" in again.stdout
    clone.commit(lib(3, tax=1))
    other = push(clone)
    assert other.returncode == 1 and "does not cover lib.py::tax" in other.stdout


def test_an_old_and_a_new_trailer_add_up(clone):
    clone.commit(lib(1), ACCEPTED)
    clone.publish("topic")
    clone.commit(lib(1, tax=1), ACCEPTED)
    clone.commit(lib(2, tax=1))
    assert push(clone).returncode == 0


@pytest.mark.parametrize("pushed", [True, False])
def test_behaviour_that_becomes_contract_needs_a_new_one(clone, pushed):
    clone.commit(lib(1, extra=", rate=0"), ACCEPTED)
    if pushed:
        assert push(clone).returncode == 0
    clone.commit(lib(1, extra=", rate"))
    assert stopped(clone)


def test_it_ends_on_the_default_branch(clone):
    clone.commit(lib(1), ACCEPTED)
    clone.publish("topic", "topic:main")
    clone.commit(lib(2))
    assert stopped(clone) and stopped(clone, "topic:main")
    clone.git("update-ref", "-d", "refs/remotes/origin/main")
    assert stopped(clone)


def test_it_outlasts_a_merge_from_main_but_not_its_own_removal(clone):
    clone.commit(lib(1), ACCEPTED)
    clone.branch("main", "main", {"notes.py": "x = 1\n"})
    clone.publish("main", "topic")
    clone.git("switch", "-q", "topic")
    clone.git("merge", "main")
    clone.commit(lib(2))
    assert push(clone).returncode == 0
    clone.branch("topic", "main", lib(3))
    assert stopped(clone, "--force", "topic")


@pytest.mark.parametrize("theirs_is_waived", [True, False])
def test_no_trailer_covers_what_a_merge_brought(clone, theirs_is_waived):
    clone.git("switch", "-q", "-c", "theirs")
    clone.commit(lib(1), ACCEPTED if theirs_is_waived else "Change the price")
    clone.branch("topic", "main", {"mine.py": "x = 1\n"})
    clone.git("merge", "theirs")
    clone.commit({"mine.py": "x = 2\n"}, "Go on" if theirs_is_waived else ACCEPTED)
    clone.publish("theirs", "topic")
    clone.commit(lib(2))
    assert stopped(clone)


def test_one_on_the_branch_of_someone_else_is_not_inherited(clone):
    clone.commit(lib(1), ACCEPTED)
    clone.git("commit", "-q", "--amend", "--no-edit", "--author", "Other <other@example.com>")
    clone.publish("topic:refs/heads/theirs")
    clone.commit({"mine.py": "x = 1\n"})
    clone.publish("topic")
    clone.commit(lib(2))
    assert stopped(clone)


def test_it_covers_a_symbol_that_the_branch_added(clone):
    clone.commit({"new.py": "def fee():\n    return 0\n", "users.py": callers("new", "fee")})
    assert push(clone).returncode == 0
    clone.commit({"new.py": "def fee():\n    return 1\n"})
    assert stopped(clone)
    clone.git("commit", "-q", "--allow-empty", "-m", ACCEPTED)
    assert push(clone).returncode == 0
    clone.commit({"new.py": "def fee():\n    return 2\n"})
    assert push(clone).returncode == 0
