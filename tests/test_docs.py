"""Keeps the manual true where a program can tell: its links, its lists and its worked example."""

import doctest
import pkgutil
import re
import shlex
import tomllib
from importlib import import_module
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from gate import model
from gate.cli import commands
from tests.support import ROOT

PAGES = [
    *sorted(ROOT.glob("*.md")),
    *[page for folder in ("docs", "benchmarks", "tests") for page in sorted((ROOT / folder).rglob("*.md"))],
]
SECTIONS = dict(
    re.findall(r"^## (.*?)\n(.*?)(?=^## |\Z)", (ROOT / "docs/architecture.md").read_text("utf-8"), re.M | re.S)
)


def parse(text):
    return MarkdownIt().enable("table").parse(text)


def links(page):
    inline = [child for token in parse(page.read_text("utf-8")) for child in token.children or ()]
    return [token.attrs[name] for token in inline for name in ("href", "src") if name in token.attrs]


def anchors(page):
    """As GitHub makes them of headings."""
    tokens = parse(page.read_text("utf-8"))
    headings = [tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    url = urlsplit(link)
    target = page.parent / unquote(url.path) if url.path else page
    return bool(url.scheme) or (target.exists() and (not url.fragment or url.fragment in anchors(target)))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_relative_links_resolve(page):
    assert [link for link in links(page) if not resolves(page, link)] == []


def test_a_dead_link_is_noticed(tmp_path):
    page = tmp_path / "a.md"
    page.write_text("# A `b`\n\n| [1](#a-b) | [2](a.md#c) | ![3](b.png) | [4](https://example.org) |\n|-|-|-|-|\n")
    assert [link for link in links(page) if not resolves(page, link)] == ["a.md#c", "b.png"]


def test_the_layers_are_those_that_are_enforced():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]["contracts"]
    enforced = next(each["layers"] for each in contracts if each.get("containers") == ["gate"])
    shown = re.findall(r"^\| (`.*?) \|", SECTIONS["Layers"], re.M)
    assert [re.findall(r"\w+", row) for row in shown] == [re.findall(r"\w+", layer) for layer in enforced]


def test_the_worked_example(project, monkeypatch):
    """A Python block is the file that its first line names. The files before the first output are the base."""
    monkeypatch.chdir(project.root)
    statuses = []
    for block in [token for token in parse(SECTIONS["A worked example"]) if token.type == "fence"]:
        first, _, rest = block.content.partition("\n")
        if block.info == "python":
            project.write({first.removeprefix("# "): block.content})
        elif block.info == "pycon":
            project.commit()
            session = doctest.DocTestParser().get_doctest(block.content, {}, "architecture.md", None, 0)
            statuses.append(doctest.DocTestRunner(verbose=False).run(session).failed)
        else:
            done = project.gate(*shlex.split(first)[2:])
            assert doctest.OutputChecker().check_output(rest, done.out, doctest.ELLIPSIS), done.out
            statuses.append(done.code)
    assert statuses == [0, 0, 1]


def test_the_manual_lists_every_rule():
    from gate.proofs.rules import all_rules

    pages = "".join((ROOT / "docs" / name).read_text("utf-8") for name in ("checking.md", "suspects.md"))
    assert [name for name in all_rules() if f"`{name}`" not in pages] == []


def test_the_readme_links_every_page():
    linked = {ROOT / urlsplit(link).path for link in links(ROOT / "README.md")}
    assert [page.name for page in (ROOT / "docs").rglob("*.md") if page not in linked] == []


def test_the_manual_names_every_command_option_and_json_field():
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs").rglob("*.md"))
    words = set(re.findall(r"[\w-]+", " ".join(re.findall(r"```.*?```|`.*?`", manual, re.S))))
    for module in pkgutil.iter_modules(commands.__path__):
        command = import_module(f"{commands.__name__}.{module.name}").command
        options = [[*each.opts, *each.secondary_opts] for each in command.params if each.param_type_name == "option"]
        assert [names for names in [[command.name], *options] if words.isdisjoint(names)] == []
    for result in (model.Report, model.Impact, model.Affected, model.Change, model.Violation, model.Consumer):
        assert set(result.__struct_encode_fields__) - words == set()
