"""The walk, modules, processes, and naming a symbol."""

import json

import pytest

CHAIN = {
    "core.py": "def leaf(): ...\n",
    "mid.py": "from core import leaf\ndef b(): leaf()\ndef a(): leaf()\n",
    "top.py": "from mid import a, b\ndef both():\n    b()\n    a()\ndef third(): both()\ndef fourth(): third()\n",
    "tests/test_mid.py": "from mid import a\ndef test_a(): a()\n",
}


def impact(project, *words):
    return project.gate("impact", *words, "--format", "json").json


def depths(result):
    return {each["id"]: each["depth"] for each in result["dependents"]}


def test_upstream_gives_each_dependent_with_its_path(project):
    project.write(CHAIN)
    result = impact(project, "leaf")
    assert [(d["id"], d["depth"], d["via"], d["path"], d["line"], d["confidence"]) for d in result["dependents"]] == [
        ("mid.py::a", 1, "core.py::leaf", "mid.py", 3, 0.9),
        ("mid.py::b", 1, "core.py::leaf", "mid.py", 2, 0.9),
        ("top.py::both", 2, "mid.py::a", "top.py", 4, 0.9),
        ("top.py::third", 3, "top.py::both", "top.py", 5, 0.85),
    ]
    assert [(test["id"], test["depth"]) for test in result["tests"]] == [("tests/test_mid.py::test_a", 2)]
    assert (result["counts"]["direct"], result["counts"]["total"]) == (2, 4)
    assert [each["id"] for each in result["dependents"] if each["tested"]] == ["mid.py::a"]


def test_included_tests_are_listed_and_not_counted(project):
    project.write(CHAIN)
    result = impact(project, "leaf", "--include-tests", "--maxDepth", "4")
    assert depths(result)["tests/test_mid.py::test_a"] == 2
    assert depths(result)["top.py::fourth"] == 4
    assert result["counts"]["total"] == 5


def test_downstream_gives_what_a_symbol_depends_on(project):
    project.write(CHAIN)
    result = impact(project, "both", "--direction", "downstream")
    assert depths(result) == {"mid.py::a": 1, "mid.py::b": 1, "core.py::leaf": 2}
    assert result["risk"] is None
    assert [(each["path"], each["line"]) for each in result["dependents"]][-1] == ("mid.py", 3)


def test_guesses_are_counted_apart_until_the_floor_lets_them_in(project):
    project.write(
        {"a.py": "class A:\n    def only(self): ...\n    def twice(self): ...\nclass B:\n    def twice(self): ...\n"}
    )
    project.write({"b.py": "def go(x):\n    x.only()\n    x.twice()\n"})
    assert (depths(result := impact(project, "only")), result["possible_callers"]) == ({}, 1)
    (guess,) = (result := impact(project, "only", "--min-confidence", "0.5"))["dependents"]
    assert (guess["confidence"], result["possible_callers"]) == (0.5, 0)
    assert (depths(result := impact(project, "A.twice", "--min-confidence", "0.5")), result["possible_callers"]) == (
        {},
        1,
    )
    assert impact(project, "A.twice", "--min-confidence", "0.3")["dependents"][0]["confidence"] == 0.3


def test_dispatch_skips_a_sibling_type(project):
    code = "class Base:\n    def run(self): ...\nclass A(Base): ...\nclass B(Base):\n    def run(self): ...\n"
    project.write({"m.py": code + "def on_base(x: Base): x.run()\ndef on_a(x: A): x.run()\n"})
    (caller,) = impact(project, "B.run")["dependents"]
    assert (caller["id"], caller["dispatch"], caller["confidence"]) == ("m.py::on_base", True, 0.8)


def test_an_excluded_file_is_neither_listed_nor_passed_through(project):
    project.write({**CHAIN, ".blast-gate.yaml": "exclude: [mid.py]\n"})
    assert depths(impact(project, "leaf")) == {}


