"""Running as a hook: judge each range, and report it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from gate.git import Repo, Span
from gate.hooks import Hook
from gate.hooks.ranges import Push, commit_span, short_name
from gate.hooks.updates import Update
from gate.text import printable

_NAMES_SHOWN = 3
_INNER_TAGS_JUDGED = 3
"""Of the new tags on commits inside a range that is judged, only the newest are judged again on their own."""


def pre_push(repo: Repo, remote: str, updates: Sequence[Update], url: str = "") -> int:
    """Judge every ref, so that one attempt shows all that would stop the push."""
    push = Push(repo, remote, updates, url)
    judged = set()
    first_push: set[str] = set()
    skipped: dict[str, list[str]] = {}
    status = 0
    inside: set[str] = set()
    inner_tags: list[str] = []
    for update in push.in_order():
        commit = repo.find(update.new) if update.new and not update.old else None
        if commit in first_push:
            continue  # the tags of a history that has just passed
        if commit in inside and update.target.startswith("refs/tags/"):
            inner_tags.append(short_name(update.target))
            if len(inner_tags) > _INNER_TAGS_JUDGED:
                continue
        span = push.span(update)
        if span is None:
            skipped.setdefault(push.why_nothing(update), []).append(short_name(update.target or update.source))
        elif (span.base.label, span.head.label) not in judged:
            judged.add((span.base.label, span.head.label))
            if span.base == repo.empty():
                first_push.update(span.commits)
                print(printable(f"blast-gate: PASS - the first push of a history only adds ({span.description})"))
            else:
                inside.update(span.commits)
                status |= _judge(repo, span, "pre-push", partial(push.pushed_before, update, span))
    if older := inner_tags[_INNER_TAGS_JUDGED:]:
        print(printable(f"blast-gate: not judged on their own, being inside a range above: the tags {_listed(older)}"))
    if not judged:
        nothing_to_judge("; ".join(f"{_listed(names)}: {reason}" for reason, names in skipped.items()))
    return status


def nothing_to_judge(reason: str) -> None:
    print(printable(f"blast-gate: nothing to judge ({reason})"))


def _listed(names: list[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")


def pre_commit(repo: Repo) -> int:
    return _judge(repo, commit_span(repo), "pre-commit")


def _judge(repo: Repo, span: Span, hook: Hook, pushed_before: Callable[[], Sequence[str]] = tuple) -> int:
    from gate.check import Options, check
    from gate.report.formats.text import print_report
    from gate.report.progress import progress_bar

    with progress_bar() as progress:
        options = Options(pushed_before=pushed_before, progress=progress, advances=hook == "pre-push")
        report = check(repo, span, options)
    print_report(report, stage=hook, root=repo.root)
    return int(report.verdict == "fail")
