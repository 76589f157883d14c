"""GitLab CI: the range for merge-request and branch pipelines, the waivers and the note."""

from __future__ import annotations

import sys
from functools import partial
from pathlib import Path

from msgspec import structs

from gate.errors import UsageError
from gate.forge.api import GITLAB, ApiError
from gate.forge.comment import keep_comment
from gate.forge.commits import Target, commit_id
from gate.forge.gitlab_request import MergeRequest
from gate.forge.job import Job
from gate.model import Report, Waiver
from gate.policy import Policy
from gate.text import printable


class GitLabJob(Job):
    shallow_fix = 'Set the job\'s variable GIT_DEPTH to "0".'
    proposal_noun = "merge request"
    reuses_checkouts = True
    owners_dialect = "gitlab"

    def target(self) -> Target:
        given = self.environment
        commit = self._commit("CI_COMMIT_SHA")
        if commit is None:
            raise UsageError("CI_COMMIT_SHA is not set. Name the range with --base.")
        base = self._commit("CI_MERGE_REQUEST_DIFF_BASE_SHA")
        if base is None:
            ref = f"refs/heads/{given.get('CI_COMMIT_BRANCH', '')}"
            before, default = self._commit("CI_COMMIT_BEFORE_SHA"), given.get("CI_DEFAULT_BRANCH", "")
            if before is None and ref == f"refs/heads/{default}" and self.repo.commit(commit).parents:
                # A scheduled or manual pipeline has no earlier tip, which does not make the whole history new.
                before = self.repo.commit(commit).parents[0]
            return self.pushed(before, commit, ref, default)
        into = given.get("CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "")
        name = f"merge request !{given.get('CI_MERGE_REQUEST_IID', '')}".removesuffix(" !")
        head = self._source_head or commit
        target = self.checkout.between(base, head, f"{name} ({head[:8]}) against {into or base[:8]}")
        return structs.replace(target, trusted=self.repo.snapshot(self._target_tip(into) or base))

    def _target_tip(self, branch: str) -> str | None:
        """Where the policy is read. The diff's base is the author's choice, and may hold an old, looser one."""
        tip = self._commit("CI_MERGE_REQUEST_TARGET_BRANCH_SHA")
        if tip and self.repo.find(tip):
            return tip
        return self.checkout.required_branch(branch, "whose policy applies") if branch else None

    @property
    def _source_head(self) -> str | None:
        """In a merged-results pipeline, the job's own commit is a merge that the author never pushed."""
        return self._commit("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA") or self._commit("CI_COMMIT_SHA")

    def _merge_request(self) -> MergeRequest | None:
        project, number = (self.environment.get(f"CI_MERGE_REQUEST_{name}", "") for name in ("PROJECT_ID", "IID"))
        api = self.api_for(GITLAB) if project.isdecimal() and number.isdecimal() else None
        return MergeRequest(api, int(project), int(number)) if api else None

    def find_waiver(self, report: Report, policy: Policy, target: Target) -> Waiver | None:
        if not self.environment.get("CI_MERGE_REQUEST_IID"):
            return None
        waiver = self.search_waivers(self._merge_request, self._source_head, report, policy, target)
        if waiver is None and self.api_for(GITLAB):
            self.notes.append("GitLab starts no pipeline for a label or an approval, so retry this job after one.")
        return waiver

    def publish(self, report: Report, files: dict[str, Path]) -> None:
        """A note that cannot be written never changes the verdict."""
        try:
            request = self._merge_request() if self.request.comment else None
            if request and request.head == self._source_head:
                keep_comment(request, partial(self.comment, report), create=report.verdict != "pass")
        except ApiError as error:
            hint = " GITLAB_TOKEN needs the 'api' scope and the Reporter role." if error.refused else ""
            print(printable(f"blast-gate: warning: the note was not written: {error}.{hint}"), file=sys.stderr)

    def default_output_dir(self) -> Path | None:
        project = self.environment.get("CI_PROJECT_DIR")
        return Path(project or self.repo.root or ".") / "blast-gate-report"

    def blob_url(self) -> str | None:
        project = self.environment.get("CI_PROJECT_URL")
        return f"{project}/-/blob" if project else None

    def _commit(self, variable: str) -> str | None:
        return commit_id(self.environment.get(variable), variable)
