"""A report as a flat list of located findings, which SARIF, Code Quality and annotations are all made from."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from gate.model import Broken, Change, Dependent, PossibleCaller, Report, Violation, name_of, path_of
from gate.report import boundary_links, consumers, levels, phrases
from gate.report.leads import Leads
from gate.text import plural, printable

Level = Literal["error", "warning", "note"]
LEVELS: tuple[Level, ...] = ("error", "warning", "note")

RADIUS_RULE = "risk"
BROKEN_RULE = "broken"
SUSPECT_RULE = "suspect"
GAP_RULE = "gap"
_NAMED = 3
"""How many dependents a finding names."""


class Finding(Struct, kw_only=True):
    rule: str
    level: Level
    title: str
    message: str
    path: str
    line: int | None
    """None where the head has no line to point at."""
    identity: tuple[str, ...]
    """What stays the same while code moves up and down its file."""
    related: list[tuple[str, int, str]] = []
    fingerprint: str = ""
    suspect: bool = False


def findings(report: Report) -> list[Finding]:
    """Worst first. Fingerprints are unique, and hold no line, count or commit."""
    found = [
        *_broken(report),
        *_suspects(report),
        *_consumers(report),
        *_changes(report),
        *_harmless(report),
        *_rules(report),
        *_gaps(report),
    ]
    seen: Counter[tuple[str, ...]] = Counter()
    for finding in found:
        key = (finding.rule, *finding.identity)
        seen[key] += 1
        finding.fingerprint = hashlib.sha256(ascii((key, seen[key])).encode()).hexdigest()[:32]
        finding.title, finding.message = printable(finding.title), printable(finding.message)
    return sorted(found, key=lambda finding: LEVELS.index(finding.level))


def _level(violation: Violation) -> Level:
    return "error" if violation.action == "fail" else "warning"


def _worst(report: Report, rule: str) -> Level:
    found = (_level(one) for one in report.violations if one.rule == rule and not one.custom)
    return min(found, key=LEVELS.index, default="note")


def _place(change: Change) -> tuple[str, int | None]:
    if change.moved_to:
        return path_of(change.moved_to), None
    return change.path, None if change.kind == "removed" else change.line


def _broken(report: Report) -> Iterator[Finding]:
    level = _worst(report, BROKEN_RULE)
    for site in report.broken:
        yield _at_site(site, level, f"Broken reference in {name_of(site.symbol)}", site.message)


def _suspects(report: Report) -> Iterator[Finding]:
    level = _worst(report, SUSPECT_RULE)
    for site in report.suspects:
        # SARIF and Code Quality show no title, so the message itself says that this is no proof.
        message = f"Suspect: {site.message} {phrases.doubt(site)}".rstrip()
        yield _at_site(site, level, f"Suspect reference in {name_of(site.symbol)}", message, suspect=True)


def _at_site(site: Broken, level: Level, title: str, message: str, *, suspect: bool = False) -> Finding:
    return Finding(
        rule=site.rule,
        level=level,
        title=title,
        message=message,
        path=site.path,
        line=site.line,
        identity=(site.path, site.symbol, site.name),
        suspect=suspect,
    )


def _changes(report: Report) -> Iterator[Finding]:
    crossed = [one for one in reversed(report.violations) if one.rule == RADIUS_RULE]
    level_of = {symbol: _level(one) for one in crossed for symbol in one.symbols}
    leads = Leads.of(report)
    for change in levels.split(report)[0]:
        possible = leads.possible(change)
        if change.id not in level_of and not (change.counts.total or possible.total):
            continue
        direct = [one for one in phrases.by_attention(change.dependents) if one.depth == 1]
        message = f"{name_of(change.id)}: {phrases.what_changed(change)}; "
        message += f"{leads.radius(change)}. Risk {change.risk}: {levels.explain(change)}."
        if direct:
            message += f" Used by {_named(direct, len(direct))}."
        if possible.listed:
            message += f" Possibly used by {_named(possible.listed, possible.total)}."
        path, line = _place(change)
        yield Finding(
            rule=RADIUS_RULE,
            level=level_of.get(change.id, "note"),
            title=f"{change.risk} risk: {name_of(change.id)}",
            message=message,
            path=path,
            line=line,
            identity=(change.id,),
            related=[(one.path, one.line, printable(name_of(one.id))) for one in direct],
        )


def _harmless(report: Report) -> Iterator[Finding]:
    """One note for all the harmless changes that anything depends on, at the first of them."""
    if changes := [change for change in levels.split(report)[1] if change.counts.total]:
        yield Finding(
            rule=RADIUS_RULE,
            level="note",
            title=f"LOW risk: {plural(len(changes), 'harmless change')}",
            message=f"{levels.harmless_line(changes)}.",
            path=changes[0].path,
            line=changes[0].line,
            identity=(changes[0].id,),
            related=[(one.path, one.line, printable(name_of(one.id))) for one in changes[1:]],
        )


def _named(users: Sequence[Dependent | PossibleCaller], total: int) -> str:
    names = [f"{name_of(one.id)} ({one.path}:{one.line})" for one in users[:_NAMED]]
    return ", ".join(names) + (f" and {total - len(names):,} more" if total > len(names) else "")


def _rules(report: Report) -> Iterator[Finding]:
    """The team's own rules, each at the first symbol that crossed it."""
    changes = {change.id: change for change in report.changes}
    for violation in report.violations:
        if not violation.custom:
            continue
        if violation.links:
            yield from _crossings(violation)
            continue
        first = next((changes[symbol] for symbol in violation.symbols if symbol in changes), None)
        paths = [*map(path_of, violation.symbols), *report.files, ".blast-gate.yaml"]
        path, line = _place(first) if first else (paths[0], None)
        yield Finding(
            rule=violation.rule,
            level=_level(violation),
            title=f"Policy rule {violation.rule}",
            message=" ".join(violation.message.split()),
            path=path,
            line=line,
            identity=(),
        )


