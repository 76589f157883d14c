"""Suspects under the policy, from a real change: a method is removed, and untyped callers stay."""

import pytest

from gate.agents.tools import Tools
from gate.forge.waivers import reached_owners
from gate.model import Violation
from gate.policy.owners import CodeOwners
from tests.report.samples import doubting

ACCEPTED = "Change\n\nBlast-Radius-Accepted: a mixin supplies it"
SILENCER = "silence: [{symbol: 'bill.py::bill', reason: A mixin supplies it.}]\n"


def cart(*methods):
    return {
        "cart.py": "class Cart:\n" + "\n".join(f"    def {name}(self):\n        return {name!r}\n" for name in methods)
    }


@pytest.fixture
def removed(project):
    def removed(policy="", message="Change"):
        callers = {"bill.py": "def bill(cart):\n    cart.empty_out()\n    return cart.grand_total()\n"}
        others = {".blast-gate.yaml": policy, "CODEOWNERS": "bill.py @billing\n"}
        project.commit(cart("size", "empty_out", "grand_total") | callers | others)
        project.commit(cart("size", "empty_out"), message)
        return project

    return removed


def test_by_default_a_suspect_warns_and_its_owner_is_named(removed):
    project = removed()
    report = project.check()
    assert (report["verdict"], [(site["path"], site["line"]) for site in report["suspects"]]) == (
        "warn",
        [("bill.py", 3)],
    )
    assert report["owners"] == [{"owner": "@billing", "paths": ["bill.py"]}]
    answer = Tools(project.root).detect_changes(base="HEAD~1")
    assert "Suspects" in answer and "bill.py:3" in answer and "no dependents" not in answer
    assert "possible callers: bill (bill.py:2)" in project.gate("augment", "empty_out").out


def test_a_trailer_waives_the_suspects_that_its_author_saw(removed):
    project = removed("extends: strict", ACCEPTED)
    (violation,) = project.check()["violations"]
    assert (violation["action"], violation["waived_by"]["reason"]) == ("warn", "a mixin supplies it")
    project.commit(cart("size"))
    later = project.gate("check", "--base", "HEAD~2", "--format", "json")
    assert (later.code, len(later.json["suspects"])) == (1, 2)
    assert "does not cover bill.py::bill" in later.json["notices"][0]


def test_a_silencer_sets_a_suspect_aside_until_it_is_stale(removed):
    project = removed(SILENCER)
    report = project.check()
    assert (report["verdict"], report["suspects"], report["notices"]) == ("pass", [], [])
    assert [one["site"]["line"] for one in report["silenced"]] == [3]
    project.commit({"cart.py": cart("size", "empty_out")["cart.py"] + "X = 1\n"})
    assert "no longer matches a broken reference or a suspect" in project.check()["notices"][0]


def test_ignored_suspects_are_left_out(removed):
    report = removed("on_suspect: ignore").check()
    assert (report["verdict"], report["suspects"], report["silenced"]) == ("pass", [], [])


def test_history_counts_suspects(removed):
    project = removed("on_suspect: fail")
    result = project.gate("backtest", "--format", "json").json
    assert (result["with_suspects"], result["causes"], result["changes"][0]["suspects"]) == (1, {"suspect": 1}, 1)
    assert "Suspects  in 1 change" in project.gate("backtest", "--fail-on", "never").out
    assert "1 change had suspects" in project.gate("init", "--force").out
    assert "on_suspect: warn" in (project.root / ".blast-gate.yaml").read_text()


@pytest.mark.parametrize("name", ["suspect", "on_suspect", "on-suspect", "[suspect]", "Suspects"])
def test_explain_takes_the_check_or_its_key(project, name):
    project.write({".blast-gate.yaml": "extends: strict"})
    (found,) = project.gate("explain", name, "--format", "json").json["rules"]
    assert "a suspect fails the change (on_suspect)" in found["text"] and "can be accepted by" in found["text"]


def test_the_owner_of_a_failing_suspect_may_approve_it():
    report = doubting("fail")
    report.violations = [Violation("suspect", "fail", "", symbols=["bill.py::bill"], waivable=True)]
    assert reached_owners(report, CodeOwners("* @core\nbill.py @billing")) == ["@billing"]
