"""`blast-gate affected`, on one workspace for each ecosystem."""

import json

import pytest

from gate.workspace.catalogue import Catalogue


def manifest(name, *needs, **more):
    return json.dumps({"name": name, "main": "index.ts", "dependencies": dict.fromkeys(needs, "*"), **more})


UI = {
    "packages/ui/package.json": manifest("@shop/ui"),
    "packages/ui/index.ts": 'export * from "./price";\nexport * from "./button";\n',
    "packages/ui/price.ts": "function round(n: number) { return n; }\n"
    "export function price(n: number) { return round(n); }\n",
    "packages/ui/button.ts": "export interface Look { wide: boolean }\nexport function button() { return 1; }\n",
    "packages/ui/theme.css": "a {}\n",
    "packages/ui/README.md": "The parts.\n",
}
NPM = UI | {
    "package.json": json.dumps({"name": "root", "workspaces": ["apps/*", "packages/*"]}),
    "tsconfig.base.json": "{}",
    "README.md": "A shop.\n",
    "docs/rates.md": "1\n",
    "packages/cart/package.json": manifest("@shop/cart", "@shop/ui"),
    "packages/cart/index.ts": 'import { price } from "@shop/ui";\n'
    + "function a() { return price(1); }\nfunction b() { return a(); }\nexport function total() { return b(); }\n"
    + "export function count() { return 0; }\n",
    "apps/shop/package.json": manifest("shop", "@shop/cart"),
    "apps/shop/index.ts": 'import { total } from "@shop/cart";\nexport function pay() { return total(); }\n',
    "apps/admin/package.json": manifest("admin", "@shop/ui", "@shop/cart"),
    "apps/admin/index.ts": 'import { button, Look } from "@shop/ui";\nimport { count } from "@shop/cart";\n'
    + "function price() { return 2; }\nexport function page(look: Look) { return button() + count() + price(); }\n",
    "apps/blog/package.json": manifest("blog"),
    "apps/blog/index.ts": 'export const page = read("../../docs/rates.md");\n',
    "tools/pyproject.toml": '[project]\nname = "tools"\n',
    "tools/tools.py": "def run():\n    pass\n",
}
USERS_OF_UI = ["apps/admin", "apps/shop", "packages/cart", "packages/ui"]
ALL_OF_NPM = sorted([*USERS_OF_UI, "apps/blog"])
ROUND = {"packages/ui/price.ts": UI["packages/ui/price.ts"].replace("return n;", "return n + 1;")}


def after(project, files, *words):
    """The answer for these edits of the working tree, which are then undone."""
    project.write(files)
    done = project.gate("affected", "--base", "HEAD", *words)
    project.git("reset", "-q", "--hard")
    project.git("clean", "-qfd")
    assert done.code == 0, done.err
    return done


def paths(project, files):
    return after(project, files).out.split()


def test_a_symbol_reaches_its_users_and_anything_else_falls_back_to_the_manifests(project):
    project.commit(NPM)
    result = after(project, ROUND, "--format", "json").json
    assert [(each["name"], each["path"], each["changed"], each["via"]) for each in result["packages"]] == [
        ("shop", "apps/shop", False, "packages/ui/price.ts::round"),
        ("@shop/cart", "packages/cart", False, "packages/ui/price.ts::round"),
        ("@shop/ui", "packages/ui", True, "packages/ui/price.ts"),
    ]
    assert [each.partition("::")[2] for each in result["packages"][0]["chain"]] == [
        "round",
        "price",
        "a",
        "b",
        "total",
        "pay",
    ]
    assert (result["total"], result["by_manifests"], result["gaps"]) == (6, USERS_OF_UI, [])
    assert after(project, ROUND, "--names").out.split() == ["shop", "@shop/cart", "@shop/ui"]
    assert "apps/shop      apps/shop/index.ts::pay depends on round, through total" in after(project, ROUND, "-v").out

    button = UI["packages/ui/button.ts"]
    for files, expected in [
        ({"packages/ui/button.ts": "// A note.\n" + button}, ["packages/ui"]),
        ({"packages/ui/button.ts": button + "export function link() {}\n"}, ["packages/ui"]),
        ({"packages/ui/button.ts": button.replace("boolean", "boolean; tall: boolean")}, ["apps/admin", "packages/ui"]),
        ({"packages/ui/button.ts": button.partition("export function")[0]}, ["apps/admin", "packages/ui"]),
        ({"packages/ui/button.ts": button + "console.log(1);\n"}, USERS_OF_UI),
        ({"packages/ui/button.ts": button + "export function ( {\n"}, USERS_OF_UI),
        ({"packages/ui/theme.css": "b {}\n"}, USERS_OF_UI),
        ({"packages/ui/vite.config.ts": "export default {};\n"}, USERS_OF_UI),
        ({"packages/ui/README.md": "More.\n"}, ["packages/ui"]),
        (dict.fromkeys(UI), USERS_OF_UI[:-1]),
        ({"README.md": "More.\n"}, []),
        ({"docs/rates.md": "2\n"}, ["apps/blog"]),
        ({"yarn.lock": "# yarn lockfile v1\n"}, ALL_OF_NPM),
        ({"tsconfig.base.json": '{"files": []}'}, [*ALL_OF_NPM, "tools"]),
        ({".github/workflows/build.yml": "on: push\n"}, [*ALL_OF_NPM, "tools"]),
        ({"apps/.browserslistrc": "defaults\n"}, ["apps/admin", "apps/blog", "apps/shop"]),
    ]:
        assert paths(project, files) == expected, files
    assert after(project, {"tsconfig.base.json": "{ }"}, "--ecosystem", "pypi").out == "tools\n"
    assert "no package is affected" in after(project, {}).err


