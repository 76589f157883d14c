"""Turns failures that someone has accepted into recorded warnings."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import get_args

from gate.git import Commit, Repo, Span
from gate.git.spans import base_of_line
from gate.model import Change, Effect, Report, Violation, Waiver, path_of
from gate.policy.model import Policy, at_least


def waivable_failures(report: Report) -> list[Violation]:
    return [violation for violation in report.violations if violation.action == "fail" and violation.waivable]


def waive(violation: Violation, waiver: Waiver) -> None:
    violation.action, violation.waived_by = "warn", waiver


def apply_trailers(
    report: Report,
    policy: Policy,
    repo: Repo,
    span: Span,
    judge_span: Callable[[Span], Report],
    pushed_before: Callable[[], Sequence[str]] = tuple,
) -> None:
    """Waive the failures that a trailer's author could see, and say why a trailer does not count.

    `pushed_before` gives the branch's own line of commits under `span`, oldest first. Their trailers still hold.
    """
    key = policy.waivers.trailer
    if key is None or not waivable_failures(report):
        return
    trailers = repo.trailers(span.commits, key)
    if report.trailer is None:
        if trailers:
            report.notices.append(f"The {key} trailer does not count in CI, since waivers.trailer_in_ci is off.")
        return
    pending = [(violation, set(violation.symbols)) for violation in waivable_failures(report)]
    tried: list[str] = []

    def cover(commit: Commit, reason: str, seen: Report) -> None:
        tried.append(commit.id)
        for violation, uncovered in pending:
            uncovered -= _accepted(violation, report, seen)
            if not uncovered:
                waive(violation, Waiver("trailer", commit.author, reason))
        pending[:] = [(violation, uncovered) for violation, uncovered in pending if uncovered]

    for commit, reason in _newest_first(trailers, span.commits):
        # A later trailer has seen all that its ancestors hold.
        if pending and not any(repo.is_ancestor(commit.id, later) for later in tried):
            earlier = _span_to(repo, span, commit.id)
            cover(commit, reason, report if earlier is None else judge_span(earlier))
    lacks_reason = bool(trailers) and not tried
    line = list(pushed_before()) if pending else []
    for commit, reason in _newest_first(repo.trailers(line, key), line)[:1]:
        line, head = line[: line.index(commit.id) + 1], repo.snapshot(commit.id)
        seen = judge_span(Span(base_of_line(repo, line), head, span.description))
        cover(commit, reason, seen)
        # What the branch itself added can only have failed in a later push, so its last edit is judged alone.
        added = {change.id for change in seen.changes if change.kind == "added"}
        paths = {path_of(symbol) for _, uncovered in pending for symbol in uncovered & added}
        for edit in _last_edits(repo, line, paths):
            if pending:
                cover(commit, reason, judge_span(Span(base_of_line(repo, line[edit:]), head, span.description)))
    if lacks_reason and pending:
        report.notices.append(f"The {key} trailer needs a reason after the colon.")
    if tried and pending:
        report.notices.append(
            f"The {key} trailer in {tried[0][:8]} does not cover {min(pending[0][1])}, which changed or grew riskier "
            "after it. Add the trailer to a newer commit."
        )


def _newest_first(trailers: list[tuple[Commit, str]], commits: Sequence[str]) -> list[tuple[Commit, str]]:
    """The last reason that each commit gives."""
    reasons = {commit.id: (commit, reason.strip()) for commit, reason in trailers if reason.strip()}
    return [reasons[commit] for commit in reversed(commits) if commit in reasons]


def _last_edits(repo: Repo, line: list[str], paths: Iterable[str]) -> list[int]:
    """Where in `line` each of `paths` was last edited, unless that is its first commit."""
    words = ("rev-list", "-1", "--first-parent", line[-1], f"^{line[0]}", "--")
    edits = {repo.git.text(*words, f":(top,literal){path}") for path in paths}
    return [at for at, commit in enumerate(line) if commit in edits]


def _span_to(repo: Repo, span: Span, commit: str) -> Span | None:
    """The change as it stood at `commit`, or None if nothing has changed since."""
    head = repo.snapshot(commit)
    if head.tree == span.head.tree and not span.head.overrides:
        return None
    base = span.base
    # After a later merge from the base branch, the commit's own change starts further back.
    if base.label != base.tree and (fork := repo.merge_base(base.label, commit)):
        base = repo.snapshot(fork)
    return Span(base, head, span.description)


def _accepted(violation: Violation, now: Report, seen: Report) -> set[str]:
    """The symbols of a violation that already failed it in `seen`, and are no riskier `now`."""
    same = (violation.rule, violation.custom, "fail")
    failed = {s for each in seen.violations if (each.rule, each.custom, each.action) == same for s in each.symbols}
    if violation.rule == "suspect" and not violation.custom:
        # Accepting one doubtful call does not accept the next one in the same function.
        known = {(site.symbol, site.rule, site.name) for site in seen.suspects}
        return failed - {site.symbol for site in now.suspects if (site.symbol, site.rule, site.name) not in known}
    before = {change.id: change for change in seen.changes}
    return failed - {
        change.id for change in now.changes if change.id in before and _is_riskier(change, before[change.id])
    }


def _is_riskier(change: Change, old: Change) -> bool:
    effects = get_args(Effect)
    return (
        not at_least(old.risk, change.risk)
        or change.kind not in (old.kind, "body")
        or effects.index(change.effect) > effects.index(old.effect)
    )
