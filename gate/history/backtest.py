"""Replays merged changes under a policy."""

from __future__ import annotations

from collections import Counter

from msgspec import Struct

from gate.check import evaluate
from gate.errors import GateError
from gate.git import Commit, Repo, Span
from gate.impact.settings import Settings
from gate.index import Progress
from gate.index.recent import RecentFacts
from gate.model import RISKS, Counts, Reason, Report, Risk, Verdict
from gate.policy import Policy
from gate.policy.model import COUNTS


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
    """The highest value of each count among its symbols."""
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


def replay(
    repo: Repo, rev: str, limit: int, policy: Policy, settings: Settings, progress: Progress | None = None
) -> list[Replayed]:
    """Judge the last `limit` changes up to `rev`, without waivers. Oldest first, so the index moves by small steps."""
    unborn = rev == "HEAD" and repo.find(rev) is None
    commits = [] if unborn else [commit for commit in reversed(repo.history(rev, limit)) if commit.parents]
    replayed, recent = [], RecentFacts()
    for done, commit in enumerate(commits):

        def tick(*_: object, done: int = done) -> None:
            if progress:
                progress("replaying history", done, len(commits))

        tick()
        try:
            span = Span(repo.snapshot(commit.parents[0]), repo.snapshot(commit.id), commit.id[:10], (commit.id,))
            replayed.append(_record(commit, evaluate(repo, span, policy, settings, tick, recent)))
        except GateError as error:
            error.add_note(f"This happened while replaying commit {commit.id[:10]}.")
            raise
    return replayed


def _record(commit: Commit, report: Report) -> Replayed:
    counted = [change for change in report.changes if not change.test]
    return Replayed(
        commit=commit.id,
        subject=commit.subject,
        verdict=report.verdict,
        risk=report.risk,
        failed=[violation.rule for violation in report.violations if violation.action == "fail"],
        symbol=counted[0].id if counted else None,
        reason=counted[0].reason if counted else None,
        peak=Counts(**{name: max((getattr(one.counts, name) for one in counted), default=0) for name in COUNTS}),
        suspects=len(report.suspects),
    )


def summarise(changes: list[Replayed], policy: Policy) -> Backtest:
    verdicts = Counter(change.verdict for change in changes)
    causes = Counter(cause for change in changes for cause in _causes(change, policy))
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


def _causes(change: Replayed, policy: Policy) -> list[str]:
    causes = [rule for rule in change.failed if rule != "risk"]
    if "risk" in change.failed:
        reached = {
            f"risk: {count}"
            for level in RISKS[RISKS.index(policy.fail_on.upper()) :]
            for count, limit in policy.thresholds.get(level.lower(), {}).items()
            if getattr(change.peak, count) >= limit
        }
        causes += reached if policy.fail_on != "low" else ["risk"]
    return causes
