"""`--consumer`: other checkouts, judged as if they took a change."""

import json

import pytest

from tests.support import Project

CSPROJ = '<Project><ItemGroup><PackageReference Include="Tax" Version="1.0.0" /></ItemGroup></Project>'
# The provider has `rate` and `fee`, each on a line of its own. The consumer calls each on a line of its own.
PAIRS = {
    "python": (
        {
            "pyproject.toml": '[project]\nname = "tax"\n',
            "src/tax/__init__.py": "def rate(): return 1\ndef fee(): return 2\n",
        },
        ("def fee()", "def fee(year)"),
        {
            "pyproject.toml": '[tool.poetry]\nname = "shop"\n[tool.poetry.dependencies]\ntax = "^1.0"\n',
            "shop/cart.py": "import tax\ndef a(): return tax.rate()\ndef b(): return tax.fee()\n",
        },
    ),
    "typescript": (
        {
            "package.json": '{"name": "@x/tax", "version": "2.0.0", "main": "dist/index.js"}',
            ".gitignore": "dist\n",
            "src/index.ts": "export function rate() { return 1; }\nexport function fee() { return 2; }\n",
        },
        ("fee()", "fee(year: number)"),
        {
            "package.json": '{"dependencies": {"tax": "npm:@x/tax@^1.0.0"}}',
            "cart.ts": 'import * as tax from "tax";\nconst a = () => tax.rate();\nconst b = () => tax.fee();\n',
        },
    ),
    "go": (
        {
            "go.mod": "module x.org/tax\n",
            "tax.go": "package tax\nfunc Rate() int { return 1 }\nfunc Fee() int { return 2 }\n",
        },
        ("Fee()", "Fee(year int)"),
        {
            "go.mod": "module x.org/shop\nrequire x.org/tax v1.0.0\n",
            "cart.go": 'package shop; import "x.org/tax"\nfunc a() int { return tax.Rate() }\n'
            "func b() int { return tax.Fee() }\n",
        },
    ),
    "rust": (
        {
            "Cargo.toml": '[package]\nname = "x-tax"\nversion = "2.0.0"\nedition = "2021"\n',
            "src/lib.rs": "pub fn rate() -> u8 { 1 }\npub fn fee() -> u8 { 2 }\n",
        },
        ("fee()", "fee(year: u8)"),
        {
            "Cargo.toml": '[package]\nname = "shop"\nedition = "2021"\n[dependencies]\nx-tax = "1"\n',
            "src/lib.rs": "\nfn a() -> u8 { x_tax::rate() }\nfn b() -> u8 { x_tax::fee() }\n",
        },
    ),
    "java": (
        {
            "src/main/java/x/Tax.java": "package x; public class Tax {\npublic static int rate() { return 1; }\n"
            "public static int fee() { return 2; }\n}"
        },
        ("fee()", "fee(int year)"),
        {
            "src/main/java/shop/Cart.java": "package shop; import x.Tax; class Cart {\n"
            "int a() { return Tax.rate(); }\nint b() { return Tax.fee(); }\n}"
        },
    ),
    "csharp": (
        {
            "src/Tax/Tax.csproj": "<Project />",
            "src/Tax/Tax.cs": "namespace X; public class Tax {\npublic static int Rate() => 1;\n"
            "public static int Fee() => 2;\n}",
        },
        ("Fee()", "Fee(int year)"),
        {"Shop.csproj": CSPROJ, "Cart.cs": "using X; class Cart {\nint a() => Tax.Rate();\nint b() => Tax.Fee();\n}"},
    ),
    "c": (
        {
            "tax.h": "int rate(void);\nint fee(void);\n",
            "tax.c": '#include "tax.h"\nint rate(void) { return 1; }\nint fee(void) { return 2; }\n',
        },
        ("fee(void)", "fee(int year)"),
        {"cart.c": "#include <tax/tax.h>\nint a(void) { return rate(); }\nint b(void) { return fee(); }\n"},
    ),
}


def pair(project, provided, consumed):
    shop = Project.create(project.root.parent / "shop")
    project.commit(provided)
    shop.commit(consumed)
    return shop


