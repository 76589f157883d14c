"""The main job: judge one change.

report = check(repo, span, Options())
report.verdict      # "fail", if the change deletes a function that is still called
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from msgspec import Struct, structs

from gate.errors import UsageError
from gate.git import Repo, Snapshot, Span
from gate.impact.settings import Settings
from gate.index import Progress
from gate.index.recent import RecentFacts
from gate.model import Report, Waiver
from gate.policy import Policy, load_policy, notices, settings_for
from gate.policy.judge import judge, silence, verdict
from gate.policy.model import Level
from gate.policy.owners import Dialect, load_owners
from gate.policy.risk import rate_changes
from gate.policy.waive import apply_trailers, waivable_failures, waive

if TYPE_CHECKING:
    from gate.consumers.checkouts import Checkout


class Options(Struct, frozen=True, kw_only=True):
    policy_file: Path | None = None
    policy_from: Literal["base", "head"] = "head"
    policy_at: Snapshot | None = None
    """In CI, the tip of the target branch. A merge base is the author's choice, and may hold a looser policy."""
    fail_on: str | None = None
    """Replaces the policy's level. `never` turns every failure into a warning."""
    in_ci: bool = False
    """Take the policy, .gitattributes and CODEOWNERS from the base, and trailers only under `trailer_in_ci`."""
    owners_dialect: Dialect | None = None
    """Whose rules CODEOWNERS follows. By default the repository's files tell."""
    find_waiver: Callable[[Report, Policy], Waiver | None] | None = None
    """Looks for a label or review waiver. Asked only if a waivable failure remains."""
    pushed_before: Callable[[], Sequence[str]] = tuple
    """The branch's own commits that earlier pushes sent, oldest first. Asked only if a waivable failure remains."""
    consumers: Sequence[Checkout] = ()
    progress: Progress | None = None
    advances: bool = False
    """Leave the index at the head, which is likely to be the next base: one push starts where the last one ended."""


def check(repo: Repo, span: Span, options: Options) -> Report:
    """The verdict on a change, with everything that explains it."""
    from_base = options.in_ci or options.policy_from == "base"
    trusted = options.policy_at or (span.base if from_base else span.head)
    policy = with_fail_on(load_policy(repo, trusted, options.policy_file), options.fail_on)
    settings = settings_for(policy, repo, trusted)

    recent = RecentFacts(options.advances)  # A trailer makes parts of the change be judged again.
    judge_span = partial(
        evaluate,
        repo,
        policy=policy,
        settings=settings,
        progress=options.progress,
        recent=recent,
        consumers=options.consumers,
    )
    report = judge_span(span)

    reached = {dependent.path for change in report.changes for dependent in change.dependents}
    untouched = (reached | {site.path for site in report.broken + report.suspects}) - set(report.files)
    report.owners = load_owners(repo, trusted, options.owners_dialect).group(untouched) if untouched else []

    judged_by = str(options.policy_file or ("the base's policy" if from_base else "the edited one"))
    report.notices += notices.policy_edits(report, repo, span.head, judged_by)
    report.notices += notices.excluded_source(report, settings)
    report.notices += notices.unmatched_globs(policy, repo, span.head)
    report.notices += notices.stale_silencers(policy, report)

    report.trailer = policy.waivers.trailer if policy.waivers.trailer_in_ci or not options.in_ci else None
    apply_trailers(report, policy, repo, span, judge_span, options.pushed_before)
    report.verdict = verdict(report.violations)
    if options.find_waiver and waivable_failures(report) and (waiver := options.find_waiver(report, policy)):
        for violation in waivable_failures(report):
            waive(violation, waiver)
        report.verdict = verdict(report.violations)
    return report


def evaluate(
    repo: Repo,
    span: Span,
    policy: Policy,
    settings: Settings,
    progress: Progress | None = None,
    recent: RecentFacts | None = None,
    consumers: Sequence[Checkout] = (),
) -> Report:
    """Analyse, rate and judge a change, before any waiver."""
    from gate.findings.analysis import analyse

    findings = analyse(repo, span, settings, progress, recent)
    changes = rate_changes(findings.changes, policy, findings.size)
    broken, silenced_broken = silence(findings.broken, policy.on_broken, policy)
    suspects, silenced_suspects = silence(findings.suspects, policy.on_suspect, policy)
    report = Report(
        base=span.base.label,
        head=span.head.label,
        size=findings.size,
        range=span.description,
        files=findings.files,
        risk=changes[0].risk if changes else "NONE",
        changes=changes,
        broken=broken,
        suspects=suspects,
        silenced=silenced_broken + silenced_suspects,
        not_analysed=findings.not_analysed,
        notices=findings.notices,
        tests=findings.tests,
        gaps=findings.gaps,
    )
    report.violations = judge(report, policy, settings.is_excluded)
    if findings.dependencies is not None:
        from gate.policy.boundary_rules import boundary_violations

        report.violations += boundary_violations(policy, findings.dependencies, changes)
    if consumers:
        from gate.policy.consumers import consumer_violations, judge_consumers

        report.consumers = judge_consumers(consumers, repo, span, policy, settings, progress, recent)
        report.violations += consumer_violations(report.consumers, policy)
    report.verdict = verdict(report.violations)
    return report


def with_fail_on(policy: Policy, level: str | None) -> Policy:
    """The policy under `--fail-on`."""
    if level is None:
        return policy
    level = level.lower()
    if level not in get_args(Level):
        raise UsageError(f"--fail-on cannot be '{level}'. Use one of: {', '.join(get_args(Level))}.")
    if level != "never":
        return structs.replace(policy, fail_on=level)
    actions = [key for key in policy.__struct_fields__ if key.startswith("on_")]
    softened = {key: "warn" for key in actions if getattr(policy, key) == "fail"}
    lowest = min(policy.warn_on, policy.fail_on, key=get_args(Level).index)
    return structs.replace(policy, fail_on="never", warn_on=lowest, **softened)
