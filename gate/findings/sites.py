"""The sites that a change breaks, or probably breaks."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from gate.diff.changes import Edit
from gate.diff.drift import Drift
from gate.findings.breakage import Breakage, Finding
from gate.findings.excuses import Excuses
from gate.findings.messages import describe
from gate.git import Repo, Span
from gate.impact.radius import Radius
from gate.impact.settings import Settings
from gate.model import Broken, path_of


def find_sites(
    repo: Repo, span: Span, settings: Settings, drift: Drift, resolved: Sequence[str], radii: Mapping[str, Radius]
) -> tuple[list[Broken], list[Broken]]:
    """The broken sites and the suspects, each in order of place. No line is in both."""

    def described(findings: Iterable[Finding]) -> list[Broken]:
        kept = [each for each in findings if not settings.is_excluded(path_of(each.fault.symbol))]
        sites = [describe(each.fault, each.before, each.doubt, drift.diff, radii, drift.head) for each in kept]
        by_place = {(site.path, site.line, site.rule, site.name): site for site in sites}
        return [by_place[place] for place in sorted(by_place)]

    excuses = Excuses(repo, span, drift)
    findings = Breakage(drift, resolved, excuses, settings).findings()
    if drift.lost or any(map(_can_leave_suspects, drift.diff.edits.values())):
        from gate.findings.suspects import find_suspects

        findings += find_suspects(drift, excuses, settings, findings)
    broken = described(each for each in findings if each.doubt is None)
    taken = {(site.path, site.line) for site in broken}
    suspects = described(each for each in findings if each.doubt is not None)
    return broken, [site for site in suspects if (site.path, site.line) not in taken]


def _can_leave_suspects(edit: Edit) -> bool:
    """Of what is added, only a member can: it may be one that subtypes must now have."""
    return bool(edit.item.symbol.parent) if edit.kind == "added" else edit.kind != "body"