def broken_up(files, signature):
    """Without `rate`, and with a new parameter of `fee`."""
    lines = {path: text.replace(*signature).splitlines(True) for path, text in files.items()}
    return {path: "".join(line for line in each if "rate(" not in line.lower()) for path, each in lines.items()}


def places(sites):
    return [(site["path"], site["line"], site["rule"]) for site in sites]


@pytest.mark.parametrize("language", PAIRS)
def test_a_removal_and_a_new_parameter_break_the_consumer(project, language):
    provided, signature, consumed = PAIRS[language]
    shop = pair(project, provided, consumed)
    project.commit(broken_up(provided, signature))
    report = project.check("--consumer", "../shop")
    [consumer] = report["consumers"]
    path = list(consumed)[-1]
    assert [(site["path"], site["line"]) for site in consumer["broken"]] == [(path, 2), (path, 3)]
    assert (consumer["name"], consumer["head"], consumer["suspects"]) == ("shop", shop.git("rev-parse", "HEAD"), [])
    assert [(each["id"][-1], each["depth"]) for each in consumer["dependents"]] == [("a", 1), ("b", 1)]
    changed = {change["id"] for change in report["changes"]}
    assert {site["cause"] for site in consumer["broken"]} | {each["via"] for each in consumer["dependents"]} <= changed
    assert (report["verdict"], report["risk"], report["broken"]) == ("warn", "LOW", [])
    assert "provider@" not in json.dumps(report)


