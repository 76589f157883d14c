"""`blast-gate tests`."""

import subprocess
import sys

import pytest

from tests.support import Project

CORE = "def core():\n    return 1\n"
USES_CORE = "from app.core import core\n"
BYSTANDER = {"app/__init__.py": "", "app/core.py": CORE, "tests/test_other.py": "def test_other():\n    pass\n"}
EDIT = {"app/core.py": CORE.replace("1", "2")}


def select(project, base, head, *flags):
    project.commit(base)
    project.write(head)
    done = project.gate("tests", "--base", "HEAD", *flags)
    assert done.code == 0, done.err
    return done


def a_test(imports, body):
    return f"{imports}\ndef test_it():\n    {body}\n"


WAYS = {
    "six hops, through a helper that is not listed": {
        "app/chain.py": USES_CORE
        + "def f0():\n    core()\n"
        + "".join(f"def f{n + 1}():\n    f{n}()\n" for n in range(4)),
        "tests/helpers.py": "from app.chain import f4\ndef assist():\n    f4()\n",
        "tests/a/test_a.py": a_test("from tests.helpers import assist", "assist()"),
    },
    "an initialiser, through two imports": {
        "app/state.py": USES_CORE + "VALUE = core()\n",
        "app/front.py": "import app.state\n",
        "tests/a/test_a.py": a_test("import app.front", "pass"),
    },
    "a decorator": {
        "app/views.py": USES_CORE + "@core\ndef view():\n    pass\n",
        "tests/a/test_a.py": a_test("import app.views", "pass"),
    },
    "a package above the imported module": {
        "app/sub/__init__.py": USES_CORE + "core()\n",
        "app/sub/leaf.py": "",
        "tests/a/test_a.py": a_test("from app.sub.leaf import *", "pass"),
    },
    "a special method": {
        "app/box.py": USES_CORE + "class Box:\n    def __len__(self):\n        return core()\n",
        "tests/a/test_a.py": a_test("from app.box import Box", "len(Box())"),
    },
    "a method that a framework calls": {
        "app/box.py": USES_CORE + "import web\nclass Box(web.View):\n    def get(self):\n        core()\n",
        "tests/a/test_a.py": a_test("from app.box import Box", "Box.as_view()"),
    },
    "a fixture": {
        "tests/conftest.py": USES_CORE + "import pytest\n@pytest.fixture\ndef thing():\n    return core()\n",
        "tests/a/test_a.py": "def test_it(thing):\n    pass\n",
    },
    "an autouse fixture": {
        "tests/a/conftest.py": USES_CORE + "import pytest\n@pytest.fixture(autouse=True)\ndef thing():\n    core()\n",
        "tests/a/test_a.py": a_test("", "pass"),
    },
    "a hook": {
        "tests/a/conftest.py": USES_CORE + "def pytest_runtest_setup(item):\n    core()\n",
        "tests/a/test_a.py": a_test("", "pass"),
    },
    "an inherited test": {
        "tests/mixins.py": USES_CORE + "class Checks:\n    def test_it(self):\n        core()\n",
        "tests/a/test_a.py": "from tests.mixins import Checks\nclass TestA(Checks):\n    pass\n",
    },
}


@pytest.mark.parametrize("way", WAYS)
def test_ways_to_reach_a_test(project, way):
    assert select(project, BYSTANDER | WAYS[way], EDIT).out == "tests/a/test_a.py\n"


def test_a_removed_name_reaches_the_importers_of_a_file_that_still_imports_it(project):
    files = {"app/front.py": USES_CORE, "tests/test_a.py": a_test("import app.front", "pass")}
    assert select(project, BYSTANDER | files, {"app/core.py": ""}).out == "tests/test_a.py\n"


