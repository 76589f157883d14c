"""Change kinds, and whom a change reaches when references move."""

import pytest

CENTS = "def cents(amount):\n    return round(amount * 100 + offset(amount, 2))\n"
USER = "from {} import cents\n\ndef total():\n    return cents(1)\n"


def judged(project, base, head):
    project.commit(base)
    project.commit(head)
    return project.check()


def kinds(report):
    return {change["id"]: change["kind"] for change in report["changes"]}


def reached(report, id_):
    (change,) = [change for change in report["changes"] if change["id"] == id_]
    return {dependent["id"]: dependent["depth"] for dependent in change["dependents"]}


def test_a_clean_file_rename_is_moved_and_low(project):
    users = {f"u{n}.py": USER for n in range(8)}
    report = judged(
        project,
        {"util.py": CENTS + "class K:\n    x: int\n", **{path: text.format("util") for path, text in users.items()}},
        {
            "util.py": None,
            "money.py": CENTS + "class K:\n    x: int\n",
            **{p: t.format("money") for p, t in users.items()},
        },
    )
    assert {change["id"]: change["moved_to"] for change in report["changes"]} == {
        "util.py": "money.py",
        "util.py::cents": "money.py::cents",
        "util.py::K": "money.py::K",
        "util.py::K.x": "money.py::K.x",
    }
    assert (report["risk"], report["broken"]) == ("LOW", [])
    assert not any(change["dependents"] for change in report["changes"])


def test_a_barrel_that_follows_a_move_has_not_changed(project):
    cents = "export function cents(n: number) { return Math.round(n * 100 + 1) }\n"
    user = "import { cents } from './index'\nexport const total = () => cents(1)\n"
    report = judged(
        project,
        {"a.ts": cents, "index.ts": "export { cents } from './a'\n", "use.ts": user},
        {"a.ts": None, "b.ts": cents, "index.ts": "export { cents } from './b'\n"},
    )
    assert kinds(report) == {"a.ts": "moved", "a.ts::cents": "moved"}
    assert reached(report, "a.ts::cents") == {}


def test_a_move_reaches_only_the_references_that_failed_to_follow(project):
    report = judged(
        project,
        {"util.py": CENTS + "X = 1\n", "a.py": USER.format("util"), "b.py": USER.format("util")},
        {"util.py": "X = 1\n", "money.py": CENTS, "a.py": USER.format("money")},
    )
    assert reached(report, "util.py::cents") == {"b.py::total": 1}
    (site,) = report["broken"]
    assert site["message"] == "`cents` moved to money.py; point this reference there."


def test_a_deleted_file_lists_its_members_at_their_base_lines(project):
    report = judged(project, {"a.py": "\n\nclass A:\n    def m(self): ...\n", "keep.py": ""}, {"a.py": None})
    assert {(change["id"], change["kind"], change["line"]) for change in report["changes"]} == {
        ("a.py", "removed", 1),
        ("a.py::A", "removed", 3),
        ("a.py::A.m", "removed", 4),
    }


def test_a_removed_symbol_does_not_reach_a_user_that_dropped_it(project):
    user = "import io, lib\n\ndef go(f: io.StringIO):\n    f.flush()\n{}"
    report = judged(
        project,
        {"lib.py": "def flush(): ...\n", "app.py": user.format("    lib.flush()\n")},
        {"lib.py": "", "app.py": user.format("")},
    )
    assert reached(report, "lib.py::flush") == {}


def test_a_left_behind_reference_is_located_at_the_head(project):
    user = "import lib\n{}\ndef go():\n    lib.old()\n"
    report = judged(
        project,
        {"lib.py": "def old(): ...\n", "app.py": user.format("")},
        {"lib.py": "", "app.py": user.format("\n\n\n")},
    )
    assert [(d["path"], d["line"]) for d in report["changes"][0]["dependents"]] == [("app.py", 7)]


def test_a_new_helper_has_no_radius(project):
    report = judged(
        project,
        {"a.py": "def f():\n    return 1\ndef g():\n    return f()\n"},
        {"a.py": "def helper():\n    return 2\ndef f():\n    return helper()\ndef g():\n    return f()\n"},
    )
    assert kinds(report) == {"a.py::helper": "added", "a.py::f": "body"}
    assert reached(report, "a.py::helper") == {}


def test_a_new_override_reaches_the_code_that_now_binds_to_it(project):
    base = "class Base:\n    def run(self): ...\ndef any_kind(b: Base): b.run()\n"
    user = "from sub import Sub\ndef go(s: Sub): s.run()\n"
    sub = "from base import Base\nclass Sub(Base):\n    {}\n"
    report = judged(
        project,
        {"base.py": base, "sub.py": sub.format("pass"), "app.py": user},
        {
            "sub.py": sub.format("def run(self): return 1"),
            "new.py": sub.replace("Sub", "New").format("def run(self): ..."),
        },
    )
    assert reached(report, "sub.py::Sub.run") == {"app.py::go": 1, "base.py::any_kind": 1}
    assert reached(report, "new.py::New.run") == {}
    assert "sub.py::Sub" not in kinds(report)


def test_a_removed_override_reaches_the_callers_of_its_base(project):
    base = "class Base:\n    def run(self): ...\ndef any_kind(b: Base): b.run()\n"
    sub = "from base import Base\nclass Sub(Base):\n    {}\n"
    report = judged(
        project, {"base.py": base, "sub.py": sub.format("def run(self): 1")}, {"sub.py": sub.format("pass")}
    )
    assert reached(report, "sub.py::Sub.run") == {"base.py::any_kind": 1}


