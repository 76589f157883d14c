"""The report as JSON: every field of `Report`."""

from __future__ import annotations

from gate.model import Report
from gate.report.json import listable, to_json


def render(report: Report) -> str:
    return to_json(listable(report))