def test_a_use_that_the_graph_cannot_follow_still_names_its_package(project):
    users = {
        "silent": "export const nothing = 1;\n",
        "untyped": 'import { button } from "@shop/ui";\n'
        "export function go(ui: any) { return button() + ui.price(1); }\n",
        "whole": 'import * as ui from "@shop/ui";\nexport function go(name: string) { return ui[name](1); }\n',
        "lazy": 'export const load = () => import("@shop/ui");\n',
        "passes-on": 'export { price } from "@shop/ui";\n',
        "built": 'import { button } from "@shop/ui";\nimport x from "@shop/ui/bundle";\n'
        "export const y = [button, x];\n",
        "named": 'import * as ui from "@shop/ui";\nexport function go() { return ui.button(); }\n',
    }
    files = {f"apps/{name}/package.json": manifest(name, "@shop/ui") for name in users}
    files |= {f"apps/{name}/index.ts": code for name, code in users.items()}
    project.commit(UI | files | {"package.json": NPM["package.json"], "apps/torn/package.json": "{"})
    done = after(project, ROUND, "--names")
    assert set(done.out.split()) == {"@shop/ui", "torn", *users} - {"named"}
    assert "apps/torn/package.json was not fully analysed" in done.err


def pom(name, *needs, packaging="jar"):
    listed = "".join(f"<dependency><artifactId>{each}</artifactId></dependency>" for each in needs)
    about = f"<artifactId>{name}</artifactId><packaging>{packaging}</packaging>"
    return f"<project>{about}<dependencies>{listed}</dependencies></project>"


JAVA = {
    "core/src/main/java/core/Tax.java": "package core;\npublic class Tax {\n  public static int rate() { return 20; }\n"
    "  public static int fee() { return 1; }\n}\n",
    "a/src/main/java/a/A.java": "package a;\nimport core.Tax;\nclass A { int go() { return Tax.rate(); } }\n",
    "b/src/main/java/b/B.java": "package b;\nimport core.Tax;\nclass B { int go() { return Tax.fee(); } }\n",
    "c/src/main/java/c/C.java": "package c;\nclass C {}\n",
}
PYTHON = {
    "core/src/core/__init__.py": "def rate():\n    return 20\n\n\ndef fee():\n    return 1\n",
    "a/a.py": "from core import rate\n\n\ndef go():\n    return rate()\n",
    "b/b.py": "import core\n\n\ndef go():\n    return core.fee()\n",
    "c/c.py": "X = 1\n",
}
REFERENCE = '\ufeff<Project><ItemGroup><ProjectReference Include="..\\core\\Core.csproj" /></ItemGroup></Project>\r\n'
# In each, `a` uses the edited function and `b` another. `c` only lists `core`.
WORKSPACES = {
    "uv": PYTHON
    | {
        "pyproject.toml": '[tool.uv.workspace]\nmembers = ["*"]\n',
        "core/pyproject.toml": '[project]\nname = "Shop.Core"\n',
    }
    | {f"{n}/pyproject.toml": f'[project]\nname = "{n}"\ndependencies = ["shop-core>=1"]\n' for n in "abc"},
    "poetry": PYTHON
    | {"core/pyproject.toml": '[tool.poetry]\nname = "core"\n'}
    | {
        f"{n}/pyproject.toml": f'[tool.poetry]\nname = "{n}"\n[tool.poetry.dependencies]\ncore = {{path = "../core"}}\n'
        for n in "abc"
    },
    "go": {
        "go.work": "go 1.22\nuse (\n./core\n./a\n./b\n./c\n)\n",
        "core/go.mod": "module x.org/core\n",
        "core/tax.go": "package core\n\nfunc Rate() int { return 20 }\nfunc Fee() int { return 1 }\n",
        "a/go.mod": "module x.org/a\n",
        "a/a.go": 'package a\n\nimport "x.org/core"\n\nfunc Go() int { return core.Rate() }\n',
        "b/go.mod": "module x.org/b\n",
        "b/b.go": 'package b\n\nimport "x.org/core"\n\nfunc Go() int { return core.Fee() }\n',
        "c/go.mod": "module x.org/c\nrequire x.org/core v0.0.0\n",
    },
    "cargo": {
        "Cargo.toml": '[workspace]\nmembers = ["*"]\n[workspace.dependencies]\n'
        'tax = {package = "shop-core", path = "core"}\n',
        "core/Cargo.toml": '[package]\nname = "shop-core"\n',
        "core/src/lib.rs": "pub fn rate() -> u8 { 20 }\npub fn fee() -> u8 { 1 }\n",
        "a/src/lib.rs": "pub fn go() -> u8 { tax::rate() }\n",
        "b/src/lib.rs": "pub fn go() -> u8 { tax::fee() }\n",
    }
    | {
        f"{n}/Cargo.toml": f'[package]\nname = "{n}"\nedition = "2021"\n[dependencies]\ntax.workspace = true\n'
        for n in "abc"
    },
    "maven": JAVA
    | {"pom.xml": pom("all", packaging="pom"), "core/pom.xml": pom("core")}
    | {f"{n}/pom.xml": pom(n, "core") for n in "abc"},
    "gradle": JAVA
    | {
        "settings.gradle": "include ':a', ':b', 'c'\ninclude(':tax-core')\n"
        "project(':tax-core').projectDir = file('core')\n",
        "a/build.gradle": "dependencies { api project(':tax-core') }\n",
        "b/build.gradle": "dependencies { api project(path: ':tax-core') }\n",
        "c/build.gradle": "dependencies { api(projects.taxCore) }\n",
    },
    "dotnet": {
        "core/Core.csproj": "<Project />",
        "core/Tax.cs": "public static class Tax {\n  public static int Rate() => 20;\n"
        "  public static int Fee() => 1;\n}\n",
        "a/A.cs": "class A { int Go() => Tax.Rate(); }\n",
        "b/B.cs": "class B { int Go() => Tax.Fee(); }\n",
    }
    | {f"{n}/{n}.csproj": REFERENCE for n in "abc"},
}


