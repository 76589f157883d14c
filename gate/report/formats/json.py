"""The report as JSON: every field of `Report`."""

from __future__ import annotations

from gate.model import Report
from gate.report.json import to_json


def render(report: Report) -> str:
    return to_json(report)