def test_a_new_module_that_shadows_another_reaches_its_users(project):
    report = judged(
        project,
        {"util.py": CENTS, "tools/job.py": USER.format("util")},
        {"tools/util.py": "def cents(amount): return 0\n"},
    )
    assert reached(report, "tools/util.py::cents") == {"tools/job.py::total": 1}


@pytest.mark.parametrize(
    ("barrel", "old", "new"),
    [
        ("pkg/__init__.py", "from .a import f\nfrom .a import g\n", "from .b import f\nfrom .a import g\n"),
        ("pkg/__init__.py", "from .a import *\n", "from .b import *\nfrom .a import g\n"),
    ],
)
def test_a_retargeted_reexport_reaches_only_that_names_users(project, barrel, old, new):
    files = {
        "pkg/a.py": "def f(): ...\ndef g(): ...\n",
        "pkg/b.py": "def f(): ...\n",
        "one.py": "from pkg import f\ndef uses_f(): f()\ndef outer(): uses_f()\n",
        "two.py": "from pkg import g\ndef uses_g(): g()\n",
    }
    report = judged(project, {**files, barrel: old}, {barrel: new})
    assert kinds(report) == {barrel: "body"}
    assert reached(report, barrel) == {"one.py::uses_f": 1, "one.py::outer": 2}


def test_a_reexport_under_another_name_is_followed(project):
    files = {
        "a.ts": "export function one() {}\nexport function two() {}\n",
        "use.ts": "import { pick as chosen } from './index'\nexport function go() { chosen() }\n",
    }
    barrel = "export {{ {} as pick }} from './a'\n"
    report = judged(project, {**files, "index.ts": barrel.format("one")}, {"index.ts": barrel.format("two")})
    assert kinds(report) == {"index.ts": "body"}
    assert reached(report, "index.ts") == {"use.ts::go": 1}


TSCONFIG = '{{"compilerOptions": {{"noEmit": {}, "paths": {{"@/*": ["./{}/*"]}}}}}}'
ALIASED = {
    "src/rate.ts": "export function rate() { return 1 }\n",
    "alt/rate.ts": "export function rate() { return 2 }\n",
    "app.ts": "import { rate } from '@/rate'\nexport function tax() { return rate() }\n",
    "tsconfig.json": TSCONFIG.format("true", "src"),
}


def test_a_configuration_file_reaches_what_it_reroutes(project):
    report = judged(project, ALIASED, {"tsconfig.json": TSCONFIG.format("true", "alt")})
    assert kinds(report) == {"tsconfig.json": "body"}
    assert reached(report, "tsconfig.json")["app.ts::tax"] == 1
    assert report["broken"] == []


def test_a_configuration_file_can_break_an_untouched_import(project):
    report = judged(project, ALIASED, {"tsconfig.json": TSCONFIG.format("true", "nowhere")})
    assert [(site["path"], site["line"], site["cause"]) for site in report["broken"]] == [
        ("app.ts", 1, "tsconfig.json")
    ]


def test_a_setting_that_steers_nothing_is_no_change(project):
    assert judged(project, ALIASED, {"tsconfig.json": TSCONFIG.format("false", "src")})["risk"] == "NONE"


def test_plain_imports_do_not_change_a_file_but_a_dropped_one_is_broken(project):
    code = "def a(): return os.sep\ndef b(): return 1\n"
    assert (
        judged(project, {"m.py": "import sys\nimport os\n" + code}, {"m.py": "import os\nimport re\n" + code})[
            "changes"
        ]
        == []
    )
    project.commit({"m.py": "import re\n" + code})
    assert [(site["line"], site["rule"]) for site in project.check()["broken"]] == [(2, "missing-name")]


def test_a_name_taken_from_another_library_changes_its_users(project):
    code = "from {} import loads\ndef a(s): return loads(s)\ndef b(): return 1\n"
    assert kinds(judged(project, {"m.py": code.format("json")}, {"m.py": code.format("ujson")})) == {"m.py::a": "body"}


def test_top_level_code_reaches_the_importers_for_one_hop(project):
    files = {"a.py": "print(1)\n", "b.py": "import a\n", "c.py": "import b\n"}
    assert reached(judged(project, files, {"a.py": "print(2)\n"}), "a.py") == {"b.py": 1}


def test_the_order_of_fields_is_a_signature_and_that_of_methods_is_not(project):
    shape = "class A:\n    {}\n    {}\n    {}\n    {}\n"
    x, y, f, g = "x: int", "y: int", "def f(self): 1", "def g(self): 2"
    assert judged(project, {"a.py": shape.format(x, y, f, g)}, {"a.py": shape.format(x, y, g, f)})["changes"] == []
    project.commit({"a.py": shape.format(y, x, g, f)})
    assert kinds(project.check()) == {"a.py::A": "signature"}


def test_gaining_an_overload_leaves_the_first_alone(project):
    one = "void put(String key) { System.out.println(key); }"
    files = {"A.java": f"class A {{ {one} }}", "B.java": 'class B { void go(A a) { a.put("k"); } }'}
    report = judged(project, files, {"A.java": f"class A {{ {one} void put(String key, int n) {{}} }}"})
    assert kinds(report) == {"A.java::A.put(String,int)": "added"}
    assert reached(report, "A.java::A.put(String,int)") == {}


def test_dependents_that_the_change_edited_are_marked(project):
    report = judged(
        project,
        {"a.py": "def f(): return 1\ndef g(): return f()\ndef h(): return f()\n"},
        {"a.py": "def f(): return 2\ndef g(): return f() + 1\ndef h(): return f()\n"},
    )
    (change,) = [change for change in report["changes"] if change["id"] == "a.py::f"]
    assert {each["id"]: each["edited"] for each in change["dependents"]} == {"a.py::g": True, "a.py::h": False}
