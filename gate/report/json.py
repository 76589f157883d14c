"""Results as JSON."""

from __future__ import annotations

import json

import msgspec

from gate.errors import AnalysisError
from gate.model import Report

MAX_LISTED = 1_000_000
"""Dependents and processes, over all changes. As JSON they are 300 MB."""


def listable(report: Report) -> Report:
    """The report, for a format that lists each change's whole radius. 2,000 changes may share 2,000 dependents."""
    listed = sum(len(change.dependents) + len(change.processes) for change in report.changes)
    if listed > MAX_LISTED:
        raise AnalysisError(
            f"this format would list {listed:,} dependents and processes, and its limit is {MAX_LISTED:,}. "
            "Use --format text, markdown, sarif or gitlab, or split the change."
        )
    return report


def to_json(value: object) -> str:
    """Indented JSON without a final line feed. It is all ASCII, so no console or pipe can garble it."""
    plain = msgspec.to_builtins(value)
    try:
        return msgspec.json.format(json.dumps(plain), indent=2)
    except msgspec.DecodeError:  # a name that is not UTF-8, which only the slower formatter takes
        return json.dumps(plain, indent=2)
