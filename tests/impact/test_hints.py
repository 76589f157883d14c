"""A name or folder is only a hint, and what cannot be followed is said."""

import pytest

from gate.explore.workspace import Workspace
from gate.git import Repo

AB = {
    "ab_test.py": "from tests.dice import roll\n\ndef bucket(user):\n    return roll(user)\n",
    "tests/dice.py": "def roll(user):\n    return 1\n",
    "home.py": "from ab_test import bucket\n\ndef banner(user):\n    return bucket(user)\n",
    "test_home.py": "from home import banner\n\ndef test_banner():\n    assert banner(1)\n",
}
ROLL = {"tests/dice.py": "def roll(user):\n    return 2\n"}


def ask(project, *words):
    return project.gate(*words, "--format", "json").json


def gaps(report):
    return [gap["path"] for gap in report["gaps"]]


def test_every_command_takes_what_production_code_uses_for_production_code(project):
    project.commit(AB)
    project.commit(ROLL)
    (change,) = project.check()["changes"]
    assert (change["test"], change["risk"]) == (False, "LOW")
    for radius in (change, ask(project, "impact", "roll")):
        assert [each["id"] for each in radius["dependents"]] == ["ab_test.py::bucket", "home.py::banner"]
    assert [each["path"] for each in ask(project, "tests", "--base", "HEAD~1")["tests"]] == ["test_home.py"]
    rows = ask(project, "sql", "SELECT DISTINCT path FROM symbols WHERE module IS NULL OR is_test")["rows"]
    assert rows == [["test_home.py"]]
    assert "ab_test.py::bucket" in project.gate("search", "bucket", "--mode", "keyword", "--format", "json").out


@pytest.mark.parametrize("added", [True, False])
def test_a_user_on_either_side_of_the_change_counts(project, added):
    sides = ["x = 1\n", AB["home.py"]][:: 1 if added else -1]
    project.commit({**AB, "home.py": sides[0], "test_home.py": ""})
    project.commit({**ROLL, "home.py": sides[1]})
    assert [each["id"] for each in project.check()["changes"] if each["test"]] == []


def test_what_the_policy_calls_a_test_stays_one(project):
    project.commit({**AB, ".blast-gate.yaml": "tests: [ab_test.py]\n"})
    project.commit(ROLL)
    assert project.check()["risk"] == "NONE"


def test_tools_doubles_and_test_blocks_make_no_production_code(project):
    project.write(
        {
            "run_tests.py": "import tests.test_a\n",
            "tests/test_a.py": "from store import Store\n\nclass Other(Store):\n    def get(self): ...\n",
            "tests/odd.py": "class Odd:\n    def odd(self): ...\n",
            "qa/login.py": "import pytest\nimport tests.odd\n",
            "store.py": "class Store:\n    def get(self): ...\n\ndef use(s: Store, t):\n    s.get(), t.odd()\n",
            "playwright.config.ts": "import { url } from './e2e/urls'\nexport default { url }\n",
            "e2e/urls.ts": "export const url = ''\n",
            "src/main.ts": "import './spec/parse'\nif (import.meta.vitest) {\n  await import('./a.test')\n}\n",
            "src/spec/parse.ts": "export const parse = 1\n",
            "src/a.test.ts": "export {}\n",
            "go.mod": "module m\n",
            "main.go": 'package main\nimport "m/db"\nfunc main() { db.Open(); helper() }\n',
            "main_test.go": "package main\nfunc helper() {}\n",
            "db/db.go": "package db\nfunc Open() {}\n",
            "db/db_test.go": "package db\n",
            "Cargo.toml": '[package]\nname = "m"\n',
            "src/lib.rs": "#[cfg(test)]\nmod tests;\n#[test]\nfn t() { tests::helper() }\n",
            "src/tests.rs": "pub fn helper() {}\n",
            "net.c": "int send(void);\nint run(void) { return send(); }\n",
            "tests/fake_socket.c": "int send(void) { return 0; }\n",
        }
    )
    space = Workspace(Repo.open(project.root))
    assert space.ask(lambda graph: set(space.settings.production)) == {"src/spec/parse.ts"}


def test_a_user_that_only_the_preset_excludes_is_noticed(project):
    users = dict.fromkeys(["vendor/views.py", "old/views.py"], "from tax import rate\nrate()\n")
    project.commit({**users, "tax.py": "def rate(): ...\n", ".blast-gate.yaml": "exclude: [old/]\n"})
    project.commit({"tax.py": ""})
    (notice,) = project.check()["notices"]
    assert "the users of this change in vendor/views.py, which" in notice


def test_files_that_are_not_read_are_named(project):
    project.commit({"a.py": "x = 1\n", "b.py": "x = 1\n", "c.py": ""})
    (project.root / "b.py").unlink()
    (project.root / "b.py").symlink_to("a.py")
    project.write({"a.py": "x = 2\n", "page.html": "", "n.ipynb": "{}", "bin/go": "#!/usr/bin/env ruby\n"})
    project.commit()
    report = project.check()
    assert report["not_analysed"] == ["bin/go", "n.ipynb", "page.html"]
    assert gaps(report) == ["b.py", "bin/go", "n.ipynb"]


