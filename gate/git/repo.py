"""One repository: its snapshots, blobs and history."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from gate.errors import AnalysisError, UsageError
from gate.git import diff
from gate.git.model import FILE, Commit, FileChange, Snapshot, Span, as_text
from gate.git.objects import Objects
from gate.git.process import Git, Location, as_lines, failure, locate
from gate.git.renames import pair_renames
from gate.git.spans import DEEPEN, span_of
from gate.git.worktree import Worktree
from gate.regex import lazy

_LISTED_FILE = lazy(rb"(?:^|(?<=\0))10\d+ blob (\w+)\t([^\0]*)\0")


class Repo:
    """Paths are relative to the root, with forward slashes, and always valid text."""

    def __init__(self, location: Location, git: Git, prefix: str) -> None:
        self.root = location.root  # None if bare
        self.common_dir = location.common_dir
        self.cache_dir = location.common_dir / "blast-gate"  # where the index lives
        self.prefix = prefix  # the subfolder that it was opened from: "" or "a/b/"
        self.git = git
        self._git_dir = location.git_dir
        self._objects = Objects(git, location)
        self._worktree = Worktree(git, location)
        self._commits: set[str] = set()  # the ids that `find` has given

    @classmethod
    def open(cls, directory: Path) -> Repo:
        location, git = locate(directory)
        directory, root = directory.resolve(), location.root
        folders = directory.relative_to(root).parts if root and directory.is_relative_to(root) else ()
        return cls(location, git, "".join(f"{as_text(os.fsencode(folder))}/" for folder in folders))

    def run(self, *words: str, input: bytes | None = None) -> bytes:
        """The output of a git command, run at the root."""
        return self.git.run(*words, input=input)

    # Snapshots

    def snapshot(self, rev: str | None) -> Snapshot:
        """A commit's files, or with None the working tree's (HEAD's if bare)."""
        if rev is None:
            head = self.find("HEAD")
            committed = self._snapshot_of(head) if head else self.empty()
            return self._worktree.snapshot(committed.tree) if self.root else committed
        return self.empty() if rev == self._objects.empty_tree else self._snapshot_of(self.resolve(rev))

    def scanning(self) -> AbstractContextManager[None]:
        """Start on a snapshot of the working tree. In a large one, git takes as long as loading the gate does."""
        return self._worktree.scanning() if self.root else nullcontext()

    def _snapshot_of(self, commit: str) -> Snapshot:
        return Snapshot(commit, self._objects.read(commit).split(None, 2)[1].decode())

    def staged(self) -> Snapshot:
        if self.root is None:
            raise UsageError("a bare repository has no staged changes. Name a commit with --head.")
        return Snapshot("staged", self._worktree.staged_tree())

    def empty(self) -> Snapshot:
        return Snapshot(self._objects.empty_tree, self._objects.empty_tree)

    def span(self, base: str | None, head: str | None, staged: bool = False) -> Span:
        """From the merge base of `base` (the default branch) and `head` (the working tree) to `head`."""
        return span_of(self, base, head, staged)

    # Files

    def files(self, snapshot: Snapshot) -> dict[str, str]:
        """The blob of every regular file."""
        listing = self.run("ls-tree", "-r", "-z", "--full-tree", snapshot.tree)
        files = {as_text(path): blob.decode() for blob, path in _LISTED_FILE.findall(listing)}
        return {path: blob for path, blob in (files | snapshot.overrides).items() if blob}

    def blob_at(self, snapshot: Snapshot, path: str) -> str | None:
        entry = diff.entry_at(self._objects, snapshot, path)
        return entry.id if entry and entry.kind == FILE else None

    def diff(self, old: Snapshot, new: Snapshot, renames: bool = False) -> list[FileChange]:
        """What differs, by path. A change of the executable bit alone is none."""
        changes = diff.changes(self._objects, old, new)
        return pair_renames(self, changes) if renames else changes

    def read(self, blob: str) -> bytes:
        """A blob of any snapshot that this object has taken."""
        return self._worktree.read(blob) if blob in self._worktree else self._objects.read(blob)

    def size(self, blob: str) -> int:
        return self._worktree.size(blob) if blob in self._worktree else self._objects.size(blob)

    def prefetch(self, blobs: Iterable[str]) -> None:
        """In a partial clone, get the absent blobs with one fetch."""
        self._objects.prefetch(blob for blob in blobs if blob not in self._worktree)

    def read_path(self, snapshot: Snapshot, path: str) -> bytes | None:
        blob = self.blob_at(snapshot, path)
        return self.read(blob) if blob else None

    def ignored(self, paths: Iterable[str], snapshot: Snapshot | None = None) -> set[str]:
        """Which paths, there or not, the `.gitignore` files of `snapshot` (by default the working tree) match."""
        if not (paths := list(paths)):
            return set()
        from gate.git.ignore import ignored_paths

        state = snapshot or self.snapshot(None)
        return ignored_paths(paths, lambda path: self.read_path(state, path))

    # History

    def find(self, rev: str) -> str | None:
        """The commit that `rev` names, through any tags."""
        if not rev or rev.startswith(("-", "^")) or "\0" in rev:
            return None
        if rev in self._commits:
            return rev
        if rev.startswith(":/"):  # a search of the messages would take the suffix below as part of its pattern
            return self.git.ask("rev-parse", "--verify", "--quiet", rev)
        done = self.git.attempt("rev-parse", "--verify", "--quiet", f"{rev}^{{commit}}")
        if done.returncode == 0:
            id = done.stdout.decode().strip()
            if not id.isalnum():
                return None
            self._commits.add(id)
            return id
        if done.returncode != 1 and "@{" not in rev:  # git dies on a reflog entry or upstream that is not there
            raise failure(done)
        if rev == "HEAD" and self.git.ask("rev-parse", "--verify", "--quiet", "HEAD"):
            raise AnalysisError("the commit that HEAD names is missing or damaged. Run 'git fsck'.")
        return None

    def resolve(self, rev: str) -> str:
        """The commit that `rev` must name."""
        if id := self.find(rev):
            return id
        if self.is_shallow and re.search(r".[~^]|^[0-9a-f]{7,}$", rev):
            raise AnalysisError(f"this shallow clone lacks revision '{rev}'. {DEEPEN}")
        from difflib import get_close_matches

        names = [ref.split("/", 2)[2] for ref in self.refs("refs/heads", "refs/remotes", "refs/tags")]
        if not names:
            raise UsageError(f"unknown revision '{rev}': the repository has no branches with commits yet.")
        near = [name for name in names if name.endswith(f"/{rev}")] or get_close_matches(rev, names, n=1, cutoff=0.75)
        hint = f" Did you mean '{near[0]}'?" if near else " If it is on the remote, fetch it first."
        raise UsageError(f"unknown revision '{rev}'.{hint}")

    def refs(self, *prefixes: str) -> dict[str, tuple[str, str]]:
        """By full name: the object, and the ref that a symbolic one points at."""
        lines = self.run("for-each-ref", "--format=%(refname) %(objectname) %(symref)", *prefixes).splitlines()
        return {name: (id, target) for name, id, target in (as_text(line).split(" ") for line in lines)}

    def default_branch(self) -> str | None:
        """The full name of origin/HEAD's branch, else a remote's main or master, else the local one."""
        refs = self.refs("refs/remotes", "refs/heads")
        remotes = sorted({ref.split("/")[2] for ref in refs if ref.startswith("refs/remotes/")})
        remotes.sort(key=lambda remote: (remote != "origin", remote != "upstream"))
        names = [f"refs/remotes/{remote}/{name}" for remote in remotes for name in ("HEAD", "main", "master")]
        for name in (*names, "refs/heads/main", "refs/heads/master"):
            if name in refs:
                return refs[name][1] or name
        if self.root is None and (head := self.git.ask("symbolic-ref", "--quiet", "HEAD")) in refs:
            return head
        return next(iter(refs)) if len(refs) == 1 and not remotes else None  # the only branch, whatever its name

    def merging(self) -> list[str]:
        """The commits that a merge in progress brings in."""
        file = self._git_dir / "MERGE_HEAD"
        return file.read_text("ascii").split() if file.is_file() else []

    def commits(self, tips: Sequence[str], excluded: Iterable[str]) -> tuple[str, ...]:
        """What `tips` reach and `excluded` do not, oldest first. Both are commit ids."""
        if set(tips) <= set(excluded := list(excluded)):
            return ()
        revs = as_lines([*tips, *(f"^{id}" for id in excluded)])
        return tuple(self.git.text("rev-list", "--topo-order", "--reverse", "--stdin", input=revs).split())

    def commit(self, rev: str) -> Commit:
        """Its parents are the true ones, even where a shallow clone lacks them."""
        return self._commit(self.resolve(rev))

    def _commit(self, id: str) -> Commit:
        raw = self._objects.read(id)
        declared = re.search(rb"^encoding ([\w.-]+)$", raw.partition(b"\n\n")[0], re.MULTILINE)
        try:
            text = raw.decode(declared[1].decode() if declared else "utf-8")
        except (LookupError, UnicodeError):
            text = as_text(raw)
        header, _, message = text.partition("\n\n")
        author = re.search("^author (.*?) ?<", header, re.MULTILINE)
        parents = tuple(re.findall(r"^parent (\w+)$", header, re.MULTILINE))
        subject = " ".join(message.strip().partition("\n\n")[0].split())
        return Commit(id, parents, author[1] if author else "", subject, message)

    def history(self, rev: str, limit: int) -> list[Commit]:
        """First parents, newest first. A shallow clone's oldest commit is left out: what it changed is unknown."""
        ids = self.git.text("rev-list", "--first-parent", f"--max-count={limit}", self.resolve(rev), "--").split()
        commits = map(self._commit, ids)
        return [commit for commit in commits if not (commit.parents and commit.id in self.shallow_commits)]

    def trailers(self, commits: Iterable[str], key: str) -> list[tuple[Commit, str]]:
        """The values of a trailer, as git parses them, in the order of `commits`."""
        if not (ids := list(commits)):
            return []
        words = ("--no-walk=unsorted", "--stdin", "--encoding=UTF-8", "--format=%(trailers:only,unfold)%x00")
        found = []
        for record in self.git.text("rev-list", *words, input=as_lines(ids)).split("\0"):
            header, *lines = record.strip().split("\n")
            for name, _, value in (line.partition(":") for line in lines):
                if name.strip().lower() == key.lower():
                    found.append((self._commit(header.removeprefix("commit ")), value.strip()))
        return found

    def is_ancestor(self, a: str, b: str) -> bool:
        return self.git.ask("merge-base", "--is-ancestor", "--", a, b) is not None

    def merge_base(self, a: str, b: str, *merged_with_b: str) -> str | None:
        return a if a == b else self.git.ask("merge-base", "--", a, b, *merged_with_b)

    @property
    def shallow_commits(self) -> frozenset[str]:
        """Where a shallow clone's history is cut off. Read each time, since a fetch moves it."""
        file = self.common_dir / "shallow"
        return frozenset(file.read_text("ascii").split() if file.is_file() else ())

    @property
    def is_shallow(self) -> bool:
        return bool(self.shallow_commits)
