"""List every broken site and suspect in the last changes of real histories, for reading.

    python benchmarks/sites.py CHECKOUT... [--commits 100] [--save DIR]

Merged changes nearly all worked, so each site is a false alarm until it has been read and found true.
With --save, the reports are kept in DIR/NAME.jsonl, one a line, so that two versions can be compared.
"""

import argparse
import gc
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import msgspec

from gate.git import Repo
from gate.history import backtest
from gate.index import COLLECTOR_THRESHOLDS
from gate.model import Report
from gate.policy import settings_for
from gate.policy.load import preset

POLICY = preset("default")


def reports(checkout: Path, commits: int) -> Iterator[Report]:
    repo = Repo.open(checkout)
    settings = settings_for(POLICY, repo, repo.snapshot("HEAD"))
    changes = backtest.changes_up_to(repo, "HEAD", commits)
    return (report for _, report in backtest.reports(repo, changes, POLICY, settings))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkouts", nargs="+", type=Path, metavar="CHECKOUT")
    parser.add_argument("--commits", type=int, default=100)
    parser.add_argument("--save", type=Path, metavar="DIR")
    arguments = parser.parse_args()
    gc.set_threshold(*COLLECTOR_THRESHOLDS)
    for checkout in arguments.checkouts:
        name, started, count, lines = checkout.resolve().name, time.monotonic(), Counter[str](), []
        for report in reports(checkout, arguments.commits):
            count.update(changes=1, stopped=report.verdict == "fail", with_gaps=bool(report.gaps))
            count.update(broken=len(report.broken), suspects=len(report.suspects))
            for tier, sites in (("broken", report.broken), ("suspect", report.suspects)):
                for site in sites:
                    print(f"{name} {report.range} {tier} {site.path}:{site.line} [{site.rule}] {site.message}")
            lines.append(msgspec.json.encode(report) + b"\n")
        if arguments.save:
            arguments.save.mkdir(parents=True, exist_ok=True)
            (arguments.save / f"{name}.jsonl").write_bytes(b"".join(lines))
        print(f"{name}: {dict(count)} in {time.monotonic() - started:.0f} s", flush=True)


if __name__ == "__main__":
    main()
