import json

import jsonschema
import pytest

from gate.model import Gap, Report, Violation
from gate.report import render
from gate.report.findings import findings
from tests.report.samples import AWKWARD, BASE, HEAD, LOAD, failing, saying
from tests.report.tools import document


def test_findings_come_worst_first_at_the_level_that_the_policy_gave():
    report = failing()
    report.violations[0].action = "warn"
    report.violations.append(Violation("db-contract", "fail", "Ask first.", symbols=[LOAD], custom=True))
    report.gaps = [Gap("x.rb", "not supported")]
    assert [(one.rule, one.level, one.path, one.line) for one in findings(report)] == [
        ("risk", "error", "db.py", 3),
        ("db-contract", "error", "db.py", 3),
        ("missing-member", "warning", "auth.py", 12),
        ("gap", "note", "x.rb", None),
    ]


def test_fingerprints_survive_moved_lines_and_new_callers_and_never_collide():
    def fingerprints(report):
        report.broken *= 2
        return [item["fingerprint"] for item in json.loads(render(report, "gitlab"))]

    first = fingerprints(failing())
    assert first == fingerprints(failing(line=90, callers=3)) and len(set(first)) == 3


def test_code_quality_has_what_gitlab_needs():
    item = json.loads(render(failing(), "gitlab"))[0]
    del item["fingerprint"]
    assert item == {
        "description": "`Row` has no member `role`.",
        "check_name": "blast-gate/missing-member",
        "severity": "blocker",
        "location": {"path": "auth.py", "lines": {"begin": 12}},
    }
    assert json.loads(render(Report(base=BASE, head=HEAD), "gitlab")) == []


@pytest.mark.parametrize("report", [Report(base=BASE, head=HEAD), failing(callers=50), *map(saying, AWKWARD)])
def test_sarif_validates(report):
    log = json.loads(render(report, "sarif"))
    jsonschema.Draft7Validator(document("sarif.json")).validate(log)
    (run,) = log["runs"]
    assert len(run["results"]) == len(findings(report))
    for result in run["results"]:
        assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
        assert not set(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]) & set(" :#<\\")


def test_sarif_keeps_the_worst_results_within_githubs_limit():
    report = failing()
    report.gaps = [Gap(f"{n}.rb", "not supported") for n in range(5001)]
    (run,) = json.loads(render(report, "sarif"))["runs"]
    assert (len(run["results"]), run["properties"]["omittedResults"], run["results"][0]["level"]) == (5000, 3, "error")
