"""What the release `bae1541` wrote still works. Only the paths in samples/ were changed. Never write them again."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from gate.agents.registry import registry_file
from tests.support import Project

SAMPLES = Path(__file__).parent / "samples"
BASE = {"a.py": "def f(): ...\n", "b.py": "from a import f\nf()\n"}
BREAK = {"a.py": "def f(x): ...\n"}


def put_script(file, sample):
    text = (SAMPLES / sample).read_text().replace("/opt/tools/bin/python", shlex.quote(sys.executable))
    text = text.replace("pythonpath=''", f"pythonpath={shlex.quote(os.environ.get('PYTHONPATH', ''))}")
    file.parent.mkdir(exist_ok=True)
    file.write_text(text)
    file.chmod(0o755)


@pytest.mark.parametrize(("hook", "shared"), [("pre-push", False), ("pre-push", True), ("pre-commit", False)])
def test_a_hook_stops_a_break_and_can_be_renewed_and_removed(project, tmp_path, hook, shared):
    project.git("remote", "add", "origin", str(Project.create(tmp_path / "remote.git", "--bare").root))
    project.commit(BASE)
    project.git("push", "-q", "origin", "main")
    (project.commit if hook == "pre-push" else project.write)(BREAK)
    script = project.root / ".git" / ("blast-gate-hooks" if shared else "hooks") / hook
    put_script(script, hook)
    if shared:
        put_script(project.root / ".githooks" / hook, "block")
        project.git("config", "core.hooksPath", ".githooks")
    words = ["push", "origin", "main"] if hook == "pre-push" else ["commit", "-am", "Break"]
    stopped = subprocess.run(["git", *words], cwd=project.root, capture_output=True, text=True, check=False)
    assert stopped.returncode == 1 and "b.py:2" in stopped.stdout + stopped.stderr
    assert project.gate("doctor").out.startswith("ok    hook")
    assert project.gate("install", "--hook", hook).code == 0
    assert os.listdir(script.parent) == [hook] and script.read_text().startswith("#!/usr/bin/env sh\n")
    assert project.gate("uninstall").code == 0
    assert not script.exists() and not (project.root / ".githooks" / hook).exists()


def holds(new, old):
    """Whether every field of `old` is in `new` with the same value. Messages may be reworded."""
    if isinstance(old, dict):
        return all(key in new and (key in ("message", "base", "range") or holds(new[key], old[key])) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_the_policy_opens_and_the_report_keeps_its_fields(project):
    project.commit(BASE | {".blast-gate.yaml": (SAMPLES / "policy.yaml").read_bytes()})
    project.write(BREAK)
    report = project.gate("check", "--base", "HEAD", "--format", "json").json
    released = json.loads((SAMPLES / "check.json").read_text())
    assert holds(report, released) and not holds(report | {"broken": []}, released)


def test_the_registry_opens_whole(project):
    registry_file().parent.mkdir(parents=True)
    registry_file().write_bytes((SAMPLES / "repos.json").read_bytes())
    assert project.gate("repos", "add").code == 0
    listed = project.gate("repos", "list", "--format", "json").json["repos"]
    assert {each["name"]: each["path"] for each in listed} == {"shop": "/srv/shop", "project": str(project.root)}
