"""Judges each consumer under two policies: the provider's says how far to look, and the consumer's own what is a test,
what is excluded and which sites are silenced.

judge_consumers(checkouts, repo, span, policy, settings)     # [Consumer(name="shop", broken=[...])]
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.consumers import judging
from gate.consumers.checkouts import Checkout, blamed_on
from gate.consumers.joining import Joined, join_consumer
from gate.git import Repo, Snapshot, Span
from gate.impact.settings import Settings
from gate.index import Progress
from gate.index.recent import RecentFacts
from gate.model import Consumer, ConsumerCounts
from gate.policy.judge import silence
from gate.policy.load import load_policy
from gate.policy.model import Policy
from gate.policy.settings import settings_for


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
    target: str,
    include_tests: bool,
    progress: Progress | None = None,
) -> list[Consumer]:
    found = []
    for checkout in checkouts:
        with blamed_on(checkout.name):
            joined, _ = _joined(checkout, repo, [snapshot], settings)
            found.append(_counted(judging.consumer_impact(checkout.name, joined, target, include_tests, progress)))
    return found


def _joined(checkout: Checkout, repo: Repo, snapshots: Sequence[Snapshot], ours: Settings) -> tuple[Joined, Policy]:
    policy = load_policy(checkout.repo, checkout.head)
    return join_consumer(checkout, repo, snapshots, ours, settings_for(policy, checkout.repo, checkout.head)), policy


def _counted(consumer: Consumer) -> Consumer:
    lists = (consumer.dependents, consumer.broken, consumer.suspects, consumer.gaps, consumer.possible)
    consumer.counts = ConsumerCounts(*map(len, lists))
    return consumer
