"""What counts as a distinctive name, a mention and a searched file. tests/cases/*/suspects.yaml has whole changes."""

import pytest

from gate.findings import checked_change
from gate.git import Repo
from gate.git.grep import files_matching
from gate.proofs.distinctive import is_distinctive
from gate.proofs.file_kinds import kind_of
from gate.proofs.text.mentions import mentions

PARCEL = "class Parcel:\n    def weigh(self): ...\n{}"
LABEL = "    def customs_label(self):\n        return 22\n"
DESK = "def show(parcel):\n    return parcel.customs_label()\n"


@pytest.mark.parametrize("name", ["customs_label", "closeOut", "BerthNumber", "DEPOT_NAME", "berth", "getBerth"])
def test_distinctive_names(name):
    assert is_distinctive(name)


@pytest.mark.parametrize(
    "name",
    ["vat", "label", "labels", "getLabel", "is_enabled", "items", "getElementById", "ToString", "__enter__", "_1"],
)
def test_short_common_and_standard_names_are_not_distinctive(name):
    assert not is_distinctive(name)


@pytest.mark.parametrize(
    ("path", "role"),
    [
        ("ui/Cart.vue", "source"),
        ("src/lang/parser.py", "source"),
        ("templates/mail.txt", "template"),
        ("deploy/Procfile", "config"),
        ("db/schema.sql", "data"),
        ("notes.txt", "prose"),
        ("docs/index.html", "prose"),
        ("src/lang/de.json", "prose"),
        ("pnpm-lock.yaml", "prose"),
        ("shop/migrations/0001_first.py", "prose"),
    ],
)
def test_the_role_of_a_file(path, role):
    assert kind_of(path).role == role


@pytest.mark.parametrize(
    ("path", "text", "found"),
    [
        (
            "a.py",
            'def f():\n    """berth"""\n    x.berth  # berth\n    g("#", "berth")\n',
            [(3, "code"), (4, "string")],
        ),
        ("a.kt", '/* berth\n berth */\nval url = "http://x"; x.berth // berth\nberths\n', [(3, "code")]),
        ("a.html", "<p>berth</p>\r\n{{ x.berth }}\r\n<!-- {{ x.berth }} -->{# berth #}", [(1, "prose"), (2, "code")]),
        ("a.html", "<script>\n// berth\nx.berth('berth')\n</script>", [(3, "code"), (3, "string")]),
        ("a.vue", '<a :to="x.berth"\n class="berth"/>\n<style>.berth {}</style>', [(1, "code"), (2, "prose")]),
        ("a.svelte", "{#if x.berth}\n{x.berth}\n{/if}", [(1, "code"), (2, "code")]),
        ("a.razor", "@* berth *@\n<p>@X.berth</p>\n@code {\n  X.berth();\n}\n", [(2, "code"), (4, "code")]),
        ("a.yaml", "# berth\nrun: a.berth # berth\n", [(2, "code")]),
        ("a.js", "x.berth;" * 400, []),
    ],
)
def test_mentions_outside_comments(path, text, found):
    assert [(each.line, each.region.part) for each in mentions(path, text, {"berth"})] == found


def test_the_search_sees_the_working_tree_and_not_what_it_replaces(project):
    files = {
        "kept.html": "x.berth",
        "edited.html": "x.berth",
        "deleted.html": "x.berth",
        "é: a.html": b"\xff berth\r\n",
    }
    project.commit(files | {"longer.html": "berths", "notes.md": "berth"})
    project.write({"edited.html": "x.slip", "deleted.html": None, "new.html": "berth"})
    repo = Repo.open(project.root)
    patterns = [*(f"absent_{number}" for number in range(3_000)), "berth"]
    assert files_matching(repo, repo.snapshot(None), patterns, [".md"]) == ["kept.html", "new.html", "é: a.html"]


def test_a_suspect_says_what_to_do_and_why_it_is_no_proof(project):
    project.commit({"parcel.py": PARCEL.format(LABEL), "desk.py": DESK})
    project.commit({"parcel.py": PARCEL.format(LABEL.replace("customs_label", "declaration"))})
    (site,) = project.check()["suspects"]
    assert (site["symbol"], site["cause"]) == ("desk.py::show", "parcel.py::Parcel.customs_label")
    assert site["message"] == "`Parcel.customs_label` was renamed to `Parcel.declaration`; use the new name here."
    assert site["doubt"] == "the receiver's type is not known"


def test_the_tree_is_searched_only_when_something_is_gone(project, monkeypatch):
    searches = []
    monkeypatch.setattr(
        checked_change, "files_matching", lambda *given: searches.append(given) or files_matching(*given)
    )
    project.commit({"parcel.py": "import os\n" + PARCEL.format(LABEL), "desk.py": DESK})
    project.commit({"parcel.py": PARCEL.format(LABEL.replace("self", "self, kind=1"))})
    assert project.check()["changes"] and not searches
    project.commit({"parcel.py": PARCEL.format("")})
    assert project.check()["suspects"] and searches


@pytest.mark.parametrize(
    ("path", "text", "lines"),
    [
        ("A.vue", '<script lang="coffee">\nimport { slugOf } from "./barrel";\nslugOf(1);\n</script>', [2]),
        ("A.vue", '<script lang="coffee">\nimport { slugOf } from "a-library";\nslugOf(1);\n</script>', []),
        ("vendor/a.html", "<script>slugOf(1)</script>", []),
    ],
)
def test_a_function_that_is_gone_in_files_that_are_not_analysed(project, path, text, lines):
    project.commit({"text.js": "export function slugOf(n) { return n; }\nexport const keep = 1;\n", path: text})
    project.commit({"text.js": "export const keep = 1;\n"})
    assert [site["line"] for site in project.check()["suspects"]] == lines
