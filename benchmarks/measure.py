"""Times commands and watches their memory. The benchmarks share it; it needs psutil."""

import contextlib
import os
import shutil
import statistics
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import NamedTuple

import psutil

GATE = [sys.executable, "-P", "-m", "gate"]
_QUIET = {"DO_NOT_TRACK": "1", "CODEGRAPH_TELEMETRY": "0", "NO_COLOR": "1"}


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the summed resident memory of the command and all its descendants."""

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def run(folder: Path, *commands: list[str]) -> Cost:
    """The cost of running `commands` one after another. Exit status 1 is the gate's verdict, and no failure."""
    peak, seconds = 0, 0.0

    def watch(root: psutil.Process, finished: threading.Event) -> None:
        nonlocal peak
        while not finished.wait(0.1):
            with contextlib.suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in (root, *root.children(recursive=True))))

    for command in commands:
        finished, start = threading.Event(), time.perf_counter()
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        process = psutil.Popen(command, cwd=folder, env=os.environ | _QUIET, text=True, **streams)
        threading.Thread(target=watch, args=(process, finished)).start()
        errors = process.communicate()[1]
        seconds += time.perf_counter() - start
        finished.set()
        if process.returncode not in ((0, 1) if command[: len(GATE)] == GATE else (0,)):
            sys.exit(f"{' '.join(command)} exited with {process.returncode}: {errors.strip()[-400:]}")
    return Cost(seconds, peak / 1e6)


def median(costs: list[Cost]) -> Cost:
    return Cost(statistics.median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def git(folder: Path, *words: str) -> str:
    identity = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.org", "-c", "gc.auto=0"]
    return subprocess.check_output(["git", "-C", folder, *identity, *words], text=True).strip()


def clone(checkout: Path, folder: Path) -> Path:
    """A copy to edit, so that the checkout stays as it is."""
    git(checkout, "clone", "-q", "--shared", "--no-checkout", ".", str(folder))
    git(folder, "checkout", "-q", "-B", "measured", git(checkout, "rev-parse", "HEAD"))
    settle(folder)
    return folder


def settle(folder: Path) -> None:
    """Git reads every file that is as new as its index, until some command writes the index again."""
    time.sleep(1.1)
    git(folder, "status", "--short")


def cold(folder: Path) -> Cost:
    shutil.rmtree(folder / ".git" / "blast-gate", ignore_errors=True)
    return run(folder, [*GATE, "index"])


class Edit(NamedTuple):
    """A one-line edit that differs each time: `new` has `{n}` in it."""

    path: str
    old: str
    new: str

    def apply(self, folder: Path, number: int) -> None:
        original = subprocess.check_output(["git", "-C", folder, "show", f"measured:{self.path}"]).decode()
        if self.old not in original:
            sys.exit(f"{self.path} does not contain {self.old!r}")
        (folder / self.path).write_bytes(original.replace(self.old, self.new.replace("{n}", str(number)), 1).encode())
