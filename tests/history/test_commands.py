import json
import subprocess
import sys

import pytest
import yaml

from gate.git import Repo
from gate.history import stretches
from gate.history.backtest import changes_up_to
from gate.policy.load import parse_policy, preset
from tests.policy.sample import library, sources
from tests.support import ROOT

POLICY = ".blast-gate.yaml"
WORKFLOW = ".github/workflows/blast-gate.yml"


def grow(project, edits):
    """One commit for each edit of a function in the sample library."""
    project.commit(sources())
    values = {}
    for step, name in enumerate(edits, 1):
        values[name] = step
        project.commit(library(**values), f"Edit {name}")


def test_backtest_counts_a_merge_as_one_change(project):
    grow(project, ["lone", "some"])
    project.git("checkout", "-q", "-b", "topic")
    project.commit(library(lone=1, some=2, wide=1))
    project.commit(library(lone=1, some=2, wide=2))
    project.git("checkout", "-q", "main")
    project.git("merge", "-q", "--no-ff", "-m", "Merge \x1b[2J[bold]topic", "topic")
    project.commit({"README": "Hello"}, "Write docs")

    result = project.gate("backtest", "--format", "json").json
    assert [change["risk"] for change in result["changes"]] == ["LOW", "MEDIUM", "CRITICAL", "NONE"]
    assert (result["total"], result["blocked"], result["warned"], result["block_rate"]) == (4, 1, 1, 0.25)
    assert result["risks"] == {"NONE": 1, "LOW": 1, "MEDIUM": 1, "HIGH": 0, "CRITICAL": 1}
    assert result["causes"] == {"risk: direct": 1}

    text = project.gate("backtest", "-n", "2")
    assert text.code == 0
    for expected in ("1 of 2 changes (50.0%)", "Merge \\x1b[2J[bold]topic", "wide reaches 31 direct dependents"):
        assert expected in text.out

    project.write({"candidate.yaml": "fail_on: medium\nrules: {name: docs, when: {changes: README}}"})
    candidate = project.gate("backtest", "--policy", "candidate.yaml", "--format", "json").json
    assert candidate["causes"] == {"risk: direct": 2, "docs": 1, "risk: total": 1}


def test_stretches_side_by_side_give_what_one_process_does(project, monkeypatch):
    grow(project, ["lone", "some", "wide", "lone"])
    monkeypatch.setattr(stretches, "MIN_CHANGES", 2)
    results = []
    for jobs in ("2", "1"):
        monkeypatch.setenv("BLAST_GATE_JOBS", jobs)
        repo = Repo.open(project.root)
        assert len(stretches.stretches(repo, changes_up_to(repo, "HEAD", 4))) == int(jobs)
        results.append(project.gate("backtest", "--format", "json").json)
    assert results[0] == results[1]
    assert [change["risk"] for change in results[0]["changes"]] == ["LOW", "MEDIUM", "CRITICAL", "LOW"]


def test_init_loosens_a_loud_default_and_the_benchmark_agrees(project):
    grow(project, ["wide", "lone"] * 10)
    done = project.gate("init", "--rev", "HEAD~10")
    assert "The default thresholds would have stopped 5." in done.out
    written = parse_policy((project.root / POLICY).read_bytes(), POLICY)
    assert written.thresholds["critical"] == preset("default").thresholds["critical"] | {"direct": 39}
    assert project.gate("backtest", "-n", "2", "--format", "json").json["blocked"] == 0
    script = [sys.executable, str(ROOT / "benchmarks" / "block_rate.py"), str(project.root)]
    table = subprocess.run(script, capture_output=True, text=True, check=True).stdout
    assert table.endswith("| 50.0% | direct 10 | direct 39 | 0.0% | 0.0% |\n")


def application(**values):
    """`rare` is under 6 routes and `common` under 25, in a repository where only the second is wide."""
    bodies = "".join(f"def {name}():\n    return {values.get(name, 0)}\n" for name in ("rare", "common", "lone"))
    routes = "".join(f"@app.get('/{n}')\ndef route{n}(): {'rare' if n < 6 else 'common'}()\n" for n in range(31))
    filler = "".join(f"def other{n}(): ...\n" for n in range(30))
    return {"lib.py": bodies, "web.py": "from lib import rare, common\n" + routes, "rest.py": filler}


def test_causes_and_peaks_are_those_that_were_rated(project):
    project.commit(application())
    project.commit(application(rare=1))
    project.commit(application(rare=1, common=1))
    logged = "import logging\n" + application(rare=1, common=1)["lib.py"]
    project.commit({"lib.py": logged.replace("def common():\n", "def common():\n    logging.info('x')\n")})

    def replayed(*words):
        changes = project.gate("backtest", "--format", "json", *words).json["changes"]
        return [(c["risk"], c["peak"]["processes"], c["absolute_peak"]["processes"], c["causes"]) for c in changes]

    stopped = ("CRITICAL", 25, 25, ["risk: processes"])
    assert replayed() == [("HIGH", 0, 6, []), stopped, ("LOW", 0, 0, [])]
    assert replayed("--fail-on", "high")[0] == ("HIGH", 0, 6, ["risk: processes"])
    project.write({POLICY: "rate_by: reach"})
    assert replayed() == [("CRITICAL", 6, 6, ["risk: processes"]), stopped, stopped]