def test_a_library_and_its_consumer_through_every_command(project, tmp_path):
    provided, signature, consumed = PAIRS["python"]
    shop = pair(project, provided, consumed | {"old.py": "from tax import long_gone\n"})
    shop.write({"shop/cart.py": "# Not committed, and so not judged.\n"})
    project.commit(broken_up(provided, signature) | {".blast-gate.yaml": "on_consumer: fail\n"})
    words = ("--base", "HEAD~1", "--consumer", str(shop.root))

    done = project.gate("check", *words)
    assert done.code == 1 and "2 broken references in shop; on_consumer allows none. [consumer]" in done.out
    assert "Consumer shop: 2 broken references, 2 dependents | at " in done.out and "uses tax" in done.out
    assert "shop/cart.py:3  b" in done.out and "old.py" not in done.out
    assert project.gate("check", *words, "--fail-on", "never").code == 0
    results = project.gate("check", *words, "--format", "sarif").json["runs"][0]["results"]
    assert {
        (each["ruleId"], each["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]) for each in results
    } == {("consumer", "src/tax/__init__.py")}
    assert "`shop/cart.py:2`" in project.gate("check", *words, "--format", "markdown").out

    # In CI the base's policy judges, and only the JSON says more than counts.
    done = project.gate("ci", *words, "--output-dir", str(tmp_path / "out"))
    assert done.code == 0 and "Consumer shop: 2 broken references, 2 dependents\n" in done.out
    assert [file.name for file in (tmp_path / "out").iterdir() if "cart.py" in file.read_text()] == ["report.json"]
    assert "cart.py" not in done.out and "cart.py" in project.gate("ci", *words, "--consumer-details").out

    shop.gate("repos", "add", "--name", "till")
    impact = project.gate("impact", "fee", "--consumer", "till", "--format", "json").json
    assert [(each["name"], [one["id"] for one in each["dependents"]]) for each in impact["consumers"]] == [
        ("till", ["shop/cart.py::b"])
    ]
    assert impact["counts"]["total"] == 0
    assert project.gate("impact", "fee", "--consumer", "till", "--direction", "downstream").code == 2

    # The consumer moves on, and silences the site that is left.
    silencer = "silence: [{symbol: 'shop/cart.py::b', reason: Patched.}]"
    shop.commit({"shop/cart.py": consumed["shop/cart.py"].replace("tax.rate()", "1"), ".blast-gate.yaml": silencer})
    report = project.check("--consumer", "till")
    assert (report["verdict"], report["consumers"][0]["broken"]) == ("pass", [])


def test_a_service_and_its_client(project):
    routes = "from flask import Flask\napp = Flask(__name__)\n" + "".join(
        f"@app.get('/api/{name}')\ndef list_all_{name}(): return {{}}\n" for name in ("boats", "docks", "users")
    )
    urls = ["https://api.port.example/api/boats", "https://api.port.example/api/docks", "{BASE}/api/boats"]
    urls += [f"https://other.example/{path}" for path in ("api/boats", "x", "y")]
    client = "import os, requests; BASE = os.environ['URL']\n" + "".join(
        f"def f{at}(): return requests.get(f'{url}')\n" for at, url in enumerate(urls)
    )
    pair(project, {"app.py": routes}, {"client.py": client + "def g(x): return x.list_all_users()\n"})
    project.commit({"app.py": routes.replace("/boats", "/ships").replace("def list_all_users(", "def people(")})
    for _ in ("cold", "warm"):
        [consumer] = project.check("--consumer", "../shop")["consumers"]
        assert places(consumer["suspects"]) == [("client.py", 2, "missing-route"), ("client.py", 4, "missing-route")]
        assert (consumer["uses"], consumer["broken"]) == (["HTTP routes"], [])


def test_a_copy_or_a_submodule_takes_the_change_in_its_place(project):
    provided, signature, _ = PAIRS["c"]
    cart = '#include "deps/tax/tax.h"\nint a(void) { return rate(); }\n'
    shop = pair(project, provided, {"cart.c": cart} | {f"deps/tax/{path}": text for path, text in provided.items()})
    pinned = project.git("rev-parse", "HEAD")
    project.commit(broken_up(provided, signature))
    assert places(project.check("--consumer", "../shop")["consumers"][0]["broken"]) == [("cart.c", 2, "missing-name")]
    shop.git("rm", "-qr", "deps")
    shop.commit({".gitmodules": '[submodule "tax"]\npath = deps/tax\n'})
    shop.git("update-index", "--add", "--cacheinfo", f"160000,{pinned},deps/tax")
    shop.git("commit", "-qm", "Pin")
    assert places(project.check("--consumer", "../shop")["consumers"][0]["broken"]) == [("cart.c", 2, "missing-name")]


def test_a_consumer_that_cannot_be_judged_is_an_error(project, tmp_path):
    shop = pair(project, {"tax.py": "def rate(): ...\n", "inside/a.txt": ""}, {"sub/a.py": "X = 1\n"})
    project.commit({"tax.py": ""})
    assert (
        "no import or request of it leads to this repository"
        in project.gate("check", "--base", "HEAD~1", "--consumer", "../shop").out
    )
    Project.create(tmp_path / "unborn")
    (tmp_path / "plain").mkdir()
    invalid = Project.create(tmp_path / "invalid")
    invalid.commit({".blast-gate.yaml": "fail_on: sometimes\n"})
    blob = shop.commit({"sub/a.py": "X = 2\n"}) and shop.git("rev-parse", "HEAD:sub/a.py")
    (shop.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    for folder, code, complaint in [
        ("../nowhere", 2, "no such folder"),
        ("../plain", 2, "not a git checkout"),
        ("../unborn", 2, "no commit"),
        ("inside", 2, "part of this repository"),
        ("../shop/sub", 2, "inside the checkout"),
        ("../invalid", 2, "fail_on"),
        ("../shop", 3, "missing or damaged"),
    ]:
        done = project.gate("check", "--base", "HEAD~1", "--consumer", folder)
        assert (done.code, done.out) == (code, "") and complaint in done.err and "consumer " in done.err, done.err
    assert project.gate("check", "--base", "HEAD~1", "--consumer", "").code == 2


def test_what_the_consumer_ignores_excuses_nothing_of_the_provider(project):
    shop = Project.create(project.root / "consumers/shop")
    shop.commit({".gitignore": "lib/\n", "a.js": 'import { x } from "kit/lib/x";\nx();\n'})
    project.write({"package.json": '{"name": "kit"}', "lib/x.js": "export function x() {}\n"})
    project.git("add", "package.json", "lib")
    project.git("commit", "-qm", "Start")
    project.write({"lib/x.js": None})
    report = project.gate("check", "--base", "HEAD", "--consumer", "consumers/shop", "--format", "json").json
    assert (places(report["consumers"][0]["broken"]), report["gaps"]) == ([("a.js", 1, "missing-module")], [])
