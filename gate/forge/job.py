"""A run of `blast-gate ci`. `Job` suits any CI system, and its subclasses know one each."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from msgspec import Struct, structs

from gate.check import Options, check
from gate.consumers.checkouts import Checkout as ConsumerCheckout
from gate.errors import GateError, UsageError
from gate.forge import log
from gate.forge.api import Api, ApiError, Forge
from gate.forge.commits import Checkout, Target
from gate.forge.waivers import Proposal, WaiverSearch, reached_owners
from gate.git import Repo, Span
from gate.impact.affected import affected
from gate.model import Package, Report, Waiver
from gate.policy import Policy, load_policy, settings_for
from gate.policy.owners import CodeOwners, Dialect, load_owners
from gate.report import evidence, render
from gate.report.consumers import counts_only
from gate.report.formats import html, markdown, text

FILES = {
    "json": "report.json",
    "markdown": "report.md",
    "sarif": "report.sarif",
    "gitlab": "code-quality.json",
    "html": "report.html",
}


class Request(Struct, frozen=True, kw_only=True):
    """What the command line asks for."""

    base: str | None = None
    head: str | None = None
    fail_on: str | None = None
    policy_file: Path | None = None
    output_dir: Path | None = None
    format: str = "text"
    verbose: bool = False
    comment: bool = True
    mention_owners: bool = False
    rerun_stale: bool = False
    consumer_details: bool = False


class Job:
    shallow_fix = "Fetch the history with 'git fetch --unshallow'."
    proposal_noun = "pull request"
    reuses_checkouts = False
    owners_dialect: Dialect | None = None

    def __init__(self, repo: Repo, request: Request, environment: Mapping[str, str]) -> None:
        self.repo = repo
        self.request = request
        self.environment = environment
        self.checkout = Checkout(repo, self.shallow_fix, reused=self.reuses_checkouts)
        self.notes: list[str] = []
        self.packages: list[Package] = []
        """Those that the change affects, once the job has run."""

    def run(self, consumers: Sequence[ConsumerCheckout] = ()) -> Report:
        """Judge the job's change by the policy of the branch that it is for, and deliver the result."""
        request = self.request
        target = self.checkout.named(request.base, request.head) if request.base or request.head else self.target()
        options = Options(
            policy_file=request.policy_file,
            policy_at=target.trusted,
            fail_on=request.fail_on,
            in_ci=True,
            consumers=consumers,
            owners_dialect=self.owners_dialect,
            find_waiver=lambda report, policy: self.find_waiver(report, policy, target),
        )
        report = self._unwaivable_in_group(target, options) or check(self.repo, target.span, options)
        report.notices += self.notes
        self._find_packages(report, target)
        self._log(report)
        self.publish(self._public(report), self._write_files(report, target))
        return report

    def _find_packages(self, report: Report, target: Target) -> None:
        """The build of a merge queue's entry answers for the entries ahead of it too."""
        policy = load_policy(self.repo, target.trusted, self.request.policy_file)
        found = affected(self.repo, target.group or target.span, settings_for(policy, self.repo, target.trusted))
        self.packages = found.packages
        report.packages = found.packages if found.total > 1 else []

    def _public(self, report: Report) -> Report:
        """A log, a summary and a comment can be public while a consumer is private. Only the JSON stays whole."""
        return report if self.request.consumer_details else counts_only(report)

    def _unwaivable_in_group(self, target: Target, options: Options) -> Report | None:
        """The last entry's pass can merge a whole queue, so it answers for what no waiver lifts in those ahead."""
        if target.group is None:
            return None
        report = check(self.repo, target.group, structs.replace(options, find_waiver=None))
        if not any(each.action == "fail" and not each.waivable for each in report.violations):
            return None
        self.notes.append("This report includes the entries ahead in the merge queue, which would be merged too.")
        return report

    def pushed(self, before: str | None, after: str, ref: str, default_branch: str) -> Target:
        """A job that only reports is not failed by a force-push, whose old tip the server may no longer give out."""
        is_default = ref == f"refs/heads/{default_branch}"
        if before and is_default and self.request.fail_on == "never" and not self.checkout.has(before):
            self.notes.append(f"A force-push replaced {before[:8]}, which is gone. Only the last commit was judged.")
            before = self.checkout.parent(after)
        return self.checkout.push(before, after, ref, default_branch)

    def target(self) -> Target:
        return self.checkout.named(None, None)

    def nothing(self, why: str) -> Target:
        """An empty range, for an event that adds no commit."""
        return Target(Span(self.repo.empty(), self.repo.empty(), why), self.repo.empty())

    def find_waiver(self, report: Report, policy: Policy, target: Target) -> Waiver | None:
        return None

    def api_for(self, forge: Forge) -> Api | None:
        url = self.environment.get(forge.url_variable)
        token = (self.environment.get(forge.token_variable) or "").strip()
        return Api(url, token, forge) if url and token else None

    def search_waivers(
        self, read: Callable[[], Proposal | None], head: str | None, report: Report, policy: Policy, target: Target
    ) -> Waiver | None:
        """A label or approval on the proposal that `read` fetches, if that is still at the job's `head`."""
        if not (policy.waivers.label or policy.waivers.review != "off"):
            return None
        try:
            proposal = read()
            obstacle = "this run is for an older commit" if proposal else "there is no token to verify it with"
        except ApiError as error:
            proposal, obstacle = None, f"the {self.proposal_noun} could not be read: {error}"
        if proposal is None or head not in (None, proposal.head):
            self.notes.append(f"No label or approval counts, since {obstacle}.")
            return None
        search = WaiverSearch(proposal)
        waiver = search.find(policy.waivers, reached_owners(report, self._owners(target)))
        self.notes += search.notes
        return waiver

    def comment(self, report: Report, limit: int) -> str:
        mention = self.request.mention_owners
        return markdown.render(report, blob_url=self.blob_url(), limit=limit, mention_owners=mention)

    def _owners(self, target: Target) -> CodeOwners:
        return load_owners(self.repo, target.trusted, self.owners_dialect)

    def default_output_dir(self) -> Path | None:
        return None

    def blob_url(self) -> str | None:
        return None

    def publish(self, report: Report, files: dict[str, Path]) -> None:
        """Hand the result to the CI system. `files` holds the written reports by format."""

    def publish_error(self, error: GateError) -> None:
        """Tell the CI system that there is no verdict."""

    def _log(self, report: Report) -> None:
        if self.request.format == "json":
            sys.stdout.write(log.inert_json(render(report, "json")))
        else:
            sys.stdout.write(log.inert(text.render(self._public(report), verbose=self.request.verbose)))
        sys.stdout.flush()

    def _document(self, report: Report, format: str, target: Target) -> str:
        report = report if format == "json" else self._public(report)
        if format == "html":
            return html.render(report, evidence.for_report(report, self.repo, target.span, self._owners(target)))
        return markdown.render(report, blob_url=self.blob_url()) if format == "markdown" else render(report, format)

    def _write_files(self, report: Report, target: Target) -> dict[str, Path]:
        folder = self.request.output_dir or self.default_output_dir()
        if folder is None:
            return {}
        files = {format: folder.absolute() / name for format, name in FILES.items()}
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for format, file in files.items():
                document = self._document(report, format, target)
                # The folder may be part of the checkout, where the change could have put a link.
                file.unlink(missing_ok=True)
                file.write_bytes(document.encode())
        except OSError as error:
            raise UsageError(f"cannot write the reports to {folder}: {error.strerror}.") from error
        return files
