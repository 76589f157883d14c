"""Whatever has happened to the cache, the report is the same, and the cache mends itself."""

import random
import shutil
import subprocess
import sys

import pytest

from gate.git import Repo
from gate.index import store
from gate.index.database import Database
from gate.index.lock import locked
from gate.index.reader import SourceReader
from tests.reliability.scenario import CHECK, assert_caught, break_a_call, cache_of, files, user_state
from tests.support import Project


def sql(statement):
    def run(file):
        database = Database.open(file)
        database.run(statement)
        database.close()

    return run


def scramble(file):
    data = bytearray(file.read_bytes())
    for at in range(20_000, len(data), 4_096):
        data[at] ^= 0xFF
    file.write_bytes(data)


def as_file(file):
    shutil.rmtree(file.parent)
    file.parent.write_text("in the way")


DAMAGE = {
    "empty": lambda file: file.write_bytes(b""),
    "cut in the header": lambda file: file.write_bytes(file.read_bytes()[:5_000]),
    "cut in half": lambda file: file.write_bytes(file.read_bytes()[: file.stat().st_size // 2]),
    "garbage": lambda file: file.write_bytes(random.Random(1).randbytes(100_000)),
    "flipped bits": scramble,
    "an SQLite file": lambda file: file.write_bytes(b"SQLite format 3\0" + bytes(20_000)),
    "a garbage log": lambda file: file.with_name("index.duckdb.wal").write_bytes(random.Random(1).randbytes(999)),
    "a garbage size": lambda file: file.with_name("index.size").write_bytes(b"\xff -1"),
    "another version": sql("UPDATE note SET value = 'old' WHERE name = 'version'; DELETE FROM edge"),
    "a lost table": sql("DROP TABLE edge"),
    "garbage facts": sql("UPDATE facts SET data = 'junk'::BLOB"),
    "lost facts": sql("DELETE FROM facts"),
    "a garbage note": sql("UPDATE note SET value = '{' WHERE name <> 'version'"),
}


@pytest.fixture(scope="module")
def first():
    """Filled by the first test, for the others to copy."""
    return {}


@pytest.fixture
def checked(project, first, tmp_path_factory):
    """The report of an undisturbed check, which has left its cache in `project`."""
    if first:
        shutil.copytree(first["root"], project.root, dirs_exist_ok=True)
    else:
        report = break_a_call(project).check()
        assert_caught(report)
        first.update(report=report, root=shutil.copytree(project.root, tmp_path_factory.mktemp("first") / "copy"))
    return first["report"]


def parsed(project):
    return project.gate("index", "--rev", "HEAD~1", "--format", "json").json["parsed"]


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_is_mended(project, checked, damage):
    before = user_state(project)
    DAMAGE[damage](cache_of(project))
    done = project.gate(*CHECK)
    assert (done.json, done.err) == (checked, "")
    assert parsed(project) == 0
    assert user_state(project) == before


@pytest.mark.parametrize("block", [as_file, lambda file: (file.unlink(), file.mkdir())], ids=["file", "folder"])
def test_something_else_in_the_caches_place(project, checked, block):
    block(cache_of(project))
    done = project.gate(*CHECK)
    assert done.json == checked
    assert "working without the index cache" in done.err


def test_a_gate_that_never_lets_go(project, checked, monkeypatch):
    monkeypatch.setattr(store, "LOCK_WAIT", 0.1)
    with locked(cache_of(project).with_name("lock"), 0):
        done = project.gate(*CHECK)
    assert done.json == checked
    assert "another gate is using it" in done.err


def test_a_cache_that_another_program_has_open_is_left_alone(project, checked):
    script = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    command = [sys.executable, "-c", script, cache_of(project)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        done = project.gate(*CHECK)
    assert done.json == checked
    assert "working without the index cache" in done.err
    assert parsed(project) == 0


def test_a_cache_from_an_unrelated_repository(project, checked, tmp_path):
    other = Project.create(tmp_path / "other")
    other.commit({"shop/cart.py": "def checkout(): ...\n", "extra.py": "from shop.pay import charge\ncharge()\n"})
    other.gate("index")
    shutil.copy(cache_of(other), cache_of(project))
    assert project.check() == checked


@pytest.mark.parametrize("flags", [(), ("--depth=2",)], ids=["full", "without the cached commit"])
def test_a_cache_restored_into_another_clone_is_used(project, tmp_path, flags):
    project.commit(files(20))
    project.gate("index")
    project.commit({"new.py": "x = 1\n"})
    break_a_call(project, fillers=20)
    clone = Project(tmp_path / "it's elsewhere")
    project.git("clone", "-q", *flags, project.root.as_uri(), str(clone.root))
    shutil.copytree(cache_of(project).parent, cache_of(clone).parent, copy_function=shutil.copy)
    assert parsed(clone) == 1
    assert_caught(clone.check())


def bulky(seed, count):
    chance = random.Random(seed)
    return {f"m{n}.py": "".join(f"v{chance.randbytes(300).hex()} = 1\n" for _ in range(25)) for n in range(count)}


def test_the_cache_shrinks_with_the_code(project):
    small = project.commit(files())
    fresh = project.gate("export").out, cache_of(project).stat().st_size
    project.commit(bulky(1, 100))
    project.gate("index")
    assert cache_of(project).stat().st_size > 3 * fresh[1]
    assert project.gate("export", "--rev", small).out == fresh[0]
    assert project.gate("index", "--rev", small, "--format", "json").json["resolved"] == 0
    assert cache_of(project).stat().st_size <= 3 * fresh[1]


def test_previews_evict_facts(project, monkeypatch):
    monkeypatch.setattr(store, "_SPARE_FACTS", 4)
    monkeypatch.setattr(store, "_FACTS_WORTH_SAVING", 1)

    base = project.commit(files())
    repo = Repo.open(project.root)
    heads = [project.commit(files(3, version)) for version in range(4)]

    def preview_all(index):
        database = index.at(repo.snapshot(base)).database
        for head in heads:
            with index.preview(repo.snapshot(head)):
                pass
        return database.rows("SELECT count(*) FROM facts")[0][0]

    with SourceReader(repo) as reader:
        assert 3 < store.with_index(reader, preview_all) <= 3 + 4
