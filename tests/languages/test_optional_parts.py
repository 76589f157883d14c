"""A language's runner.py, renaming.py and doc_comments.py are optional, and are loaded only when asked for."""

import subprocess
import sys

import gate.languages
from gate.extract.entry_points import rules_for
from gate.languages import FAMILIES, optional_part
from gate.languages.doc_comments import DocComments, doc_comments_of
from gate.languages.idioms import idioms_of
from gate.languages.proofs import proofs_of
from gate.languages.renaming import renaming_of
from gate.languages.runner import runner_of
from tests.support import ROOT


def test_a_folder_without_the_file_gets_the_default():
    assert optional_part("go", "no_such_part", "default") == "default"
    assert type(doc_comments_of("java")) is DocComments
    assert doc_comments_of("python").line_comment == "#"


def test_each_part_is_found():
    for file in (ROOT / "gate/languages").glob("*/renaming.py"):
        family = file.parent.name
        assert renaming_of(family).objection("old", "while" if family != "go" else "func", is_member=False)
    assert [family.name for family in FAMILIES if runner_of(family.name).imports_run] == ["python", "typescript", "go"]


def test_the_table_loads_none_of_them():
    code = "import sys, gate.languages; print(*[name for name in sys.modules if name.startswith('gate.languages.')])"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {name.removeprefix("gate.languages.") for name in loaded} == {
        "family",
        *[each.folder or each.name for each in FAMILIES],
    }


def test_a_language_needs_no_proofs_idioms_or_entry_points(tmp_path, monkeypatch):
    (tmp_path / "bare").mkdir()
    monkeypatch.setattr("gate.languages.__path__", [*gate.languages.__path__, str(tmp_path)])
    assert proofs_of("bare").is_compiled("a.bare")
    assert idioms_of("bare").text.reflection == ()
    assert rules_for("bare") == {}
