"""A result as the data that the page's script draws, in the words that the other formats use. It is not a contract."""

from __future__ import annotations

from typing import Any

from msgspec import structs

from gate.model import Change, Dependent, Impact, Report, Violation
from gate.report import levels, phrases
from gate.report.evidence import Evidence, tests_as_dependents
from gate.report.leads import Leads

Data = dict[str, Any]


def of_report(report: Report, evidence: Evidence) -> Data:
    references, leads = _References(), Leads.of(report)
    _, harmless = levels.split(report)
    folded = {change.id for change in harmless}
    origins = [
        _origin(change, references, leads)
        | {
            "id": change.id,
            "what": phrases.what_changed(change),
            "level": levels.explain(change),
            "harmless": change.id in folded,
            "gone": change.kind in ("removed", "moved"),
            "test": change.test,
            "signatures": phrases.signatures(change.old_signature, change.new_signature),
        }
        for change in report.changes
    ]
    return _common(report, evidence) | {
        "view": "report",
        "direction": "upstream",
        "verdict": report.verdict,
        "summary": phrases.summary(report),
        "range": phrases.span_of(report),
        "violations": [_violation(violation) for violation in report.violations],
        "notices": report.notices,
        "trailer": report.trailer if any(one.waivable and one.action == "fail" for one in report.violations) else None,
        "origins": origins,
        "harmless": levels.harmless_line(harmless) if harmless else None,
        "references": references.listed,
        "testReferences": tests_as_dependents(report.tests),
        "broken": report.broken,
        "suspects": [structs.replace(site, doubt=phrases.doubt(site)) for site in report.suspects],
        "notAnalysed": phrases.not_analysed(report),
        "silenced": report.silenced,
    }


def of_impact(impact: Impact, evidence: Evidence) -> Data:
    references = _References()
    tests = {test.id for test in impact.tests}
    counted = structs.replace(impact, dependents=[one for one in impact.dependents if one.id not in tests])
    signatures = [("", " ".join(impact.signature.split()))] if impact.signature else []
    origin = _origin(counted, references, Leads.of(impact)) | {
        "id": impact.target,
        "what": "",
        "signatures": signatures,
    }
    return _common(impact, evidence) | {
        "view": "impact",
        "direction": impact.direction,
        "showTests": len(counted.dependents) < len(impact.dependents),
        "origins": [origin],
        "references": references.listed,
        "testReferences": tests_as_dependents(impact.tests, upstream=impact.direction == "upstream"),
        "broken": [],
        "suspects": [],
        "notAnalysed": [],
        "silenced": [],
    }


class _References:
    """Lists each reference once: the radii of one change overlap heavily."""

    def __init__(self) -> None:
        self.listed: list[Dependent] = []
        self._at: dict[tuple[object, ...], int] = {}

    def add(self, dependent: Dependent) -> int:
        at = self._at.setdefault(structs.astuple(dependent), len(self.listed))
        if at == len(self.listed):
            self.listed.append(dependent)
        return at


def _origin(radius: Change | Impact, references: _References, leads: Leads) -> Data:
    possible = leads.possible(radius)
    return {
        "path": radius.path,
        "line": radius.line,
        "risk": radius.risk,
        "radius": leads.radius(radius),
        "possible": phrases.possible_callers(possible.total) if possible.total else None,
        "possibleCallers": possible.listed,
        "processes": radius.processes,
        "references": [references.add(dependent) for dependent in radius.dependents],
    }


def _common(result: Report | Impact, evidence: Evidence) -> Data:
    owners: dict[str, list[str]] = {}
    for share in result.owners:
        for path in share.paths:
            owners.setdefault(path, []).append(share.owner)
    return {
        "lines": list(evidence.lines.items()),
        "owners": [*owners.items(), *evidence.owners.items()],
        "shares": result.owners,
        "tests": [test.id for test in result.tests],
        "gaps": result.gaps,
    }


def _violation(violation: Violation) -> Data:
    waiver = violation.waived_by
    return {
        "rule": violation.rule,
        "action": violation.action,
        "message": violation.message,
        "waived": f"{phrases.waived(waiver)} {waiver.by}: {waiver.reason}" if waiver else None,
    }
