"""The rule conditions `adds_dependency` and `adds_cycle`."""

import json

import pytest

from gate.errors import UsageError
from gate.policy.load import parse_policy

LAYERS = """\
modules: {core: ["core/**"], ui: ["ui/**"], db: ["db/**"]}
rules:
  - name: layers
    when: {adds_dependency: {from: ["core/**"], to: ["ui/**"]}}
    message: The core must not know the screens.
  - {name: cycles, when: {adds_cycle: true}, then: warn}
"""
OLD = "from ui.forms import ask\n\n\ndef old():\n    return ask('a question that is long enough', 1, 2)\n"
FILES = {
    ".blast-gate.yaml": LAYERS,
    "core/old.py": OLD,
    "core/tax.py": "from db.rows import load\n\n\ndef rate():\n    return load()\n",
    "db/rows.py": "def load():\n    return 1\n",
    "ui/forms.py": "def ask(*words):\n    return 1\n\n\ndef tell():\n    return 2\n",
    "ui/page.py": "from core.tax import rate\nfrom ui.forms import tell\n\n\ndef show():\n    return rate() + tell()\n",
}


def judged(project, files, *words):
    project.write(files)
    done = project.gate("check", "--base", "HEAD", *words)
    project.git("reset", "-q", "--hard")
    project.git("clean", "-qfd")
    return done


def crossed(project, files):
    violations = judged(project, files, "--format", "json").json["violations"]
    return {
        each["rule"]: [(link["path"], link["line"], link["added"]) for link in each["links"]]
        for each in violations
        if each["custom"]
    }


def test_only_what_the_change_adds_crosses_a_boundary(project):
    project.commit(FILES)
    new = {"core/tax.py": "import os\nfrom ui.forms import ask\n" + FILES["core/tax.py"]}
    for files, expected in [
        (new, {"layers": [("core/tax.py", 2, True)]}),
        ({"core/old.py": OLD.replace("ask", "tell")}, {}),
        ({"core/old.py": None, "core/older.py": OLD}, {}),
        ({"core/old.py": "X = 1\n", "core/tax.py": OLD + FILES["core/tax.py"]}, {}),
        ({"core/test_tax.py": OLD}, {}),
        ({"ui/page.py": None, "core/page.py": FILES["ui/page.py"]}, {"layers": [("core/page.py", 2, True)]}),
        (
            {"db/rows.py": "from ui.forms import ask\n" + FILES["db/rows.py"]},
            {"cycles": [("db/rows.py", 1, True), ("ui/page.py", 1, False), ("core/tax.py", 1, False)]},
        ),
    ]:
        assert crossed(project, files) == expected, files

    done = judged(project, new)
    assert done.code == 1
    assert "The core must not know the screens. core/tax.py:2 adds a dependency on ui/forms.py" in done.out
    [result] = judged(project, new, "--format", "sarif").json["runs"][0]["results"]
    place = result["locations"][0]["physicalLocation"]
    assert (result["ruleId"], place["artifactLocation"]["uri"], place["region"]) == (
        "layers",
        "core/tax.py",
        {"startLine": 2},
    )
    cycle = {"db/rows.py": "from ui.forms import ask\n" + FILES["db/rows.py"]}
    text = judged(project, cycle).out
    assert "closes the cycle db -> ui -> core -> db" in text and "ui/page.py:1  ui -> core: uses core/tax.py\n" in text
    assert "`ui/page.py:1`" in judged(project, cycle, "--format", "markdown").out

    # A trailer accepts the dependency that its author saw, and not the next one.
    start = project.git("rev-parse", "HEAD")
    project.commit(new, "Ask\n\nBlast-Radius-Accepted: for now")
    assert project.gate("check", "--base", start).code == 0
    project.commit({"core/tax.py": "from ui.page import show\n" + new["core/tax.py"]})
    assert project.gate("check", "--base", start).code == 1


def test_cycles_between_packages(project):
    def package(folder, name, code):
        return {f"{folder}/package.json": json.dumps({"name": name, "main": "index.ts"}), f"{folder}/index.ts": code}

    first = "export function first() { return 1; }\n"
    project.commit(
        {
            ".blast-gate.yaml": "rules: [{name: cycles, when: {adds_cycle: true}}]",
            "package.json": '{"workspaces": ["*"]}',
        }
        | package("a", "a", first)
        | package("b", "b", 'import { first } from "a";\nexport function second() { return first(); }\n')
    )
    closing = 'import { second } from "b";\nexport const third = second();\n' + first
    assert crossed(project, {"a/index.ts": closing}) == {"cycles": [("a/index.ts", 1, True), ("b/index.ts", 1, False)]}
    project.commit({"a/index.ts": closing})
    assert crossed(project, {"a/more.ts": 'import { second } from "b";\nsecond();\n'}) == {}
    assert crossed(project, dict.fromkeys(package("a", "a", "")) | package("renamed", "a", closing)) == {}


@pytest.mark.parametrize(
    ("when", "complaint"),
    [
        ("{adds_dependency: {from: a}}", "adds_dependency needs 'to'"),
        ("{adds_dependency: {from: a, to: []}}", "adds_dependency.to is empty"),
        ("{adds_dependency: a}", "must be a mapping"),
        ("{adds_cycle: false}", "needs a condition"),
    ],
)
def test_a_condition_that_is_not_whole_is_refused(when, complaint):
    with pytest.raises(UsageError, match=complaint):
        parse_policy(f"rules: [{{name: r, when: {when}}}]".encode(), "p.yaml")
