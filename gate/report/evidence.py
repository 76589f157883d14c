"""What the HTML report shows beside a result: the lines that it points at, and who owns them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from gate.git import Repo, Snapshot, Span
from gate.languages.language import MAX_FILE_BYTES
from gate.model import Dependent, Impact, Report, TestHit, path_of
from gate.policy.owners import CodeOwners
from gate.text import decode

MAX_LINE = 240
_CONTEXT = 2
_MAX_WITH_CONTEXT = 1_000
"""Past this many places, only the lines themselves are kept."""

_Place = tuple[str, int]


class Evidence(Struct):
    lines: dict[str, dict[int, str]] = {}
    """By path and line number, at the head."""
    owners: dict[str, tuple[str, ...]] = {}


def for_report(report: Report, repo: Repo, span: Span, owners: CodeOwners) -> Evidence:
    places = {(one.path, one.line) for change in report.changes for one in change.dependents}
    places |= {(site.path, site.line) for site in report.broken + report.suspects}
    places |= {(one.path, one.line) for change in report.changes for one in change.possible}
    places |= {(one.path, one.line) for one in report.changes if one.kind not in ("removed", "moved")}
    places |= {(test.path, test.reference.line) for test in report.tests if test.reference}
    return _gather(repo, span.head, owners, places, [change.path for change in report.changes])


def for_impact(impact: Impact, repo: Repo, snapshot: Snapshot, owners: CodeOwners) -> Evidence:
    listed = [*impact.dependents, *tests_as_dependents(impact.tests, upstream=impact.direction == "upstream")]
    places = {(impact.path, impact.line), *[(one.path, one.line) for one in listed]}
    places |= {(one.path, one.line) for one in impact.possible}
    return _gather(repo, snapshot, owners, places, [path_of(one.id) for one in listed])


def tests_as_dependents(tests: Iterable[TestHit], upstream: bool = True) -> list[Dependent]:
    found = []
    for test in tests:
        if at := test.reference:
            path = test.path if upstream else path_of(at.via)
            found.append(Dependent(test.id, test.depth, at.via, at.edge, at.confidence, at.dispatch, path, at.line))
    return found


def read_lines(repo: Repo, blob: str) -> list[str]:
    """The lines of a blob, numbered as the index numbers them. One that is too large to index has none."""
    return decode(repo.read(blob)).removesuffix("\n").split("\n") if repo.size(blob) <= MAX_FILE_BYTES else []


def _gather(repo: Repo, snapshot: Snapshot, owners: CodeOwners, places: set[_Place], paths: list[str]) -> Evidence:
    margin = _CONTEXT if len(places) <= _MAX_WITH_CONTEXT else 0
    wanted: dict[str, set[int]] = defaultdict(set)
    for path, line in sorted(places):
        wanted[path].update(range(line - margin, line + margin + 1))
    blobs = {path: blob for path in wanted if (blob := repo.blob_at(snapshot, path))}
    repo.prefetch(blobs.values())
    evidence = Evidence(owners={path: found for path in sorted({*wanted, *paths}) if (found := owners.of(path))})
    for path, blob in blobs.items():
        lines = read_lines(repo, blob)
        evidence.lines[path] = {at: _clipped(lines[at - 1]) for at in sorted(wanted[path]) if 0 < at <= len(lines)}
    return evidence


def _clipped(line: str) -> str:
    line = line.rstrip()
    return line if len(line) <= MAX_LINE else line[:MAX_LINE] + "…"
