"""Turns failures that someone has accepted into recorded warnings."""

from __future__ import annotations

from collections.abc import Callable

from gate.git import Repo, Span
from gate.model import Report, Violation, Waiver
from gate.policy.model import Policy, at_least


def waivable_failures(report: Report) -> list[Violation]:
    return [violation for violation in report.violations if violation.action == "fail" and violation.waivable]


def waive(violation: Violation, waiver: Waiver) -> None:
    violation.action, violation.waived_by = "warn", waiver


def apply_trailers(
    report: Report, policy: Policy, repo: Repo, span: Span, judge_span: Callable[[Span], Report]
) -> None:
    """Waive the failures that a trailer's author could see, and say why a trailer does not count."""
    key = policy.waivers.trailer
    if key is None or not waivable_failures(report):
        return
    trailers = repo.trailers(span.commits, key)
    if trailers and report.trailer is None:
        report.notices.append(f"The {key} trailer does not count in CI, since waivers.trailer_in_ci is off.")
        return
    order = {commit: index for index, commit in enumerate(span.commits)}
    reasons = {commit.id: (commit, reason.strip()) for commit, reason in trailers if reason.strip()}
    if trailers and not reasons:
        report.notices.append(f"The {key} trailer needs a reason after the colon.")
    pending = [(violation, set(violation.symbols)) for violation in waivable_failures(report)]
    tried: list[str] = []
    for commit, reason in sorted(reasons.values(), key=lambda pair: -order[pair[0].id]):
        # A later trailer has seen all that its ancestors hold.
        if not pending or any(repo.is_ancestor(commit.id, later) for later in tried):
            continue
        tried.append(commit.id)
        earlier = _span_to(repo, span, commit.id)
        seen = report if earlier is None else judge_span(earlier)
        for violation, uncovered in pending:
            uncovered -= _accepted(violation, report, seen)
            if not uncovered:
                waive(violation, Waiver("trailer", commit.author, reason))
        pending = [(violation, uncovered) for violation, uncovered in pending if uncovered]
    if tried and pending:
        report.notices.append(
            f"The {key} trailer in {tried[0][:8]} does not cover {min(pending[0][1])}, which changed or grew riskier "
            "after it. Add the trailer to a newer commit."
        )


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
    riskier = {
        change.id
        for change in now.changes
        if (old := before.get(change.id))
        and (not at_least(old.risk, change.risk) or change.kind not in (old.kind, "body"))
    }
    return failed - riskier
