"""What makes a report quick to read: names that differ, members that fold, and a comment of bounded length."""

import re

import pytest

from gate.languages import dialect_of, language_of
from gate.model import Broken, Change, Gap, Process, Report, path_of
from gate.policy.judge import judge
from gate.policy.load import parse_policy
from gate.report import mermaid, render
from gate.report.formats import markdown, text
from gate.report.names import Names
from tests.report.samples import BASE, FIND, HEAD, LOAD, dependent, failing

BOATS, DOCKS = "app/boats/route.ts::GET", "app/docks/[id]/route.ts::GET"


def test_namesakes_are_told_apart_by_route_or_folder():
    expected = {
        BOATS: "GET /boats",
        DOCKS: "GET ([id]/route.ts)",
        "pages/api/tags.ts::handler": "handler (/api/tags)",
        "jobs.ts::handler": "handler (jobs.ts)",
        "out/mail/transport.py": "mail/transport.py",
        "out/sms/transport.py": "sms/transport.py",
        "a/x/m.py::send": "send (a/x/m.py)",
        "x/m.py::send": "send (x/m.py)",
        "shop/tax.py::rate": "rate",
        "shop/tax.py": "tax.py",
    }
    routes = [Process("GET /boats", BOATS, "route")]
    routes += [Process(f"{verb} /api/tags", "pages/api/tags.ts::handler", "route") for verb in ("GET", "POST")]
    name = Names(expected, routes)
    assert {id_: name(id_) for id_ in expected} == expected
    assert (name.beside_path(BOATS), name.beside_path(DOCKS)) == ("GET /boats", "GET")


def labels(chart):
    found = re.findall(r'\["(.*)"\](?::::(\w+))?$', chart, re.MULTILINE)
    return [(re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label), style) for label, style in found]


def test_the_graph_leads_to_broken_sites_first_and_then_to_entry_points():
    report = failing(callers=40)
    report.changes[0].dependents.append(dependent(BOATS, 1, LOAD, tested=True))
    report.changes[0].processes.append(Process("GET /boats", BOATS, "route"))
    report.broken.append(Broken("cli.py", 1, "cli.py", "missing-name", "It is gone.", cause="old.py::gone"))
    drawn = labels(mermaid.graph(report))
    assert drawn[:5] == [
        ("load", "changed"),
        ("find", ""),
        ("✗ Guard.check", "broken"),
        ("gone", "changed"),
        ("✗ cli.py", "broken"),
    ]
    assert drawn.index(("GET /boats", "")) < drawn.index(("job0", ""))
    assert "**1 route reached:** `GET /boats`" in render(report, "markdown")


def test_members_fold_into_their_type_unless_they_leave_something_behind():
    names = ["Cart", "Cart.add", "Cart.Line", "Cart.Line.price", "Cart.total"]
    moved = [Change(f"a.py::{one}", "moved", "a.py", 1, f"b.py::{one}", "contract", risk="LOW") for one in names]
    moved[-1].dependents = [dependent("shop.py::pay", 1, moved[-1].id)]
    report = Report(base=BASE, head=HEAD, files=["a.py"], changes=moved)
    for shown in (text.render(report), markdown.render(report).replace("`", "")):
        assert "moved to b.py, with 3 members" in shown and "Cart.total" in shown and "Cart.add" not in shown
        assert "no reference left behind" in shown
    assert "Cart.add" in text.render(report, verbose=True)


def test_a_comment_is_bounded_however_wide_the_radius():
    report = failing(callers=3000)
    comment = markdown.render(report, blob_url="https://example.org/o/r/blob")
    assert len(comment) < 5000 and "--verbose" in comment
    assert markdown.render(report, verbose=True).count("jobs/j") > 900


def test_a_warning_does_not_say_that_nothing_is_allowed():
    report = Report(base=BASE, head=HEAD, gaps=[Gap("a.rb", "not supported")])
    (warning,) = judge(report, parse_policy(b"", "p.yaml"), lambda path: False)
    assert warning.message == "1 file could not be fully analysed; on_gap makes that a warning."


@pytest.mark.parametrize(
    ("path", "source", "signature"),
    [
        ("a.py", 'def f(\n    a,  # first\n    b="#",\n):  # noqa\n    # Why.\n    pass\n', 'def f(a, b="#")'),
        ("a.ts", 'function f(a /* x */, // y\n b = "//") {}\n', 'function f(a, b = "//")'),
        ("a.go", "package a\nfunc f(\n\ta int, // x\n) {}\n", "func f(a int)"),
        ("a.rs", "fn f(\n    /// x\n    a: u8, // y\n) {}\n", "fn f(a: u8)"),
        ("A.java", "class A { void f(int a /* x */) // y\n {} }\n", "void f(int a)"),
        ("A.cs", "class A { void f(int a /* x */) // y\n {} }\n", "void f(int a)"),
        ("a.c", "int f(int a /* x */) // y\n{ return a; }\n", "int f(int a)"),
    ],
)
def test_a_signature_holds_no_comment(path, source, signature):
    dialect = dialect_of(path)
    facts = language_of(dialect.family).read(source.encode(), dialect.name)
    assert facts.symbols[-1].signature == signature


def test_downstream_of_a_type_says_that_it_leaves_out_the_members(project, tmp_path):
    project.commit({"m.py": "def tax(): ...\n\n\nclass Cart:\n    def total(self):\n        return tax()\n"})
    asked = ("impact", "Cart", "--direction", "downstream")
    assert "The walk does not start at its 1 member; --include-members adds that." in project.gate(*asked).out
    assert project.gate(*asked, "--include-members", "-o", str(tmp_path / "out.txt")).out == ""
    written = (tmp_path / "out.txt").read_text()
    assert "m.py:6  tax" in written and "does not start" not in written


def test_a_handler_of_several_routes_is_listed_once_as_it_is_counted():
    report = failing()
    report.changes[0].processes = [Process("/a", "far.py::a", "route")]
    report.changes[0].processes += [Process(f"{verb} /b", FIND, "route") for verb in ("GET", "POST")]
    assert "processes  route /a; GET /b (+1)\n" in text.render(report)
    assert "**2 routes reached:** `GET /b (+1)`, `/a`" in markdown.render(report)


@pytest.mark.parametrize(
    ("id_", "reason", "words"),
    [
        ("cart.html", "its own code changed", "template changed"),
        ("a.py", "its own code changed", "top-level code changed"),
        ("a.py::LIMIT", "its value changed", "value changed"),
    ],
)
def test_a_change_is_called_what_its_author_would_call_it_and_only_once(id_, reason, words):
    change = Change(id_, "body", path_of(id_), 1, effect_reasons=[reason], risk="LOW", symbol_kind="constant")
    shown = text.render(Report(base=BASE, head=HEAD, files=[change.path], changes=[change]))
    assert words in shown and reason not in shown
