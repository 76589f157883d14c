"""Real pushes and commits, judged by the installed hooks and by the pre-commit framework."""

import os
import subprocess
import sys
import sysconfig

import pytest
import yaml

from tests.support import ROOT

LIB = "def price(item):\n    return item\n"
RISKY = {"lib.py": LIB.replace("return item", "return item * 2")}
HARMLESS = {"lib.py": "# Prices.\n" + LIB}
CALLERS = "from lib import price\n" + "".join(f"\n\ndef caller{n}():\n    return price({n})\n" for n in range(6))


@pytest.fixture
def clone(local):
    local.commit({"lib.py": LIB, "app.py": CALLERS, ".blast-gate.yaml": "fail_on: medium\n"})
    local.publish("main")
    return local


def remote_refs(clone):
    return clone.git("-C", "../remote.git", "for-each-ref", "--format=%(refname:short)").split()


def test_one_risky_ref_stops_the_whole_push(clone):
    clone.gate("install")
    clone.branch("risky", "main", RISKY)
    clone.git("tag", "-a", "-m", "Release", "v1")
    clone.branch("harmless", "main", HARMLESS)
    stopped = clone.attempt("push", "origin", "harmless", "v1", "risky")
    assert stopped.returncode == 1 and remote_refs(clone) == ["main"]
    assert (stopped.stdout.count("blast-gate: PASS"), stopped.stdout.count("blast-gate: FAIL")) == (1, 1)
    assert "caller0" in stopped.stdout and "git push --no-verify" in stopped.stdout
    clone.write(RISKY)
    passed = clone.attempt("push", "-q", "origin", "harmless")
    assert (passed.returncode, len(passed.stdout.splitlines())) == (0, 1)
    clone.git("commit", "-qa", "--amend", "--no-edit")
    assert clone.attempt("push", "--force", "origin", "harmless").returncode == 1
    assert clone.attempt("push", "origin", ":harmless").returncode == 0
    assert remote_refs(clone) == ["main"]


def test_a_risky_change_merged_in_from_main_is_not_this_push(clone):
    clone.branch("topic", "main", {"mine.py": "x = 1\n"})
    clone.branch("main", "main", RISKY)
    clone.publish("main", "topic")
    clone.git("switch", "-q", "topic")
    clone.git("merge", "main")
    clone.commit({"mine.py": "x = 2\n"})
    clone.gate("install")
    pushed = clone.attempt("push", "origin", "topic")
    assert pushed.returncode == 0 and "mine.py" in pushed.stdout and "price" not in pushed.stdout


def test_a_push_leaves_the_index_where_the_next_one_starts(clone):
    clone.gate("install")
    clone.commit({"mine.py": "def own():\n    return 1\n"})
    assert clone.attempt("push", "origin", "main").returncode == 0
    status = clone.gate("index", "--rev", "origin/main", "--format", "json").json
    assert (status["parsed"], status["resolved"]) == (0, 0)


def test_a_bad_policy_stops_the_push_with_the_cause_and_the_bypass(clone):
    clone.gate("install")
    clone.commit({".blast-gate.yaml": "fail_onn: low\n"})
    stopped = clone.attempt("push", "origin", "main")
    assert stopped.returncode == 1 and "fail_onn" in stopped.stdout and "git push --no-verify" in stopped.stdout


def test_pre_commit_judges_what_the_commit_would_hold(clone):
    clone.gate("install", "--hook", "pre-commit")
    clone.write({**RISKY, "notes.txt": "1"})
    stopped = clone.attempt("commit", "-am", "All")
    assert stopped.returncode == 1 and "blast-gate: FAIL" in stopped.stdout
    clone.git("add", "-A")
    assert clone.attempt("commit", "-m", "Only the notes", "notes.txt").returncode == 0


def test_the_pre_commit_framework(clone, tmp_path, monkeypatch):
    def framework(*words):
        subprocess.run([sys.executable, "-P", "-m", "pre_commit", *words], cwd=clone.root, check=True)

    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "store"))
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"])
    manifest = ROOT / ".pre-commit-hooks.yaml"
    framework("validate-manifest", str(manifest))
    hooks = [{**hook, "language": "system"} for hook in yaml.safe_load(manifest.read_text())]
    clone.commit({".pre-commit-config.yaml": yaml.safe_dump({"repos": [{"repo": "local", "hooks": hooks}]})})
    framework("install", "-t", "pre-push", "-t", "pre-commit")
    clone.write(RISKY)
    stopped = clone.attempt("commit", "-am", "Risky")
    assert stopped.returncode == 1 and "The commit was stopped" in stopped.stdout
    clone.git("commit", "-qam", "Risky", "--no-verify")
    stopped = clone.attempt("push", "origin", "main:refs/heads/new")
    assert stopped.returncode == 1 and "caller0" in stopped.stdout
    clone.git("init", "-q", "--bare", "../empty.git")
    clone.git("remote", "remove", "origin")
    first = clone.attempt("push", "../empty.git", "main")
    assert first.returncode == 0 and "first push" in first.stdout


def test_beside_the_framework_whichever_is_installed_first(local, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "store"))
    local.commit({".pre-commit-config.yaml": "repos: []\n"})
    install = [sys.executable, "-P", "-m", "pre_commit", "install", "-t", "pre-push"]
    subprocess.run(install, cwd=local.root, check=True)
    local.gate("install")
    subprocess.run(install, cwd=local.root, check=True)
    assert "already installed" in local.gate("install").out
    pushed = local.attempt("push", "origin", "main")
    assert (pushed.returncode, pushed.stdout.count("blast-gate: PASS")) == (0, 1)
    local.gate("uninstall")
    assert os.listdir(local.root / ".git/hooks") == ["pre-push"]


def test_install_builds_the_index_and_older_tags_inside_a_judged_range_take_one_line(clone):
    clone.gate("install")
    assert clone.gate("index", "--rev", "HEAD", "--format", "json").json["resolved"] == 0
    for number in range(7):
        clone.commit({"notes.txt": str(number)})
        clone.git("tag", f"v{number}")
    pushed = clone.attempt("push", "-q", "origin", "--tags")
    assert pushed.returncode == 0 and pushed.stdout.count("blast-gate: PASS") == 4
    assert "inside a range above: the tags v2, v1, v0\n" in pushed.stdout