@pytest.mark.parametrize("name", WORKSPACES)
def test_each_ecosystem(project, name):
    files = WORKSPACES[name]
    project.commit(files)
    edit = {path: text.replace("20", "21") for path, text in files.items() if "20" in text and path.startswith("core/")}
    assert paths(project, edit) == ["a", "c", "core"]
    assert paths(project, {"core/rates.csv": "1\n"}) == ["a", "b", "c", "core"]


def test_a_linked_file_reaches_the_project_that_compiles_it(project):
    linking = '<Project><ItemGroup><Compile Include="..\\Shared\\*.cs" /></ItemGroup></Project>'
    project.commit({"A/A.csproj": linking, "B/B.csproj": "<Project />", "Shared/Util.cs": "class Util {}\n"})
    assert paths(project, {"Shared/Util.cs": "class Util { int n; }\n"}) == ["A"]

    # The root's package of browser tests compiles no C#, and a solution file ties no projects together.
    project.commit(
        {"package.json": '{"name": "e2e"}', "All.sln": "A\\A.csproj B\\B.csproj", "A/A.cs": "class A : Util {}\n"}
    )
    assert paths(project, {"B/B.csproj": "<Project></Project>"}) == ["B"]
    assert paths(project, {"package.json": '{"name": "tests"}'}) == ["."]


def test_a_possible_caller_counts_where_it_can_have_the_object(project):
    book = "class Book:\n    def name(self):\n        return 1\n\n    def flush_ledger(self):\n        return 2\n"
    files = {f"{name}/pyproject.toml": f'[project]\nname = "{name}"\n' for name in ("core", "runner")}
    project.commit(
        files | {"core/book.py": book, "runner/run.py": "def run(x):\n    return x.name() + x.flush_ledger()\n"}
    )
    assert paths(project, {"core/book.py": book.replace("1", "3")}) == ["core"]
    assert paths(project, {"core/book.py": book.replace("2", "3")}) == ["core", "runner"]


def test_a_repository_without_manifests_is_one_package(project):
    project.commit({"main.c": "int main() { return 0; }\n"})
    assert paths(project, {"main.c": "int main() { return 1; }\n"}) == ["."]
    assert project.gate("affected", "--staged", "--head", "HEAD").code == 2


def test_a_manifest_of_any_shape_is_a_package_or_a_gap():
    class Files:
        def __init__(self, texts):
            self.paths, self.text = texts, lambda path: texts.get(path, "")

    names = ["package.json", "pyproject.toml", "setup.py", "setup.cfg", "Pipfile", "requirements.txt", "go.mod"]
    names += ["Cargo.toml", "pom.xml", "build.gradle", "settings.gradle", "A.csproj"]
    texts = [
        "",
        "[]",
        "<a/>",
        "<<<<<<< ours\n",
        "\0",
        "require (",
        "include ''\nproject(':')",
        "package = 1\nproject = [1]",
    ]
    texts += [
        '{"name": [1], "dependencies": [], "workspaces": 3}',
        '{"name": "a", "dependencies": {"b": 1, "": "file:"}}',
    ]
    texts += ["[package]\nname = 'a'\n[dependencies]\nb = 1\n[project]\nname = '!'\ndependencies = [1, '?']"]
    for name in names:
        for text in texts:
            sources = {f"a/{code}": "" for code in ("a.py", "a.go")}
            catalogue = Catalogue(Files({name: text, f"a/{name}": text} | sources))
            assert set(catalogue.links) == set(catalogue.packages) != set(), (name, text)
            assert all(catalogue.holders(path) for path in catalogue.unreadable), (name, text)