def test_processes_reach_ten_hops_and_only_stated_ones_count(project):
    steps = "".join(f"def s{n}(): s{n + 1}()\n" for n in range(1, 14)) + "def s14(): ...\ndef s15(): ...\n"
    route = "import steps\nfrom web import app\n@app.get('/{0}')\ndef {0}(): steps.s{1}()\n"
    project.write({"steps.py": steps, "near.py": route.format("near", 2), "far.py": route.format("far", 1)})
    project.write({"examples/demo.py": route.format("demo", 9), "api.py": "import steps\ndef public(): steps.s12()\n"})
    result = impact(project, "s14")
    assert [(each["name"], each["kind"]) for each in result["processes"] if each["kind"] != "inferred"] == [
        ("GET /near", "route")
    ]
    assert "api.py::public" in [each["entry"] for each in result["processes"] if each["kind"] == "inferred"]
    assert result["counts"]["processes"] == 1


def test_a_main_block_is_a_process_unless_its_module_is_a_library(project):
    block = "import core\nif __name__ == '__main__':\n    core.leaf()\n"
    project.write({"core.py": "def leaf(): ...\n", "tool.py": block, "table.py": block, "user.py": "import table\n"})
    assert impact(project, "leaf")["processes"] == [{"name": "tool.py", "entry": "tool.py", "kind": "main"}]


def cluster(name):
    calls = "".join(f"    {name}{other}.f()\n" for other in range(3))
    imports = "".join(f"from {name} import {name}{other}\n" for other in range(3))
    return {f"{name}/{name}{n}.py": f"{imports}def f():\n{calls}" for n in range(3)}


def test_modules_are_the_bases_communities_and_a_new_file_joins_its_folder(project):
    user = "import core\ndef use(): core.leaf()\n"
    files = {**cluster("billing"), **cluster("search"), "core.py": "def leaf(): ...\n"}
    project.commit({**files, "billing/billing0.py": files["billing/billing0.py"] + user})
    project.commit({"core.py": "def leaf(): 1\n", "search/new.py": user})
    (change,) = [change for change in project.check()["changes"] if change["id"] == "core.py::leaf"]
    assert change["modules"] == [{"name": name, "hits": 1, "direct": True} for name in ("billing", "search")]


@pytest.mark.parametrize("text", ["m.py::A.run", "A.run", "run", "m.py:3", "./m.py::run", "A::run"])
def test_a_symbol_can_be_named_in_any_way(project, text):
    project.write({"m.py": "class A:\n    def run(self):\n        return 1\n"})
    assert impact(project, text)["target"] == "m.py::A.run"


def test_an_id_without_its_parameters_means_every_overload(project):
    project.write({"A.java": 'class A { void p(int a) {} void p(String a) {} void x() { p(1); } void y() { p(""); } }'})
    assert depths(impact(project, "A.p")) == {"A.java::A.x": 1, "A.java::A.y": 1}
    assert depths(impact(project, "A.java::A.p(int)")) == {"A.java::A.x": 1}


@pytest.mark.parametrize(
    ("text", "said"),
    [("run", "a.py::run  (function, line 1)"), ("runn", "Did you mean a.py::run"), ("a.py:9", "no line 9")],
)
def test_an_ambiguous_or_unknown_symbol_is_a_usage_error(project, text, said):
    project.write({"a.py": "def run(): ...\n", "b.py": "def run(): ...\n"})
    outcome = project.gate("impact", text)
    assert (outcome.code, outcome.out) == (2, "")
    assert said in outcome.err


def test_export_has_all_five_kinds_of_edge_in_order(project):
    code = "import { I, Base, N } from './a'\nexport class C extends Base implements I { m() { f(N) } }\n"
    code += "function f(n) {}"
    project.write({"a.ts": "export interface I {}\nexport class Base {}\nexport const N = 1\n", "b.ts": code})
    graph = json.loads(project.gate("export").out)
    assert [tuple(edge.values()) for edge in graph["edges"]] == [
        ("b.ts", "a.ts", "IMPORTS", 1.0, False),
        ("b.ts::C", "a.ts::Base", "EXTENDS", 1.0, False),
        ("b.ts::C", "a.ts::I", "IMPLEMENTS", 1.0, False),
        ("b.ts::C.m", "a.ts::N", "USES", 0.9, False),
        ("b.ts::C.m", "b.ts::f", "CALLS", 0.85, False),
    ]
    assert graph["symbols"][1] == {
        "id": "a.ts::Base",
        "path": "a.ts",
        "name": "Base",
        "kind": "class",
        "start_line": 2,
        "end_line": 2,
    }
