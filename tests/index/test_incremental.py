"""The incremental graph equals a rebuild, whatever sequence of edits led to it."""

import re
import shutil
from collections import defaultdict

import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from gate.git import Repo
from gate.index.reader import SourceReader
from gate.index.store import with_index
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


def pools():
    """For each language: every version of every file in its cases, by path."""
    found = defaultdict(lambda: defaultdict(list))
    for case in CASES:
        for part in ("files", "base", "head"):
            for path, text in case.get(part, {}).items():
                if text is not None:
                    found[case["name"].partition("/")[0]][path].append(text)
    return {**found, "python-chains": PYTHON, "typescript-chains": TYPESCRIPT}


POOLS = pools()


def contents(project, rebuild):
    """Every row of the index, at the working tree."""
    repo = Repo.open(project.root)

    def read(index):
        database = index.at(repo.snapshot(None)).database
        return {table: sorted(map(repr, database.rows(f"FROM {table}"))) for table in TABLES}

    with SourceReader(repo) as reader:
        return with_index(reader, read, rebuild)


def edit(files, pool, random):
    """Add or replace, delete, move, rename a word everywhere in one file, or drop a line."""
    kind = random.choice(["put", "put", "put", "delete", "move", "rename", "cut"]) if files else "put"
    if kind == "put":
        path = random.choice(sorted(pool))
        return {path: random.choice(pool[path])}
    path = random.choice(sorted(files))
    if kind == "delete":
        return {path: None}
    if kind == "move":
        alike = [other for other in sorted(pool) if other.rpartition(".")[2] == path.rpartition(".")[2]]
        return {path: None, random.choice(alike): files[path]}
    if kind == "rename":
        words = sorted(set(re.findall(r"[A-Za-z_]{3,}", files[path]))) or ["none"]
        others = sorted(set(re.findall(r"[A-Za-z_]{3,}", files[random.choice(sorted(files))]))) or ["none"]
        return {path: re.sub(rf"\b{random.choice(words)}\b", random.choice(others), files[path])}
    lines = files[path].split("\n")
    del lines[random.randrange(len(lines))]
    return {path: "\n".join(lines)}


@pytest.mark.parametrize("name", sorted(POOLS))
@seed(1)
@settings(
    max_examples=2, deadline=None, database=None, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
)
@given(random=st.randoms(use_true_random=True))
def test_random_edits_give_the_graph_of_a_rebuild(tmp_path_factory, name, random):
    pool = POOLS[name]
    project = Project.create(tmp_path_factory.mktemp("incremental"))
    files = {path: random.choice(texts) for path, texts in sorted(pool.items()) if random.random() < 0.85}
    project.commit(files)
    contents(project, rebuild=False)
    for _ in range(3):
        for _ in range(2):
            for _ in range(random.randint(1, 3 + len(pool) // 10)):
                change = edit(files, pool, random)
                project.write({path: text for path, text in change.items() if text is not None or path in files})
                files = {path: text for path, text in (files | change).items() if text is not None}
            if random.random() < 0.3:
                project.commit()
            incremental = contents(project, rebuild=False)
        cache = project.root / ".git" / "blast-gate"
        kept = cache.rename(cache.with_name("kept"))
        assert incremental == contents(project, rebuild=True)
        shutil.rmtree(cache)
        kept.rename(cache)
