import io
import json
import re
import subprocess
import sys

import pytest

from gate.model import Counts, Impact, Process, Report, Waiver
from gate.report import progress, render
from gate.report.formats import text
from gate.report.json import to_json
from tests.report.samples import AWKWARD, BASE, CHECK, FIND, HEAD, LOAD, MAIN, dependent, failing, saying
from tests.support import ROOT


class Terminal(io.StringIO):
    def isatty(self):
        return True


def on_terminal(monkeypatch, stream):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, stream, terminal := Terminal())
    return terminal


def test_the_verdict_comes_first_then_broken_sites_then_the_radius():
    out = render(failing(), "text")
    assert out.startswith("blast-gate: FAIL - 1 broken reference, risk HIGH, 2 changed symbols | topic against main\n")
    expected = [
        "`Row` has no member `role`. [missing-member]",
        "was  def load(id) -> User",
        "auth.py:12  in Guard.check -> find -> load",
        "HIGH  load  db.py:3  signature changed",
        "3 modules (HIGH from 3), 1 direct dependent, 3 dependents in all, 1 process",
        "users.py:7  find  (edited)\n",
        "auth.py:12  Guard.check -> find -> load  untested\n",
        "app.py:7  main -> Guard.check -> find -> load\n",
        "2 possible callers",
        "modules    1 in users\n               1 indirectly in auth",
        "processes  main\n",
        "LOW  gone  old.py:4  removed",
        "tests/test_db.py",
        "@org/security  auth.py",
        "What to do",
    ]
    places = [out.index(each) for each in expected]
    assert places == sorted(places)


@pytest.mark.parametrize(("files", "words"), [([], "the range is empty"), (["a.py"], "no symbol changed in 1 file")])
def test_nothing_to_say_takes_one_line_that_names_the_range(files, words):
    (line,) = render(Report(base=BASE, head=HEAD, files=files, range="x against y"), "text").splitlines()
    assert "PASS" in line and words in line and "x against y" in line


def test_long_lists_fold_unless_verbose():
    report = failing(callers=40)
    short, long = text.render(report), text.render(report, verbose=True)
    assert "... and 36 more" in short and "--verbose" in short
    assert len(re.findall(r"job\d+", long)) == 40 and "--verbose" not in long


@pytest.mark.parametrize(
    ("stage", "head", "expected"),
    [
        ("pre-push", HEAD, ["push was stopped", "--amend", "git push --no-verify"]),
        ("pre-commit", "staged", ["commit was stopped", 'git commit --no-verify --trailer "Blast-Radius-Accepted: ']),
    ],
)
def test_a_stopped_hook_gives_the_ways_forward(capsys, stage, head, expected):
    report = failing()
    report.head = head
    text.print_report(report, stage=stage)
    out = capsys.readouterr().out
    assert all(words in out for words in [*expected, "explain missing-member", "not waive the broken references"])


def test_a_trailer_is_offered_only_where_it_would_help():
    unwaivable, disabled = failing(), failing()
    del unwaivable.violations[1]
    disabled.trailer = None
    assert "--trailer" not in text.render(unwaivable) + text.render(disabled)


def test_a_message_is_said_once_for_all_its_sites():
    report = failing()
    report.broken.append(failing(line=40).broken[0])
    out = text.render(report)
    assert out.count("has no member") == 1 and "auth.py:12  in" in out and "auth.py:40  in" in out


def test_processes_of_one_name_are_told_apart():
    report = failing()
    report.changes[0].processes = [Process("/", "a.py::home", "route"), Process("/", "b.py::home", "route")]
    assert "route / in a.py::home; route / in b.py::home" in text.render(report)


def test_a_waiver_is_shown_with_its_reason():
    report = failing()
    report.violations[1].waived_by = Waiver("trailer", "Test", "callers checked")
    assert "waived by a trailer from Test: callers checked" in text.render(report)


def test_downstream_paths_read_from_the_target(capsys):
    steps = [dependent(CHECK, 1, MAIN), dependent(FIND, 2, CHECK), dependent(LOAD, 3, FIND)]
    text.print_impact(Impact(target=MAIN, direction="downstream", counts=Counts(1, 3), dependents=steps))
    out = capsys.readouterr().out
    assert "depends on 3 symbols, 1 directly" in out and "main -> Guard.check -> find -> load\n" in out
    assert "untested" not in out


@pytest.mark.parametrize("words", AWKWARD)
def test_no_control_character_reaches_a_terminal(monkeypatch, tmp_path, words):
    terminal = on_terminal(monkeypatch, "stdout")
    text.print_report(saying(words), verbose=True, root=tmp_path)
    shown = re.sub(r"\x1b\[[\d;]*m|\x1b]8;[^;]*;(file:[!-~]*)?\x1b\\", "", terminal.getvalue())
    assert shown != terminal.getvalue()
    assert shown == text.render(saying(words), verbose=True)
    assert shown.replace("\n", "").isprintable()
    assert shown.count("\n") == text.render(saying("x"), verbose=True).count("\n")


def test_no_color_is_plain(monkeypatch):
    terminal = on_terminal(monkeypatch, "stdout")
    monkeypatch.setenv("NO_COLOR", "1")
    text.print_report(failing())
    assert terminal.getvalue() == text.render(failing())


def test_places_on_a_terminal_open_from_the_current_folder(monkeypatch, tmp_path):
    (tmp_path / "sub").mkdir()
    monkeypatch.chdir(tmp_path / "sub")
    terminal = on_terminal(monkeypatch, "stdout")
    text.print_report(failing(), root=tmp_path)
    assert "../auth.py:12" in terminal.getvalue() and (tmp_path / "auth.py").as_uri() in terminal.getvalue()


def test_plain_output_does_not_import_rich():
    script = (
        "import sys; from gate.report import progress; from gate.report.formats import text;"
        " from tests.report.samples import failing\n"
        "with progress.progress_bar() as step: step('parsing', 1, 2)\n"
        "text.print_report(failing()); sys.exit('rich' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=False)
    assert done.returncode == 0 and b"FAIL" in done.stdout, done.stderr


@pytest.mark.parametrize(("patience", "drawn"), [(0, True), (60, False)])
def test_the_bar_is_drawn_only_for_slow_work(monkeypatch, patience, drawn):
    terminal = on_terminal(monkeypatch, "stderr")
    monkeypatch.setattr(progress, "_PATIENCE", patience)
    with progress.progress_bar() as step:
        step("parsing", 1, 2)
    assert ("parsing" in terminal.getvalue()) is drawn


def test_json_keeps_any_name_in_ascii():
    value = {"paths": ["é", "\udcff", "\x9b"]}
    assert to_json(value).isascii() and json.loads(to_json(value)) == value
