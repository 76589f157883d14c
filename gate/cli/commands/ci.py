"""`blast-gate ci`."""

from __future__ import annotations

import os
from typing import Any

import click

from gate.cli import common
from gate.cli.consumers import consumer_option, opened
from gate.errors import GateError


@click.command("ci", short_help="Judge a pull request or push inside a CI job.")
@click.option("--base", metavar="REV", help="Compare with REV.  [default: what the job's event names]")
@click.option("--head", metavar="REV", help="Compare up to REV.  [default: what the event names; HEAD with --base]")
@click.option("--policy", metavar="FILE", help="Judge by this policy file, not the base's.")
@common.fail_on_option
@click.option("--output-dir", metavar="DIR", help="Write JSON, Markdown, HTML, SARIF and Code Quality reports to DIR.")
@click.option("--comment/--no-comment", default=True, help="Comment on the pull or merge request.  [default: on]")
@click.option("--mention-owners", is_flag=True, help="Notify the owners that the comment names.")
@click.option("--rerun-stale", is_flag=True, help="GitHub: re-run an earlier check that a waiver has made stale.")
@consumer_option
@click.option("--consumer-details", is_flag=True, help="Publish the places in consumers, and not only their counts.")
@common.format_option
@common.verbose_option
def command(policy: str | None, output_dir: str | None, consumers: tuple[str, ...], **flags: Any) -> int:
    """Judge the change that a CI job is for, by the policy of its base.

    On GitHub Actions it also writes annotations, the step summary and outputs, and with GITHUB_TOKEN it keeps one
    comment and honours label and review waivers. On GitLab it writes a Code Quality report, and with GITLAB_TOKEN
    does the same. Elsewhere, give --base.
    """
    from gate.forge import log
    from gate.forge.github import GitHubJob
    from gate.forge.gitlab import GitLabJob
    from gate.forge.job import Job, Request

    request = Request(
        policy_file=common.user_path(policy) if policy else None,
        output_dir=common.user_path(output_dir) if output_dir else None,
        **flags,
    )
    on_github = os.environ.get("GITHUB_ACTIONS") == "true"
    on_gitlab = os.environ.get("GITLAB_CI") == "true"
    job = (GitHubJob if on_github else GitLabJob if on_gitlab else Job)(common.open_repo(), request, os.environ)
    try:
        return int(job.run(opened(job.repo, consumers)).verdict == "fail")
    except GateError as error:
        job.publish_error(error)
        raise type(error)(log.inert("\n".join([str(error), *getattr(error, "__notes__", ())]))) from error
