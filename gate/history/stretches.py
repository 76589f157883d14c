"""Divides a history into stretches of about equal cost, which can be replayed side by side."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise

from gate.git import Commit, Repo
from gate.index.workers import process_count
from gate.languages import dialect_of

MIN_CHANGES = 15
"""A shorter stretch is not worth a process."""
_FILES_A_CHANGE = 60
"""A usual change costs as much as indexing this many files, and each stretch starts with a whole index."""
_FIXED_COST = 3
"""Of a change that touches source, as a number of changed files."""


def stretches(repo: Repo, commits: Sequence[Commit]) -> list[Sequence[Commit]]:
    """At least one, in order."""
    count = min(process_count(), len(commits) // MIN_CHANGES)
    if count > 1:
        files = sum(dialect_of(path) is not None for path in repo.files(repo.snapshot(commits[-1].id)))
        count = min(count, 1 + _FILES_A_CHANGE * len(commits) // max(files, 1))
    if count <= 1:
        return [commits]
    costs = list(accumulate(_cost(repo, commit) for commit in commits))
    cuts = {bisect_left(costs, costs[-1] * part / count) for part in range(1, count)}
    return [commits[start:end] for start, end in pairwise(sorted({0, *cuts, len(commits)}))]


def _cost(repo: Repo, commit: Commit) -> int:
    changed = repo.diff(repo.snapshot(commit.parents[0]), repo.snapshot(commit.id))
    sources = sum(dialect_of(each.new_path or each.old_path or "") is not None for each in changed)
    return 1 + (sources and sources + _FIXED_COST)
