"""Work that is shared with other processes gives what one process gives."""

import os
import subprocess
import sys
import time

import pytest

from gate.index import workers
from gate.index.rows import Source
from gate.languages import Dialect
from tests.index.test_incremental import stored_rows
from tests.reliability.scenario import BREAKING, CHECK, break_a_call, files, finish, start


def sources(count):
    return [Source(f"m{n}.py", str(n), Dialect("python", "python")) for n in range(count)]


@pytest.mark.parametrize("count", [0, 1, 3, 300])
def test_every_file_is_done_once(monkeypatch, count):
    def here(batch):
        time.sleep(0.002)
        return os.getpid()

    monkeypatch.setenv("BLAST_GATE_JOBS", "3")
    pool = workers.Pool()
    try:
        done = list(pool.share(sources(count), here, os.getpid, lambda batch: (), pooled=True))
    finally:
        pool.close()
    assert sorted(source for batch, _ in done for source in batch) == sorted(sources(count))
    if count == 300:
        assert {os.getpid()} < {process for _, process in done}


def test_large_files_go_first_from_either_end():
    listed = sources(100)
    sizes = dict.fromkeys(listed, 10) | {listed[40]: 900, listed[50]: 700, listed[60]: 800}
    ordered = workers.large_at_the_ends(listed, sizes)
    assert ordered == [listed[60], *[each for each in listed if sizes[each] == 10], listed[50], listed[40]]


def test_a_large_update_with_workers_equals_a_rebuild_without(project, monkeypatch):
    monkeypatch.setenv("BLAST_GATE_JOBS", "2")
    project.commit(files(130))
    project.gate("index")
    project.write(files(60, version=1) | BREAKING | {"shop/cart.py": "def checkout(cart):\n    return cart\n"})
    status = project.gate("index", "--format", "json").json
    assert (status["parsed"], status["resolved"]) == (62, 132)
    shared = stored_rows(project, rebuild=False)
    monkeypatch.setenv("BLAST_GATE_JOBS", "1")
    assert shared == stored_rows(project, rebuild=True)


DIES_LATE = """
import os, time
from gate.errors import AnalysisError
from gate.index import workers

def there(batch, content):
    time.sleep(1)
    os._exit(1)

if __name__ == "__main__":
    pool = workers.Pool()
    try:
        list(pool.share(range(48), len, there, lambda batch: (batch, bytes(200_000)), pooled=True))
    except AnalysisError as error:
        print(error)
    finally:
        pool.close()
"""


def test_a_worker_that_dies_after_the_rest_is_done_hangs_nothing(tmp_path):
    (script := tmp_path / "dies.py").write_text(DIES_LATE)
    env = os.environ | {"BLAST_GATE_JOBS": "2"}
    done = subprocess.run([sys.executable, script], env=env, capture_output=True, text=True, timeout=40, check=True)
    assert (done.stdout.partition(":")[0], done.stderr) == ("a worker process died or could not start", "")


REPORTS_THE_START = """
import sys
from gate.index.workers import Pool

def start(pool, family, real=Pool.start):
    print(family, "after" if "_duckdb" in sys.modules else "before", "the database", file=sys.stderr)
    real(pool, family)

Pool.start = start
"""


@pytest.mark.parametrize("words", [("index",), CHECK])
def test_workers_start_early_for_a_first_build_only(project, words):
    break_a_call(project, fillers=60)
    env = {"BLAST_GATE_JOBS": "2"}
    said = [finish(start(project, *words, prelude=REPORTS_THE_START, env=env))[2] for _ in range(2)]
    assert said == ["python before the database\n", ""]
