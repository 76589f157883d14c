import json
import re
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from gate.model import Change, Report
from gate.report import mermaid, render
from gate.report.formats import markdown
from gate.text import printable
from tests.report.samples import AWKWARD, BASE, HEAD, MAIN, dependent, failing, saying
from tests.report.tools import tool

BLOBS = "https://example.org/o/r/blob"


class Page(HTMLParser):
    """Rendered Markdown: its elements other than code, its links, and its text inside and outside code."""

    def __init__(self, source):
        super().__init__()
        self.tags, self.links, self.code, self.prose, self.inside = [], [], [], "", False
        self.feed(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source))

    def handle_starttag(self, tag, attrs):
        self.inside = tag == "code"
        self.tags += [] if self.inside else [tag]
        self.links += [value for name, value in attrs if name in ("href", "src")]

    def handle_endtag(self, tag):
        self.inside = False

    def handle_data(self, data):
        if self.inside:
            self.code.append(data)
        else:
            self.prose += data


def test_the_point_stands_before_the_folds():
    top, _, folded = markdown.render(failing(), blob_url=BLOBS).partition("<details>")
    assert top.startswith("### ❌ Blast radius: failed")
    assert ": `Row` has no member `role`." in top and f"[`auth.py:12`]({BLOBS}/{HEAD}/auth.py#L12)" in top
    assert "signature changed: 3 modules (HIGH from 3), 1 direct" in top and "```mermaid" in top
    assert f"{BLOBS}/{BASE}/old.py#L4" in folded
    assert f"hop 3: [`app.py:7`]({BLOBS}/{HEAD}/app.py#L7) `main` → `Guard.check` → `find`" in folded
    assert "tests/test_db.py" in folded


def test_owners_are_pinged_only_on_request():
    assert "@org/security" in Page(render(failing(), "markdown")).code
    assert "@org/security" in Page(markdown.render(failing(), mention_owners=True)).prose


def test_an_empty_range_says_so():
    assert "The range is empty" in render(Report(base=BASE, head=HEAD), "markdown")


@pytest.mark.parametrize("words", AWKWARD)
def test_repository_text_stays_text(words):
    page, plain = (Page(markdown.render(saying(x), blob_url=BLOBS, mention_owners=True)) for x in (words, "x"))
    assert page.tags == plain.tags
    assert all(link.startswith(BLOBS) for link in page.links)
    assert not re.search(r"[@#$<`\\]|GH-\d|:\w+:|www\.|://", page.prose)
    assert printable(words) in page.code


@pytest.mark.parametrize("limit", [65_000, 8_000, 400])
def test_a_large_report_is_cut_to_fit_and_stays_well_formed(limit):
    text = markdown.render(failing(callers=3000), blob_url=BLOBS, limit=limit)
    assert len(text.encode()) <= limit and "failed" in text
    assert text.count("<details>") == text.count("</details>") and text.count("```") % 2 == 0
    assert re.search(r"_and 2,\d+ more_|too large", text)


def test_the_graph_is_no_deeper_than_one_radius():
    report = failing()
    report.changes.append(Change(MAIN, "body", "app.py", 1, dependents=[dependent("x.py::far", 1, MAIN)]))
    chart = mermaid.graph(report)
    assert '["main"]:::changed' in chart and "far" not in chart


def test_mermaid_accepts_every_graph():
    charts = [mermaid.graph(report) for report in (failing(), failing(callers=40), *map(saying, AWKWARD))]
    done = subprocess.run(
        ["node", Path(__file__).with_name("parse_mermaid.mjs")],
        input=json.dumps(['flowchart LR\n a["x" --> b', *charts]),
        cwd=tool("node_modules", "mermaid").parent.parent,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    invalid, small, large, *awkward = json.loads(done.stdout)
    assert (invalid, small, large) == (None, {"nodes": 4, "edges": 3}, {"nodes": 7, "edges": 6})
    assert awkward == [{"nodes": 3, "edges": 2}] * len(AWKWARD)
    labels = re.findall(r'n\d\["(.*)"\]', "\n".join(charts))
    assert labels and all(re.fullmatch(r"([^\W_]|[./]|#\d+;)+", label) for label in labels)
