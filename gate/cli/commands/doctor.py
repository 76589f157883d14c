"""`blast-gate doctor`."""

import click

from gate.cli import common
from gate.errors import AnalysisError, UsageError
from gate.text import printable


@click.command("doctor", short_help="Check the hook, the policy, the cache, the clone and imports.")
@common.format_option
def command(format: str) -> int:
    """Check this repository's set-up, and say how to fix what is wrong. It changes nothing but a working cache.

    Exit status: 0 if the gate can run, 2 if the policy is invalid, 3 if an installed hook does not work.
    """
    from gate.hooks.doctor import diagnose
    from gate.report.json import to_json

    checks = diagnose(common.open_repo())
    lines = []
    for check in checks:
        first, *rest = [*check.message.split("\n"), *([f"Fix: {check.fix}"] if check.fix else [])]
        lines += [f"{check.status:<6}{check.name:<8}{first}", *(" " * 14 + line for line in rest)]
    text = "\n".join(map(printable, lines))
    common.write_result(to_json({"schema": 1, "checks": checks}) if format == "json" else text)
    failed = {check.name for check in checks if check.status == "fail"}
    return UsageError.exit_code if "policy" in failed else AnalysisError.exit_code if failed else 0
