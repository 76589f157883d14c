"""The real hook managers. With GATE_PROGRAM set, the tests install hooks with that program, such as a wheel's."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig

import pytest

from gate.errors import UsageError
from gate.hooks.lefthook import Config
from tests.report.tools import tool

FILES = {"lib.py": "def price(): ...\n", "app.py": "from lib import price\n\nprice()\n"}
LEFTHOOK = "# Ours.\npre-push:\n  jobs:\n    - run: 'true'\n"
PROGRAM = os.environ.get("GATE_PROGRAM")


@pytest.fixture
def clone(local, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"])
    for name in ("PRE_COMMIT_HOME", "PREK_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))
    local.commit(FILES)
    local.publish("main")
    return local


def run(clone, *words):
    done = subprocess.run(words, cwd=clone.root, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def gate(clone, *words):
    if PROGRAM:
        return run(clone, "env", "-u", "PYTHONPATH", PROGRAM, *words)
    done = clone.gate(*words)
    assert done.code == 0, done.out + done.err
    return done.out


def hook_status(clone):
    checks = json.loads(clone.gate("doctor", "--format", "json").out)["checks"]
    return [check["status"] for check in checks if check["name"] == "hook"]


def set_up(clone, manager):
    """As a developer does it, or npm's postinstall."""
    if manager == "husky":
        run(clone, "node", tool("node_modules", "husky", "bin.js"))
    elif manager == "lefthook":
        if not (clone.root / "lefthook.yml").exists():
            clone.write({"lefthook.yml": LEFTHOOK})
        run(clone, "lefthook", "install")
    elif manager != "git":
        lint = {"id": "lint", "name": "lint", "entry": "true", "language": "system"}
        clone.write({".pre-commit-config.yaml": json.dumps({"repos": [{"repo": "local", "hooks": [lint]}]})})
        run(clone, manager, "install", "-t", "pre-push")


def push_of_a_deletion(clone):
    """The only edit deletes a file that is imported, and HEAD is somewhere else."""
    clone.commit()
    clone.publish("main")
    clone.branch("topic", "main", {"lib.py": None})
    clone.git("switch", "-q", "main")
    return clone.attempt("push", "origin", "topic")


@pytest.mark.parametrize("manager", ["git", "husky", "pre-commit", "prek", "lefthook"])
def test_a_broken_push_is_stopped_however_often_either_is_installed(clone, manager):
    for _ in range(2):
        set_up(clone, manager)
        said = gate(clone, "install")
    set_up(clone, manager)
    assert "already installed" in said and hook_status(clone) == ["ok"]
    stopped = push_of_a_deletion(clone)
    assert (stopped.returncode, stopped.stdout.count("blast-gate: FAIL")) == (1, 1) and "app.py:1" in stopped.stdout
    clone.publish("main:refs/heads/old")
    deleted = clone.attempt("push", "origin", ":old")
    assert deleted.returncode == 0 and "old: deleted" in deleted.stdout
    gate(clone, "uninstall")
    assert clone.attempt("push", "origin", "topic").returncode == 0
    if manager == "lefthook":
        assert (clone.root / "lefthook.yml").read_text() == LEFTHOOK and not (clone.root / ".lefthook").exists()


def test_the_gate_runs_before_and_after_lefthook_takes_the_hook(clone):
    clone.write({"lefthook.yml": "pre-commit:\n  jobs:\n    - run: 'true'\n"})
    gate(clone, "install")
    assert "blast-gate hook, format 1" in (clone.root / ".git/hooks/pre-push").read_text()
    set_up(clone, "lefthook")
    assert "call_lefthook" in (clone.root / ".git/hooks/pre-push").read_text()
    assert push_of_a_deletion(clone).stdout.count("blast-gate: FAIL") == 1


def test_a_hook_that_lefthook_renamed_is_found_and_put_right(clone):
    gate(clone, "install")
    clone.write({"lefthook.yml": LEFTHOOK})
    assert hook_status(clone) == ["warn"]
    set_up(clone, "lefthook")
    assert hook_status(clone) == ["fail"]
    gate(clone, "install")
    assert hook_status(clone) == ["ok"] and not (clone.root / ".git/hooks/pre-push.old").exists()


