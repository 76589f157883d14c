"""The incremental graph equals a rebuild, whatever sequence of edits led to it.

A test run tries the same histories every time. For a long search with new ones, which shrinks what it finds:

    BLAST_GATE_TEST_PROFILE=long pytest tests/index/test_incremental.py
"""

import os
import re
from collections import defaultdict
from contextlib import closing
from random import Random

import pygit2
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from gate.git import Repo, Snapshot
from gate.index.database import Database, sql_file
from gate.index.reader import SourceReader
from gate.index.store import Index, with_index
from gate.index.tables import RESOLVED_TABLES
from tests.support import Project
from tests.test_cases import CASES

TABLES = ("file", "entry", "symbol", *RESOLVED_TABLES)

PYTHON = {
    "pkg/__init__.py": ["", "from .a import make", "from .b import make", "from .a import *", "from .sub import *"],
    "pkg/a.py": [
        "class A:\n  def run(self): ...\ndef make() -> A: ...",
        "from pkg.b import B\nclass A(B): ...\ndef make(): return A()",
        "from .b import *\ndef make(): return other()",
    ],
    "pkg/b.py": [
        "class B:\n  def run(self): ...\ndef make() -> B: ...\ndef other(): return B()",
        "from .a import *\nclass B(A):\n  def run(self): ...\ndef other(): return make()",
    ],
    "pkg/a/__init__.py": ["def make(): ..."],
    "pkg/sub.py": ["from pkg.b import make", "from pkg import make"],
    "lib/pkg/__init__.py": ["def make(x): ..."],
    "pyproject.toml": ["", '[tool.pytest.ini_options]\npythonpath = ["lib"]', '[project.scripts]\nx = "app:go"'],
    "mid.py": ["from pkg import make\ndef get(): return make()", "import pkg.a\ndef get(): return pkg.a.make()"],
    "app.py": ["from mid import get\ndef go(): get().run()"],
    "tools/pkg.py": ["def make(): ..."],
    "tools/job.py": ["import pkg\ndef job(): pkg.make().run()"],
}
TYPESCRIPT = {
    "tsconfig.json": [
        '{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}',
        '{"compilerOptions": {"paths": {"@/*": ["./alt/*"]}}}',
        '{"extends": "./tsconfig.base.json"}',
    ],
    "tsconfig.base.json": ['{"compilerOptions": {"paths": {"@/*": ["./alt/*", "./src/*"]}}}', "{}"],
    "src/a.ts": [
        "export class A { run() {} }\nexport function make(): A { return new A() }",
        "import { B } from './b'\nexport class A extends B {}\nexport function make() { return new A() }",
        "export * from './b'",
    ],
    "src/b.ts": ["export class B { run() {} }\nexport const make = (): B => new B()", "export * from './a'"],
    "src/lib.ts": ["export { make } from './a'", "export { make } from './b'"],
    "src/lib/index.ts": ["export * from '../a'"],
    "alt/lib.ts": ["export function make() { return { run() {} } }"],
    "mid.ts": ["import { make } from '@/lib'\nexport const get = () => make()"],
    "app.js": ["const { get } = require('./mid')\nfunction go() { get().run() }"],
}
_MODELS = "from django.db import models\nfrom django.conf import settings\n"
_RECEIVER = "from django.dispatch import receiver\nfrom django.db.models.signals import post_save\n"
DJANGO = {
    "a_plain.py": ["from inn.models import Room\nfrom bar.models import Stay\nKINDS = Room, Stay.save"],
    "inn/settings.py": ["ROOM = 'inn.Room'\nLAYERS = ['bar.models.Stay']", "ROOM = 'bar.Stay'"],
    "inn/models.py": [
        f"{_MODELS}class Room(models.Model):\n  floor = models.IntegerField()",
        f"{_MODELS}class Rooms(models.QuerySet):\n  def high(self): return self.filter(floor=1)\n"
        "class Room(models.Model):\n  objects = Rooms.as_manager()\n  def save(self): ...",
        "class Room: ...",
    ],
    "bar/models.py": [
        f"{_MODELS}class Stay(models.Model):\n  room = models.ForeignKey(settings.ROOM, related_name='stays')",
        f"{_MODELS}class Stay(models.Model):\n  room = models.ForeignKey('Room')\n  floor = models.IntegerField()",
    ],
    "signals.py": [f"{_RECEIVER}@receiver(post_save, sender='inn.{name}')\ndef on(): ..." for name in ("Room", "Hall")],
    "desk.py": [
        "from inn.models import Room\ndef go(): Room.objects.create(floor=1).stays.filter(room__floor=2)",
        "from django.db.models import Q\ndef go(): return Q(floor=1)",
    ],
}
NUXT = {
    "nuxt.config.ts": ["export default {}", "export default { srcDir: 'src', alias: { '@': './utils' } }"],
    "composables/a.ts": ["export const useA = () => ref(useB())", "export * from '../utils/b'"],
    "utils/b.ts": ["export const useB = defineStore('b', { actions: { run() {} } })", "export const useA = () => 1"],
    "src/utils/b.ts": ["export const useB = () => ({ run() {} })"],
    "components/shop/Cart.vue": ["<script setup>defineProps(['size']); useB().run()</script>"],
    "components/ShopCart.vue": ["<script setup>import { useA } from '@/b'; useA()</script>"],
    "pages/index.vue": ["<script setup>const a = useA()</script><template><ShopCart :size='a.run()' /></template>"],
    "all.ts": ["export const all = import.meta.glob('./{utils,src}/**/*.ts')", "app.component('ShopCart', useB)"],
}
KOTLIN = {
    "core/src/commonMain/kotlin/Cart.kt": [
        "package shop\nsealed class Cart { companion object }\nclass Full(var total: Int) : Cart()",
        "package shop\nexpect class Cart\nexpect fun make(): Cart",
        '@file:JvmName("Carts")\npackage shop\nopen class Cart\ninternal fun make() = Cart()',
    ],
    "core/src/jvmMain/kotlin/Jvm.kt": [
        "package shop\nactual class Cart { val total = 1 }\nactual fun make() = Cart()",
        "package shop\nobject Empty : Cart()\nval Cart.total get() = 1\nsuspend fun make() = Full(1)",
    ],
    "core/src/main/java/Cart.java": ["package shop; public class Cart { public int getTotal() { return 1; } }"],
    "app/src/main/kotlin/Use.kt": [
        "import shop.*\nfun go() = make().run { total }\nfun fee(c: Cart) = when (c) { is Full -> c.total }",
    ],
    "app/src/main/java/Till.java": [
        "class Till { int go() { shop.Carts.make(); return shop.JvmKt.make().getTotal(); } }"
    ],
}
_MEMBER = '[package]\nname = "app"\nedition = "2021"\n[dependencies]\n'
MANIFESTS = {
    "Cargo.toml": [
        '[workspace]\nmembers = ["app"]',
        '[workspace]\nmembers = ["app"]\n[patch.crates-io]\npad = { path = "pad" }',
    ],
    "app/Cargo.toml": [_MEMBER + each for each in ('pad = "1"', 'pad = "2"', 'pad = { path = "../pad" }', "")],
    "app/src/main.rs": ["fn main() { pad::left(); }"],
    "pad/Cargo.toml": [f'[package]\nname = "pad"\nversion = "{major}.0.0"' for major in (1, 2)],
    "pad/src/lib.rs": ["pub fn left() {}"],
    "package.json": [f'{{"workspaces": ["*"], "packageManager": "{each}"}}' for each in ("npm@9.0.0", "pnpm@9.0.0")],
    "web/package.json": [f'{{"dependencies": {{"kit": "{each}"}}}}' for each in ("^1.0.0", "^2.0.0", "workspace:*")],
    "web/use.ts": ["import { make } from 'kit'\nmake()"],
    "kit/package.json": [f'{{"name": "{name}", "version": "1.0.0", "main": "dist/index.js"}}' for name in ("kit", "x")],
    "kit/tsup.config.ts": ["export default defineConfig({ entry: ['entry/index.ts'] })", "export default {}"],
    "kit/entry/index.ts": ["export function make() {}"],
    "kit/src/index.ts": ["export function make() {}"],
}

