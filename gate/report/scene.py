"""A result as the data that the page's script draws, in the words that the other formats use. It is not a contract."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from gate.languages import dialect_of
from gate.model import Broken, Change, Consumer, Dependent, Impact, Report, Violation, path_of
from gate.report import consumers, levels, members, phrases
from gate.report.evidence import Evidence, tests_as_dependents
from gate.report.leads import Leads
from gate.report.names import Names

Data = dict[str, Any]


def of_report(report: Report, evidence: Evidence) -> Data:
    references, leads, inside = _References(), Leads.of(report), members.folded_members(report)
    counted, harmless = levels.split(report)
    folded = {change.id for change in harmless}
    listed = folded | {change.id for change in counted}
    origins = [
        _origin(change, references, leads)
        | {
            "id": change.id,
            "what": members.with_members(change, inside),
            "members": [member.id for member in inside.get(change.id, ())],
            "subject": _subject(change),
            "level": levels.explain(change),
            "harmless": change.id in folded,
            "gone": change.kind in ("removed", "moved"),
            "test": change.test,
            "signatures": phrases.signatures(change.old_signature, change.new_signature),
        }
        for change in report.changes
        if change.test or change.id in listed
    ]
    sites = [site.symbol for site in (*report.broken, *report.suspects)]
    ids = [
        *(change.id for change in report.changes if not phrases.subject(change)),
        *(one.id for one in references.listed),
        *sites,
    ]
    names = Names(_with_files(ids), (process for change in report.changes for process in change.processes))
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
        "harmless": levels.harmless_line(harmless, lambda change: names(change.id)) if harmless else None,
        "names": told_apart(names),
        "routes": phrases.routes(counted),
        "key": levels.KEY,
        "packages": report.packages,
        "references": references.listed,
        "testReferences": tests_as_dependents(report.tests),
        "broken": report.broken,
        "suspects": _with_doubts(report.suspects),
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
    names = Names(_with_files([impact.target, *(one.id for one in impact.dependents)]), impact.processes)
    return _common(impact, evidence) | {
        "names": told_apart(names),
        "withMembers": impact.with_members,
        "membersNote": _members_note(impact),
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


def told_apart(names: Names) -> list[tuple[str, str]]:
    return list(names.told_apart.items())


def _with_files(ids: Sequence[str]) -> list[str]:
    """The drawing folds symbols by file, so their files need names too."""
    return [*ids, *map(path_of, ids)]


def _subject(change: Change) -> str:
    """Which table lists a change."""
    if change.upgrade:
        return "dependency"
    dialect = dialect_of(change.path)
    return "schema" if phrases.subject(change) or (dialect and dialect.family == "schema") else "code"


def _members_note(impact: Impact) -> str | None:
    if impact.with_members and impact.members:
        return "This includes its members."
    if impact.members and impact.direction == "downstream":
        return f"{phrases.members_left_out(len(impact.members))}."
    return None


def _with_doubts(suspects: Sequence[Broken]) -> list[Broken]:
    return [structs.replace(site, doubt=phrases.doubt(site)) for site in suspects]


def _consumer(consumer: Consumer) -> Data:
    return structs.asdict(consumer) | {
        "summary": consumers.summary(consumer),
        "suspects": _with_doubts(consumer.suspects),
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
        "consumers": [_consumer(each) for each in result.consumers],
    }


def _violation(violation: Violation) -> Data:
    waiver = violation.waived_by
    return {
        "rule": violation.rule,
        "action": violation.action,
        "message": violation.message,
        "links": violation.links,
        "waived": f"{phrases.waived(waiver)} {waiver.by}: {waiver.reason}" if waiver else None,
    }
