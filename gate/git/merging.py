"""One base for a change that starts from several commits: what merging those commits gives by itself.

The result is a commit that no ref reaches, so git collects it in time. Equal inputs give the same id.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gate.git.ports import Commits
from gate.git.worktree import SCRATCH, scratch_index

_MESSAGE = "blast-gate: the base of a change that includes a merge"
_IDENTITY = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", "blast-gate"), ("EMAIL", "blast-gate@invalid"), ("DATE", "@0 +0000"))
}


class _Side(NamedTuple):
    path: bytes
    mode: bytes  # zeros where the file is absent
    id: bytes


def merged_base(repo: Commits, commits: Sequence[str]) -> str:
    """A commit that holds all of `commits`. Where they conflict, the later one wins."""
    ours = commits[0]
    for theirs in commits[1:]:
        clean = repo.git.attempt("merge-tree", "--write-tree", "--allow-unrelated-histories", ours, theirs)
        # It fails on a conflict, and before git 2.38.
        tree = _forced_merge(repo, ours, theirs) if clean.returncode else clean.stdout.split()[0].decode()
        words = ("commit-tree", "--no-gpg-sign", "-p", ours, "-p", theirs, "-m", _MESSAGE, tree)
        ours = repo.git.with_environment(_IDENTITY).text(*words)
    return ours


def is_merged_base(repo: Commits, id: str) -> bool:
    """Whether `merged_base` made this commit. One that is part of a history is not trusted to be."""
    return repo.commit(id).subject == _MESSAGE and not repo.run("for-each-ref", "--count=1", "--contains", id)


def _forced_merge(repo: Commits, ours: str, theirs: str) -> str:
    start = repo.merge_base(ours, theirs) or repo.empty().tree
    our_edits = {old.path: new for old, new in _edits(repo, start, ours)}
    with scratch_index(repo.git) as (git, index):
        removals, additions = [], []
        for old, their in _edits(repo, start, theirs):
            our = our_edits.get(old.path, old)
            removals.append(b"0 %s\t%s\0" % (b"0" * len(our.id), our.path))
            if not int(their.mode):
                continue
            id = their.id
            if our.id != old.id and all(side.mode.startswith(b"10") for side in (our, old, their)):
                id = our.id if their.id == old.id else _merge_file(repo, index.parent, (our, old, their))
            additions.append(b"%s %s\t%s\0" % (their.mode, id, our.path if their.path == old.path else their.path))
        settings = (*SCRATCH, "-c", "core.sparseCheckout=false")
        git.run(*settings, "read-tree", ours)
        git.run(*settings, "update-index", "-z", "--index-info", input=b"".join(removals + additions))
        return git.text(*settings, "write-tree", "--missing-ok")


def _edits(repo: Commits, start: str, end: str) -> Iterator[tuple[_Side, _Side]]:
    fields = iter(repo.run("diff-tree", "-r", "-z", "--raw", "--find-renames", start, end).split(b"\0")[:-1])
    for record in fields:
        old_mode, new_mode, old_id, new_id, status = record[1:].split()
        path = next(fields)
        yield _Side(path, old_mode, old_id), _Side(next(fields) if status.startswith(b"R") else path, new_mode, new_id)


def _merge_file(repo: Commits, folder: Path, sides: tuple[_Side, _Side, _Side]) -> bytes:
    files = [folder / name for name in ("ours", "base", "theirs")]
    for file, side in zip(files, sides, strict=True):
        file.write_bytes(repo.read(side.id.decode()))
    merged = repo.git.attempt("merge-file", "--stdout", "--theirs", *map(str, files))
    if merged.returncode:  # a binary file
        return sides[2].id
    return repo.run("hash-object", "-w", "--stdin", input=merged.stdout).strip()
