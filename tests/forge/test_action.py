"""action.yml, end to end, and the workflows under the outside validators."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from gate.forge.comment import MARKER
from tests.forge.runner import Runner
from tests.forge.scenario import RISKY
from tests.forge.server import person
from tests.report.tools import tool
from tests.support import ROOT


@pytest.mark.skipif(os.name == "nt", reason="the stand-in runner lays out a POSIX environment")
def test_the_action_through_the_life_of_a_pull_request(scenario, github, tmp_path):
    """One test, so that the tool is installed once."""
    runner = Runner(tmp_path / "runner temp")
    callers = "".join(f"def caller_{n}():\n    return load({n})\n" for n in range(700))
    scenario.push({"many.py": "from db import load\n" + callers}, "main")
    # The change holds modules named like the tool and its installer, which must not run in their place.
    scenario.push(RISKY | dict.fromkeys(["gate/__main__.py", "venv.py", "pip.py"], "raise SystemExit(0)\n"))

    # From a fork, with cold caches: no comment, and all the rest.
    github.read_only = True
    result = runner.run(scenario.pull_request())
    assert (result.code, result.outputs["verdict"], result.outputs["risk"]) == (1, "fail", "CRITICAL"), result.err
    assert result.outputs["affected"] == '["."]'
    assert "Install blast-gate" in runner.log and len(runner.caches) == 2
    assert result.commands[0].startswith("::error file=db.py,line=1,") and "403" in result.commands[-1]
    assert len(result.summary) > 65_536 and github.comments == []
    assert scenario.clone.git("status", "--porcelain", "--ignored") == ""
    with open(result.outputs["sarif"]) as file:
        assert json.load(file)["runs"][0]["results"][0]["level"] == "error"

    # Too large for a comment, on a paged thread, through a 5xx, a rate limit and a 422.
    github.read_only, github.page_size = False, 2
    github.comments = [{"id": n, "user": person("author"), "body": MARKER} for n in (1, 2, 3)]
    github.fail("list_comments", 503)
    github.fail("pull", 429, headers={"retry-after": "1"})
    github.fail("create", 422)
    result = runner.run(scenario.pull_request(), mention_owners="True")
    assert result.code == 1 and "Install blast-gate" not in runner.log
    assert len(github.comments) == 4 and "- @keeper:" in github.comments[3]["body"]

    # A re-run sees the label that its payload never had, and updates the same comment.
    github.label("writer")
    result = runner.run(scenario.set(GITHUB_RUN_ATTEMPT=2))
    assert (result.code, result.outputs["verdict"]) == (0, "warn")
    assert len(github.comments) == 4 and "**Waived**" in github.comments[3]["body"]

    # Inputs are words, and not shell.
    result = runner.run(scenario, base="x $(touch made) --fail-on=never", token="")
    assert (result.code, result.outputs["verdict"]) == (
        2,
        "error",
    ) and "'x $(touch made) --fail-on=never'" in result.err
    assert not (scenario.clone.root / "made").exists()
    assert runner.run(scenario, comment="maybe").code == 2
    result = runner.run(scenario, consumers="\r\n  no such $(folder) \r\n")
    assert result.code == 2 and "no such $(folder): there is no such folder" in result.err

    # As in a container: the private Python needs its library's folder, and another user owns the checkout.
    runner.python = str(tmp_path / "tool cache/bin/python")
    Path(runner.python).parent.mkdir(parents=True)
    needs_library = f'case "$LD_LIBRARY_PATH" in "{tmp_path}/tool cache/lib"*) ;; *) exit 127 ;; esac'
    Path(runner.python).write_text(f'#!/bin/sh\n{needs_library}\nexec "{sys.executable}" "$@"\n')
    Path(runner.python).chmod(0o755)
    if os.geteuid() == 0:  # only root can give a folder away
        for folder in (scenario.clone.root, scenario.clone.root / ".git"):
            os.chown(folder, 12345, 12345)
        assert "dubious ownership" in scenario.clone.gate("check").err
        result = runner.run(scenario.set(GITHUB_WORKSPACE=runner.folder))
        assert result.code == 2 and "dubious ownership" in result.commands[0]
    result = runner.run(scenario.set(GITHUB_WORKSPACE=scenario.clone.root))
    assert (result.code, result.outputs["verdict"]) == (0, "warn"), result.out + result.err


def passes(name, *words):
    done = subprocess.run([tool("bin", name), *words], cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_action_and_the_workflows_pass_the_validators(tmp_path):
    example = (ROOT / "rules/workflow.yml").read_text()
    blocks = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text("utf-8"), re.DOTALL)
    assert example in blocks
    filled = tmp_path / ".github/workflows/example.yml"
    filled.parent.mkdir(parents=True)
    filled.write_text(example.replace("@COMMIT", "@" + "a" * 40))
    (gitlab_job,) = (block for block in blocks if "codequality" in block)
    (tmp_path / "gitlab.yml").write_text(gitlab_job)
    workflows = [filled, *(ROOT / ".github/workflows").glob("*.yml")]
    passes("check-jsonschema", "--builtin-schema", "vendor.github-actions", "action.yml")
    passes("check-jsonschema", "--builtin-schema", "vendor.github-workflows", *workflows)
    passes("check-jsonschema", "--builtin-schema", "vendor.gitlab-ci", tmp_path / "gitlab.yml")
    passes("zizmor", "--offline", "--strict-collection", "action.yml", *workflows)
    passes("actionlint", *workflows)
