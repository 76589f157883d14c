"""The policy file that `init` writes."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from gate.git import Repo
from gate.history.backtest import Replayed, replay
from gate.history.calibrate import MIN_CHANGES, Limits, Peaks, calibrate
from gate.index import Progress
from gate.policy.load import preset
from gate.text import plural

_TEMPLATE = """\
# The blast-gate policy. Every key is optional. `blast-gate backtest` shows what an edit would do.
version: 1
extends: default

warn_on: {warn_on}
fail_on: {fail_on} # low | medium | high | critical | never
on_broken: {on_broken} # a reference that the change provably breaks: fail | warn | ignore
on_suspect: {on_suspect} # one that it probably breaks

# A changed symbol has the highest level at which any one of its counts is reached.
# A limit that you set here is absolute. The preset's `processes` and `modules` stop only a wide radius.
# {basis}
{thresholds}

# exclude: ["examples/**"]
# rules:
#   - name: auth-contract
#     when: {{reaches: ["src/auth/**"], kind: [signature, removed]}}
#     then: fail
#     message: Ask the security team.
"""


class Starter(Struct, frozen=True, kw_only=True):
    """A calibrated policy. `blocked` counts the replayed changes that it would have stopped, as `backtest` does."""

    text: str
    basis: str
    thresholds: dict[str, Limits]
    """All that apply. `text` sets only those that differ from the preset's."""
    total: int
    blocked: int
    blocked_by_default: int
    broken: int
    """The replayed changes with a broken reference, which fail under any thresholds."""
    with_suspects: int
    """The replayed changes with a suspect, which only warn."""


def starter_policy(
    repo: Repo, rev: str, limit: int, block_rate: float, *, tighten: bool = False, progress: Progress | None = None
) -> Starter:
    """The default policy, with thresholds fitted to the last `limit` changes up to `rev`."""
    default = preset("default")
    history = replay(repo, rev, limit, default, progress)
    peaks = [Peaks(change.peak, change.absolute_peak) for change in history]
    broken = sum("broken" in change.failed for change in history)
    thresholds = calibrate(peaks, default.thresholds, block_rate, tighten=tighten, broken=broken)
    stopped = stopped_under(history, thresholds["critical"])
    if len(peaks) < MIN_CHANGES:
        basis = f"These are the defaults: calibration needs {MIN_CHANGES} changes, and found {len(peaks)}."
    else:
        origin = "These are the defaults, which" if thresholds == default.thresholds else "These are calibrated, and"
        basis = f"{origin} would have stopped {stopped} of {plural(len(peaks), 'change')} ({stopped / len(peaks):.1%})."
    actions = {key: getattr(default, key) for key in ("warn_on", "fail_on", "on_broken", "on_suspect")}
    return Starter(
        text=_TEMPLATE.format(basis=basis, thresholds=_written(thresholds, default.thresholds), **actions),
        basis=basis,
        thresholds=thresholds,
        total=len(peaks),
        blocked=stopped,
        blocked_by_default=sum(change.verdict == "fail" for change in history),
        broken=broken,
        with_suspects=sum(change.suspects > 0 for change in history),
    )


def stopped_under(history: Sequence[Replayed], critical: Limits) -> int:
    """How many changes, replayed under the default policy, fail for any cause once it has these `critical` limits."""
    usual = preset("default").thresholds["critical"]
    return sum(
        bool(set(change.failed) - {"risk"}) or Peaks(change.peak, change.absolute_peak).reach(critical, usual)
        for change in history
    )


def _written(thresholds: dict[str, Limits], default: dict[str, Limits]) -> str:
    """The key `thresholds` with the limits that differ from the preset's. Without any, an example in a comment."""
    rows = []
    for level, limits in thresholds.items():
        if own := [f"{count}: {limit}" for count, limit in limits.items() if limit != default[level][count]]:
            rows.append(f"  {level}: {{{', '.join(own)}}}")
    if rows:
        return "\n".join(["thresholds:", *rows])
    return f"# thresholds:\n#   critical: {{direct: {default['critical']['direct']}}}"