def _crossings(violation: Violation) -> Iterator[Finding]:
    """Each new dependency at its line, and each cycle at the line that closes it."""
    advice = violation.message.partition(violation.measured or violation.message)[0]
    for first, *rest in boundary_links.groups(violation):
        what = "; ".join([boundary_links.said(first), *[f"{e.path}:{e.line} {boundary_links.said(e)}" for e in rest]])
        yield Finding(
            rule=violation.rule,
            level=_level(violation),
            title=f"Policy rule {violation.rule}",
            message=f"{advice}{'This closes a cycle:' if rest else 'This file now'} {what} (rule: {violation.limit}).",
            path=first.path,
            line=first.line,
            identity=(first.path, path_of(first.target)),
            related=[(each.path, each.line, printable(boundary_links.said(each))) for each in rest],
        )


def _consumers(report: Report) -> Iterator[Finding]:
    """A consumer's site stands at the change that caused it. Where the sites are withheld, one finding counts them."""
    level, changes = _worst(report, consumers.RULE), {change.id: change for change in report.changes}
    for consumer in report.consumers:
        for cause, message, identity, is_suspect in consumers.said_of(consumer):
            change = changes.get(cause or "") or next(iter(report.changes), None)
            path, line = _place(change) if change else (report.files[0], None)
            yield Finding(
                rule=consumers.RULE,
                level=level,
                title=f"Consumer {consumer.name}",
                message=message,
                path=path,
                line=line,
                identity=(consumer.name, *identity),
                suspect=is_suspect,
            )


def _gaps(report: Report) -> Iterator[Finding]:
    level = _worst(report, GAP_RULE)
    for gap in report.gaps:
        yield Finding(
            rule=GAP_RULE,
            level=level,
            title="Not fully analysed",
            message=f"{gap.path} was not fully analysed: {gap.reason}",
            path=gap.path,
            line=None,
            identity=(gap.path,),
        )
