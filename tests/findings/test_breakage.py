"""What is proved broken, what is only a dependent, and what the sentence says."""

import pytest

STORE = "class Store:\n    def get(self): ...\n{}"
FLUSH = "    def flush(self): ...\n"
APP = "from store import Store\ndef stop(store: Store):\n    store.flush()\n"

PYTHON_STORY = {
    "auth.py": "class User:\n    role = 1\nclass Claims:\n    scopes = 2\ndef verify(token) -> User: ...\n",
    "login.py": "from auth import verify\ndef current_user(h):\n    return verify(h)\n",
    "middleware.py": "from login import current_user\ndef require_admin(h):\n    return current_user(h).role\n",
}
TYPESCRIPT_STORY = {
    "auth.ts": "export interface User { role: string }\nexport interface Claims { scopes: string[] }\n"
    "export async function verify(token: string): Promise<User> { return JSON.parse(token) }\n",
    "login.ts": "import { verify } from './auth'\nexport const current_user = (h: string) => verify(h)\n",
    "middleware.ts": "import { current_user } from './login'\nexport async function require_admin(h: string) {\n"
    "  return (await current_user(h)).role\n}\n",
}


def broken(project, base, head):
    project.commit(base)
    project.commit(head)
    return project.check()["broken"]


@pytest.mark.parametrize(
    ("files", "old", "new"), [(PYTHON_STORY, "-> User", "-> Claims"), (TYPESCRIPT_STORY, "<User>", "<Claims>")]
)
def test_a_field_read_two_hops_out_is_broken_with_its_path(project, files, old, new):
    auth, login, middleware = files
    (site,) = broken(project, files, {auth: files[auth].replace(old, new)})
    assert (site["path"], site["line"], site["rule"]) == (middleware, 3, "missing-member")
    assert site["chain"] == [f"{auth}::verify", f"{login}::current_user", f"{middleware}::require_admin"]
    assert old in site["old_signature"] and new in site["new_signature"]
    assert all(part in site["message"] for part in ("`role`", "`Claims`", "`current_user`", old, new))


def test_a_type_that_loses_a_field_breaks_the_read_two_hops_out(project):
    (site,) = broken(project, PYTHON_STORY, {"auth.py": PYTHON_STORY["auth.py"].replace("role = 1", "name = 3")})
    assert (site["path"], site["cause"]) == ("middleware.py", "auth.py::User.role")


def test_a_call_that_no_longer_fits_gives_both_signatures(project):
    files = {"lib.py": "def price(item): ...\n", "shop.py": "import lib\nlib.price(1)\n"}
    (site,) = broken(project, files, {"lib.py": "def price(item, tax): ...\n"})
    assert site["message"] == (
        "This call to `price` does not pass `tax` (was `def price(item)`, now `def price(item, tax)`); update the call."
    )


@pytest.mark.parametrize(
    "supplier",
    [
        "from store import Store\nclass Disk(Store):\n    def flush(self): ...\n",
        "from store import Store\nfrom library import Mixin\nclass Disk(Store, Mixin): ...\n",
        "from store import Store\ndef make():\n    class Disk(Store):\n        def flush(self): ...\n",
        "def patch(store):\n    store.flush = print\n",
    ],
)
def test_a_member_that_something_else_may_supply_is_not_broken(project, supplier):
    files = {"store.py": STORE.format(FLUSH), "app.py": APP, "other.py": supplier}
    assert broken(project, files, {"store.py": STORE.format("")}) == []


def test_an_unrelated_subclass_does_not_excuse_it(project):
    files = {"store.py": STORE.format(FLUSH), "app.py": APP, "other.py": "import store\nclass Disk(store.Store): ...\n"}
    assert [site["path"] for site in broken(project, files, {"store.py": STORE.format("")})] == ["app.py"]


def test_new_code_that_names_what_the_base_has_just_removed_is_broken(project):
    head = {"app.py": APP, "job.py": "from store import gone\n"}
    assert [site["path"] for site in broken(project, {"store.py": STORE.format("")}, head)] == ["app.py", "job.py"]


@pytest.mark.parametrize("maker", [{".gitignore": "_version.py\n"}, {"pkg/_version.pyx": ""}])
def test_a_module_that_is_generated_now_is_not_missing(project, maker):
    project.commit({"pkg/__init__.py": "from ._version import v\n", "pkg/_version.py": "v = 1\n"})
    project.commit({"pkg/_version.py": None, **maker})
    assert project.check()["broken"] == []