@pytest.mark.parametrize(
    ("loud", "critical", "blocked"), [("lone", None, 1), ("common", {"processes": 32}, 1)], ids=["quiet", "loud"]
)
def test_init_predicts_what_backtest_measures(project, loud, critical, blocked):
    project.commit(application())
    values = {}
    for step, name in enumerate(["rare", loud] * 5, 1):
        values[name] = step
        project.commit(application(**values))
    project.commit({"broken.py": "from lib import absent\n"})
    predicted = project.gate("init", "--format", "json").json["policy"]
    assert yaml.safe_load((project.root / POLICY).read_text()).get("thresholds", {}).get("critical") == critical
    assert predicted["blocked"] == project.gate("backtest", "--format", "json").json["blocked"] == blocked


def test_no_history(project):
    assert project.gate("backtest", "--format", "json").json["total"] == 0
    assert "no history" in project.gate("backtest").out
    assert project.gate("backtest", "--rev", "absent").code == 2
    done = project.gate("init")
    assert done.code == 0
    assert "blast-gate install" in done.out
    assert {path.name for path in project.root.iterdir()} == {".git", POLICY}
    assert not (project.root / ".git" / "hooks" / "pre-push").exists()
    assert parse_policy((project.root / POLICY).read_bytes(), POLICY).thresholds == preset("default").thresholds


def test_the_commented_examples_in_the_written_policy_load(project):
    settings, _, examples = project.gate("init", "--dry-run").out.partition("# exclude")
    policy = parse_policy((settings + "exclude" + examples.replace("\n# ", "\n")).encode(), POLICY)
    assert (policy.exclude, policy.rules[0].name) == (("examples/**",), "auth-contract")
    assert not (project.root / POLICY).exists()


def test_init_overwrites_nothing_unasked(project):
    project.write({".blast-gate.yml": "fail_on: low", WORKFLOW: "mine"})
    assert project.gate("init").code == 2
    assert project.gate("init", "--hook", "--workflow", "--format", "json").json["written"] == []
    assert (project.root / ".blast-gate.yml").read_text() == "fail_on: low"
    assert (project.root / ".git" / "hooks" / "pre-push").exists()
    assert project.gate("init", "--force", "--workflow", "--format", "json").json["written"] == [".blast-gate.yml"]
    assert "thresholds:" in (project.root / ".blast-gate.yml").read_text()
    assert (project.root / WORKFLOW).read_text() == "mine"


def test_init_writes_the_workflow(project):
    assert project.gate("init", "--workflow", "--format", "json").json["written"] == [POLICY, WORKFLOW]
    assert yaml.safe_load((project.root / WORKFLOW).read_text())["jobs"]


def test_init_writes_nothing_through_a_link(project, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (project.root / ".github").symlink_to(outside)
    assert project.gate("init", "--workflow").code == 2
    assert list(outside.iterdir()) == []


@pytest.mark.parametrize("rate", ["-1", "100", "five", "nan", ""])
def test_a_bad_block_rate(project, rate):
    done = project.gate("init", "--block-rate", rate)
    assert done.code == 2
    assert "Write 5, 5% or 0.05" in done.err


def test_init_in_a_pipe_shows_progress_and_knows_the_hook(project):
    grow(project, ["lone"])
    project.gate("install")
    done = project.gate("init")
    assert "replaying history: 0 of " in done.err
    assert "hook is already installed" in done.out and "blast-gate install" not in done.out


@pytest.mark.parametrize(
    ("url", "action"),
    [
        ("https://secret@github.com/team/blast-gate.git", "team/blast-gate@" + "a" * 40),
        ("ssh://git@github.com/team/gate", "team/gate@" + "a" * 40),
        ("https://git.example.org/team/gate.git", "OWNER/REPOSITORY@COMMIT"),
    ],
)
def test_init_names_the_action_that_the_gate_was_installed_from(project, tmp_path, monkeypatch, url, action):
    installed = tmp_path / "site/blast_radius_gate-0.2.0.dist-info"
    installed.mkdir(parents=True)
    origin = {"url": url, "vcs_info": {"vcs": "git", "commit_id": "a" * 40}}
    (installed / "direct_url.json").write_text(json.dumps(origin))
    monkeypatch.syspath_prepend(installed.parent)
    said = project.gate("init", "--workflow").out
    assert yaml.safe_load((project.root / WORKFLOW).read_text())["jobs"]["blast-gate"]["steps"][1]["uses"] == action
    assert ("replace OWNER" in said) == action.startswith("OWNER")