def test_a_mode_change_is_noticed(project):
    project.commit({"bin/a.py": "x = 1\n"})
    (project.root / "bin/a.py").chmod(0o755)
    notice = "Not judged: bin/a.py gained the executable bit."
    assert notice in project.gate("check", "--base", "HEAD").out
    project.commit()
    assert project.check()["notices"] == [notice]


def test_an_unreadable_configuration_is_a_gap_only_for_what_it_steers(project):
    conflict = "<<<<<<< ours\n{}\n=======\n{}\n>>>>>>> theirs\n"
    steered = {
        "web/tax.ts": ["web/tsconfig.json"],
        "app/tax.ts": ["presets/tsconfig.base.json"],
        "web/own/tax.ts": [],
        "cli/tax.ts": [],
        "web/tax.py": [],
    }
    project.commit(
        {
            **dict.fromkeys(["web/tsconfig.json", "presets/tsconfig.base.json", "cli/tsconfig.lint.json"], conflict),
            **dict.fromkeys(["web/own/tsconfig.json", "cli/tsconfig.json"], "{}"),
            **dict.fromkeys(["web/main.ts", "app/main.ts", "cli/main.ts", "web/own/main.ts"], "import 'left-pad'\n"),
            "app/tsconfig.json": '{"extends": "../presets/tsconfig.base.json"}',
        }
    )
    for path, expected in steered.items():
        project.commit({path: "tax = 1\n" if path.endswith(".py") else "export const tax = 1\n"})
        assert gaps(project.check()) == expected, path


LOST = {
    "libs/deep/shop/tax.py": "def rate():\n    return 1\n",
    "libs/deep/email/utils.py": "def send():\n    return 1\n",
    "libs/deep/logging.py": "def getLogger():\n    return 1\n",
    "app.py": "from shop.tax import rate\nfrom email.utils import formataddr\nfrom logging import getLogger\n",
    "plugins/pay/card.py": "def charge():\n    return 1\n",
    "till.py": "from plugins.pay import card\nimport plugins.pay\n",
    "package.json": '{"name": "site", "dependencies": {"@acme/ui": "^2.0.0", "@mui/button": "1"}}',
    "design/package.json": '{"name": "@acme/ui", "version": "1.0.0"}',
    "design/src/button.ts": "export const Button = 1\n",
    "web/money.ts": "export const round = 1\n",
    "web/page.ts": (
        "import { Button } from '@acme/ui'\nimport * as mui from '@mui/button'\nimport { round } from '@app/money'\n"
        "import './gone'\nimport './built'\nmui.Button\n"
    ),
    ".gitignore": "built.ts\n",
}


def test_index_and_doctor_report_own_imports_that_resolve_to_nothing(project):
    project.commit(LOST)
    (check,) = [each for each in ask(project, "doctor")["checks"] if each["name"] == "imports"]
    assert check["status"] == "warn"
    assert [tuple(each.values()) for each in ask(project, "index")["unresolved_imports"]] == [
        ("app.py", 1, "shop.tax", "libs/deep/shop/tax.py"),
        ("web/page.ts", 1, "@acme/ui", "design/src/button.ts"),
        ("web/page.ts", 3, "@app/money", "web/money.ts"),
        ("web/page.ts", 4, "./gone", None),
    ]
    for text in (check["message"], project.gate("index").out):
        assert "app.py:1: shop.tax (may mean libs/deep/shop/tax.py)" in text


def test_an_unresolved_import_that_could_name_a_changed_file_is_a_gap(project):
    project.commit(LOST)
    project.commit({path: text.replace("1", "2") for path, text in LOST.items() if path.startswith("libs/")})
    report = project.check()
    assert (report["verdict"], gaps(report)) == ("warn", ["app.py"])
    assert "`shop.tax`" in report["gaps"][0]["reason"]
    assert gaps(ask(project, "impact", "rate")) == ["app.py"]
    assert gaps(ask(project, "impact", "send")) == []
    project.commit({"web/money.ts": None})
    assert gaps(project.check()) == ["web/page.ts"]


@pytest.mark.parametrize(
    "edited",
    ["def refund(self):\n        return 2", "def other(self, a):\n        pass", "def repay(self):\n        return 1"],
    ids=["body", "removed", "moved"],
)
def test_possible_callers_have_places(project, edited):
    users = {"use.py": "def undo(order):\n    print()\n    order.refund()\n", "test_use.py": "def t(o): o.refund()\n"}
    project.commit({"order.py": "class Order:\n    def refund(self):\n        return 1\n", **users})
    expected = [{"id": "use.py::undo", "path": "use.py", "line": 3}]
    assert ask(project, "impact", "refund")["possible"] == expected
    project.commit({"order.py": f"class Order:\n    {edited}\n"})
    (change,) = [each for each in project.check()["changes"] if each["id"] == "order.py::Order.refund"]
    assert (change["possible"], change["possible_callers"]) == (expected, 1)
