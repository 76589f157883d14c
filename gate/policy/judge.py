"""Holds rated findings against the policy."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Literal

from gate.model import Broken, Report, Silenced, Verdict, Violation, name_of
from gate.policy.model import Action, Policy, Silencer, at_least
from gate.policy.risk import in_words
from gate.policy.rules import matches, opaque_paths, violation
from gate.text import plural


def silence(sites: list[Broken], action: Action, policy: Policy) -> tuple[list[Broken], list[Silenced]]:
    """The sites that count, and those that a silencer sets aside. Under `ignore` there are neither."""
    kept: list[Broken] = []
    silenced: list[Silenced] = []
    if action != "ignore":
        for site in sites:
            if silencer := next((each for each in policy.silence if covers(each, site)), None):
                silenced.append(Silenced(site, silencer.reason))
            else:
                kept.append(site)
    return kept, silenced


def covers(silencer: Silencer, site: Broken) -> bool:
    return (
        silencer.path in (None, site.path)
        and silencer.symbol in (None, site.symbol)
        and silencer.rule in (None, site.rule)
        and silencer.name in (None, site.name)
    )


def judge(report: Report, policy: Policy, is_excluded: Callable[[str], bool]) -> list[Violation]:
    """Every check and rule that the report crosses."""
    return [
        *_broken(report, policy),
        *_suspects(report, policy),
        *_risk(report, policy),
        *_rules(report, policy, is_excluded),
        *_gaps(report, policy),
    ]


def verdict(violations: list[Violation]) -> Verdict:
    if any(violation.action == "fail" for violation in violations):
        return "fail"
    return "warn" if violations else "pass"


def _broken(report: Report, policy: Policy) -> Iterator[Violation]:
    if report.broken and policy.on_broken != "ignore":
        measured = plural(len(report.broken), "broken reference")
        symbols = list(dict.fromkeys(site.symbol for site in report.broken))
        message = f"{measured}; {_setting('on_broken', policy.on_broken)}."
        yield Violation("broken", policy.on_broken, message, symbols=symbols, measured=measured, limit="0")


def _suspects(report: Report, policy: Policy) -> Iterator[Violation]:
    if report.suspects and policy.on_suspect != "ignore":
        measured = plural(len(report.suspects), "suspect")
        symbols = list(dict.fromkeys(site.symbol for site in report.suspects))
        subject = plural(len(report.suspects), "reference is", "references are")
        message = f"{subject} probably broken; {_setting('on_suspect', policy.on_suspect)}."
        yield Violation(
            "suspect", policy.on_suspect, message, symbols=symbols, measured=measured, limit="0", waivable=True
        )


def _risk(report: Report, policy: Policy) -> Iterator[Violation]:
    action: Literal["warn", "fail"] = "fail" if at_least(report.risk, policy.fail_on) else "warn"
    level = policy.fail_on if action == "fail" else policy.warn_on
    over = [change for change in report.changes if at_least(change.risk, level)]
    if not over:
        return
    worst = over[0]
    cause = "is changed"
    if reason := worst.reason:
        without = ", not counting updated callers" if worst.is_rated_on_fewer else ""
        cause = f"reaches {in_words(reason.count, reason.value)}{without} ({worst.risk} from {reason.limit:,})"
    message = f"Risk is {report.risk} and {action}_on is {level}: {name_of(worst.id)} {cause}.{_others(len(over))}"
    symbols = [change.id for change in over]
    yield Violation("risk", action, message, symbols=symbols, measured=report.risk, limit=level.upper(), waivable=True)


def _rules(report: Report, policy: Policy, is_excluded: Callable[[str], bool]) -> Iterator[Violation]:
    if policy.on_rule == "ignore" or not policy.rules:
        return
    opaque = [path for path in opaque_paths(report) if not is_excluded(path)]
    for rule in policy.rules:
        if found := matches(rule.when, report.changes, opaque):
            yield violation(policy, rule, found, _others(len(found)))


def _gaps(report: Report, policy: Policy) -> Iterator[Violation]:
    if report.gaps and policy.on_gap != "ignore":
        paths = list(dict.fromkeys(gap.path for gap in report.gaps))
        measured = plural(len(paths), "file")
        message = f"{measured} could not be fully analysed; {_setting('on_gap', policy.on_gap)}."
        yield Violation("gap", policy.on_gap, message, symbols=paths, measured=measured, limit="0", waivable=True)


def _setting(key: str, action: Action) -> str:
    return f"{key} allows none" if action == "fail" else f"{key} makes that a warning"


def _others(count: int) -> str:
    return f" {plural(count - 1, 'more change')} also {'meets' if count == 2 else 'meet'} this." if count > 1 else ""
