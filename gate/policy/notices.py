"""What a reader should know about the policy itself. A notice never changes a verdict."""

from __future__ import annotations

from collections.abc import Iterator

from gate.errors import UsageError
from gate.git import Repo, Snapshot
from gate.impact.settings import Settings
from gate.languages import dialect_of
from gate.model import Report
from gate.policy.judge import covers
from gate.policy.load import POLICY_FILES, load_policy
from gate.policy.model import Policy
from gate.policy.survey import survey
from gate.text import plural


def unmatched_globs(policy: Policy, repo: Repo, snapshot: Snapshot) -> Iterator[str]:
    if policy.glob_lines:
        witnesses = survey(repo, snapshot, (glob for glob, _ in policy.glob_lines)).witnesses
        for glob, line in dict.fromkeys(policy.glob_lines):
            if witnesses[glob] is None:
                yield f"{policy.source}:{line}: the glob '{glob}' matches no file."


def excluded_source(report: Report, settings: Settings) -> Iterator[str]:
    """Keeps an exclusion from being a silent pass."""
    if count := sum(dialect_of(path) is not None and settings.is_excluded(path) for path in report.files):
        yield f"Not judged: {plural(count, 'changed source file')} that the policy or .gitattributes excludes."


def stale_silencers(policy: Policy, report: Report) -> Iterator[str]:
    if policy.on_broken != "ignore":
        for silencer in policy.silence:
            if not any(covers(silencer, each.site) for each in report.silenced):
                yield (
                    f"{policy.source}:{silencer.line}: the silencer for {silencer.symbol or silencer.path} no longer "
                    "matches a broken reference or a suspect. Remove it once the change that needed it is merged."
                )


def policy_edits(report: Report, repo: Repo, head: Snapshot, judged_by: str) -> Iterator[str]:
    """Says that the change edits the policy, and whether the edited one loads."""
    if edited := [name for name in POLICY_FILES if name in report.files]:
        yield f"This change edits the policy ({', '.join(edited)}), and is judged by {judged_by}."
        try:
            load_policy(repo, head)
        except UsageError as error:
            yield f"The edited policy is invalid, and would stop every later check: {error}"