@pytest.mark.parametrize("manager", ["prek", "lefthook"])
def test_a_managers_hook_that_was_wrapped_is_given_back(clone, manager):
    hook = clone.root / ".git/hooks/pre-push"
    gate(clone, "install")
    ours = hook.rename(clone.root / ".git/ours")
    set_up(clone, manager)
    theirs = hook.read_bytes()
    hook.rename(hook.with_name("pre-push.before-blast-gate"))
    ours.rename(hook)
    assert hook_status(clone) == ["fail"]
    gate(clone, "install")
    assert hook_status(clone) == ["ok"] and hook.read_bytes() == theirs


def test_a_manager_that_keeps_gits_input_gives_no_silent_pass(clone):
    command = f"{sys.executable} -P -m gate hook pre-push {{0}}"
    clone.commit({"lefthook.yml": json.dumps({"pre-push": {"commands": {"gate": {"run": command}}}})})
    clone.publish("-u", "main")
    set_up(clone, "lefthook")
    clone.commit({"lib.py": "x = 1\n"})
    stopped = clone.attempt("push", "origin", "main")
    assert stopped.returncode == 1 and "no ref was listed" in stopped.stdout and "app.py:1" in stopped.stdout


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("lefthook.yml", ""),
        (
            "lefthook.yml",
            "\ufeffpre-push:\r\n    parallel: true # fast\r\n    scripts:\r\n        a.sh: {runner: sh}\r\n",
        ),
        (".lefthook.yaml", "pre-push:\n  scripts:\n\ncolors: false\n"),
        (".config/lefthook.yml", "source_dir: tools\npre-commit:\n  jobs:\n  - run: 'true'\n"),
        ("lefthook.toml", "[pre-push.commands.lint]\nrun = 'true'\n"),
    ],
)
def test_lefthook_reads_the_entry_and_removal_restores_every_byte(clone, name, text):
    clone.write({name: text})
    gate(clone, "install", "--hook", "pre-push", "--hook", "pre-commit")
    merged = json.loads(run(clone, "lefthook", "dump", "--format", "json"))
    assert merged["pre-push"]["scripts"]["blast-gate.sh"] == {"runner": "sh", "use_stdin": True}
    assert (clone.root / merged.get("source_dir", ".lefthook") / "pre-commit/blast-gate.sh").is_file()
    gate(clone, "uninstall")
    assert (clone.root / name).read_bytes() == text.encode()


@pytest.mark.parametrize(("name", "text"), [("lefthook.jsonc", "{} // none\n"), ("lefthook.yml", "pre-push: {}\n")])
def test_a_configuration_with_no_place_for_the_entry_is_left_alone(clone, name, text):
    clone.write({name: text})
    refused = clone.gate("install")
    assert refused.code == 2 and (clone.root / name).read_text() == text
    clone.write({name: refused.err[refused.err.index("{") :]})
    assert clone.gate("install").code == 0


def test_jobs_that_a_team_added_under_the_gates_lines_survive_its_removal(tmp_path):
    file = tmp_path / "lefthook.yml"
    grown = Config(file, b"colors: false\n").with_entry("pre-push") + b"  jobs:\n    - run: lint\n"
    assert Config(file, grown).without_entry("pre-push") == grown
    with pytest.raises(UsageError, match=r"lefthook\.yml cannot be read"):
        Config(file, b"a: [").settings()


@pytest.mark.skipif(os.name == "nt", reason="there these are ordinary paths")
@pytest.mark.parametrize("path", ["C:/shop/.githooks", r"C:\shop\.githooks", r".husky\_"])
def test_a_hooks_path_from_windows_makes_no_folder(local, path):
    local.git("config", "core.hooksPath", path)
    refused = local.gate("install")
    assert refused.code == 2 and "Windows path" in refused.err
    assert os.listdir(local.root) == [".git"] and hook_status(local) == ["fail"]


def test_a_git_in_the_judged_folder_is_never_run(clone, monkeypatch):
    """A `.` on PATH has the effect that Windows gives every bare program name."""
    real = os.path.dirname(shutil.which("git"))
    clone.script("git", "#!/bin/sh\nexit 9\n")
    monkeypatch.chdir(clone.root)
    monkeypatch.setenv("PATH", os.pathsep.join([".", real]))
    assert clone.gate("check").code == 0
