"""Measure the default policy's block rate, and how well calibration carries over to later changes.

    python benchmarks/block_rate.py CHECKOUT... [--commits 200] [--save DIR]

Each checkout's history is replayed once. Thresholds are then fitted to the older half, as `blast-gate init` would,
and tried on the newer half. A change that fails for another reason, such as a broken reference, counts as blocked.
With --save, each replay is kept as DIR/NAME.json, which can stand for its CHECKOUT in a later run.
"""

import argparse
import sys
import time
from pathlib import Path

import msgspec

from gate.git import Repo
from gate.history.backtest import Backtest, replay, summarise
from gate.history.calibrate import Peaks, calibrate
from gate.history.starter import stopped_under
from gate.policy.load import preset
from gate.report.progress import progress_bar

POLICY = preset("default")
COLUMNS = (
    "Repository",
    "Changes",
    "None / low / medium / high / critical",
    "Default blocks",
    "Caused by",
    "Calibrated `critical`",
    "Older half blocks",
    "Newer half blocks",
)


def measure(checkout: Path, commits: int) -> Backtest:
    if checkout.is_file():
        return msgspec.json.decode(checkout.read_bytes(), type=Backtest)
    repo = Repo.open(checkout)
    with progress_bar() as progress:
        return summarise(replay(repo, "HEAD", commits, POLICY, progress), POLICY)


def share(changes, limits) -> str:
    return f"{stopped_under(changes, limits) / len(changes):.1%}" if changes else "-"


def row(name: str, result: Backtest, block_rate: float) -> list[str]:
    older, newer = result.changes[: result.total // 2], result.changes[result.total // 2 :]
    broken = sum("broken" in change.failed for change in older)
    peaks = [Peaks(change.peak, change.absolute_peak) for change in older]
    limits = calibrate(peaks, POLICY.thresholds, block_rate, broken=broken)["critical"]
    raised = [f"{count} {limit}" for count, limit in limits.items() if limit != POLICY.thresholds["critical"][count]]
    return [
        name,
        str(result.total),
        " / ".join(map(str, result.risks.values())),
        f"{result.block_rate:.1%}",
        ", ".join(f"{cause.removeprefix('risk: ')} {n}" for cause, n in result.causes.items()) or "-",
        ", ".join(raised) or "default",
        share(older, limits),
        share(newer, limits),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkouts", nargs="+", type=Path, metavar="CHECKOUT")
    parser.add_argument("--commits", type=int, default=200)
    parser.add_argument("--block-rate", type=float, default=0.05, help="the target of calibration, as a fraction")
    parser.add_argument("--save", type=Path, metavar="DIR")
    arguments = parser.parse_args()
    print("|", " | ".join(COLUMNS), "|\n" + "|---" * len(COLUMNS) + "|")
    for checkout in arguments.checkouts:
        name, started = checkout.resolve().name.removesuffix(".json"), time.monotonic()
        result = measure(checkout, arguments.commits)
        if arguments.save:
            arguments.save.mkdir(parents=True, exist_ok=True)
            (arguments.save / f"{name}.json").write_bytes(msgspec.json.encode(result))
        print("|", " | ".join(row(name, result, arguments.block_rate)), "|", flush=True)
        print(f"{name}: {time.monotonic() - started:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
