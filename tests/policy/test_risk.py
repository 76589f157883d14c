"""The three rules that lower a reach to a risk, and what they leave alone."""

import pytest

from gate.model import Counts, Reason
from gate.policy.explain import explanations
from gate.policy.load import parse_policy
from gate.policy.risk import is_wide, rate_changes
from tests.policy.sample import library, sources
from tests.policy.test_judge import change, violations

POPULAR, ROUTES, MODULES = Counts(30, 30), Counts(4, 29, processes=6), Counts(4, 29, modules=5)
SMALL, HUGE = 30, 1_000_000
"""Sizes of a repository: one that those radii fill, and one in which they are lost."""


def rated(policy, size, **fields):
    (found,) = rate_changes([change(**fields)], parse_policy(policy.encode(), "p.yaml"), size)
    assert found.counts == fields["counts"]
    return found


@pytest.mark.parametrize(
    ("policy", "counts", "fields", "expected"),
    [
        ("", POPULAR, {"effect": "neutral"}, ("LOW", "effect")),
        ("", POPULAR, {"effect": "additive"}, ("LOW", "effect")),
        ("", POPULAR, {"effect": "behaviour"}, ("CRITICAL", None)),
        ("", POPULAR, {"effect": "contract"}, ("CRITICAL", None)),
        ("", Counts(4, 200), {}, ("CRITICAL", None)),
        ("", POPULAR, {"rated_counts": Counts()}, ("LOW", "updated-callers")),
        ("", POPULAR, {"rated_counts": Counts(6, 6)}, ("MEDIUM", "updated-callers")),
        ("", Counts(40, 40), {"rated_counts": POPULAR}, ("CRITICAL", None)),
        ("", ROUTES, {}, ("HIGH", "not-wide")),
        ("", Counts(30, 60, 6), {"rated_counts": ROUTES}, ("HIGH", "not-wide")),
        ("thresholds: {high: off}", ROUTES, {}, ("HIGH", "not-wide")),
        ("thresholds: {critical: {processes: 5}}", ROUTES, {}, ("CRITICAL", None)),
        ("thresholds: {CRITICAL: {modules: 5}}", MODULES, {}, ("CRITICAL", None)),
        ("thresholds: {critical: {modules: 5}}", ROUTES, {}, ("HIGH", "not-wide")),
        ("rate_by: reach", POPULAR, {"effect": "neutral"}, ("CRITICAL", None)),
        ("rate_by: reach", POPULAR, {"rated_counts": Counts()}, ("CRITICAL", None)),
        ("rate_by: reach", ROUTES, {}, ("CRITICAL", None)),
    ],
)
def test_a_critical_reach_in_a_large_repository(policy, counts, fields, expected):
    found = rated(policy, HUGE, counts=counts, **fields)
    assert (found.reach, found.risk, found.lowered_by) == ("CRITICAL", *expected)


@pytest.mark.parametrize("counts", [ROUTES, MODULES])
def test_processes_or_modules_are_critical_just_where_the_radius_is_wide(counts):
    assert is_wide(counts, SMALL) and not is_wide(counts, HUGE)
    for size in (SMALL, 100, 300, 1_000, 3_000, HUGE):
        assert rated("", size, counts=counts).risk == ("CRITICAL" if is_wide(counts, size) else "HIGH")


def test_the_reason_of_a_narrow_radius_is_the_limit_of_its_own_level():
    assert rated("", HUGE, counts=ROUTES).reason == Reason("processes", 6, 3)


@pytest.mark.parametrize(
    ("fields", "actions"),
    [
        ({"counts": ROUTES}, ["fail"]),
        ({"counts": POPULAR, "effect": "neutral"}, []),
        ({"counts": POPULAR, "rated_counts": Counts(6, 6)}, ["warn"]),
    ],
)
def test_strict_stops_a_narrow_radius_and_passes_a_harmless_edit(fields, actions):
    assert [one.action for one in violations("extends: strict", change(**fields), size=HUGE)] == actions


@pytest.mark.parametrize(
    ("policy", "ending"),
    [
        ("", "f reaches 6 direct dependents, not counting updated callers (MEDIUM from 5)."),
        ("rate_by: reach", "f reaches 30 direct dependents (CRITICAL from 30)."),
    ],
)
def test_the_violation_gives_the_counts_that_were_rated(policy, ending):
    (found,) = violations(policy, change(counts=POPULAR, rated_counts=Counts(6, 6)))
    assert found.message.endswith(ending)


@pytest.mark.parametrize(
    ("when", "expected"),
    [
        ("effect: neutral", "n"),
        ("effect: [behaviour, Contract]", "b c"),
        ("effect: contract, kind: body", ""),
        ("changes: '*', effect: additive", ""),
        ("counts: {direct: 30}", "b n"),
        ("risk: critical", "b"),
    ],
)
def test_rules_see_the_effect_the_whole_counts_and_the_lowered_risk(when, expected):
    changes = [
        change("n", counts=POPULAR, effect="neutral"),
        change("b", counts=POPULAR),
        change("c", "removed", effect="contract"),
    ]
    found = violations(f"rules: [{{name: r, when: {{{when}}}}}]", *changes, files=["schema.sql"])
    assert [symbol for one in found if one.custom for symbol in one.symbols] == expected.split()


def test_a_rule_on_the_effect_says_so():
    (found,) = violations("rules: [{name: r, when: {effect: [contract, behaviour]}}]", change())
    assert found.message == "f has the effect behaviour (rule: effect contract or behaviour)."


@pytest.mark.parametrize(
    ("policy", "name", "words"),
    [
        ("", "risk", "lowered by three rules"),
        ("thresholds: {critical: {modules: 9, processes: off}}", "risk", "holds for any radius (here: modules)."),
        ("rate_by: reach", "risk", "its risk is its reach."),
        ("rate_by: reach", "rate_by", "Here rate_by is reach."),
    ],
)
def test_explain_follows_the_policy(policy, name, words):
    (found,) = [one for one in explanations(parse_policy(policy.encode(), "p.yaml")) if one.name == name]
    assert words in found.text


def test_a_log_statement_passes_while_impact_and_reach_keep_the_matrix(project):
    lib = "import logging\n\n" + library()["lib.py"]
    project.commit(sources() | {"lib.py": lib})
    project.commit({"lib.py": lib.replace("def wide():\n", 'def wide():\n    logging.info("called")\n')})
    report = project.check()
    (found,) = report["changes"]
    assert (report["verdict"], found["reach"], found["risk"]) == ("pass", "CRITICAL", "LOW")
    assert found["counts"]["direct"] == len(found["dependents"]) == 31
    assert project.gate("impact", "lib.py::wide").out.startswith("CRITICAL")
    project.write({"reach.yaml": "rate_by: reach"})
    done = project.gate("check", "--base", "HEAD~1", "--policy", str(project.root / "reach.yaml"))
    assert done.code == 1 and "(only a log statement), reach CRITICAL, not lowered: rate_by is reach" in done.out


@pytest.mark.parametrize(("size", "least"), [(12, 4), (170, 30), (4_000, 400)])
def test_the_least_wide_radius(size, least):
    assert is_wide(Counts(total=least), size) and not is_wide(Counts(total=least - 1), size)
