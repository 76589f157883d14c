"""Pairs deleted files with added ones.

Git's and libgit2's detection need both sides in the object store, and follow the user's settings. This gives the
working tree and the commit made from it the same answer everywhere.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from posixpath import basename

from gate.git.model import FileChange
from gate.git.ports import Blobs

_SIMILAR = 0.5  # the share of the larger file that both have, as in git
_MAX_BYTES = 2_000_000  # larger files pair only when they are equal
_COMMON = 50  # a line that more deleted files have than this does not suggest a pair
_CANDIDATES = 5


def pair_renames(repo: Blobs, changes: list[FileChange]) -> list[FileChange]:
    gone = {change.old_path: change.old_blob for change in changes if change.old_path and not change.new_path}
    come = {change.new_path: change.new_blob for change in changes if change.new_path and not change.old_path}
    olds = {path: blob for path, blob in gone.items() if blob}
    news = {path: blob for path, blob in come.items() if blob}
    renames = []
    for pairs in (_equal(olds, news), _similar(repo, olds, news)):  # lazy: the second sees what the first left
        for old, new in pairs:
            if old in olds and new in news:
                renames.append(FileChange(old, new, olds.pop(old), news.pop(new)))
    paired = {path for rename in renames for path in (rename.old_path, rename.new_path)}
    rest = [change for change in changes if (change.new_path or change.old_path) not in paired]
    return sorted(rest + renames, key=lambda change: change.new_path or change.old_path or "")


def _equal(olds: dict[str, str], news: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Files with the same content, those that keep their name first."""
    for by_name in (True, False):
        waiting = defaultdict(list)
        for path, blob in reversed(olds.items()):
            waiting[blob, basename(path) if by_name else ""].append(path)
        for path, blob in list(news.items()):
            if sources := waiting.get((blob, basename(path) if by_name else "")):
                yield sources.pop(), path


def _similar(repo: Blobs, olds: dict[str, str], news: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Files that share most of their lines, the most alike first."""
    if not olds or not news:
        return
    repo.prefetch([*olds.values(), *news.values()])
    old_lines = {path: _lines(repo, blob) for path, blob in olds.items()}
    holders = defaultdict(list)
    for path, lines in old_lines.items():
        for line in lines:
            holders[line].append(path)
    scored = []
    for new, blob in news.items():
        lines = _lines(repo, blob)
        votes = Counter(old for line in lines if len(holders.get(line, ())) <= _COMMON for old in holders.get(line, ()))
        for old, _ in votes.most_common(_CANDIDATES):
            score = _weight(lines & old_lines[old]) / max(_weight(lines), _weight(old_lines[old]))
            if score >= _SIMILAR:
                scored.append((-score, basename(old) != basename(new), old, new))
    for _, _, old, new in sorted(scored):
        yield old, new


def _lines(repo: Blobs, blob: str) -> Counter[bytes]:
    data = repo.read(blob) if repo.size(blob) <= _MAX_BYTES else b""
    return Counter(filter(None, map(bytes.strip, data.splitlines())))


def _weight(lines: Counter[bytes]) -> int:
    return sum(len(line) * count for line, count in lines.items())
