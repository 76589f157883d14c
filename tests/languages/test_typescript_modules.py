import json
from types import SimpleNamespace

import pytest

from gate.languages import config_dialect, dialect_of
from gate.languages.generated import Missing
from gate.languages.typescript import modules
from gate.languages.typescript.language import LANGUAGE
from gate.resolve.values import Namespace


class View:
    """The declarations of a few files, without an index."""

    def __init__(self, files):
        self.decls = [
            decl
            for path, content in files.items()
            if (dialect := dialect_of(path) or config_dialect(path, as_text(content).encode()))
            for decl in LANGUAGE.publish(path, LANGUAGE.read(as_text(content).encode(), dialect.name))
        ]

    def get(self, table, name):
        return tuple(decl for decl in self.decls if (decl.table, decl.name) == (table, name))

    def memo(self, key, on_cycle, compute, *args):
        return compute(*args)


def as_text(content):
    return content if isinstance(content, str) else json.dumps(content)


def found(files, spec, importer="p/app/use.ts", how=""):
    module = modules.find(SimpleNamespace(view=View(files)), spec, how, importer)
    return module.paths[0] if type(module) is Namespace else None


def npm(*patterns, **more):
    return {"package.json": {"workspaces": list(patterns or ["p/*"]), **more}}


def pnpm(more=""):
    return {"pnpm-workspace.yaml": f"packages:\n  - p/*\n{more}"}


@pytest.mark.parametrize(
    ("root", "wanted", "is_linked"),
    [
        (npm(), "^0.5.0", True),
        (npm(), "^0.2.0", False),
        (npm(), "~0.4.9", False),
        (npm(), ">=0.2 <1", True),
        (npm(), "0.1.x || 0.5.x", True),
        (npm(), "0.1.0 - 0.4.0", False),
        (npm(), "latest", False),
        (npm(), "npm:tides@0.5.1", False),
        (npm(), "acme/tides#main", False),
        (npm(), None, True),
        (npm("{p,q}/*"), "*", True),
        (npm("./p/**/"), "*", True),
        (npm("*"), "*", False),
        (npm("p/*", "!p/lib"), "*", False),
        (npm("p/*", "!p/lib", "p/lib"), "*", True),
        (npm("p/lib"), "^0.5.0", False),
        (npm(resolutions={"tides": "workspace:*"}), "^9.0.0", True),
        (npm(resolutions={"tides": "0.1.0"}), "^0.5.0", False),
        (npm(), "workspace:p/lib", True),
        (npm() | {".yarnrc.yml": "enableTransparentWorkspaces: false"}, "^0.5.0", False),
        (npm(catalog={"tides": "^0.5.0"}), "catalog:", True),
        ({"lerna.json": {"packages": ["p/*"]}}, "^0.5.0", True),
        (pnpm(), "^0.5.0", False),
        (pnpm(), "*", False),
        (pnpm(), None, False),
        (pnpm() | npm(), "^0.5.0", False),
        (pnpm() | {".npmrc": "node-linker=hoisted"}, None, True),
        (pnpm(), "workspace:^", True),
        (pnpm(), "workspace:../lib", True),
        (pnpm("linkWorkspacePackages: deep"), "^0.5.0", True),
        (pnpm("linkWorkspacePackages: true"), "^0.2.0", False),
        (pnpm("linkWorkspacePackages: true"), "npm:tides@^0.5.0", True),
        (pnpm() | {".npmrc": "; links\r\nlink-workspace-packages = true\r\n"}, "^0.5.0", True),
        (pnpm() | {".npmrc": "# link-workspace-packages=true"}, "^0.5.0", False),
        (pnpm() | {"package.json": {"packageManager": "pnpm@8.15.0"}}, "^0.5.0", True),
        (pnpm("catalog: {tides: 'workspace:*'}"), "catalog:", True),
        (pnpm("catalogs: {old: {tides: ^0.5.0}}"), "catalog:old", False),
        (pnpm("overrides: {tides: 'link:p/lib'}"), "1.0.0", True),
        ({}, "^0.5.0", False),
        ({}, "file:../lib", True),
        ({}, "link:../lib/", True),
        ({}, "../lib", True),
        ({}, "file:../lib/tides.tgz", False),
    ],
)
def test_a_package_is_linked_where_its_manager_links_it(root, wanted, is_linked):
    files = {
        "p/app/package.json": {"dependencies": {"tides": wanted} if wanted else {}},
        "p/lib/package.json": {"name": "tides", "version": "0.5.1", "main": "lib.ts"},
        "p/lib/lib.ts": "",
    }
    assert found(root | files, "tides") == ("p/lib/lib.ts" if is_linked else None)


