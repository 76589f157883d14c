"""Files as people save them, and files that cannot be read."""

import codecs
import os
import re
import sys

import pytest

from gate.languages import language_of
from tests.reliability.scenario import BREAKING, CHECK, LIBRARY, assert_caught, files
from tests.reliability.sources import SOURCES

SAVED = {
    "BOM": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "Latin-1": lambda text: text.encode("latin-1"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without a BOM": lambda text: text.encode("utf-16-be"),
}
SCRIPT = "#!/usr/bin/env python3\n# caf\xe9\nfrom shop.pay import charge\n\ncharge('\xe9')\n"


@pytest.mark.parametrize("saved", SAVED)
def test_every_dialect_reads_the_same_facts(saved):
    for dialect, texts in SOURCES.items():
        text = max((text for text in texts if text.isascii()), key=len)
        read = language_of(dialect.family).read
        assert read(SAVED[saved](text), dialect.name, True) == read(text.encode(), dialect.name, True), dialect


@pytest.mark.parametrize("saved", ["CR", "Latin-1", "UTF-16"])
def test_saving_differently_changes_nothing_and_hides_nothing(project, saved):
    clean = files() | {"bin/tool": SCRIPT}
    project.commit(clean)
    project.commit({path: SAVED[saved](text) for path, text in clean.items()})
    report = project.check()
    assert report["changes"] == report["gaps"] == []
    project.commit({path: SAVED[saved](text) for path, text in BREAKING.items()})
    assert [(site["path"], site["line"]) for site in project.check()["broken"]] == [
        ("bin/tool", 5),
        ("shop/cart.py", 5),
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="other file systems refuse these names")
def test_odd_paths_are_analysed_and_shown_safely(project):
    names = ["caf\xe9 \u65e5\u672c.py", os.fsdecode(b"caf\xe9.py"), "it's; a,b.py", "\x1b[2J\n.py", "-rf.py"]
    project.commit(files() | dict.fromkeys(names, "from shop.pay import charge\ndef f(): charge(1)\n"))
    project.commit({"shop/pay.py": "def charge(amount, more='\x1b]0;title\x07', *, needed): ...\n"})
    assert len(project.check()["broken"]) == len(names) + 1
    commands = [(*CHECK[:-1], form, "-v") for form in ("text", "markdown", "json")]
    for words in [*commands, ("impact", "charge"), ("export", "--format", "text")]:
        done = project.gate(*words)
        assert "2J" in done.out, (words, done.err)
        assert not re.search("[\x1b\x07]", done.out + done.err), words


def test_a_tsconfig_with_comments_and_trailing_commas(project):
    config = '\ufeff// a\n{ /* b */ "compilerOptions": {"paths": {"@/*": ["./src/*",],}, // c\n},}'
    user = "import { f } from '@/a'\nf()\n"
    project.commit({"tsconfig.json": config, "src/a.ts": "export function f() {}\n", "b.ts": user})
    project.commit({"src/a.ts": "export function f(x: number) {}\n"})
    assert [site["path"] for site in project.check()["broken"]] == ["b.ts"]


@pytest.mark.parametrize(
    "text",
    [
        "def charge(amount:\n    return (amount\n",
        'x = """\n' + LIBRARY,
        "<<<<<<< HEAD\n" + LIBRARY + "=======\ndef charge(a, b):\n    pass\n>>>>>>> topic\n",
        "\0\1\2(" * 50,
        "x = [" + "".join(f"a{n} ? " for n in range(2_500)) + "\n" + LIBRARY,
    ],
    ids=["unclosed", "open string", "conflict", "binary", "many unread words"],
)
def test_what_cannot_be_parsed_is_a_gap_and_no_deletion(project, text):
    project.commit(files())
    project.commit({"shop/pay.py": text})
    report = project.check()
    assert (report["verdict"], report["broken"]) == ("warn", [])
    assert [gap["path"] for gap in report["gaps"]] == ["shop/pay.py"]
    assert "charge" not in text or "removed" not in {change["kind"] for change in report["changes"]}


def test_conflict_markers_are_a_gap_in_every_dialect():
    for dialect, texts in SOURCES.items():
        text = f"<<<<<<< HEAD\n{texts[0]}\n=======\n{texts[-1]}\n>>>>>>> topic\n"
        assert language_of(dialect.family).read(text.encode(), dialect.name).gap, dialect


def test_an_old_syntax_error_is_a_gap_only_where_it_bears_on_the_change(project):
    odd = "def fine():\n    return 1\n\n\ndef odd():\n    refund(1 ? 2\n"
    project.commit(files() | {"odd.py": odd, "refund.py": "def refund(): ...\n"})
    project.commit(BREAKING | {"odd.py": "# Moved down.\n" + odd.replace("return 1", "return 2")})
    assert_caught(project.check())
    project.commit({"refund.py": "def refund(x): ...\n", "App.rb": "puts 1", "notes.md": "text"})
    assert [gap["path"] for gap in project.check()["gaps"]] == ["App.rb", "odd.py"]


def test_a_fault_in_an_extractor_is_a_gap_and_stops_no_other_file(project, monkeypatch):
    language = language_of("python")
    extract = language.extract
    monkeypatch.setattr(language, "extract", lambda text, *more: {}[0] if "odd" in text else extract(text, *more))
    project.commit(files() | {"a.py": "odd()\n", "b.py": "odd(charge)\n"})
    project.commit(BREAKING)
    report = project.check()
    assert [(gap["path"], "KeyError" in gap["reason"]) for gap in report["gaps"]] == [("b.py", True)]
    assert [site["path"] for site in report["broken"]] == ["shop/cart.py"]
