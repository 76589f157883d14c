"""The line that explains a level, and the line for harmless changes, in every format."""

import pytest

from gate.model import Broken, Change, Counts, Report
from gate.policy.judge import judge
from gate.policy.load import parse_policy
from gate.policy.risk import rate_changes
from gate.report import levels, render
from gate.report.findings import findings
from gate.report.formats import text
from tests.report.samples import BASE, HEAD, dependent

POPULAR, ROUTES = Counts(31, 31), Counts(2, 9, processes=6)


def change(name="tax", effect="behaviour", reasons=("its body changed",), counts=POPULAR, updated=False, **fields):
    symbol = f"lib.py::{name}"
    users = [dependent("app.py::home", 1, symbol, module="app", edited=updated, updated=updated)]
    return Change(symbol, "body", "lib.py", 4, None, effect, list(reasons), counts=counts, dependents=users, **fields)


def logged(name="wrap"):
    return change(name, "neutral", ["only a log statement"])


def report_of(*changes, policy="", **fields):
    policy = parse_policy(policy.encode(), "p.yaml")
    rated = rate_changes(list(changes), policy, 1_000_000)
    report = Report(base=BASE, head=HEAD, risk=rated[0].risk, changes=rated, files=["lib.py"], **fields)
    report.violations = judge(report, policy, lambda path: False)
    return report


@pytest.mark.parametrize(
    ("edit", "line"),
    [
        (change(), "effect behaviour, reach CRITICAL"),
        (change(effect="contract", reasons="abcdef"), "effect contract (a; b; c; d; 2 more), reach CRITICAL"),
        (logged(), "(only a log statement), reach CRITICAL, lowered to LOW: no existing use is affected"),
        (change(counts=ROUTES), "reach CRITICAL, lowered to HIGH: the radius is narrow for this repository"),
        (change(rated_counts=Counts()), "lowered to LOW: this change updates all 31 callers outside tests"),
        (change(counts=Counts(1, 40), rated_counts=Counts()), "this change updates its only caller outside tests"),
        (
            change(rated_counts=Counts(30, 30)),
            "still CRITICAL: this change updates 1 of 31 callers outside tests, "
            "which leaves 30 direct dependents (CRITICAL from 30)",
        ),
        (
            change(counts=Counts(31, 40, 6), rated_counts=ROUTES),
            "updates 29 of 31 callers outside tests, and the rest is a narrow radius for this repository",
        ),
    ],
)
def test_the_line(edit, line):
    assert levels.explain(report_of(edit).changes[0]).endswith(line)


@pytest.mark.parametrize("format", ["text", "markdown", "html", "sarif", "gitlab"])
def test_every_format_explains_the_level_and_folds_the_harmless(format):
    edit = change(effect="contract", reasons=["became async"], rated_counts=Counts(6, 6), updated=True)
    out = render(report_of(edit, *map(logged, ["one", "three", "two", "unnamed"])), format)
    assert (
        "effect contract (became async), reach CRITICAL, lowered to MEDIUM: this change updates 25 of 31 callers "
        "outside tests, which leaves 6 direct dependents (MEDIUM from 5)"
    ) in out
    assert (
        "4 harmless changes, rated LOW: " in out and "(neutral: only a log statement; reach CRITICAL) and 1 more" in out
    )
    assert format in ("html", "sarif") or "unnamed" not in out


def test_the_whole_counts_are_not_mixed_with_the_rated_ones():
    report = report_of(change(rated_counts=Counts(6, 6), updated=True))
    assert "\n    31 direct dependents\n" in text.render(report) and "home  (updated)" in text.render(report)
    assert "body changed: 31 direct dependents<br>" in render(report, "markdown")


def test_the_comment_shows_both_signatures():
    edit = change(old_signature="def tax(net)", new_signature="def tax(net,\n    rate)")
    assert "<br>was `def tax(net)`<br>now `def tax(net, rate)`<br>" in render(report_of(edit), "markdown")


def test_harmless_changes_alone_take_one_line_and_one_note():
    report = report_of(logged("one"), logged("two"))
    assert len(text.render(report).splitlines()) == 4 and "hop 1" in text.render(report, verbose=True)
    assert [(one.level, one.title) for one in findings(report)] == [("note", "LOW risk: 2 harmless changes")]


@pytest.mark.parametrize(
    "fields",
    [
        {"policy": "rate_by: reach"},
        {"policy": "rules: [{name: r, when: {effect: neutral}}]"},
        {"suspects": [Broken("app.py", 1, "app.py::home", "missing-member", "gone", cause="lib.py::wrap")]},
    ],
)
def test_a_harmless_change_that_needs_attention_is_not_folded(fields):
    out = text.render(report_of(logged(), **fields))
    assert "harmless" not in out and "hop 1" in out