@pytest.mark.parametrize(
    ("manifest", "spec", "how", "expected"),
    [
        ({"exports": {"./*": "./a.ts", "./*.js": "./b.ts"}}, "own/x.js", "", "b.ts"),
        ({"exports": {"./*": "./*.ts", "./b": None}}, "own/b", "", None),
        ({"exports": {"node": "./a.ts", "import": "./b.ts"}}, "own", "", "a.ts"),
        ({"exports": {"import": "./a.ts", "require": "./b.ts"}}, "own", "require", "b.ts"),
        ({"exports": "./a.ts", "devDependencies": {"own": "1.0.0"}}, "own", "", "a.ts"),
        ({"main": "./a.ts", "devDependencies": {"own": "1.0.0"}}, "own", "", None),
        ({"imports": {"#x/*": "./a.ts", "#x/*.js": "./b.ts"}}, "#x/y.js", "", "b.ts"),
        ({"imports": {"#x": "own"}, "exports": "./b.ts"}, "#x", "", "b.ts"),
        ({}, "./a.js?worker", "", "a.ts"),
        ({}, "./a#part", "", "a.ts"),
    ],
)
def test_entries_of_a_package(manifest, spec, how, expected):
    files = {"package.json": {"name": "own", **manifest}, "a.ts": "", "b.ts": ""}
    assert found(files, spec, "use.ts", how) == expected


def aliases(**paths):
    return {"compilerOptions": {"paths": {"~/*": ["${configDir}/src/*"], **paths}}}


@pytest.mark.parametrize(
    ("extends", "files", "is_found"),
    [
        ("../react-library", {"p/react-library.json": aliases()}, True),
        ("..\\base.json", {"p/base.json": aliases()}, True),
        (["../strict.json", "../paths.jsonc"], {"p/strict.json": {}, "p/paths.jsonc": aliases()}, True),
        (
            ["../base.json", "../web.json"],
            {"p/base.json": aliases(), "p/web.json": {"compilerOptions": {"paths": None}}},
            False,
        ),
        (
            "presets",
            {"p/x/package.json": {"name": "presets", "tsconfig": "base.json"}, "p/x/base.json": aliases()},
            True,
        ),
        (
            "presets/a",
            {"p/x/package.json": {"name": "presets", "exports": {"./a": "./next.json"}}, "p/x/next.json": aliases()},
            True,
        ),
        (
            "presets/base.json",
            {
                "p/app/package.json": {"devDependencies": {"presets": "^2.0.0"}},
                "p/x/package.json": {"name": "presets", "version": "1.0.0"},
                "p/x/base.json": aliases(),
            },
            False,
        ),
    ],
)
def test_an_extended_configuration_gives_its_aliases(extends, files, is_found):
    files = npm() | files | {"p/app/tsconfig.json": {"extends": extends}, "p/app/src/a.ts": ""}
    assert found(files, "~/a") == ("p/app/src/a.ts" if is_found else None)


@pytest.mark.parametrize(
    ("path", "content", "gap"),
    [
        ("pnpm-workspace.yaml", "packages:\n  - a\n - b", "syntax error at line 3"),
        ("pnpm-workspace.yaml", "- a", "not a mapping"),
        ("pnpm-workspace.yaml", "", ""),
        ("package.json", {"workspaces": ["{1..5000}"]}, "too many alternatives"),
        ("base.json", '{"compilerOptions": {} "include": []}', "syntax error at line 1"),
        ("base.json", '{"greeting": "hello" "farewell"', ""),
        ("tsconfig.json", {"extends": "./zebra.json"}, ""),
        ("tsconfig.json", {"extends": "./.nuxt/tsconfig.json"}, ""),
    ],
)
def test_only_configuration_that_cannot_be_read_is_a_gap(path, content, gap):
    data = as_text(content).encode()
    dialect = dialect_of(path) or config_dialect(path, data)
    said = LANGUAGE.read(data, dialect.name).gap if dialect else ""
    assert gap in said if gap else said == ""


def test_a_token_in_npmrc_is_not_kept():
    facts = LANGUAGE.read(b"_authToken=hush\nlink-workspace-packages=true\n", "npmrc")
    assert [(decl.name, decl.data) for decl in facts.decls] == [("links", ("true",))]


@pytest.mark.parametrize(
    ("module", "files", "expected"),
    [
        ("src/order_pb", {"proto/order.proto": ""}, True),
        ("src/order_grpc_pb", {"proto/order.proto": ""}, True),
        ("src/other_pb", {"proto/order.proto": ""}, False),
        ("src/order", {"proto/order.proto": ""}, False),
        ("src/order", {"proto/order.proto": "", "buf.gen.yaml": "plugins: [{local: protoc-gen-ts_proto}]"}, True),
        ("src/db/client", {"prisma/schema.prisma": 'output = "../src/db"'}, True),
        ("src/db/client", {"prisma/schema.prisma": 'output = "../src/db"', "src/db/models.ts": ""}, False),
        ("src/dbs", {"prisma/schema.prisma": 'output = "../src/db"'}, False),
        ("src/gql", {"codegen.yml": "generates:\n  src/gql.ts:\n    plugins: [typescript]"}, True),
        ("src/api", {"package.json": '{"scripts": {"a": "openapi-typescript api.yaml -o src/api.d.ts"}}'}, True),
        ("src/api", {"package.json": '{"scripts": {"a": "cp -o src/api.ts"}}'}, False),
        ("core/pkg/core", {"core/Cargo.toml": 'wasm-bindgen = "0.2"'}, True),
    ],
)
def test_a_generator_excuses_only_what_it_writes(module, files, expected):
    tree = SimpleNamespace(paths=files.keys(), text=files.get)
    missing = Missing(f"./{module}", "use.ts", True, "", (f"{module}.ts", f"{module}/index.ts"), None)
    assert LANGUAGE.is_generated(missing, tree) == expected
