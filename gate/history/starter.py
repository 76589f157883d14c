"""The policy file that `init` writes."""

from __future__ import annotations

from msgspec import Struct

from gate.git import Repo
from gate.history.backtest import replay
from gate.history.calibrate import MIN_CHANGES, Limits, blocked, calibrate
from gate.index import Progress
from gate.policy import settings_for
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
# {basis}
thresholds:
{thresholds}

# exclude: ["examples/**"]
# rules:
#   - name: auth-contract
#     when: {{reaches: ["src/auth/**"], kind: [signature, removed]}}
#     then: fail
#     message: Ask the security team.
"""


class Starter(Struct, frozen=True, kw_only=True):
    """A calibrated policy. `blocked` counts the replayed changes that its thresholds would have stopped."""

    text: str
    basis: str
    thresholds: dict[str, Limits]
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
    history = replay(repo, rev, limit, default, settings_for(default, repo, repo.snapshot(None)), progress)
    peaks = [change.peak for change in history]
    broken = sum("broken" in change.failed for change in history)
    thresholds = calibrate(peaks, default.thresholds, block_rate, tighten=tighten, broken=broken)
    stopped = blocked(peaks, thresholds["critical"])
    if len(peaks) < MIN_CHANGES:
        basis = f"These are the defaults: calibration needs {MIN_CHANGES} changes, and found {len(peaks)}."
    else:
        origin = "These are the defaults, which" if thresholds == default.thresholds else "These are calibrated, and"
        basis = f"{origin} would have stopped {stopped} of {plural(len(peaks), 'change')} ({stopped / len(peaks):.1%})."
    rows = (
        f"  {level}: {{{', '.join(f'{count}: {limit}' for count, limit in limits.items())}}}"
        for level, limits in thresholds.items()
    )
    actions = {key: getattr(default, key) for key in ("warn_on", "fail_on", "on_broken", "on_suspect")}
    return Starter(
        text=_TEMPLATE.format(basis=basis, thresholds="\n".join(rows), **actions),
        basis=basis,
        thresholds=thresholds,
        total=len(peaks),
        blocked=stopped,
        blocked_by_default=blocked(peaks, default.thresholds["critical"]),
        broken=broken,
        with_suspects=sum(change.suspects > 0 for change in history),
    )
