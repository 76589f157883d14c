"""Matches a policy's own rules against a change."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gate.languages import dialect_of
from gate.model import Change, Report, Violation, name_of
from gate.policy.globs import decide
from gate.policy.model import Policy, Rule, When, at_least
from gate.policy.risk import in_words
from gate.text import plural


class Match(NamedTuple):
    """A changed symbol or path that meets a rule, and what was measured on it."""

    id: str
    measured: str


def opaque_paths(report: Report) -> list[str]:
    """The changed files whose edits do not show as symbols: data, configuration, and source with a gap."""
    gaps = {gap.path for gap in report.gaps}
    listed = {change.path for change in report.changes}
    return [
        path
        for path in report.files
        if path not in listed and (path in gaps or (dialect := dialect_of(path)) is None or dialect.config)
    ]


def matches(when: When, changes: Iterable[Change], opaque: Iterable[str]) -> list[Match]:
    """What meets all the conditions.

    A rule with `changes` alone is about paths: it also takes tests, and the changed files that have no symbols.
    """
    if when.is_about_links:
        return []  # See `boundary_rules`.
    by_path = when == When(changes=when.changes)
    found = [
        Match(change.id, f"{name_of(change.id)} {' and '.join(facts)}")
        for change in changes
        if (by_path or not change.test) and (facts := _measure(when, change))
    ]
    if by_path:
        found += [Match(path, f"{path} is changed") for path in opaque if decide(when.changes, path)]
    return found


def _measure(when: When, change: Change) -> list[str]:
    """A phrase for each condition, or nothing if one of them is not met."""
    facts = []
    if when.changes:
        if not any(decide(when.changes, place) for place in (change.id, change.moved_to) if place):
            return []
        facts.append(f"is changed in {change.path}")
    if when.kind:
        if change.kind not in when.kind:
            return []
        facts.append(f"has a {change.kind} change" if change.kind in ("body", "signature") else f"is {change.kind}")
    if when.effect:
        if change.effect not in when.effect:
            return []
        facts.append(f"has the effect {change.effect}")
    reached = change.dependents
    if when.reaches:
        reached = [dependent for dependent in reached if decide(when.reaches, dependent.id)]
        if not reached:
            return []
        facts.append(f"reaches {reached[0].id}" + (f" (+{len(reached) - 1})" if len(reached) > 1 else ""))
    if when.risk:
        if not at_least(change.risk, when.risk):
            return []
        facts.append(f"is {change.risk}")
    if when.untested:
        untested = sum(dependent.is_untested for dependent in reached)
        if untested < when.untested:
            return []
        facts.append(f"has {plural(untested, 'untested dependent')}")
    for count, limit in when.counts.items():
        if (value := getattr(change.counts, count)) < limit:
            return []
        facts.append(f"reaches {in_words(count, value)}")
    return facts


def violation(policy: Policy, rule: Rule, found: Sequence[Match], others: str) -> Violation:
    """Its message tells of the first match, and ends in `others`, a sentence about the rest."""
    limit = conditions(rule.when)
    return Violation(
        rule.name,
        rule.then if policy.on_rule == "fail" else "warn",
        f"{' '.join(rule.message.split())} {found[0].measured} (rule: {limit}).{others}".strip(),
        symbols=list(dict.fromkeys(match.id for match in found)),
        measured=found[0].measured,
        limit=limit,
        waivable=rule.waivable,
        custom=True,
    )


def conditions(when: When) -> str:
    """The conditions in words, which are a violation's limit."""
    between = when.adds_dependency
    parts = [
        between and f"adds a dependency from {', '.join(between.sources)} to {', '.join(between.targets)}",
        when.adds_cycle and "adds a cycle",
        when.changes and f"changes {', '.join(when.changes)}",
        when.kind and f"kind {' or '.join(when.kind)}",
        when.effect and f"effect {' or '.join(when.effect)}",
        when.reaches and f"reaches {', '.join(when.reaches)}",
        when.risk and f"risk {when.risk} or above",
        when.untested and f"untested {when.untested} or more",
        *(f"{count} {limit} or more" for count, limit in when.counts.items()),
    ]
    return "; ".join(part for part in parts if isinstance(part, str))