def test_a_module_that_became_a_dependency_is_not_missing(project):
    files = {"six.py": "PY2 = False\n", "app.py": "import six\n", "requirements.txt": "click\n"}
    assert broken(project, files, {"six.py": None, "requirements.txt": "click\nsix>=1.16\n"}) == []


def test_a_deleted_top_level_module_is_missing(project):
    files = {"lib.py": "x = 1\n", "app.py": "import lib\n", "README.md": ""}
    assert [site["path"] for site in broken(project, files, {"lib.py": None, "README.md": "lib is gone"})] == ["app.py"]


def test_a_fault_that_only_comes_to_light_is_not_blamed_on_the_change(project):
    lazy = "def __getattr__(name):\n    if name == 'version':\n        return 1\n"
    files = {"lib.py": lazy, "old.py": "from lib import Never\n", "app.py": "from lib import version\n"}
    assert [site["path"] for site in broken(project, files, {"lib.py": ""})] == ["app.py"]


def test_an_old_fault_that_moves_with_its_code_is_not_new(project):
    lib = "def price(item, tax): ...\n"
    files = {"lib.py": lib, "a.py": "import lib\ndef quote():\n    return lib.price(1)\n"}
    assert (
        broken(project, files, {"a.py": "", "b.py": "import lib\ndef offer(n):\n    return n * lib.price(1)\n"}) == []
    )


def test_a_bundles_own_require_names_no_module_of_the_repository(project):
    bundle = "define(function (require) {\n  require('./inner')\n})\nrequire('./outer')\n"
    assert [site["line"] for site in broken(project, {"a.js": ""}, {"bundle.js": bundle})] == [4]


@pytest.mark.parametrize(
    "header",
    [
        "class Store(dict):\n",
        "class Store:\n    def load(self, other): exec('', other.__dict__)\n",
        "class Store:\n    def __init_subclass__(cls, name): setattr(cls, name, 1)\n",
        "class Store:\n    def __init_subclass__(cls, name): setattr(Store, name, 1)\n",
    ],
)
def test_what_cannot_add_members_to_a_class_does_not_excuse_a_missing_one(project, header):
    files = {
        "store.py": header + "    x = 1\n" + FLUSH,
        "app.py": APP + "Store(a=1) if issubclass(Store, dict) else 0\n",
    }
    assert [site["line"] for site in broken(project, files, {"store.py": header + "    x = 1\n"})] == [3]


def test_a_name_that_only_a_neighbour_could_reach_is_not_missing(project):
    code = "class Suite { public: int Put(); int Fill() { return Put(); } };\nint Suite::Put() { return 1; }\n"
    assert broken(project, {"a.cc": code}, {"a.cc": code + "int later() { return Put(); }\n"}) == []


def test_a_test_macro_sees_the_class_that_has_its_suites_name(project):
    project.write({"a.cc": "class Suite { public: int Put() { return 1; } };\nTEST(Suite, Adds) { Put(); }\n"})
    result = project.gate("impact", "Put", "--format", "json").json
    assert [test["id"] for test in result["tests"]] == ["a.cc::Suite.Adds"]


def test_an_unknown_argument_does_not_select_a_deleted_constructor(project):
    limiter = "class Limit { public: Limit(int n) {} Limit(const Limit&) = delete; };\nint most();\n"
    user = "class Env { Limit limit_; Env() : limit_(most()) {} };\nvoid f(Outside* o) { Limit l(&o->n); }\n"
    assert broken(project, {"a.cc": limiter}, {"a.cc": limiter + user}) == []


def test_a_new_fixture_may_be_wrong_on_purpose(project):
    files = {"lib.py": "def f(a): ...\n", "tests/fixtures/old.py": "import lib\nlib.f(1)\n"}
    head = {"lib.py": "def f(a, b): ...\n", "tests/fixtures/new.py": "from lib import never\n"}
    assert [site["path"] for site in broken(project, files, head)] == ["tests/fixtures/old.py"]


def test_a_constructor_defined_in_its_class_is_not_the_private_copy_constructor(project):
    lock = "class Lock { public: explicit Lock(int* n) {} private: Lock(const Lock&); };\n"
    assert broken(project, {"a.cc": lock}, {"a.cc": lock + "void f(int n) { Lock l(&n); }\n"}) == []


def test_a_global_in_a_new_script_is_not_another_files_removed_function(project):
    head = {"old.mjs": "export const x = 1\n", "page.mjs": "export function show() { $('a') }\n"}
    assert broken(project, {"old.mjs": "export const x = 1\nexport function $(q) {}\n"}, head) == []
