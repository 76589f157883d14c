"""A run of `blast-gate ci`. `Job` suits any CI system, and its subclasses know one each."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from gate.check import Options, check
from gate.errors import GateError, UsageError
from gate.forge import log
from gate.forge.commits import Checkout, Target
from gate.git import Repo, Span
from gate.model import Report, Waiver
from gate.policy import Policy
from gate.policy.owners import load_owners
from gate.report import evidence, render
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


class Job:
    shallow_fix = "Fetch the history with 'git fetch --unshallow'."

    def __init__(self, repo: Repo, request: Request, environment: Mapping[str, str]) -> None:
        self.repo = repo
        self.request = request
        self.environment = environment
        self.checkout = Checkout(repo, self.shallow_fix)
        self.notes: list[str] = []

    def run(self) -> Report:
        """Judge the job's change by the policy of the branch that it is for, and deliver the result."""
        request = self.request
        target = self.checkout.named(request.base, request.head) if request.base or request.head else self.target()
        options = Options(
            policy_file=request.policy_file,
            policy_at=target.trusted,
            fail_on=request.fail_on,
            in_ci=True,
            find_waiver=lambda report, policy: self.find_waiver(report, policy, target),
        )
        report = check(self.repo, target.span, options)
        report.notices += self.notes
        self._log(report)
        self.publish(report, self._write_files(report, target))
        return report

    def target(self) -> Target:
        return self.checkout.named(None, None)

    def nothing(self, why: str) -> Target:
        """An empty range, for an event that adds no commit."""
        return Target(Span(self.repo.empty(), self.repo.empty(), why), self.repo.empty())

    def find_waiver(self, report: Report, policy: Policy, target: Target) -> Waiver | None:
        return None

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
            sys.stdout.write(log.inert(text.render(report, verbose=self.request.verbose)))
        sys.stdout.flush()

    def _document(self, report: Report, format: str, target: Target) -> str:
        if format == "html":
            owners = load_owners(self.repo, target.trusted)
            return html.render(report, evidence.for_report(report, self.repo, target.span, owners))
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
