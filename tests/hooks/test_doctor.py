"""Each fault is named, and its fix works."""

import json
import sys

import pytest


def doctor(project):
    done = project.gate("doctor", "--format", "json")
    return done.code, {check["name"]: check for check in json.loads(done.out)["checks"] if check["status"] != "ok"}


@pytest.fixture
def healthy(local):
    local.commit({"a.py": "x = 1\n"})
    local.gate("install")
    return local


def test_a_new_repository_lacks_only_the_hook(project):
    code, faults = doctor(project)
    assert (code, list(faults)) == (0, ["hook"])
    assert "Fix: Run 'blast-gate install'." in project.gate("doctor").out


def test_it_lists_the_source_files_that_cannot_be_read(healthy):
    healthy.commit({"A.vue": "<template>{{ a + }}</template>", "B.vue": "<template />", "c.rb": "", "d.html": "{{ <"})
    assert doctor(healthy)[1]["sources"]["message"].split("\n") == [
        "2 source files cannot be read in full:",
        "A.vue: syntax error at line 1",
        "c.rb: Ruby is not supported",
    ]


@pytest.mark.parametrize("fault", ["not executable", "is gone", "core.hooksPath", "no longer calls"])
def test_a_hook_that_does_not_run(healthy, monkeypatch, fault):
    if fault == "not executable":
        (healthy.root / ".git/hooks/pre-push").chmod(0o644)
    elif fault == "is gone":
        with monkeypatch.context() as patch:
            patch.setattr(sys, "executable", str(healthy.root / "gone"))
            healthy.gate("install")
    else:
        healthy.git("config", "core.hooksPath", ".githooks")
    if fault == "no longer calls":
        healthy.gate("install")
        healthy.script(".githooks/pre-push", "#!/bin/sh\ntrue\n")
    code, faults = doctor(healthy)
    assert code == 3 and fault in faults["hook"]["message"]
    healthy.gate("install")
    assert doctor(healthy) == (0, {})


def test_a_framework_hook_that_was_never_installed(project):
    project.write({".pre-commit-config.yaml": "repos:\n- repo: x\n  hooks:\n  - id: blast-gate\n"})
    assert doctor(project)[1]["hook"]["fix"] == "Run 'pre-commit install -t pre-push'."


def test_the_policy(healthy):
    healthy.write({".blast-gate.yaml": "fail_onn: low\n"})
    code, faults = doctor(healthy)
    assert code == 2 and "fail_onn" in faults["policy"]["message"]
    healthy.write({".blast-gate.yaml": "fail_on: low\n"})
    assert doctor(healthy)[1]["policy"]["fix"] == "Commit .blast-gate.yaml."
    healthy.commit()
    assert doctor(healthy) == (0, {})


def test_a_damaged_cache(healthy):
    assert healthy.gate("index").code == 0
    for file in (healthy.root / ".git/blast-gate").rglob("*"):
        if file.is_file():
            file.write_bytes(b"garbage")
    assert "index --rebuild" in doctor(healthy)[1]["cache"]["fix"]
    healthy.gate("index", "--rebuild")
    assert doctor(healthy) == (0, {})


def test_a_shallow_clone(healthy):
    healthy.commit()
    healthy.git("clone", "-q", "--depth=1", healthy.root.as_uri(), "../shallow")
    assert "--unshallow" in doctor(type(healthy)(healthy.root.parent / "shallow"))[1]["depth"]["fix"]
