"""`blast-gate ci`, in real checkouts and against the loopback server."""

import json

import pytest

from tests.forge.scenario import FILES, HARMLESS, RISKY, checkout

ZERO = "0" * 40


def test_one_comment_follows_the_pull_request(scenario, github):
    scenario.push(HARMLESS)
    assert scenario.pull_request().ci().code == 0 and github.comments == []
    scenario.push(RISKY)
    failed = scenario.pull_request().ci()
    assert (failed.code, failed.outputs["verdict"], failed.outputs["risk"]) == (1, "fail", "LOW")
    assert (failed.outputs["broken"], failed.outputs["suspects"]) == ("0", "0")
    assert failed.commands[0].startswith("::error file=db.py,line=1,title=LOW risk%3A load::")
    link = f"https://forge.example.org/team/shop/blob/{failed.report['head']}/users.py#L5"
    assert link in failed.summary and link in github.comments[0]["body"]
    assert "add the label `blast-radius-accepted`" in github.comments[0]["body"]
    scenario.push(HARMLESS)
    assert scenario.pull_request().ci().code == 0
    (comment,) = github.comments
    assert "passed" in comment["body"] and "users.py" not in comment["body"]


def test_a_caller_that_the_base_gained_meanwhile_counts(scenario):
    scenario.push({"db.py": "def load(key):\n    return key\n"})
    scenario.push({"late.py": "from db import spare\n\nspare()\n"}, "main")
    result = scenario.pull_request().ci()
    assert result.code == 1 and [site["path"] for site in result.report["broken"]] == ["late.py"]


def test_a_change_cannot_loosen_what_judges_it(scenario, github):
    loose = {".blast-gate.yaml": "fail_on: never\n", ".github/CODEOWNERS": "* @writer\n"}
    scenario.push(RISKY | loose, message="Change\n\nBlast-Radius-Accepted: trust me")
    github.review("writer")
    result = scenario.pull_request().ci()
    assert result.code == 1 and "does not own" in result.summary


def test_a_label_waives_the_risk_but_no_broken_reference(scenario, github):
    github.label("writer")
    scenario.push(RISKY)
    result = scenario.pull_request().ci()
    assert result.code == 0 and result.report["violations"][0]["waived_by"]["by"] == "writer"
    scenario.push({"db.py": "def spare():\n    return 0\n"})
    assert scenario.pull_request().ci().code == 1


def test_an_approval_passes_and_restarts_the_failed_check_once(scenario, github):
    scenario.push(RISKY)
    github.review("keeper")
    github.runs = [{"id": 10, "event": "pull_request", "conclusion": "failure"}]
    github.runs.append({"id": 20, "event": "pull_request_review"})
    assert scenario.pull_request("pull_request_review").ci("--rerun-stale").outputs["verdict"] == "warn"
    scenario.set(GITHUB_RUN_ATTEMPT=2).ci("--rerun-stale")
    assert github.restarted == [10]


def test_a_rerun_of_an_older_commit_leaves_the_comment_alone(scenario, github):
    scenario.push(RISKY)
    scenario.pull_request()
    scenario.push(HARMLESS)
    github.review("keeper")
    assert scenario.ci().code == 1 and github.comments == []


def queue(scenario, earlier, own):
    """Two entries in the queue for main: the first's commit, and the second's."""
    scenario.push(own)
    scenario.origin.git("branch", "queue", "main")
    ahead = scenario.push(earlier, "queue")
    scenario.origin.git("merge", "-q", "--no-ff", "--no-edit", "topic")
    return ahead, scenario.origin.git("rev-parse", "HEAD")


def test_waivers_hold_in_a_merge_queue_for_their_own_entry(scenario, github):
    ahead, head = queue(scenario, {"users.py": FILES["users.py"].replace("(key)\n", "(key) or 0\n")}, RISKY)
    scenario.merge_group(scenario.base, head, ahead)
    assert scenario.ci().code == 1
    github.review("keeper")
    result = scenario.ci()
    assert result.code == 0 and [change["id"] for change in result.report["changes"]] == ["db.py::load"]
    assert github.comments == []


@pytest.mark.parametrize("base_is_the_entry_ahead", [False, True])
def test_a_merge_queue_cannot_pass_a_break_in_an_earlier_entry(scenario, github, base_is_the_entry_ahead):
    """That entry also loosens the policy, which counts only once it is merged."""
    earlier = {"late.py": "from db import gone\n", ".blast-gate.yaml": "extends: advisory\n"}
    ahead, head = queue(scenario, earlier, HARMLESS)
    github.review("keeper")
    result = scenario.merge_group(ahead if base_is_the_entry_ahead else scenario.base, head, ahead).ci()
    assert result.code == 1 and [site["path"] for site in result.report["broken"]] == ["late.py"]
    assert "entries ahead" in result.summary


