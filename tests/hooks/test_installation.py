"""Installing beside whatever is there, and leaving it as it was."""

import os
import shutil
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs file modes and symlinks")

RECORD = 'echo "$(basename "$0") $1 $(cat)" >> .git/calls\n'
PASSED = "blast-gate: PASS - the first push"


def state(folder):
    files = (
        file
        for file in folder.rglob("*")
        if not file.is_dir() and {"objects", "blast-gate"}.isdisjoint(file.parts[:-1])
    )
    return {file: (file.read_bytes(), file.lstat().st_mode) for file in files}


def assert_both_run_then_restores(local):
    """The gate and the repository's own hook see a push, and uninstalling undoes all."""
    head = local.commit()
    before = state(local.root)
    assert local.gate("install").code == 0
    installed = state(local.root)
    assert "already installed" in local.gate("install").out
    pushed = local.attempt("push", "--dry-run", "origin", "main")
    assert (pushed.returncode, pushed.stdout.count(PASSED)) == (0, 1), pushed.stdout
    calls = local.root / ".git/calls"
    assert calls.read_text() == f"pre-push origin refs/heads/main {head} refs/heads/main {'0' * 40}\n"
    calls.unlink()
    assert state(local.root) == installed
    assert "Removed the pre-push hook" in local.gate("uninstall").out
    assert state(local.root) == before


def test_an_existing_hook_keeps_its_name_neighbours_arguments_and_input(local):
    local.script(".git/hooks/pre-push", '#!/bin/sh\n. "$(dirname "$0")/shared.sh"\n')
    local.write({".git/hooks/shared.sh": RECORD})
    assert_both_run_then_restores(local)


def test_an_existing_symlink(local):
    local.script("scripts/dispatch", "#!/bin/sh\n" + RECORD)
    (local.root / ".git/hooks").mkdir()
    (local.root / ".git/hooks/pre-push").symlink_to("../../scripts/dispatch")
    assert_both_run_then_restores(local)


@pytest.mark.parametrize("folder", [".githooks", "../outside", ".git/other"])
def test_a_local_hooks_path(local, folder):
    local.git("config", "core.hooksPath", folder)
    local.script(f"{folder}/pre-push", "#!/bin/sh\n" + RECORD + "exit 0\n")
    assert_both_run_then_restores(local)


def test_husky(local):
    local.git("config", "core.hooksPath", ".husky/_")
    local.script(".husky/_/pre-push", '#!/bin/sh\nexec sh -e .husky/pre-push "$@"\n')
    local.write({".husky/pre-push": RECORD})
    assert_both_run_then_restores(local)
    local.gate("install", "--hook", "pre-push", "--hook", "pre-commit")
    assert sys.executable not in (local.root / ".husky/pre-push").read_text()
    shutil.rmtree(local.root / ".git/blast-gate-hooks")
    teammate = local.attempt("push", "origin", "main")
    assert teammate.returncode == 0 and "not set up in this clone" in teammate.stdout
    local.gate("uninstall")
    assert sorted(os.listdir(local.root / ".husky")) == ["_", "pre-push"]


def test_the_kept_hook_still_stops_a_push_unless_it_was_off(local):
    local.commit()
    local.script(".git/hooks/pre-push", "#!/bin/sh\nexit 7\n")
    local.gate("install")
    assert local.attempt("push", "origin", "main").returncode == 1
    (local.root / ".git/hooks/pre-push.before-blast-gate").chmod(0o644)
    assert local.attempt("push", "origin", "main").returncode == 0


def test_a_global_hooks_path_is_left_alone(local, tmp_path):
    local.git("config", "--global", "core.hooksPath", str(tmp_path / "global"))
    before = state(tmp_path)
    done = local.gate("install")
    assert done.code == 2 and "git config core.hooksPath" in done.err
    assert state(tmp_path) == before


@pytest.mark.parametrize(
    ("folder", "files", "cause"),
    [
        (".githooks", {".githooks/pre-push": "#!/usr/bin/env python\n"}, "not a plain shell script"),
        (".githooks", {".githooks/pre-push": "#!/bin/sh\n"}, "not executable"),
        (os.devnull, {}, "turns hooks off"),
        (None, {".git/hooks/pre-push": "#!/bin/sh\n# blast-gate hook, format 2\n"}, "a newer blast-gate"),
        (None, {".git/hooks/pre-push": "a", ".git/hooks/pre-push.before-blast-gate": "b"}, "different hooks"),
    ],
)
def test_refusals_change_nothing(local, folder, files, cause):
    local.write(files)
    if folder:
        local.git("config", "core.hooksPath", folder)
    before = state(local.root)
    done = local.gate("install")
    assert done.code == 2 and cause in done.err
    local.gate("uninstall")
    assert state(local.root) == before


def test_a_hook_of_format_1_is_always_recognised(local):
    local.script(".git/hooks/pre-push", "#!/bin/sh\n# blast-gate hook, format 1\npython=/gone\n")
    assert local.gate("install", "--format", "json").json["hooks"][0]["changed"]
    assert os.listdir(local.root / ".git/hooks") == ["pre-push"]


def test_from_a_linked_worktrees_subfolder(local):
    local.commit({"d/a": "1"})
    local.git("worktree", "add", "-q", "../linked")
    linked = type(local)(local.root.parent / "linked/d")
    linked.gate("install")
    assert (local.root / ".git/hooks/pre-push").exists()
    assert PASSED in linked.attempt("push", "origin", "HEAD").stdout


@pytest.fixture
def bare_path(tmp_path):
    """An environment like a GUI client's: git and the shell's tools, but no blast-gate."""
    (tmp_path / "bin").mkdir()
    for tool in ("git", "sh", "cat", "dirname"):
        (tmp_path / "bin" / tool).symlink_to(shutil.which(tool))
    return {**os.environ, "PATH": str(tmp_path / "bin")}


def test_off_path_and_never_importing_the_judged_repository(local, bare_path):
    local.commit(dict.fromkeys(["gate/__init__.py", "click.py", "sitecustomize.py"], "raise SystemExit(9)\n"))
    local.gate("install")
    pushed = local.attempt("push", "origin", "main", env={**bare_path, "PYTHONPATH": "."})
    assert pushed.returncode == 0 and PASSED in pushed.stdout


def test_a_removed_environment_stops_the_push_and_names_the_ways_out(local, bare_path, monkeypatch):
    local.commit()
    monkeypatch.setattr(sys, "executable", str(local.root / "gone/python"))
    local.gate("install")
    pushed = local.attempt("push", "origin", "main", env=bare_path)
    assert pushed.returncode == 1
    assert "no longer installed" in pushed.stdout and "git push --no-verify" in pushed.stdout
