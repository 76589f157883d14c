"""`blast-gate explain`."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

import click

from gate.cli import common
from gate.errors import GateError, UsageError
from gate.policy import Policy, load_policy
from gate.policy.explain import Explanation, explanations
from gate.policy.load import load_policy_file, preset
from gate.policy.values import nearest
from gate.report.json import to_json
from gate.report.terminal import Line, Styled, show

_HEADINGS = {"check": "Checks", "policy": "This policy's rules", "broken": "Broken references and suspects"}


@click.command("explain", short_help="Describe a check or rule.")
@click.argument("rule", required=False)
@click.option("--policy", metavar="FILE", help="Read this policy file, not the working tree's.")
@common.format_option
def command(rule: str | None, policy: str | None, format: str) -> None:
    """Describe RULE, a name that a report shows in brackets. Without RULE, list them all."""
    found = explanations(_policy(policy))
    if rule is not None:
        named = [one for one in found if one.name == rule]
        # The policy's key and the report's heading lead to the check: `on_suspect`, `Suspects`.
        typed = rule.strip("[]").lower()
        for name in (typed, typed.replace("-", "_").removeprefix("on_").removesuffix("s")):
            named = named or [one for one in found if one.name.lower() == name]
        if not named:
            raise UsageError(f"no rule is named '{rule}'. {nearest(rule, (one.name for one in found))}")
        found = named
    if format == "json":
        common.write_result(to_json({"schema": 1, "rules": found}))
    else:
        show(_listing(found) if rule is None else _in_full(found))


def _policy(file: str | None) -> Policy:
    if file is not None:
        return load_policy_file(common.user_path(file))
    try:
        repo = common.open_repo()
    except GateError:
        click.echo("blast-gate: no repository was found here, so this describes the default policy.", err=True)
        return preset("default")
    return load_policy(repo, repo.snapshot(None))


def _listing(found: list[Explanation]) -> Iterator[Line]:
    width = max(len(one.name) for one in found)
    for kind, heading in _HEADINGS.items():
        if rows := [one for one in found if one.kind == kind]:
            yield [Styled(heading, "bold")]
            yield from ([f"  {one.name:<{width}}  {one.summary}"] for one in rows)
            yield []
    yield [Styled("For more: blast-gate explain RULE", "dim")]


def _in_full(found: list[Explanation]) -> Iterator[Line]:
    for one in found:
        yield [Styled(one.name, "bold")]
        yield []
        for line in one.text.split("\n"):
            yield from ([row] for row in textwrap.wrap(line, 100, break_on_hyphens=False) or [""])
