"""What is not proved, in every format: suspects, possible callers and files that were not read."""

import json

import jsonschema
import pytest

from gate.forge.log import annotate
from gate.model import Change, Gap, Impact, PossibleCaller, Report, Violation
from gate.report import render
from gate.report.findings import findings
from gate.report.formats import text
from tests.report.samples import BASE, HEAD, doubting, failing
from tests.report.tools import document

FORMATS = ["text", "markdown", "sarif", "gitlab", "html"]


def written(report, format):
    return render(report, format).partition("<script>")[0]


def both():
    report, other = failing(), doubting()
    report.suspects = other.suspects
    report.violations += other.violations
    return report


def test_the_text():
    assert render(doubting(), "text").partition("\n")[2].rstrip() == (
        """\
  warn  2 references are probably broken. [suspect]

Suspects: probably broken, not proved
  `grand_total` was removed from `Cart`. [missing-member]
    Not proved: the receiver's type is unknown.
    bill.py:2  in bill
    mail.py:2  in mail
  Check each one. To silence one that is valid, see `blast-gate explain suspect`.

LOW  Cart.grand_total  cart.py:4  removed
    effect contract, reach LOW
    no confirmed dependents, but 2 suspects and 1 possible caller
    1 possible caller, matched by name alone and not counted
      audit.py:2  audit

Changed, but in no language that is read
  cart.html"""
    )


@pytest.mark.parametrize("format", FORMATS)
def test_suspects_follow_the_broken_sites_with_their_doubt(format):
    shown = written(both(), format)
    assert shown.index("has no member") < shown.index("was removed from") < shown.index("type is unknown")
    assert "bill.py" in shown and "mail.py" in shown


@pytest.mark.parametrize("format", FORMATS)
def test_a_possible_caller_has_its_place(format):
    assert "audit.py:2" in written(doubting(), format)


@pytest.mark.parametrize(("action", "level", "command"), [("warn", "warning", "warning"), ("fail", "error", "error")])
def test_a_suspect_has_the_level_that_the_policy_gave(action, level, command):
    log = json.loads(render(doubting(action), "sarif"))
    jsonschema.Draft7Validator(document("sarif.json")).validate(log)
    (run,) = log["runs"]
    assert (run["results"][0]["level"], run["results"][0]["properties"]) == (level, {"suspect": True})
    assert "proves" not in json.dumps(run["tool"])
    first = next(annotate(findings(doubting(action))))
    assert first.startswith(f"::{command} file=bill.py,line=2,title=Suspect reference in bill::Suspect: ")


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_one_message_is_said_once_for_several_doubts(format):
    report = doubting()
    report.suspects[1].doubt = "templates are not analysed"
    shown = render(report, format)
    assert shown.count("was removed from") == 1 and "2 suspects and 1 possible caller" in shown
    assert shown.index("unknown") < shown.index("bill.py") < shown.index("templates") < shown.index("mail.py")


def test_a_failure_by_suspects_says_how_to_go_on():
    ways = render(doubting("fail"), "text").partition("What to do")[2]
    assert "Fix the suspects" in ways and "--trailer" in ways and "Deal with" not in ways


def test_a_rule_named_suspect_is_not_taken_for_the_check():
    report = doubting()
    report.violations.append(Violation("suspect", "fail", "Ask first.", symbols=["cart.py"], custom=True))
    assert [(one.rule, one.level) for one in findings(report)][:2] == [
        ("suspect", "error"),
        ("missing-member", "warning"),
    ]


UNREAD = Gap("old.py", "a syntax error, where `grand_total` may be used")


@pytest.mark.parametrize(
    ("kept", "words"),
    [
        ("suspects", "no confirmed dependents, but 2 suspects"),
        ("possible", "no confirmed dependents, but 3 possible callers"),
        ("gaps", "no confirmed dependents, but 1 unread file that spells its name"),
    ],
)
def test_no_format_says_no_dependents_while_there_is_a_lead(kept, words):
    report = doubting()
    report.changes.append(Change("cart.py::Cart.total", "added", "cart.py", 4, risk="LOW"))
    report.gaps = [UNREAD] * (kept == "gaps")
    report.suspects *= kept == "suspects"
    if kept != "possible":
        report.changes[0].possible_callers, report.changes[0].possible = 0, []
    assert words in render(report, "text")
    assert [format for format in FORMATS if "no dependents" in written(report, format)] == []


def test_impact_lists_a_bounded_number_of_possible_callers():
    impact = Impact(target="cart.py::Cart.grand_total", direction="upstream")
    assert "no dependents" in text.render_impact(impact)
    impact.gaps, impact.possible_callers = [UNREAD], 60
    impact.possible = [PossibleCaller(f"u{n}.py", f"u{n}.py", 1) for n in range(50)]
    folded, whole = (text.render_impact(impact, verbose=verbose) for verbose in (False, True))
    assert "but 60 possible callers and 1 unread file" in folded
    assert (folded.count("top level"), "and 45 more" in folded) == (15, True)
    assert (whole.count("top level"), "and 10 more" in whole) == (50, True)


@pytest.mark.parametrize(
    ("source", "others", "words"),
    [
        ([], ["a.html", "b.sql"], "PASS - not analysed: a.html, b.sql (in no language that is read) |"),
        (["a.py"], list("bcdef"), "PASS - no symbol changed in 1 source file; not analysed: b, c, d and 2 more |"),
    ],
)
def test_a_quiet_report_names_what_it_did_not_read_in_one_line(source, others, words):
    report = Report(base=BASE, head=HEAD, files=source + others, not_analysed=others)
    (line,) = render(report, "text").splitlines()
    assert words in line
    for whole in (text.render(report, verbose=True), render(report, "markdown")):
        assert all(path in whole.replace("`", " ").replace(",", " ").split() for path in others)


def test_a_file_name_in_the_markdown_title_is_code():
    report = Report(base=BASE, head=HEAD, files=["@team *x*.md"], not_analysed=["@team *x*.md"])
    assert "Not analysed: `@team *x*.md`" in render(report, "markdown")
