"""Writing to a job's log, where the runner obeys certain lines."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from gate.regex import lazy
from gate.report.findings import Finding
from gate.report.markup import clip
from gate.text import plural, printable

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_PER_LEVEL = 10
_LEADING_COLONS = lazy(r"^([^\w\n]*?:)(?=:)", re.MULTILINE)
_SERVICE_MESSAGE = lazy(r"##(?=\w*\[)")


def inert(text: str) -> str:
    """Text in which a runner finds no `::command::` and no `##[command]`."""
    return _SERVICE_MESSAGE.sub("## ", _LEADING_COLONS.sub(r"\1 ", text))


def inert_json(text: str) -> str:
    """The same JSON value, spelled so that a runner finds no `##[command]` in it."""
    return _SERVICE_MESSAGE.sub(r"#\\u0023", text)


def command(name: str, message: str, **properties: str | int | None) -> str:
    """One GitHub workflow command."""
    listed = ",".join(
        f"{key}={_escape(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
        if value is not None
    )
    return f"::{name}{' ' if listed else ''}{listed}::{_escape(clip(message, 4000))}"


def _escape(text: str) -> str:
    return "%0A".join(_SERVICE_MESSAGE.sub("## ", printable(line)).replace("%", "%25") for line in text.split("\n"))


def annotate(found: Sequence[Finding], problems: Sequence[str] = ()) -> Iterator[str]:
    """The job's `problems` and the worst findings, within what GitHub shows for a step, and a count of the rest."""
    used = Counter({"warning": len(problems), "note": 1})  # one notice is kept for the count
    omitted = 0
    for finding in found:
        used[finding.level] += 1
        if used[finding.level] > _PER_LEVEL:
            omitted += 1
            continue
        title = clip(finding.title, 250)
        yield command(_COMMANDS[finding.level], finding.message, file=finding.path, line=finding.line, title=title)
    for problem in problems:
        yield command("warning", problem, title="blast-gate")
    if omitted:
        message = f"{plural(omitted, 'more finding')} did not fit in the annotations. See the job's summary."
        yield command("notice", message, title="blast-gate")
