"""Finds the files of a snapshot that hold a word, without reading the others into this process.

`files_matching(repo, head, ["close_out", r"parcel\\.label"])` gives `["desk.py", "templates/sheet.html"]`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from gate.git.model import Snapshot, as_text
from gate.git.process import failure
from gate.git.repo import Repo
from gate.git.worktree import MAX_HASHED_BYTES

_PATTERNS_AT_ONCE = 500
"""PCRE refuses an expression that compiles to more than 64 kB."""


def files_matching(
    repo: Repo, snapshot: Snapshot, patterns: Sequence[str], skipped_endings: Iterable[str] = ()
) -> list[str]:
    """The text files in which one of `patterns` ends a word. A pattern must mean the same to POSIX, PCRE and Python."""
    skipped = tuple(skipped_endings)
    pathspecs = [f":(top,exclude)*{ending}" for ending in skipped]
    edited = {path: blob for path, blob in snapshot.overrides.items() if blob and not path.endswith(skipped)}
    edited = {path: blob for path, blob in edited.items() if repo.size(blob) <= MAX_HASHED_BYTES}
    found: set[str] = set()
    if patterns and repo.git.ask("config", "--get-regexp", r"^(remote\..*\.promisor|extensions\.partialclone)$"):
        # In a partial clone, git would fetch the files that it lacks one by one.
        repo.prefetch(blob for path, blob in repo.files(snapshot).items() if not path.endswith(skipped))
    for start in range(0, len(patterns), _PATTERNS_AT_ONCE):
        either = f"({'|'.join(patterns[start : start + _PATTERNS_AT_ONCE])})([^A-Za-z0-9_]|$)".encode()
        found.update(
            path for path in _in_tree(repo, snapshot.tree, either, pathspecs) if path not in snapshot.overrides
        )
        found.update(path for path, blob in edited.items() if re.search(either, repo.read(blob)))
    return sorted(found)


def _in_tree(repo: Repo, tree: str, pattern: bytes, pathspecs: Sequence[str]) -> list[str]:
    # In the C locale, bytes that are not UTF-8 cannot stop the search.
    git = repo.git.with_environment({"LC_ALL": "C", "GIT_LITERAL_PATHSPECS": "0"})
    words = (
        "-l",
        "-z",
        "-I",
        "--no-color",
        "--no-recurse-submodules",
        "--full-name",
        "-f",
        "-",
        tree,
        "--",
        *pathspecs,
    )
    done = git.attempt("grep", "-P", *words, input=pattern)
    if done.returncode not in (0, 1):  # PCRE is several times faster, but not every git is built with it.
        done = git.attempt("grep", "-E", *words, input=pattern)
    if done.returncode not in (0, 1):
        raise failure(done)
    return [as_text(each).partition(":")[2] for each in done.stdout.split(b"\0") if each]
