"""Describes every name that a violation, a broken reference or a suspect can carry."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from gate.policy.model import COUNTS, Policy, Rule
from gate.policy.rules import conditions

Kind = Literal["check", "policy", "broken"]

_OUTCOMES = {"fail": "fails the change", "warn": "is a warning", "ignore": "is ignored"}
_SILENCE = """\
If a site is wrongly reported, silence it in .blast-gate.yaml, with the values from `blast-gate check --format json`:

  silence:
    - symbol: path/to/file.py::enclosing_function
      rule: {rule}
      reason: Why the reference is valid."""


class Explanation(Struct, frozen=True):
    """`kind` is a built-in `check`, a `policy` rule or a rule for `broken` references and suspects."""

    name: str
    kind: Kind
    summary: str
    text: str


def explanations(policy: Policy) -> list[Explanation]:
    """The built-in checks as `policy` sets them, `rate_by`, its own rules, then the rules for broken references."""
    from gate.proofs.rules import all_rules

    return [
        _risk(policy),
        _broken(policy),
        _suspect(policy),
        _consumer(policy),
        _gap(policy),
        _rate_by(policy),
        *(_own_rule(rule, policy) for rule in policy.rules),
        *(
            _broken_rule(name, f"{rule.explanation}\n\n{rule.standard_of_proof}", policy)
            for name, rule in sorted(all_rules().items())
        ),
    ]


def _explain(name: str, kind: Kind, summary: str, *paragraphs: str) -> Explanation:
    return Explanation(name, kind, summary, "\n\n".join(filter(None, (summary, *paragraphs))))


def _waivers(policy: Policy) -> str:
    waivers = policy.waivers
    reviewer = "a code owner" if waivers.review == "owners" else "someone with write access"
    ways = [
        waivers.trailer
        and f"the commit trailer '{waivers.trailer}: <reason>'" + ("" if waivers.trailer_in_ci else " (not in CI)"),
        waivers.label and f"the label '{waivers.label}' on the pull request",
        waivers.review != "off" and f"an approving review from {reviewer}",
    ]
    listed = "".join(f"\n  - {way}" for way in ways if way)
    return f"A failure can be accepted by:{listed}" if listed else "This policy allows no waivers."


def _risk(policy: Policy) -> Explanation:
    rows = [
        f"  {level.upper():<9}{', '.join(f'{count} >= {limit}' for count, limit in limits.items()) or 'off'}"
        for level, limits in policy.thresholds.items()
    ]
    return _explain(
        "risk",
        "check",
        "An edit may alter a symbol on which much depends.",
        f"The symbol's dependents are followed to depth {policy.max_depth}, along references of confidence "
        f"{policy.min_confidence} or more. Tests are not counted. Its reach is the highest level at which any one "
        "count is reached.",
        "\n".join([*rows, "  LOW      otherwise"]),
        _lowering(policy) if policy.rate_by == "effect" else "Here rate_by is reach, so its risk is its reach.",
        "A change has the risk of its riskiest symbol.",
        f"Here warn_on is {policy.warn_on} and fail_on is {policy.fail_on}. "
        "`blast-gate backtest` shows how often that stops a change.",
        _waivers(policy),
    )


def _lowering(policy: Policy) -> str:
    own = [count for count in COUNTS if count in policy.own_critical_limits & policy.thresholds["critical"].keys()]
    return (
        "Under rate_by: effect, a symbol's risk is its reach, lowered by three rules:\n"
        "  1. An edit that is proved neutral or additive, such as a log statement or a new symbol, is LOW.\n"
        "  2. A caller whose every reference to the symbol the same change wrote is not counted, nor is what\n"
        "     is reached only through it. It is rated as a change of its own.\n"
        "  3. A preset's limit of processes or modules makes CRITICAL only for a radius that holds a tenth\n"
        "     of the repository's symbols outside tests and also 30 or a third of them, and otherwise HIGH.\n"
        "     A limit that your policy sets holds for any radius" + (f" (here: {', '.join(own)})." if own else ".")
    )


def _rate_by(policy: Policy) -> Explanation:
    return _explain(
        "rate_by",
        "check",
        "Whether risk follows what an edit does, or only how far its symbol reaches.",
        _lowering(policy),
        "Under rate_by: reach, the three are off, and any edit of a symbol has the level that `impact` gives it.",
        f"Here rate_by is {policy.rate_by}. `blast-gate explain risk` has the thresholds.",
    )


def _broken(policy: Policy) -> Explanation:
    return _explain(
        "broken",
        "check",
        "The source proves a reference invalid, and it was not so at the base.",
        f"Here that {_OUTCOMES[policy.on_broken]} (on_broken). No waiver covers it.",
        _SILENCE.format(rule="<the site's rule>"),
    )


def _suspect(policy: Policy) -> Explanation:
    return _explain(
        "suspect",
        "check",
        "The change has probably broken a reference, and the source cannot prove it.",
        "The site is new, or what it meant at the base is gone. But its receiver has no known type, or it stands in a "
        "string or a template, or something unseen could supply the name. The report gives the doubt for each.",
        f"Here a suspect {_OUTCOMES[policy.on_suspect]} (on_suspect).",
        _waivers(policy) if policy.on_suspect == "fail" else "",
        _SILENCE.format(rule="<the site's rule>"),
    )


def _consumer(policy: Policy) -> Explanation:
    return _explain(
        "consumer",
        "check",
        "Another checkout would have a broken reference or a suspect if it took this change.",
        "`--consumer DIR` judges that checkout's HEAD with this repository's packages and routes in place of the "
        "releases that it uses. Keep the old form until the consumer has moved on, or release the change as a breaking "
        "one. A site that is wrongly reported is silenced in the consumer's own policy.",
        f"Here such a finding {_OUTCOMES[policy.on_consumer]} (on_consumer). It never alters the risk.",
        _waivers(policy) if policy.on_consumer == "fail" else "",
    )


def _gap(policy: Policy) -> Explanation:
    return _explain(
        "gap",
        "check",
        "Changed source could not be fully analysed, so its radius may be larger than reported.",
        "The causes are a syntax error, a size limit, an unsupported language and a submodule. "
        f"Here that {_OUTCOMES[policy.on_gap]} (on_gap). Fix the file, or list it under `exclude`.",
        _waivers(policy) if policy.on_gap == "fail" else "",
    )


def _own_rule(rule: Rule, policy: Policy) -> Explanation:
    action = rule.then if policy.on_rule == "fail" else policy.on_rule
    waivers = _waivers(policy) if rule.waivable else "It cannot be waived."
    return _explain(
        rule.name,
        "policy",
        f"When: {conditions(rule.when)}.",
        rule.message,
        f"This rule is from {policy.source}. A match {_OUTCOMES[action]}.",
        waivers if action == "fail" else "",
    )


def _broken_rule(name: str, text: str, policy: Policy) -> Explanation:
    summary = " ".join(text.split()).partition(". ")[0].removesuffix(".") + "."
    outcome = (
        f"Here a broken reference {_OUTCOMES[policy.on_broken]} (on_broken), "
        f"and a suspect {_OUTCOMES[policy.on_suspect]} (on_suspect)."
    )
    return Explanation(name, "broken", summary, "\n\n".join((text.strip(), outcome, _SILENCE.format(rule=name))))
