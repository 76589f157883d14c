"""Compare `affected` with the answer by manifests, over the last changes of real monorepos.

    python benchmarks/affected.py CHECKOUT... [--commits 100] [--verbose]

A change is a commit that is no merge: a merged release touches nearly everything.
By manifests, a change affects the packages that hold or are configured by its files, and all that depend on those.
"""

import argparse
import gc
import statistics
import time
from collections import Counter
from pathlib import Path

from gate.errors import AnalysisError
from gate.git import Repo, Span
from gate.impact.affected import affected
from gate.index.recent import RecentFacts
from gate.policy import settings_for
from gate.policy.load import preset


def replay(checkout: Path, commits: int, verbose: bool) -> None:
    repo, count, seconds = Repo.open(checkout), Counter[str](), []
    settings = settings_for(preset("default"), repo, repo.snapshot("HEAD"))
    recent = RecentFacts(advances=True)
    ids = repo.git.text("rev-list", "--no-merges", "--min-parents=1", "--topo-order", f"-{commits}", "HEAD").split()
    for commit in map(repo.commit, reversed(ids)):
        started = time.monotonic()
        try:
            result = affected(
                repo, Span(repo.snapshot(commit.parents[0]), repo.snapshot(commit.id), ""), settings, None, recent
            )
        except AnalysisError as error:
            print(f"{commit.id[:8]} {error}")
            count.update(errors=1)
            continue
        seconds.append(time.monotonic() - started)
        named, by_manifests = {each.path for each in result.packages}, set(result.by_manifests)
        count.update(changes=1, packages=result.total, by_manifests=len(by_manifests), named=len(named))
        count.update(saved=len(by_manifests - named), added=len(named - by_manifests))
        count.update(with_saving=bool(by_manifests - named), all_by_manifests=len(by_manifests) == result.total)
        if verbose:
            print(f"{commit.id[:8]} {len(named)} of {len(by_manifests)}; saved {sorted(by_manifests - named)}")
            for each in result.packages if len(named) < result.total or len(by_manifests) < result.total else ():
                if not each.changed:
                    print(f"    {'+' * (each.path not in by_manifests)}{each.path}: {each.reason}")
    print(f"{checkout.resolve().name}: {dict(count)}, median {statistics.median(seconds):.2f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkouts", nargs="+", type=Path, metavar="CHECKOUT")
    parser.add_argument("--commits", type=int, default=100)
    parser.add_argument("--verbose", action="store_true")
    arguments = parser.parse_args()
    gc.set_threshold(100_000, 20, 100)  # As the command does.
    for checkout in arguments.checkouts:
        replay(checkout, arguments.commits, arguments.verbose)


if __name__ == "__main__":
    main()
