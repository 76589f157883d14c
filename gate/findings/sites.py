"""The sites that a change breaks, or probably breaks. All that is particular to a rule is in `gate.proofs.rules`.

After `Store.flush` is removed, `store.flush()` is broken if `store` is a `Store`, and a suspect if it has no type.
"""

from __future__ import annotations

from collections.abc import Iterable

from gate.model import Broken
from gate.proofs import markup
from gate.proofs.change import Change
from gate.proofs.faults import Fault, Finding
from gate.proofs.rules import all_rules


def find_sites(change: Change) -> tuple[list[Broken], list[Broken]]:
    """The broken sites and the suspects, each in order of place. No line is in both."""
    findings = [finding for fault in change.new_faults if (finding := _judged(fault, change)) is not None]
    for last_resort in (False, True):
        change.reported.update(finding.fault.place for finding in findings)
        for rule in all_rules().values():
            findings += rule.suspects(change) if rule.is_last_resort == last_resort else ()
    findings = [kept for each in findings if (kept := markup.judged(each, change)) is not None]
    broken = _sites((each for each in findings if each.doubt is None), change)
    taken = {(site.path, site.line) for site in broken}
    suspects = _sites((each for each in findings if each.doubt is not None), change)
    return broken, [site for site in suspects if (site.path, site.line) not in taken]


def _judged(fault: Fault, change: Change) -> Finding | None:
    rule = all_rules()[fault.rule]
    before = rule.meant_before(fault, change)
    if _was_unread(fault, before, change) or not rule.is_proved(fault, before, change):
        return None
    return None if rule.is_excused(fault, before, change) else rule.judge(fault, before, change)


def _was_unread(fault: Fault, before: str | None, change: Change) -> bool:
    """A file that could not be read at the base showed no faults, so only an edit can show that one is new."""
    pair = change.diff.new_files.get(fault.path)
    is_edited = any(each in change.diff.edits for each in (fault.symbol, *fault.involved, before))
    return bool(pair and pair.old and pair.old.facts.gap) and not is_edited


def _sites(findings: Iterable[Finding], change: Change) -> list[Broken]:
    sites = [_site(each, change) for each in findings if not change.is_excluded(each.fault.path)]
    by_place = {(site.path, site.line, site.rule, site.name): site for site in sites}
    return [by_place[place] for place in sorted(by_place)]


def _site(finding: Finding, change: Change) -> Broken:
    fault = finding.fault
    rule = all_rules()[fault.rule]
    cause = rule.cause(finding, change)
    is_indirect = bool(cause.chain[1:-1])
    return Broken(
        path=fault.path,
        line=fault.line,
        symbol=fault.symbol,
        rule=fault.rule,
        message=rule.message(fault, cause),
        name=fault.name,
        cause=cause.id,
        chain=list(cause.chain) if is_indirect else [],
        old_signature=cause.old_signature,
        new_signature=cause.new_signature,
        doubt=finding.doubt,
    )
