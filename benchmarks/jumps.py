"""Jump through a checkout's history with one index, and compare its export with a rebuild's.

    python benchmarks/jumps.py CHECKOUT... [--jumps 300] [--seed 1] [--every 100]
    python benchmarks/jumps.py CHECKOUT... --replay 1000

A jump across a whole history re-indexes nearly every file, which hides a stale edge. So most jumps are near: 70% go
up to 10 first-parent commits, 27% up to 200, and 3% anywhere. --replay instead checks that many commits in order, as
a hook would, and compares the cache's size with a fresh one's. The checkout and its own cache are left alone.
"""

import argparse
import random
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import msgspec

from gate.findings.analysis import analyse
from gate.git import Repo
from gate.impact.export import export
from gate.index import with_graph
from gate.policy import settings_for
from gate.policy.load import preset


def opened(checkout, cache):
    repo = Repo.open(checkout)
    repo.cache_dir = Path(cache)
    return repo


def size(cache):
    return sum(file.stat().st_size for file in Path(cache).iterdir())


def exported(repo, commit):
    return msgspec.json.encode(with_graph(repo, repo.snapshot(commit), export))


def rebuilt(checkout, commit):
    """The export and the size of a fresh index."""
    with tempfile.TemporaryDirectory() as cache:
        return exported(opened(checkout, cache), commit), size(cache)


def jump(checkout, repo, commits, options):
    chance, at, compared, differing = random.Random(options.seed), 0, 0, []
    exported(repo, commits[at])
    for done in range(1, options.jumps + 1):
        reach = chance.choices([10, 200, len(commits)], [70, 27, 3])[0]
        near = range(max(0, at - reach), min(len(commits), at + reach + 1))
        at = chance.choice([other for other in near if other != at])
        with_graph(repo, repo.snapshot(commits[at]), lambda graph: None)
        if done % options.every == 0 or done == options.jumps:
            compared += 1
            if exported(repo, commits[at]) != rebuilt(checkout, commits[at])[0]:
                differing.append(f"jump {done} to {commits[at][:12]}")
    found = f"{options.jumps} jumps in {len(commits)} commits, {compared - len(differing)} of {compared} exports equal"
    return not differing, ", ".join([found, *differing])


def replay(checkout, repo, commits, options):
    commits = commits[: options.replay + 1][::-1]
    settings = settings_for(preset("default"), repo, repo.snapshot(commits[-1]))
    for base, head in pairwise(commits):
        analyse(repo, repo.span(base, head), settings)
    equal = exported(repo, commits[-1])
    fresh, fresh_size = rebuilt(checkout, commits[-1])
    ratio = size(repo.cache_dir) / fresh_size
    found = f"{len(commits) - 1} commits, cache {ratio:.2f}x a fresh one of {fresh_size / 1e6:.1f} MB"
    return equal == fresh and ratio <= 3, f"{found}, export {'equal' if equal == fresh else 'DIFFERENT'}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkouts", type=Path, nargs="+")
    parser.add_argument("--jumps", type=int, default=300)
    parser.add_argument("--every", type=int, default=100, help="compare after this many jumps, and after the last")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--replay", type=int, metavar="COMMITS")
    options = parser.parse_args()
    failed = False
    for checkout in options.checkouts:
        began = time.monotonic()
        with tempfile.TemporaryDirectory() as cache:
            repo = opened(checkout, cache)
            commits = repo.run("rev-list", "--first-parent", "HEAD").decode().split()
            if len(commits) < 2:
                sys.exit(f"{checkout} has no history to go through.")
            passed, found = (replay if options.replay else jump)(checkout, repo, commits, options)
        print(f"{checkout.resolve().name}: {found} ({time.monotonic() - began:.0f} s)", flush=True)
        failed |= not passed
    sys.exit(failed)


if __name__ == "__main__":
    main()
