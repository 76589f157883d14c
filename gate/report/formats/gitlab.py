"""The report as a GitLab Code Quality artifact."""

from __future__ import annotations

from gate.model import Report
from gate.report.findings import findings
from gate.report.json import to_json
from gate.text import printable

_SEVERITIES = {"error": "blocker", "warning": "major", "note": "info"}


def render(report: Report) -> str:
    return to_json(
        [
            {
                "description": finding.message,
                "check_name": f"blast-gate/{printable(finding.rule)}",
                "fingerprint": finding.fingerprint,
                "severity": _SEVERITIES[finding.level],
                "location": {"path": printable(finding.path), "lines": {"begin": finding.line or 1}},
            }
            for finding in findings(report)
        ]
    )
