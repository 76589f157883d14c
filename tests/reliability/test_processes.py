"""Signals, dead workers, crashing grammars, full disks and rivals."""

import json
import os
import random
import signal
import sys
import time
from pathlib import Path

import pytest

from tests.reliability.interrupting import Rounds
from tests.reliability.scenario import (
    BREAKING,
    CHECK,
    assert_caught,
    break_a_call,
    cache_of,
    files,
    finish,
    start,
    user_state,
)
from tests.support import Project

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses signals, /proc and resource limits")


def test_kill_and_ctrl_c_at_random_points(project):
    rounds, chance = Rounds(project, fillers=30), random.Random(1)
    for number in (signal.SIGKILL, signal.SIGINT):
        assert any(rounds.play(number, chance) for _ in range(10))


@pytest.mark.parametrize("moment", ["gate.index.sync.Update._resolve", "gate.index.compaction.os.replace"])
def test_kill_in_the_middle_of_an_update_or_a_compaction(project, moment):
    break_a_call(project).gate("index")
    cache_of(project).with_name("index.size").write_text("1 1")
    killed = start(
        project, *CHECK, prelude=f"import os, gate.index.store\n{moment} = lambda *_: os.kill(os.getpid(), 9)"
    )
    assert finish(killed)[0] == -9
    assert project.gate("index", "--format", "json").json["parsed"] == 0
    assert_caught(project.check())
    assert list(cache_of(project).parent.glob("*.duckdb*")) == [cache_of(project)]


def workers_of(process):
    while process.poll() is None:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        for child in children:
            try:
                if b"spawn_main" in Path(f"/proc/{child}/cmdline").read_bytes():
                    return int(child)
            except (FileNotFoundError, ProcessLookupError):
                continue
        time.sleep(0.005)
    raise AssertionError("no worker was started")


def test_a_dead_worker_is_named_and_a_dead_parent_leaves_none(project):
    break_a_call(project, fillers=125)
    process = start(project, *CHECK, env={"BLAST_GATE_JOBS": "2"})
    os.kill(workers_of(process), signal.SIGKILL)
    status, out, err = finish(process)
    assert (status, out) == (3, "")
    assert "a worker process died" in err
    process = start(project, *CHECK, env={"BLAST_GATE_JOBS": "2"})
    workers_of(process)
    process.kill()
    assert finish(process)[0] == -9
    assert_caught(project.check())


CRASHES = {
    "a bad address": "ctypes.string_at(8)",
    "a full stack": "hash(functools.reduce(lambda inner, _: (inner,), range(500_000), ()))",
}


@pytest.mark.parametrize("crash", CRASHES)
def test_a_crashing_grammar(project, crash):
    prelude = (
        "import ctypes, functools, gate.syntax.parsing as e\nparse = e.parse\n"
        f"e.parse = lambda name, source: {CRASHES[crash]} if b'checkout' in source else parse(name, source)"
    )
    status, out, err = finish(start(break_a_call(project), *CHECK, prelude=prelude))
    assert (status, out) == (3, "")
    assert "the parser crashed on shop/cart.py (SIGSEGV)" in err
    assert_caught(project.check())


@pytest.mark.parametrize("room", [0, 20_000, 300_000])
def test_a_full_disk(project, room):
    """No file may grow past `room` bytes, so writes fail where they would on a disk that fills up."""
    before = user_state(break_a_call(project))
    prelude = f"import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    status, out, err = finish(start(project, *CHECK, prelude=prelude, env={"PYTHONDONTWRITEBYTECODE": "1"}))
    assert status == 1, err
    assert_caught(json.loads(out))
    assert_caught(project.check())
    assert user_state(project) == before


def test_a_read_only_cache(project):
    break_a_call(project).gate("index")
    folder = cache_of(project).parent
    for each in (*folder.iterdir(), folder):
        each.chmod(0o555)
    # Root ignores modes, until it gives up its capabilities.
    powerless = "import ctypes as c\nc.CDLL(None).capset((c.c_uint32 * 2)(0x20080522, 0), (c.c_uint32 * 6)())"
    status, out, err = finish(start(project, *CHECK, prelude=powerless))
    folder.chmod(0o755)
    assert status == 1, err
    assert "working without the index cache" in err
    assert_caught(json.loads(out))


def test_eight_gates_at_once_each_get_their_own_worktrees_answer(project, tmp_path):
    project.commit(files())
    trees = [Project(tmp_path / f"tree{n}") for n in range(8)]
    for n, tree in enumerate(trees):
        project.git("worktree", "add", "-q", "--detach", str(tree.root))
        tree.commit({f"use{n}.py": "from shop.pay import charge\ncharge(1)\n"})
        tree.write(BREAKING if n % 2 else {"shop/pay.py": "def charge(amount):\n    return 0\n"})
    running = [start(tree, "check", "--base", "HEAD", "--format", "json") for tree in trees]
    for n, (status, out, err) in enumerate(map(finish, running)):
        assert status == n % 2, err
        dependents = json.loads(out)["changes"][0]["dependents"]
        assert {each["path"] for each in dependents} == {"shop/cart.py", f"use{n}.py"}
