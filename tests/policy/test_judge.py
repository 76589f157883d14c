import pytest

from gate.check import with_fail_on
from gate.model import Broken, Change, Counts, Dependent, Gap, Reason, Report, path_of
from gate.policy import rate
from gate.policy.judge import judge, verdict
from gate.policy.load import parse_policy, preset
from gate.policy.risk import rate_changes


def change(id="core.py::f", kind="body", reaches=(), tested=(), counts=None, **more):
    dependents = [Dependent(d, 1, id, "CALLS", 0.9, False, path_of(d), 1, tested=d in tested) for d in reaches]
    counts = counts or Counts(len(reaches), len(reaches))
    return Change(id, kind, path_of(id), 1, counts=counts, dependents=dependents, **more)


def violations(text, *changes, fail_on=None, size=0, **found):
    policy = with_fail_on(parse_policy(text.encode(), "p.yaml"), fail_on)
    rated = rate_changes(list(changes), policy, size)
    report = Report(base="a", head="b", changes=rated, risk=rated[0].risk if rated else "NONE", **found)
    return judge(report, policy, lambda path: "excluded" in path)


@pytest.mark.parametrize(
    ("count", "limit", "below", "level"),
    [
        ("direct", 5, "LOW", "MEDIUM"),
        ("total", 30, "LOW", "MEDIUM"),
        ("direct", 15, "MEDIUM", "HIGH"),
        ("total", 100, "MEDIUM", "HIGH"),
        ("processes", 3, "LOW", "HIGH"),
        ("modules", 3, "LOW", "HIGH"),
        ("direct", 30, "HIGH", "CRITICAL"),
        ("total", 200, "HIGH", "CRITICAL"),
        ("processes", 5, "HIGH", "CRITICAL"),
        ("modules", 5, "HIGH", "CRITICAL"),
    ],
)
def test_the_default_matrix(count, limit, below, level):
    assert rate(Counts(**{count: limit}), preset("default")) == (level, Reason(count, limit, limit))
    assert rate(Counts(**{count: limit - 1}), preset("default"))[0] == below


def test_changes_come_riskiest_first_and_tests_have_no_risk():
    changes = [
        change("t", counts=Counts(99), test=True),
        change("b"),
        change("a"),
        change("z", counts=Counts(modules=3)),
    ]
    rated = rate_changes(changes, preset("default"))
    assert [(one.id, one.risk) for one in rated] == [("z", "HIGH"), ("a", "LOW"), ("b", "LOW"), ("t", "NONE")]


def test_a_risk_violation_names_the_count_and_its_limit():
    (found,) = violations("", change(counts=Counts(31, 31)), change("core.py::g", counts=Counts(6, 6)))
    assert (
        found.message == "Risk is CRITICAL and fail_on is critical: f reaches 31 direct dependents (CRITICAL from 30)."
    )
    assert (found.rule, found.action, found.symbols) == ("risk", "fail", ["core.py::f"])


@pytest.mark.parametrize(
    ("text", "fail_on", "expected"),
    [
        ("", None, "broken:fail risk:warn r:fail gap:warn"),
        ("extends: strict", None, "broken:fail risk:fail r:fail gap:fail"),
        ("extends: advisory", None, "broken:warn risk:warn r:warn gap:warn"),
        ("extends: strict\nwarn_on: never", "never", "broken:warn risk:warn r:warn gap:warn"),
        ("extends: strict\nfail_on: never", None, "broken:fail risk:warn r:fail gap:fail"),
        ("warn_on: critical", "Medium", "broken:fail risk:fail r:fail gap:warn"),
        ("warn_on: off\non_broken: off\non_gap: off\non_rule: off", "never", ""),
    ],
)
def test_actions(text, fail_on, expected):
    found = violations(
        text + "\nrules: [{name: r, when: {kind: body}}]",
        change(counts=Counts(15, 15)),
        fail_on=fail_on,
        broken=[Broken("a.py", 1, "a.py", "missing", "gone")],
        gaps=[Gap("a.kt", "not supported")],
    )
    assert " ".join(f"{one.rule}:{one.action}" for one in found) == expected
    assert verdict(found) == ("fail" if "fail" in expected else "warn" if expected else "pass")


@pytest.mark.parametrize(
    ("text", "fail_on", "action"),
    [
        ("", None, "warn"),
        ("extends: advisory", None, "warn"),
        ("extends: strict", None, "fail"),
        ("extends: strict", "never", "warn"),
        ("extends: strict\non_broken: warn", None, "warn"),
        ("on_broken: ignore", None, "warn"),
        ("on_broken: warn\non_suspect: fail", None, "fail"),
        ("on_suspect: off", None, None),
    ],
)
def test_on_suspect(text, fail_on, action):
    found = violations(text, fail_on=fail_on, suspects=[Broken("a.py", 1, "a.py::f", "missing-member", "gone")])
    expected = [("suspect", action, ["a.py::f"], True)] if action else []
    assert [(one.rule, one.action, one.symbols, one.waivable) for one in found] == expected


def test_a_rule_may_still_be_named_suspect():
    (found,) = violations("rules: [{name: suspect, when: {kind: body}}]", change())
    assert (found.rule, found.custom) == ("suspect", True)


FILES = ["lib/a.py", "lib/cosmetic.py", "lib/excluded.sql", "lib/schema.sql"]
CHANGES = (
    change("lib/a.py::f", "signature", ["auth/x.py::p", "web/y.py::q", "web/y.py::r"], tested=["auth/x.py::p"]),
    change("lib/b.py::g", "body", ["auth/x.py::s"], counts=Counts(5, 9)),
    change("old/c.py::h", "moved", moved_to="lib/c.py::h"),
    change("lib/a_test.py::t", "removed", test=True),
)


@pytest.mark.parametrize(
    ("when", "expected"),
    [
        ("changes: lib", "g f h t lib/schema.sql"),
        ("changes: [lib, '!*.py']", "lib/schema.sql"),
        ("changes: 'lib/*::f'", "f"),
        ("changes: lib, kind: [removed, moved]", "h"),
        ("reaches: auth", "g f"),
        ("reaches: lib", ""),
        ("reaches: web, kind: body", ""),
        ("reaches: auth, untested: yes", "g"),
        ("untested: 2", "f"),
        ("risk: medium", "g"),
        ("risk: low", "g f h"),
        ("counts: {direct: 3}", "g f"),
        ("counts: {direct: 3, total: 4}", "g"),
    ],
)
def test_conditions(when, expected):
    found = violations(f"warn_on: never\nrules: [{{name: r, when: {{{when}}}}}]", *CHANGES, files=FILES)
    assert [symbol.rpartition("::")[2] for one in found for symbol in one.symbols] == expected.split()


def test_a_rule_violation_names_what_was_measured_and_the_limit():
    (found,) = violations("rules: [{name: r, when: {counts: {direct: 2}}, message: Ask first.}]", CHANGES[0])
    assert (found.measured, found.limit) == ("f reaches 3 direct dependents", "direct 2 or more")
    assert found.message == "Ask first. f reaches 3 direct dependents (rule: direct 2 or more)."
