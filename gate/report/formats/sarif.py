"""The report as SARIF 2.1.0, within what GitHub code scanning accepts."""

from __future__ import annotations

import re

from gate import __version__
from gate.model import Report
from gate.report import consumers
from gate.report.findings import GAP_RULE, RADIUS_RULE, Finding, findings
from gate.report.json import to_json
from gate.report.markup import url_path

_MAX_RESULTS = 5000
_MAX_RELATED = 20
_DESCRIPTIONS = {
    RADIUS_RULE: "Other code depends on a changed symbol.",
    consumers.RULE: "Another repository would break if it took this change.",
    GAP_RULE: "Changed source could not be fully analysed.",
}


def render(report: Report) -> str:
    found = findings(report)
    kept = found[:_MAX_RESULTS]
    rules = sorted({finding.rule for finding in kept})
    broken, suspect = ({site.rule for site in sites} for sites in (report.broken, report.suspects))
    run = {
        "tool": {
            "driver": {
                "name": "blast-gate",
                "version": __version__,
                "rules": [_rule(rule, rule in broken, rule in suspect) for rule in rules],
            }
        },
        "results": [_result(finding, rules.index(finding.rule)) for finding in kept],
        "properties": {
            "base": report.base,
            "head": report.head,
            "verdict": report.verdict,
            "risk": report.risk,
            "omittedResults": len(found) - len(kept),
        },
    }
    return to_json({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})


def _rule(name: str, broken: bool, suspect: bool) -> dict[str, object]:
    if suspect:
        description = f"{'Broken or suspect' if broken else 'Suspect'} reference: {name}."
        advice = f"A suspect is probably invalid, but not provably. `blast-gate explain {name}` describes the rule."
    elif broken:
        description = f"Broken reference: {name}."
        advice = f"The source proves this site invalid. `blast-gate explain {name}` describes the rule."
    else:
        description = _DESCRIPTIONS.get(name, f"The policy's rule {name}.")
        advice = "`blast-gate check --verbose` gives the whole report. The policy is in .blast-gate.yaml."
    return {
        "id": name,
        "shortDescription": {"text": description},
        "fullDescription": {"text": description},
        "help": {"text": advice},
    }


def _message(text: str) -> dict[str, str]:
    """SARIF reads `[text](target)` as a link, even in a plain message."""
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", text) if "](" in text else text}


def _location(path: str, line: int | None) -> dict[str, object]:
    artifact = {"uri": url_path(path), "uriBaseId": "%SRCROOT%"}
    return {"physicalLocation": {"artifactLocation": artifact, "region": {"startLine": line or 1}}}


def _result(finding: Finding, rule_index: int) -> dict[str, object]:
    related = enumerate(finding.related[:_MAX_RELATED], 1)
    return {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": finding.level,
        "message": _message(finding.message),
        "locations": [_location(finding.path, finding.line)],
        "relatedLocations": [
            {"id": number, **_location(path, line), "message": _message(name)} for number, (path, line, name) in related
        ],
        # Code scanning matches alerts across runs by this key alone.
        "partialFingerprints": {"primaryLocationLineHash": finding.fingerprint},
        **({"properties": {"suspect": True}} if finding.suspect else {}),
    }