CHAINS = {
    "manifest-chains": MANIFESTS,
    "kotlin-chains": KOTLIN,
    "python-chains": PYTHON,
    "python-frameworks": DJANGO,
    "typescript-chains": TYPESCRIPT,
    "typescript-frameworks": NUXT,
}

_SLOW_EXAMPLES = settings(deadline=None, suppress_health_check=list(HealthCheck))
PROFILES = {
    "short": settings(_SLOW_EXAMPLES, max_examples=8, derandomize=True, database=None, phases=[Phase.generate]),
    "long": settings(_SLOW_EXAMPLES, max_examples=1_000, derandomize=False, print_blob=True),
}
PROFILE = PROFILES[os.environ.get("BLAST_GATE_TEST_PROFILE", "short")]

BY_LANGUAGE = defaultdict(list)
for _case in CASES:
    BY_LANGUAGE[_case["name"].partition("/")[0]].append(_case)


def pool_of(cases):
    """Every version of every file in these cases, by path."""
    pool = defaultdict(list)
    for case in cases:
        for part in ("files", "base", "head"):
            for path, text in case.get(part, {}).items():
                if text is not None:
                    pool[path].append(text)
    return pool


def words(text):
    return sorted(set(re.findall(r"[A-Za-z_]{3,}", text))) or ["none"]


