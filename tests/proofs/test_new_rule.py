"""A rule is one file: dropped into the package, it is inspected, judged, reported, silenced and explained."""

import sys

import pytest

from gate.proofs import inspection, rules

RULE = """
from gate.facts.file import CALLS
from gate.languages.proofs import CERTAIN
from gate.proofs.faults import Fault
from gate.proofs.rule import Inspects, Rule

MEANINGS = []


class PaysItself(Rule):
    name = "pays-itself"
    explanation = "Both arguments of `pay` are the same. Pay someone else."
    inspects = (Inspects(kinds=[CALLS], has_targets=True),)

    def concerns(self, use):
        MEANINGS.append(use.name)
        return use.found.targets[0].decl.name == "pay"

    def inspect(self, use):
        payer, payee = use.ref.expr.args
        return self.fault(use, CERTAIN) if payer == payee else ()

    def inspect_declarations(self, resolver, path, facts):
        named = [symbol for symbol in facts.symbols if symbol.name == "pay_self"]
        return [Fault(f"{path}::{each.qualified}", each.start_line, self.name, each.name, True) for each in named]

    def message(self, fault, cause):
        return f"`{fault.name}` pays the payer; name another payee."


RULE = PaysItself()
"""
BANK = "ANN = object()\nBOB = object()\ndef pay(payer, payee): ...\n"
SOUND = "from bank import ANN, BOB, pay\ndef run():\n    pay(ANN, BOB)\n"
WRONG = SOUND + "    pay(BOB, BOB)\n"


@pytest.fixture(autouse=True)
def new_rule(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("rules")
    (folder / "pays_itself.py").write_text(RULE)
    monkeypatch.setattr(rules, "__path__", [*rules.__path__, str(folder)])
    forget_rules()
    yield
    forget_rules()


def forget_rules():
    sys.modules.pop("gate.proofs.rules.pays_itself", None)
    rules.all_rules.cache_clear()
    inspection.rules_asking_for.cache_clear()


def broken(project, base, head):
    project.commit({"bank.py": BANK, "shop.py": base})
    project.commit({"shop.py": head})
    return [(site["line"], site["rule"], site["message"]) for site in project.check()["broken"]]


def test_it_sees_a_well_formed_call_that_follows_a_sound_one_of_the_same_meaning(project):
    assert broken(project, SOUND, WRONG) == [(4, "pays-itself", "`pay` pays the payer; name another payee.")]
    sarif = project.gate("check", "--base", "HEAD~1", "--format", "sarif").json
    assert "pays-itself" in [result["ruleId"] for result in sarif["runs"][0]["results"]]


def test_a_fault_that_the_base_had_is_not_reported(project):
    assert broken(project, WRONG, WRONG + "    print()\n") == []


def test_it_sees_declarations(project):
    assert [line for line, _, _ in broken(project, SOUND, SOUND + "def pay_self(): ...\n")] == [4]


def test_a_meaning_is_weighed_once_a_file(project):
    project.commit({"bank.py": BANK, "shop.py": SOUND + "    pay(BOB, ANN)\n" * 5})
    assert project.gate("index").code == 0
    assert sys.modules["gate.proofs.rules.pays_itself"].MEANINGS.count("pay") == 1


def test_the_policy_can_silence_it(project):
    project.write({".blast-gate.yaml": "silence: [{symbol: 'shop.py::run', rule: pays-itself, reason: A refund.}]\n"})
    assert broken(project, SOUND, WRONG) == []
    assert [each["site"]["rule"] for each in project.check()["silenced"]] == ["pays-itself"]


def test_explain_knows_it(project):
    project.commit({"bank.py": BANK})
    assert "Pay someone else." in project.gate("explain", "pays-itself").out