def test_a_force_push_to_the_default_branch(scenario, github):
    head = scenario.push(RISKY, "main")
    scenario.pushed("1" * 40, head, "main")
    assert scenario.ci().code == 3
    reported = scenario.ci("--fail-on", "never")
    assert (reported.code, reported.outputs["verdict"]) == (0, "warn") and "force-push" in reported.summary
    orphan = scenario.origin.git("commit-tree", "-m", "Start again", f"{head}^{{tree}}")
    scenario.origin.git("branch", "fresh", orphan)
    unrelated = scenario.pushed(scenario.base, orphan, "main").ci()
    assert unrelated.code == 1 and [change["id"] for change in unrelated.report["changes"]] == ["db.py::load"]


def test_pushes(scenario, github):
    head = scenario.push(RISKY)
    assert scenario.pushed(ZERO, head, "topic").ci().code == 1
    deleted = scenario.pushed(head, ZERO, "topic").ci()
    assert deleted.code == 0 and "range is empty" in deleted.out and github.calls == []


def test_an_orphan_branch_is_no_first_push(scenario, github):
    risky = scenario.push(RISKY)
    orphan = scenario.origin.git("commit-tree", "-m", "Start again", f"{risky}^{{tree}}")
    scenario.origin.git("branch", "fresh", orphan)
    assert scenario.pushed(ZERO, orphan, "fresh").ci().code == 1


def test_without_a_token_everything_but_the_comment_and_waivers_works(scenario, github):
    scenario.push(RISKY)
    github.label("writer")
    result = scenario.pull_request().set(GITHUB_TOKEN="").ci("--format", "json")
    assert result.code == 1 and result.json == result.report and result.commands and "no token" in result.summary
    assert github.calls == []


def test_a_shallow_checkout_that_cannot_be_deepened_names_the_fix(scenario, tmp_path):
    scenario.push(RISKY)
    scenario.pull_request().clone.git("remote", "set-url", "origin", str(tmp_path / "absent"))
    result = scenario.ci()
    assert (result.code, result.outputs) == (3, {"verdict": "error"})
    assert "fetch-depth: 0" in result.err and "fetch-depth: 0" in result.commands[0] and "no verdict" in result.summary


@pytest.mark.parametrize("event", ["pull_request_target", "schedule"])
def test_an_event_without_a_change_needs_a_base(scenario, event):
    scenario.push(RISKY)
    refused = scenario.pull_request().set(GITHUB_EVENT_NAME=event).ci()
    assert refused.code == 2 and "--base" in refused.err
    assert scenario.ci("--base", "origin/main").code == 1


@pytest.mark.parametrize("merged_results", [False, True])
def test_gitlab_judges_the_source_branch_by_the_targets_current_policy(project, tmp_path, monkeypatch, merged_results):
    base = project.commit(FILES | {".blast-gate.yaml": "fail_on: never\n"})
    project.git("checkout", "-q", "-b", "topic")
    head = commit = project.commit(RISKY)
    project.git("checkout", "-q", "main")
    project.commit(FILES)
    if merged_results:
        project.git("checkout", "-q", "--detach")
        project.git("merge", "-q", "--no-edit", "topic")
        commit = project.git("rev-parse", "HEAD")
    clone = checkout(project, tmp_path / "clone", commit, 1)
    monkeypatch.setenv("GITLAB_CI", "true")
    monkeypatch.setenv("CI_COMMIT_SHA", commit)
    monkeypatch.setenv("CI_MERGE_REQUEST_DIFF_BASE_SHA", base)
    monkeypatch.setenv("CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "main")
    monkeypatch.setenv("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA", head if merged_results else "")
    report = clone.gate("ci", "--format", "json").json
    assert (report["verdict"], report["base"], report["head"]) == ("fail", base, head)
    (item,) = json.loads((clone.root / "blast-gate-report/code-quality.json").read_text())
    assert (item["severity"], item["location"]["path"]) == ("blocker", "db.py")


def test_any_other_system_names_a_base(project):
    project.commit(FILES)
    project.commit(RISKY | {".blast-gate.yaml": "fail_on: never\n"})
    assert project.gate("ci", "--base", "HEAD~1", "--output-dir", "out").code == 1
    assert "users.py:5" in (project.root / "out/report.md").read_text("utf-8")
    assert FILES["users.py"].splitlines()[4] in (project.root / "out/report.html").read_text("utf-8")
