"""Judges each consumer under two policies: the provider's says how far to look, and the consumer's own what is a test,
what is excluded and which sites are silenced.

judge_consumers(checkouts, repo, span, policy, settings)     # [Consumer(name="shop", broken=[...])]
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Sized
from typing import Literal

from gate.consumers import judging
from gate.consumers.checkouts import Checkout, blamed_on
from gate.consumers.joining import Joined, join_consumer
from gate.errors import UsageError
from gate.git import Repo, Snapshot, Span
from gate.impact.settings import Settings
from gate.index import Progress
from gate.index.recent import RecentFacts
from gate.model import Consumer, ConsumerCounts, Impact, Violation
from gate.policy.judge import silence
from gate.policy.load import load_policy
from gate.policy.model import Policy
from gate.policy.settings import settings_for
from gate.text import plural

RULE = "consumer"


def judge_consumers(
    checkouts: Sequence[Checkout],
    repo: Repo,
    span: Span,
    policy: Policy,
    settings: Settings,
    progress: Progress | None = None,
    recent: RecentFacts | None = None,
) -> list[Consumer]:
    found = []
    for checkout in checkouts:
        with blamed_on(checkout.name):
            joined, theirs = _joined(checkout, repo, [span.base, span.head], settings)
            consumer = judging.judge_consumer(checkout.name, joined, progress, recent)
        consumer.broken = silence(consumer.broken, "warn", theirs)[0]
        consumer.suspects = silence(consumer.suspects, policy.on_suspect, theirs)[0]
        found.append(_counted(consumer))
    return found


def impact_on_consumers(
    checkouts: Sequence[Checkout],
    repo: Repo,
    snapshot: Snapshot,
    settings: Settings,
    impact: Impact,
    include_tests: bool,
    progress: Progress | None = None,
) -> list[Consumer]:
    """What each consumer adds to `impact`, which is the answer within this repository."""
    if impact.direction != "upstream":
        raise UsageError("a consumer holds dependents, and so cannot be asked about downstream.")
    found, targets = [], [impact.target, *(impact.members if impact.with_members else ())]
    for checkout in checkouts:
        with blamed_on(checkout.name):
            joined, _ = _joined(checkout, repo, [snapshot], settings)
            found.append(_counted(judging.consumer_impact(checkout.name, joined, targets, include_tests, progress)))
    return found


def _joined(checkout: Checkout, repo: Repo, snapshots: Sequence[Snapshot], ours: Settings) -> tuple[Joined, Policy]:
    policy = load_policy(checkout.repo, checkout.head)
    return join_consumer(checkout, repo, snapshots, ours, settings_for(policy, checkout.repo, checkout.head)), policy


def _counted(consumer: Consumer) -> Consumer:
    lists: tuple[Sized, ...] = (
        consumer.dependents,
        consumer.broken,
        consumer.suspects,
        consumer.gaps,
        consumer.possible,
    )
    consumer.counts = ConsumerCounts(*map(len, lists))
    return consumer


def consumer_violations(consumers: Sequence[Consumer], policy: Policy) -> Iterator[Violation]:
    """A message holds names and counts alone, since it may be public. Dependents are no finding."""
    sites = [(each.name, site) for each in consumers for site in (*each.broken, *each.suspects)]
    if sites and policy.on_consumer != "ignore":
        measured = "; ".join(f"{_found(each)} in {each.name}" for each in consumers if each.broken or each.suspects)
        # A waiver of one site does not accept the next.
        symbols = list(dict.fromkeys(f"{name}/{site.symbol} {site.rule} {site.name}" for name, site in sites))
        setting = "allows none" if policy.on_consumer == "fail" else "makes that a warning"
        message = f"{measured}; on_consumer {setting}."
        yield Violation(RULE, policy.on_consumer, message, symbols=symbols, measured=measured, limit="0", waivable=True)
    gaps = [f"{each.name}/{gap.path}" for each in consumers for gap in each.gaps]
    if gaps and "ignore" not in (policy.on_consumer, policy.on_gap):
        measured = plural(len(gaps), "file")
        action: Literal["warn", "fail"] = "fail" if policy.on_consumer == policy.on_gap == "fail" else "warn"
        message = f"{measured} of consumers could not be fully analysed, and may use this change."
        yield Violation(RULE, action, message, symbols=gaps, measured=measured, limit="0", waivable=True)


def _found(consumer: Consumer) -> str:
    counts = ((len(consumer.broken), "broken reference"), (len(consumer.suspects), "suspect"))
    return " and ".join(plural(*each) for each in counts if each[0])
