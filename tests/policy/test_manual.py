"""Runs the examples of docs/policy.md."""

import re
import shlex

import jsonschema
import pytest
import yaml

from gate.policy.globs import Glob
from gate.policy.load import preset
from tests.policy.sample import library, sources
from tests.policy.test_load import SCHEMA
from tests.support import ROOT

PAGE = (ROOT / "docs" / "policy.md").read_text("utf-8")
SECTIONS = dict(re.findall(r"^## (.*?)\n(.*?)(?=^## |\Z)", PAGE, re.MULTILINE | re.DOTALL))
TOKENS = "def issue():\n    return 1\n\n\ndef revoke():\n    return 2\n"
BASE = sources() | {
    "tokens.py": TOKENS,
    "src/auth/login.py": "import tokens\n\n\ndef login():\n    return tokens.issue()\n",
    "src/billing/pay.py": "import tokens\n\n\ndef pay():\n    return tokens.revoke()\n",
    "jobs/nightly.py": "import tokens\n\n\ndef run():\n    return tokens.revoke()\n",
    "qa/smoke.py": "import tokens\n\n\ndef smoke():\n    return tokens.revoke()\n",
    "examples/a.py": "X = 1\n",
    "vendor/ours/a.py": "X = 1\n",
    "migrations/1.sql": "select 1;\n",
}
WITHOUT_ISSUE = {"tokens.py": TOKENS.partition("\n\n\n")[2]}


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def rows(section):
    return [re.findall("`(.*?)`", line) for line in SECTIONS[section].split("\n") if line.startswith("| `")]


@pytest.fixture
def under(project):
    def under(section, files, message="Change"):
        (policy,) = blocks(SECTIONS[section], "yaml")
        jsonschema.validate(yaml.safe_load(policy), SCHEMA)
        project.commit(BASE | {".blast-gate.yaml": policy})
        project.commit(files, message)
        report = project.check()
        assert not [notice for notice in report["notices"] if "matches" in notice]
        return report

    return under


VERDICTS = {
    "Presets": (WITHOUT_ISSUE | library(wide=1), {"broken": "fail", "risk": "warn"}),
    "Thresholds": (library(wide=1), {"risk": "warn"}),
    "Rules": (
        {"tokens.py": TOKENS.replace("issue()", "issue(ttl=1)"), "migrations/2.sql": "select 2;"} | library(some=1),
        {"risk": "warn", "auth-contract": "fail", "untested-reach": "warn", "migrations": "warn"},
    ),
    "Silencing a broken site": (WITHOUT_ISSUE, {}),
}


def test_every_policy_on_the_page_is_run():
    shown = {name for name, text in SECTIONS.items() if blocks(text, "yaml")}
    assert shown == {*VERDICTS, "Excluded paths", "Tests, modules and entry points", "Waivers"}


@pytest.mark.parametrize("section", VERDICTS)
def test_verdicts(under, section):
    files, expected = VERDICTS[section]
    assert {one["rule"]: one["action"] for one in under(section, files)["violations"]} == expected


def test_excluded_paths(under):
    report = under("Excluded paths", {"examples/a.py": "X = 2\n", "vendor/ours/a.py": "X = 2\n"})
    assert [change["id"] for change in report["changes"]] == ["vendor/ours/a.py::X"]


def test_declarations(under):
    report = under("Tests, modules and entry points", {"tokens.py": TOKENS.replace("2", "3")})
    (change,) = report["changes"]
    assert [test["id"] for test in report["tests"]] == ["qa/smoke.py::smoke"]
    assert "billing" in [module["name"] for module in change["modules"]]
    assert [process["entry"] for process in change["processes"]] == ["jobs/nightly.py::run"]


def test_waivers(under):
    report = under("Waivers", library(wide=1), "Change\n\nRisk-Accepted: agreed")
    assert (report["verdict"], report["violations"][0]["waived_by"]["reason"]) == ("warn", "agreed")


def test_commands(project):
    project.commit(sources() | {"candidate.yaml": "extends: strict"})
    project.commit(library(wide=1))
    assert project.check()["verdict"] == "fail"
    for line in "".join(blocks(PAGE, "sh")).splitlines():
        program, *words = shlex.split(line, comments=True)
        if program == "git":
            project.git(*words)
        else:
            done = project.gate(*words)
            assert (done.code, bool(done.out)) == (0, True), done.err
    assert project.check()["verdict"] == "warn"


def test_the_error(project):
    project.commit({".blast-gate.yaml": "version: 1\nfail-on: high\n"})
    done = project.gate("check")
    assert (done.code, [done.err]) == (2, blocks(PAGE, "text"))


def test_the_tables():
    default = preset("default")
    assert {name for row in rows("Keys") for name in row} >= SCHEMA["properties"].keys()
    for key, value, *_ in rows("Keys")[1:11]:
        assert str(getattr(default, key)) == value
    for level, limits in default.thresholds.items():
        line = re.search(rf"^\| `{level}`.*", SECTIONS["Thresholds"], re.MULTILINE)[0]
        assert re.findall(r"\d+", line) == [str(limit) for limit in limits.values()]
    assert len(rows("Globs")) > 5
    for glob, yes, no in rows("Globs"):
        assert (Glob(glob).matches(yes), Glob(glob).matches(no)) == (True, False), glob
