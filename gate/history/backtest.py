"""Replays merged changes under a policy."""

from __future__ import annotations

import gc
import math
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct
from msgspec.structs import replace

from gate.check import evaluate
from gate.errors import GateError
from gate.git import Commit, Repo, Span
from gate.history.stretches import stretches
from gate.impact.settings import Settings
from gate.index import COLLECTOR_THRESHOLDS, Progress
from gate.index.recent import RecentFacts
from gate.index.workers import Pool
from gate.model import RISKS, Change, Counts, Reason, Report, Risk, Verdict
from gate.policy import Policy, settings_for
from gate.policy.model import COUNTS, at_least
from gate.policy.risk import rate_changes


class Replayed(Struct, frozen=True, kw_only=True):
    """One merged change: a commit against its first parent."""

    commit: str
    subject: str
    verdict: Verdict
    risk: Risk
    failed: list[str]
    """The checks and rules that would have stopped it."""
    symbol: str | None
    """Its riskiest symbol."""
    reason: Reason | None
    peak: Counts
    """The highest value of each count that was rated: without harmless edits, updated callers, and the counts that
    reach a preset's `critical` limit in a narrow radius."""
    absolute_peak: Counts
    """The same with the narrow radii, which is what a limit in a policy file is held against."""
    causes: list[str]
    """`failed`, with each count that reached a failing level in place of `risk`."""
    suspects: int = 0


class Backtest(Struct, kw_only=True):
    """The result of `backtest`. Changes come oldest first."""

    schema: int = 1
    policy: str
    total: int
    blocked: int
    warned: int
    with_suspects: int
    """The number of changes that have a suspect, which `on_suspect: fail` would stop."""
    block_rate: float
    risks: dict[str, int]
    """The number of changes at each level."""
    causes: dict[str, int]
    """The number of stopped changes by rule, and for `risk` by each count that reached its threshold."""
    changes: list[Replayed]
    notices: list[str] = []


def replay(repo: Repo, rev: str, limit: int, policy: Policy, progress: Progress | None = None) -> list[Replayed]:
    """Judge the last `limit` changes up to `rev`, without waivers, under the working tree's .gitattributes.

    Each core takes a stretch of the history. This process takes the newest, which leaves the index at `rev`.
    """
    commits = changes_up_to(repo, rev, limit)
    *older, newest = stretches(repo, commits)

    def scaled(what: str, done: int, total: int) -> None:
        if progress:
            progress(what, done * len(commits) // total, len(commits))

    if not older:
        return _replay(repo, newest, policy, progress)
    with TemporaryDirectory(prefix="blast-gate-") as folder:
        jobs = [(repo.git.directory, Path(folder, str(at)), each, policy) for at, each in enumerate(older)]
        found = Pool().beside(partial(_replay, repo, newest, policy, scaled), _replay_in_worker, jobs)
    return [change for stretch in found for change in stretch]


def _replay(repo: Repo, commits: Sequence[Commit], policy: Policy, progress: Progress | None) -> list[Replayed]:
    settings = settings_for(policy, repo, repo.snapshot(None))
    return [_record(commit, report, policy) for commit, report in reports(repo, commits, policy, settings, progress)]


def _replay_in_worker(directory: Path, cache_dir: Path, commits: Sequence[Commit], policy: Policy) -> list[Replayed]:
    os.environ["BLAST_GATE_JOBS"] = "1"
    gc.set_threshold(*COLLECTOR_THRESHOLDS)
    gc.enable()
    repo = Repo.open(directory)
    repo.cache_dir = cache_dir
    return _replay(repo, commits, policy, None)


def changes_up_to(repo: Repo, rev: str, limit: int) -> list[Commit]:
    """Oldest first, so that the graph of one head is that of the next base."""
    unborn = rev == "HEAD" and repo.find(rev) is None
    return [] if unborn else [commit for commit in reversed(repo.history(rev, limit)) if commit.parents]


def reports(
    repo: Repo, commits: Sequence[Commit], policy: Policy, settings: Settings, progress: Progress | None = None
) -> Iterator[tuple[Commit, Report]]:
    """The whole report on each commit, against its first parent."""
    recent = RecentFacts(advances=True)
    for done, commit in enumerate(commits):

        def tick(*_: object, done: int = done) -> None:
            if progress:
                progress("replaying history", done, len(commits))

        tick()
        try:
            span = Span(repo.snapshot(commit.parents[0]), repo.snapshot(commit.id), commit.id[:10], (commit.id,))
            report = evaluate(repo, span, policy, settings, tick, recent)
        except GateError as error:
            error.add_note(f"This happened while replaying commit {commit.id[:10]}.")
            raise
        yield commit, report


def _record(commit: Commit, report: Report, policy: Policy) -> Replayed:
    counted = [change for change in report.changes if not change.test]
    failed = [violation.rule for violation in report.violations if violation.action == "fail"]
    peak, absolute = dict.fromkeys(COUNTS, 0), dict.fromkeys(COUNTS, 0)
    failing = set()
    for count in COUNTS:
        critical = policy.thresholds["critical"].get(count, math.inf)
        for value, risk in _rated_by(count, counted, policy, report.size):
            absolute[count] = max(absolute[count], value)
            if value < critical or risk == "CRITICAL":
                peak[count] = max(peak[count], value)
            if at_least(risk, policy.fail_on):
                failing.add(f"risk: {count}")
    causes = [rule for rule in failed if rule != "risk"]
    if "risk" in failed:
        causes += sorted(failing) if failing and policy.fail_on != "low" else ["risk"]
    return Replayed(
        commit=commit.id,
        subject=commit.subject,
        verdict=report.verdict,
        risk=report.risk,
        failed=failed,
        symbol=counted[0].id if counted else None,
        reason=counted[0].reason if counted else None,
        peak=Counts(**peak),
        absolute_peak=Counts(**absolute),
        causes=causes,
        suspects=len(report.suspects),
    )


def _rated_by(count: str, changes: list[Change], policy: Policy, size: int) -> list[tuple[int, Risk]]:
    """For each change that is not harmless: the value of `count` that was rated, and the risk from that count alone."""
    by_effect = policy.rate_by == "effect"
    copies = [replace(change) for change in changes if not (by_effect and change.effect in ("neutral", "additive"))]
    alone = {level: {count: limits[count]} if count in limits else {} for level, limits in policy.thresholds.items()}
    return [
        (getattr((by_effect and change.rated_counts) or change.counts, count), change.risk)
        for change in rate_changes(copies, replace(policy, thresholds=alone), size)
    ]


def summarise(changes: list[Replayed], policy: Policy) -> Backtest:
    verdicts = Counter(change.verdict for change in changes)
    causes = Counter(cause for change in changes for cause in change.causes)
    return Backtest(
        policy=policy.source or policy.extends,
        total=len(changes),
        blocked=verdicts["fail"],
        warned=verdicts["warn"],
        with_suspects=sum(change.suspects > 0 for change in changes),
        block_rate=round(verdicts["fail"] / len(changes), 4) if changes else 0.0,
        risks={level: sum(change.risk == level for change in changes) for level in RISKS},
        causes=dict(sorted(causes.items(), key=lambda cause: (-cause[1], cause[0]))),
        changes=changes,
    )
