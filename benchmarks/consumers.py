"""Judge a real consumer under a library's last changes, and time a warm check with it against two checks apart.

    python benchmarks/consumers.py LIBRARY CONSUMER [--commits 30] [--runs 7]

The consumer works with the library's releases, so each site is a false alarm until it has been read and found true.
What is timed is each side's uncommitted change, so edit a function in both first.
"""

import argparse
import gc
import os
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from gate.consumers.checkouts import Named, open_consumers
from gate.git import Repo, Span
from gate.index.recent import RecentFacts
from gate.policy import settings_for
from gate.policy.consumers import judge_consumers
from gate.policy.load import preset


def replay(library: Path, consumer: Path, commits: int) -> None:
    repo, policy, count = Repo.open(library), preset("default"), Counter[str]()
    settings, recent = settings_for(policy, repo, repo.snapshot("HEAD")), RecentFacts(advances=True)
    checkouts = open_consumers(repo, [Named(consumer)])
    for commit in reversed(repo.history("HEAD", commits)):
        span = Span(repo.snapshot(commit.parents[0]), repo.snapshot(commit.id), "")
        [found] = judge_consumers(checkouts, repo, span, policy, settings, recent=recent)
        count.update(changes=1, reaching=bool(found.dependents), gaps=len(found.gaps))
        count.update(broken=len(found.broken), suspects=len(found.suspects))
        for site in (*found.broken, *found.suspects):
            print(f"{commit.id[:8]} {site.path}:{site.line} [{site.rule}] {site.message} {site.doubt or ''}")
    print(f"{consumer.name} under {library.name}: {dict(count)}", flush=True)


def time_checks(library: Path, consumer: Path, runs: int) -> None:
    commands = {
        "library": ["-C", str(library), "check", "--base", "HEAD"],
        "consumer": ["-C", str(consumer), "check", "--base", "HEAD"],
        "together": ["-C", str(library), "check", "--base", "HEAD", "--consumer", str(consumer.resolve())],
    }
    seconds: dict[str, list[float]] = {name: [] for name in commands}
    used: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(runs + 1):
        for name, words in commands.items():
            started, before = time.monotonic(), os.times()
            done = subprocess.run([sys.executable, "-P", "-m", "gate", *words], capture_output=True, check=False)
            seconds[name].append(time.monotonic() - started)
            used[name].append(sum(os.times()[2:4]) - sum(before[2:4]))
            if done.returncode > 1:
                raise SystemExit(done.stderr.decode())
    for kind, taken in (("seconds", seconds), ("CPU seconds", used)):
        print(kind, {name: round(statistics.median(each[1:]), 2) for name, each in taken.items()}, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("library", type=Path)
    parser.add_argument("consumer", type=Path)
    parser.add_argument("--commits", type=int, default=30)
    parser.add_argument("--runs", type=int, default=7)
    arguments = parser.parse_args()
    gc.set_threshold(100_000, 20, 100)  # As the command does.
    if arguments.commits:
        replay(arguments.library, arguments.consumer, arguments.commits)
    if arguments.runs:
        time_checks(arguments.library, arguments.consumer, arguments.runs)


if __name__ == "__main__":
    main()
