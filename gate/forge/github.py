"""GitHub Actions: the range for each event, and the outputs, summary, annotations and comment."""

from __future__ import annotations

import re
import secrets
import sys
from functools import cached_property, partial
from pathlib import Path

import msgspec

from gate.errors import GateError, UsageError
from gate.forge import log
from gate.forge.api import GITHUB, Api, ApiError
from gate.forge.comment import keep_comment
from gate.forge.commits import Target, commit_id
from gate.forge.github_pull import GitHubPull, GitHubThread
from gate.forge.job import Job
from gate.forge.reruns import rerun_stale
from gate.forge.shapes import Event, MergeGroup, PullRequest
from gate.model import Report, Waiver
from gate.policy import Policy
from gate.regex import lazy
from gate.report.findings import findings
from gate.report.formats import markdown
from gate.report.markup import prose

_PULL_EVENTS = ("pull_request", "pull_request_review")
_QUEUE_REF = lazy(r"gh-readonly-queue/.+/pr-(\d+)-(\w+)$")
_SUMMARY_LIMIT = 1024 * 1024 - 1024


class GitHubJob(Job):
    shallow_fix = "Set 'fetch-depth: 0' on actions/checkout."
    owners_dialect = "github"

    # What to judge

    def target(self) -> Target:
        event = self._event
        if self._event_name in _PULL_EVENTS and (pull := event.pull_request):
            merge = commit_id(self.environment.get("GITHUB_SHA"), "GITHUB_SHA") or self.repo.find("HEAD")
            base, head = _given(pull.base.sha, "base.sha"), _given(pull.head.sha, "head.sha")
            return self.checkout.merge_result(merge, base, head, f"#{pull.number}", pull.base.ref or "its base")
        if self._event_name == "merge_group" and event.merge_group:
            return self._queued(event.merge_group)
        if self._event_name == "push" and event.after is not None:
            after = commit_id(event.after, "the event's after")
            if after is None:
                return self.nothing(f"the deletion of {event.ref}")
            default = event.repository.default_branch if event.repository else ""
            return self.pushed(commit_id(event.before, "the event's before"), after, event.ref or "", default)
        raise UsageError(
            f"this '{self._event_name}' event names no change to judge. Run on pull_request, pull_request_review, "
            "merge_group or push, or name a base (--base, or the action's input 'base')."
        )

    def _queued(self, group: MergeGroup) -> Target:
        """One entry of a merge queue, whose `base_sha` may be the entry ahead of it and not the branch's tip."""
        base, head = _given(group.base_sha, "base_sha"), _given(group.head_sha, "head_sha")
        branch = group.base_ref.removeprefix("refs/heads/")
        tip = self.checkout.required_branch(branch, "which the queue merges into") if branch else base
        whole = self.checkout.between(tip, head, f"the merge queue's {head[:8]} against {branch or base[:8]}")
        if whole.span.base.label == head:  # a re-run after the queue has merged
            whole = self.checkout.between(base, head)
        entry = _QUEUE_REF.search(group.head_ref)
        line = self.repo.run("rev-list", "--first-parent", f"{whole.span.base.label}..{head}").decode().split()
        if entry and entry[2] in line[1:]:
            own = self.checkout.between(entry[2], head, f"the merge queue's {head[:8]} against {entry[2][:8]}")
            return Target(own.span, whole.trusted, whole.span)
        return whole

    @property
    def _event_name(self) -> str:
        return self.environment.get("GITHUB_EVENT_NAME", "")

    @cached_property
    def _event(self) -> Event:
        path = self.environment.get("GITHUB_EVENT_PATH")
        try:
            return msgspec.json.decode(Path(path).read_bytes(), type=Event) if path else Event()
        except (OSError, msgspec.DecodeError, UnicodeError) as error:
            raise UsageError(f"cannot read the event in GITHUB_EVENT_PATH: {error}.") from error

    # The API

    @cached_property
    def _api(self) -> Api | None:
        return self.api_for(GITHUB) if self._repository else None

    @property
    def _repository(self) -> str:
        name = self.environment.get("GITHUB_REPOSITORY", "")
        return name if re.fullmatch(r"[\w.-]+/[\w.-]+", name, re.ASCII) else ""

    @property
    def _pull(self) -> PullRequest | None:
        """The pull request as the event saw it."""
        return self._event.pull_request if self._event_name in _PULL_EVENTS else None

    def _current(self, api: Api, number: int) -> PullRequest:
        """The pull request as it is now: a re-run keeps the labels and head of the first run."""
        return api.get(f"/repos/{self._repository}/pulls/{number}", PullRequest)

    def find_waiver(self, report: Report, policy: Policy, target: Target) -> Waiver | None:
        group = self._event.merge_group
        queued = _QUEUE_REF.search(group.head_ref) if group else None
        number = self._pull.number if self._pull else int(queued[1]) if queued else None
        if number is None:
            return None

        def read() -> GitHubPull | None:
            return GitHubPull(self._api, self._repository, self._current(self._api, number)) if self._api else None

        return self.search_waivers(read, self._pull.head.sha if self._pull else None, report, policy, target)

    # Where the result goes

    def default_output_dir(self) -> Path | None:
        temporary = self.environment.get("RUNNER_TEMP")
        return Path(temporary) / "blast-gate-report" if temporary else None

    def blob_url(self) -> str | None:
        server = self.environment.get("GITHUB_SERVER_URL")
        return f"{server.rstrip('/')}/{self._repository}/blob" if server and self._repository else None

    def publish(self, report: Report, files: dict[str, Path]) -> None:
        paths = {"report" if format == "json" else format: str(file) for format, file in files.items()}
        paths.pop("gitlab", None)
        counts = {"broken": str(len(report.broken)), "suspects": str(len(report.suspects))}
        affected = msgspec.json.encode([each.path for each in self.packages]).decode()
        self._set_outputs({"verdict": report.verdict, "risk": report.risk, "affected": affected, **counts, **paths})
        self._append(
            "GITHUB_STEP_SUMMARY", markdown.render(report, blob_url=self.blob_url(), limit=_SUMMARY_LIMIT, verbose=True)
        )
        problems = []
        if self._pull and (self.request.comment or self.request.rerun_stale) and self._api:
            problems = self._update_pull(self._api, self._pull, report)
        for line in log.annotate(findings(report), problems):
            self._command(line)

    def _update_pull(self, api: Api, pull: PullRequest, report: Report) -> list[str]:
        """Comment and re-run. What goes wrong here is returned, and never changes the verdict."""
        request, problems = self.request, []
        try:
            if self._current(api, pull.number).head.sha != pull.head.sha:
                return ["This run is for an older commit, so it left the pull request alone."]
            if request.comment:
                thread = GitHubThread(api, self._repository, pull.number)
                keep_comment(thread, partial(self.comment, report), create=report.verdict != "pass")
        except ApiError as error:
            hint = " It needs 'pull-requests: write', which a fork's run never has." if error.refused else ""
            problems.append(f"The comment was not written: {error}.{hint} The report is in the job's summary.")
        run_id = self.environment.get("GITHUB_RUN_ID", "")
        # Only a first attempt starts another run, so that two runs never keep starting each other.
        if request.rerun_stale and run_id.isdecimal() and self.environment.get("GITHUB_RUN_ATTEMPT") == "1":
            try:
                rerun_stale(api, self._repository, int(run_id), pull.head.sha, failed=report.verdict == "fail")
            except ApiError as error:
                hint = " It needs 'actions: write', which a fork's run never has." if error.refused else ""
                problems.append(f"An earlier check of this commit may be stale, and need a re-run: {error}.{hint}")
        return problems

    def publish_error(self, error: GateError) -> None:
        self._set_outputs({"verdict": "error"})
        self._append("GITHUB_STEP_SUMMARY", f"### ❌ Blast radius: no verdict\n\n**Error:** {prose(str(error))}\n")
        self._command(log.command("error", str(error), title="blast-gate reached no verdict"))

    def _command(self, line: str) -> None:
        """The runner reads both streams, and standard output has to stay valid where it is JSON."""
        print(line, file=sys.stderr if self.request.format == "json" else sys.stdout)

    def _set_outputs(self, values: dict[str, str]) -> None:
        fence = secrets.token_hex(16)
        lines = [
            f"{name}={value}\n" if value.isprintable() else f"{name}<<{fence}\n{value}\n{fence}\n"
            for name, value in values.items()
        ]
        self._append("GITHUB_OUTPUT", "".join(lines))

    def _append(self, variable: str, text: str) -> None:
        if path := self.environment.get(variable):
            with open(path, "ab") as file:
                file.write(text.encode(errors="backslashreplace"))


def _given(text: str, field: str) -> str:
    commit = commit_id(text, f"the event's {field}")
    if commit is None:
        raise UsageError(f"the event's {field} names no commit.")
    return commit
