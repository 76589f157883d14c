"""The packages that a change reaches, for the explorer and the agents. A hook does not wait for this longer walk."""

from __future__ import annotations

from gate.git import Repo, Span
from gate.impact.affected import affected
from gate.model import Package
from gate.policy import load_policy, settings_for


def reached_packages(repo: Repo, span: Span) -> list[Package]:
    """None in a repository of one package, where the list would say nothing."""
    found = affected(repo, span, settings_for(load_policy(repo, span.head), repo, span.head))
    return found.packages if found.total > 1 else []
