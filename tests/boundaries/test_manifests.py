"""Manifests, lock files and versions, without a repository."""

import pytest

from gate.packages.ecosystems import ecosystem_named, role_of
from gate.packages.manifests import Manifests
from gate.packages.upgrades import compare_dependencies


class Files:
    def __init__(self, texts):
        self.paths = texts

    def text(self, path):
        return self.paths.get(path, "")


def compared(base, head):
    edited = [path for path in {*base, *head} if base.get(path) != head.get(path)]
    name = role_of(edited[0]).ecosystem
    return compare_dependencies(Manifests(name, Files(base)), Manifests(name, Files(head)), edited)


def steps(files, old="1.2.0", new="2.0.0"):
    """`<V>` stands for the version."""
    base, head = ({path: text.replace("<V>", each) for path, text in files.items()} for each in (old, new))
    return [(each.name, each.old, each.new, each.is_compatible) for each in compared(base, head).changes]


NPM = {"package.json": '{"dependencies": {"@k/pad": "*"}}'}
CATALOGUE = "catalog:\n  '@k/pad': <V>"
TOML_LOCK = '[[package]]\nname = "pad"\nversion = "<V>"\n'
MAVEN = "<dependency><groupId>o.k</groupId><artifactId>pad</artifactId><version><V></version></dependency>"
FORMS = {
    "pad": [
        {"requirements.txt": "-r b.txt\n./own\npad[x] == <V> ; os_name == 'nt' \\\n  --hash=sha256:0  # why\n"},
        {"requirements/dev.in": "pad==<V>"},
        {"pyproject.toml": "[dependency-groups]\ndev = ['pad==<V>', {include-group = 'a'}]"},
        {"pyproject.toml": "[tool.poetry.group.a.dependencies]\npython = '<V>'\npad = {version = '<V>'}"},
        {"pyproject.toml": "[project]\ndependencies = ['pad>=1']", "uv.lock": TOML_LOCK},
        {"pyproject.toml": "[tool.poetry.dependencies]\npad = '*'", "poetry.lock": TOML_LOCK},
        {"Pipfile": "[packages]\npad = '*'", "Pipfile.lock": '{"default": {"pad": {"version": "==<V>"}}}'},
        {"setup.cfg": "[options]\ninstall_requires =\n    pad==<V>\n"},
        {"setup.py": "NEEDS = ['pad==<V>']\nsetup(install_requires=NEEDS + more())"},
        {"Cargo.toml": "[target.'cfg(unix)'.dependencies]\npad = '<V>'\nown = {path = '.', version = '<V>'}"},
        {"Cargo.toml": "[dependencies]\npad = '*'", "Cargo.lock": TOML_LOCK.replace(" = ", "=")},
        {"a.csproj": '<Project><PackageReference Include="pad"><Version><V></Version></PackageReference></Project>'},
        {
            "Directory.Build.props": "<Project><PropertyGroup><P><V></P></PropertyGroup></Project>",
            "a/a.csproj": '<Project><PackageReference Include="pad" Version="$(P)" /></Project>',
        },
        {"packages.config": '<packages><package id="pad" version="<V>" /></packages>'},
        {"go.mod": "module a\nrequire pad v1.0.0\nreplace pad => fork <V> // why\n"},
    ],
    "@k/pad": [
        NPM | {"package-lock.json": '{"packages": {"": {}, "node_modules/@k/pad": {"version": "<V>"}}}'},
        NPM | {"package-lock.json": '{"dependencies": {"@k/pad": {"version": "<V>"}}}'},
        NPM | {"yarn.lock": '"@k/pad@*", "@k/pad@^1":\n  version "<V>"\n'},
        NPM | {"yarn.lock": '"@k/pad@npm:*": \n  version: <V> \n'},
        NPM | {"pnpm-lock.yaml": "packages:\n  '@k/pad@<V>(react@18.0.0)':\n    dev: false\n"},
        NPM | {"pnpm-lock.yaml": "packages:\n  /@k/pad/<V>_react@18.0.0:\n    dev: false\n"},
        NPM | {"bun.lock": '{"packages": {\n    "@k/pad": ["@k/pad@<V>", "", {}],\n}}'},
        {"package.json": '{"dependencies": {"@k/pad": "catalog:"}}', "pnpm-workspace.yaml": CATALOGUE},
        {"package.json": '{"dependencies": {"@k/pad": "npm:other@<V>", "own": "workspace:<V>"}}'},
    ],
    "o.k:pad": [
        {"pom.xml": f"<project><dependencies>{MAVEN}</dependencies></project>"},
        {"build.gradle": "ext.v = '<V>'\ndependencies { api \"o.k:pad:$v\" // api 'o.k:old:<V>'\n }"},
        {"build.gradle": "dependencies { api group: 'o.k', name: 'pad', version: '<V>' }"},
        {"gradle.properties": "padVersion=<V>", "a/build.gradle.kts": 'implementation("o.k:pad:${padVersion}")'},
        {"gradle/libs.versions.toml": "[versions]\np='<V>'\n[libraries]\np={module = 'o.k:pad', version.ref = 'p'}"},
    ],
}  # fmt: skip