def test_ids_are_what_pytest_takes(project):
    tests = USES_CORE + (
        "def test_one():\n    core()\ndef test_not():\n    pass\n"
        "class TestSome:\n    def test_a(self):\n        core()\n    def test_not(self):\n        pass\n"
        "class TestAll:\n    def setup_method(self):\n        core()\n    def test_b(self):\n        pass\n"
    )
    case = USES_CORE + "import unittest\nclass Case(unittest.TestCase):\n    def test_c(self):\n        core()\n"
    ids = select(project, BYSTANDER | {"tests/test_a.py": tests, "tests/test_b.py": case}, EDIT, "--ids").out.split()
    assert ids == [*(f"tests/test_a.py::{n}" for n in ("TestAll", "TestSome::test_a", "test_one")), "tests/test_b.py"]
    command = [sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload", *ids]
    assert "4 passed" in subprocess.run(command, cwd=project.root, capture_output=True, text=True, check=False).stdout


def test_changed_tests_from_a_subfolder_and_as_json(project):
    head = {"app/-new_test.py": a_test("", "pass"), "tests/test_other.py": "def test_other():\n    assert 1\n"}
    report = select(project, BYSTANDER, head, "--format", "json").json
    assert report["tests"][1] == {
        "path": "tests/test_other.py",
        "language": "python",
        "depth": 0,
        "ids": ["tests/test_other.py::test_other"],
    }
    below = Project(project.root / "app").gate("tests", "--base", "HEAD")
    assert below.out.split() == ["./-new_test.py", "../tests/test_other.py"]


def test_files_that_are_not_followed_widen_the_list(project):
    project.commit(
        BYSTANDER
        | {
            "app/rates.py": "def rates():\n    return open('data/rates.json')\n",
            "tests/test_rates.py": a_test("from app.rates import rates", "rates()"),
            "worker/tests/test_jobs.py": a_test("", "pass"),
        }
    )

    def after(files):
        project.commit(files)
        return project.gate("tests", "--base", "HEAD~1")

    done = after({"app/core.py": "# A note.\n" + CORE, "README.md": "Read me.", "site.css": "p {}"})
    assert (done.out, "no test was found" in done.err) == ("", True)
    done = after({"data/rates.json": "{}"})
    assert done.out == "tests/test_rates.py\n"
    assert done.err == "blast-gate: widened by 1 file: `data/rates.json` is named in a string.\n"
    done = after({"worker/tool.rb": "1"})
    assert done.out == "worker/tests/test_jobs.py\n"
    assert "worker/tool.rb: Ruby is not supported" in done.err
    assert len(after({"pytest.ini": "[pytest]"}).out.split()) == 3


def test_other_languages(project):
    base = {
        "go.mod": "module m\n",
        "a/a.go": "package a\nfunc A() int { return 111 }\n",
        "a/a_test.go": "package a\nfunc TestA() { A() }\n",
        "b/b.go": 'package b\nimport "m/a"\nfunc init() { a.A() }\n',
        "b/b_test.go": "package b\nfunc TestB() {}\n",
        "b/c/c_test.go": "package c\nfunc TestC() {}\n",
        "web/a.ts": "export function a() { return 111 }\n",
        "web/test/tools.ts": "import { a } from '../a'\nexport function tool() { a() }\n",
        "web/test/page.ts": "import { tool } from './tools'\nit('x', () => tool())\n",
        "web/other.test.ts": "it('x', () => 1)\n",
        "Cargo.toml": '[package]\nname = "p"\n',
        "src/lib.rs": "pub fn a() -> u8 { 111 }\n#[cfg(test)]\nmod tests {\n#[test]\nfn t() { super::a(); }\n}\n",
        "src/main/java/A.java": "public class A { static int a() { return 111; } }\n",
        "src/test/java/ATest.java": "class ATest { @Test void one() { A.a(); } }\n",
        "Lib/A.cs": "public class A { public static int F() { return 111; } }\n",
        "Lib.Tests/ATests.cs": "class ATests { [Fact] void One() { A.F(); } }\n",
        "c/a.c": "int a(void) { return 111; }\n",
        "c/a_test.c": "int a(void);\nint main(void) { return a(); }\n",
    }
    head = {path: text.replace("111", "2") for path, text in base.items()}
    assert select(project, base, head).out.split() == [
        "Lib.Tests/ATests.cs",
        "a/a_test.go",
        "b/b_test.go",
        "c/a_test.c",
        "src/lib.rs",
        "src/test/java/ATest.java",
        "web/test/page.ts",
    ]
    assert project.gate("tests", "--base", "HEAD", "--language", "go", "--folders").out == "./a\n./b\n"


@pytest.mark.parametrize("flags", [("--ids", "--folders"), ("--staged", "--head", "HEAD"), ("--language", "ruby")])
def test_wrong_usage(project, flags):
    assert project.gate("tests", *flags).code == 2
