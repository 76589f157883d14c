"""Shapes of code and of pushes whose cost could grow faster than they do. These tests count work, and time nothing."""

import os

from gate.git import Repo
from gate.git.worktree import MAX_HASHED_BYTES
from gate.index import walks, with_graph
from gate.report import json as json_report
from gate.resolve.barrels import MANY_STARS
from tests.index.test_incremental import stored_rows


def barrel():
    files = {f"m{n}.ts": f"export function f{n}() {{}}\n" for n in range(MANY_STARS)}
    stars = "".join(f"export * from './m{n}';\n" for n in range(MANY_STARS))
    user = "import {{ {0} }} from './index';\nexport function use() {{ {0}(); }}\n"
    users = {f"uses_{name}.ts": user.format(name) for name in ("f0", "f1", "late")}
    return files | users | {"index.ts": stars + "export * from './later';\n"}


def callee(project, name):
    edges = project.gate("export").json["edges"]
    return [edge["target"] for edge in edges if edge["source"] == f"uses_{name}.ts::use"]


def test_a_barrels_user_asks_for_few_keys_and_still_follows_every_edit(project):
    project.commit(barrel())
    repo = Repo.open(project.root)
    query = "SELECT max(len(hashes)) FROM asked JOIN file USING (file) WHERE path LIKE 'uses_%'"
    assert with_graph(repo, repo.snapshot(None), lambda graph: graph.database.rows(query))[0][0] < MANY_STARS
    project.write({"m0.ts": "export function f0(year) {}\n"})
    assert project.gate("index", "--format", "json").json["resolved"] == 2
    for files, name, target in [
        ({"m5.ts": "export function late() {}\n"}, "late", "m5.ts::late"),
        ({"m5.ts": "", "later.ts": "export function late() {}\n"}, "late", "later.ts::late"),
        ({"m1.ts": None, "m1/index.ts": "export * from '../m5'", "m5.ts": "export class f1 {}"}, "f1", "m5.ts::f1"),
    ]:
        project.write(files)
        assert callee(project, name) == [target]
    assert stored_rows(project, rebuild=False) == stored_rows(project, rebuild=True)


def helpers(value):
    lib = "".join(f"def f{n}():\n    return {value}\n" for n in range(3))
    return {"lib.py": f"import hub\n{lib}def again():\n    return hub.hub({value})\n"}


def test_changes_with_the_same_callers_keep_their_own_paths(project, monkeypatch):
    hub = "import lib\ndef hub(x):\n    lib.f0()\n    lib.f1()\n    lib.f2()\n    lib.again()\ndef top():\n    hub(1)\n"
    project.commit(helpers(1) | {"hub.py": hub})
    project.commit(helpers(2))
    found = {
        change["id"]: [(each["id"], each["depth"], each["via"], each["line"]) for each in change["dependents"]]
        for change in project.check()["changes"]
    }
    top, again = ("hub.py::top", 2, "hub.py::hub", 8), ("lib.py::again", 2, "hub.py::hub", 9)
    assert found["lib.py::f1"] == [("hub.py::hub", 1, "lib.py::f1", 4), top, again]
    assert found["lib.py::again"] == [("hub.py::hub", 1, "lib.py::again", 6), top]

    words = ("check", "--base", "HEAD~1")
    monkeypatch.setattr(json_report, "MAX_LISTED", 5)
    refused = project.gate(*words, "--format", "json")
    assert (refused.code, refused.out) == (3, "") and "its limit is 5" in refused.err
    assert project.gate(*words).code == 0
    monkeypatch.setattr(walks, "MAX_HOPS", 3)
    refused = project.gate(*words)
    assert refused.code == 3 and "more than 3 links" in refused.err


def test_huge_untracked_files_are_not_read_and_source_among_them_is_a_gap(project):
    project.commit({"lib.py": "def long_name(): ...\n"})
    project.write({"lib.py": "", "dump.bin": "", "huge.py": ""})
    for name in ("dump.bin", "huge.py"):
        os.truncate(project.root / name, MAX_HASHED_BYTES + 1)
    repo = Repo.open(project.root)
    assert repo.snapshot(None).overrides["dump.bin"] != project.git("hash-object", "dump.bin")
    report = project.gate("check", "--base", "HEAD", "--format", "json").json
    assert [gap["path"] for gap in report["gaps"]] == ["huge.py"] and "dump.bin" in report["files"]