@pytest.mark.parametrize(("name", "files"), [(name, each) for name, forms in FORMS.items() for each in forms])
def test_every_form_gives_both_versions(name, files):
    assert steps(files) == [(name, "1.2.0", "2.0.0", False)]
    assert steps(files, new="1.3.0") == [(name, "1.2.0", "1.3.0", True)]


@pytest.mark.parametrize(
    ("ecosystem", "compatible", "not_compatible"),
    [
        ("npm", ["^1.2 ^1.9", "0.4.1 0.4.9", "1.2.3 1.2.1", "* ^3", "2.0.0-rc.1 2.0.0"],
         ["0.4.1 0.5.0", "0.0.1 0.0.2", "1.3.0 1.2.0", "^1 ^1||^2", "1.0.0 1.1.0-canary.3", "a/b#1 a/b#2"]),
        ("pypi", [">=1,<2 >=1.4,<2", "~=2.1 ~=2.4", "0.0.7 0.0.9", "1.0 1.0.post1", ">=1.2 >=1.2,!=2.0"],
         [">=1,<2 >=1,<3", ">=0.4,<0.5 >=0.4,<0.6", "4.2 5.0", "4.2 4.3rc1"]),
        ("go", ["v1.2.0 v1.9.0"], ["v0.1.0 v0.2.0", "v0.0.0-20240101000000-abc v0.0.0-20250101000000-def"]),
        ("maven", ["32.0.0-jre 32.1.0-jre", "6.1.0.Final 6.2.0.Final"], ["[1.0,2.0) [1.0,3.0)", "1.0 1.1-SNAPSHOT"]),
    ],
)  # fmt: skip
def test_compatible_steps(ecosystem, compatible, not_compatible):
    is_compatible = ecosystem_named(ecosystem).is_compatible
    assert [step for step in (*compatible, *not_compatible) if is_compatible(*step.split())] == compatible


def test_a_range_is_judged_by_what_is_installed():
    files = {"pyproject.toml": "[project]\ndependencies = ['pad>=<V>']", "uv.lock": TOML_LOCK.replace("<V>", "2.1")}
    assert steps(files, "1", "2") == [("pad", ">=1", ">=2", True)]
    assert steps(files, "1", "3") == [("pad", ">=1", ">=3", False)]


def test_a_second_copy_in_a_lock_file_is_no_upgrade():
    lock = 'pad@^1:\n  version "1.2.0"\n\npad@x:\n  version "<V>"\n'
    assert steps({"package.json": '{"dependencies": {"pad": "^1"}}', "yarn.lock": lock}, "2.0.0", "3.0.0") == []


def test_a_password_in_a_url_is_not_shown():
    [(_, old, _, _)] = steps({"requirements.txt": "pad @ git+https://me:secret@example.org/pad@<V>"})
    assert old == "git+https://example.org/pad@1.2.0"


@pytest.mark.parametrize(
    ("ecosystem", "name", "module"),
    [
        ("pypi", "Pillow", "pil"),
        ("pypi", "google-cloud-storage", "google.cloud.storage"),
        ("pypi", "python-dotenv", "dotenv"),
        ("maven", "com.fasterxml.jackson.core:jackson-databind", "com.fasterxml.jackson.databind"),
        ("maven", "org.springframework:spring-web", "org.springframework.web"),
        ("maven", "org.slf4j:slf4j-api", "org.slf4j"),
        ("nuget", "AWSSDK.S3", "amazon.s3"),
        ("cargo", "md-5", "md5"),
    ],
)
def test_import_names(ecosystem, name, module):
    names = ecosystem_named(ecosystem).import_names(name)
    assert module in (*names.sure, *names.guessed)


@pytest.mark.parametrize(
    ("path", "valid", "invalid", "why"),
    [
        ("package.json", '{"dependencies": {"a": "1"}}', '{"dependencies": {"a": "1",}}', "not a valid JSON"),
        ("Cargo.toml", "[dependencies]\na = '1'", "[dependencies\n", "not valid TOML"),
        ("pom.xml", "<project/>", "<project>", "not valid XML"),
        ("go.mod", "require a v1", "require (\na v1\n", "not closed"),
        ("yarn.lock", 'a@1:\n  version "1"\n', '<<<<<<< HEAD\na@1:\n  version "2"\n', "conflict markers"),
        ("pnpm-lock.yaml", "packages:\n  a@1.0.0:\n", "<html>", "not a lock file"),
    ],
)
def test_an_unreadable_file_is_named_and_removes_nothing(path, valid, invalid, why):
    comparison = compared({path: valid}, {path: invalid})
    assert comparison.changes == []
    assert why in comparison.head.unreadable[path]