def edited(files, pool, choose):
    """`files` after one edit: add or replace, delete, move, rename a word everywhere in one file, or drop a line."""
    kind = choose(["put", "put", "put", "delete", "move", "rename", "cut"]) if files else "put"
    if kind == "put":
        versions = [(path, text) for path in sorted(pool) for text in pool[path]]
        path, text = choose([(path, text) for path, text in versions if files.get(path) != text] or versions)
        return files | {path: text}
    path = choose(sorted(files))
    text, others = files[path], {other: text for other, text in files.items() if other != path}
    if kind == "delete":
        return others
    if kind == "move":
        alike = [other for other in sorted(pool) if other.rpartition(".")[2] == path.rpartition(".")[2]]
        return others | {choose(alike): text}
    if kind == "rename":
        old, new = choose(words(text)), choose(words(files[choose(sorted(files))]))
        return others | {path: re.sub(rf"\b{old}\b", new, text)}
    lines = text.split("\n")
    del lines[choose(range(len(lines)))]
    return others | {path: "\n".join(lines)}


@st.composite
def histories(draw, name):
    """Successive states of a small repository. The first is a whole case, so that its references resolve."""

    def choose(options):
        return draw(st.sampled_from(options))

    if name in CHAINS:
        pool = CHAINS[name]
        history = [{path: choose(texts) for path, texts in pool.items()}]
    else:
        cases = draw(st.lists(st.sampled_from(BY_LANGUAGE[name]), min_size=1, max_size=3))
        pool, history = pool_of(cases), [cases[0].get("files") or cases[0]["base"]]
    for _ in range(draw(st.integers(1, 3))):
        files = history[-1]
        for _ in range(draw(st.integers(1, 2))):
            files = edited(files, pool, choose)
        history.append(files)
    return history


def write(project, before, after):
    project.write(dict.fromkeys(before.keys() - after.keys()))
    project.write({path: text for path, text in after.items() if before.get(path) != text})


def rows(graph):
    return {table: sorted(map(repr, graph.database.rows(f"FROM {table}"))) for table in TABLES}


def empty_database():
    database = Database.open(None)
    database.run(sql_file("schema"))
    return closing(database)


@pytest.fixture(scope="module")
def never_written():
    """A preview of this is a first build, and is rolled back. That spares each comparison a new database."""
    with empty_database() as database:
        yield database


@pytest.fixture(scope="module")
def shared_root(tmp_path_factory):
    """One repository holds the trees of every example. Nothing is checked out, so git is seldom started."""
    return Project.create(tmp_path_factory.mktemp("trees")).root


def snapshot_of(root, files):
    objects, index = pygit2.Repository(str(root)), pygit2.Index()
    for path, text in files.items():
        index.add(pygit2.IndexEntry(path, objects.create_blob(text.encode()), pygit2.enums.FileMode.BLOB))
    tree = str(index.write_tree(objects))
    return Snapshot(tree, tree)


@pytest.mark.parametrize("name", [*sorted(BY_LANGUAGE), *CHAINS])
@PROFILE
@given(data=st.data())
def test_edits_of_a_few_files_give_the_graph_of_a_rebuild(shared_root, never_written, name, data):
    first, *later = [snapshot_of(shared_root, files) for files in data.draw(histories(name))]
    with empty_database() as database, SourceReader(Repo.open(shared_root)) as reader:
        index = Index(database, reader)
        index.at(first)
        for step, snapshot in enumerate(later, 1):
            if step % 2:  # As a replay moves the index.
                with index.preview(snapshot, keep=True):
                    pass
            incremental = rows(index.at(snapshot))
            with Index(never_written, reader).preview(snapshot) as rebuilt:
                assert incremental == rows(rebuilt), f"after step {step}"


def stored_rows(project, rebuild):
    repo = Repo.open(project.root)
    with SourceReader(repo) as reader:
        return with_index(reader, lambda index: rows(index.at(repo.snapshot(None))), rebuild)


@pytest.mark.parametrize("language", sorted(BY_LANGUAGE))
def test_edits_of_all_cases_at_once_leave_the_cache_of_a_rebuild(project, language):
    """This adds what small histories lack: large updates, commits, and a cache file that is opened again."""
    pool, choose = pool_of(BY_LANGUAGE[language]), Random(1).choice
    files = {path: choose(texts) for path, texts in sorted(pool.items())}
    project.commit(files)
    stored_rows(project, rebuild=False)
    for is_committed in (False, True, False):
        before = files
        for _ in range(3 + len(pool) // 10):
            files = edited(files, pool, choose)
        write(project, before, files)
        if is_committed:
            project.commit()
        incremental = stored_rows(project, rebuild=False)
    assert incremental == stored_rows(project, rebuild=True)
