"""The commits that a CI job should compare, fetched where its checkout left them out."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from msgspec import Struct, structs

from gate.errors import AnalysisError, UsageError
from gate.git import Repo, Snapshot, Span

_DEEPER = ("--deepen=50", "--deepen=1000", "--unshallow")


class Target(Struct, frozen=True):
    """A change, and the state of the repository whose policy judges it."""

    span: Span
    trusted: Snapshot
    group: Span | None = None
    """In a merge queue, the change together with the entries ahead of it."""


def commit_id(text: str | None, source: str) -> str | None:
    """An id that the CI system gave. None for an empty or all-zero one, which stands for no commit."""
    if not (text or "").strip("0"):
        return None
    if text is None or not re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", text):
        raise UsageError(f"{source} is not a commit id: {text!r}.")
    return text


class Checkout:
    """A job's clone. It fetches from `origin` with the clone's own credentials, never with the API's token."""

    def __init__(self, repo: Repo, fix: str, *, reused: bool = False) -> None:
        """`reused` says that an earlier job may have left tracking refs, which are then stale."""
        self._reused = reused
        self._repo = repo
        self._fix = fix
        self._fetch_failure = ""

    def between(self, base: str, head: str, description: str | None = None) -> Target:
        """From the merge base of two commits to `head`, judged by the policy at `base` itself."""
        if not self._joined(base, head):
            if self._repo.is_shallow or not self._present(base, head):
                raise self._lacks(f"the history that joins {base[:8]} and {head[:8]}")
            raise AnalysisError(f"{base[:8]} and {head[:8]} have unrelated histories, so there is nothing to compare.")
        span = self._repo.span(base, head)
        return Target(structs.replace(span, description=description or span.description), self._repo.snapshot(base))

    def named(self, base: str | None, head: str | None) -> Target:
        """The range that the command line gives, with `check`'s default base and HEAD as the default head."""
        repo, head = self._repo, head or "HEAD"
        base = base or repo.default_branch()
        if base and not repo.find(base):
            self._fetch_named(base)
        if base and (tip := repo.find(base)):
            self._joined(tip, repo.resolve(head))
        span = repo.span(base, head)
        return Target(span, repo.snapshot(base) if base else span.base)

    def merge_result(self, merge: str | None, base: str, head: str, name: str, into: str) -> Target:
        """What `merge` adds to its first parent if it merges `head`; failing that, `head` against `base`."""
        if merge and merge != head and self._obtain(lambda: self._present(merge), merge):
            parents = self._repo.commit(merge).parents
            if parents[1:] == (head,):
                # The verdict needs the first parent alone. The rest is fetched, if it can be, for its trailers.
                self._joined(parents[0], head, merge)
                return self.between(parents[0], merge, f"{name} merged into {into} ({parents[0][:8]})")
        return self.between(base, head, f"{name} ({head[:8]}) against {into}")

    def push(self, before: str | None, after: str, ref: str, default_branch: str) -> Target:
        """What a push adds, leaving out what it only brings in from the default branch."""
        repo = self._repo
        if not self._obtain(lambda: self._present(after), after):
            raise self._lacks(f"commit {after[:8]}")
        after = repo.resolve(after)
        continues = before is not None and self._joined(before, after) and repo.is_ancestor(before, after)
        trunk = None
        if ref != f"refs/heads/{default_branch}":
            trunk = self.branch(default_branch)
            if trunk is None and not continues:
                raise self._lacks(f"the default branch, {default_branch or 'whose name the job was not given'}")
            if trunk and self._joined(trunk, after):
                fork = repo.merge_base(trunk, after) or trunk
                if not (continues and before and repo.is_ancestor(fork, before)):
                    return self.between(trunk, after, f"{after[:8]} against {default_branch} ({fork[:8]})")
            elif trunk and repo.is_shallow and not continues:
                raise self._lacks(f"the history that joins {after[:8]} to {default_branch}")
        if before is not None:
            if not self._joined(before, after) and self._present(before) and not repo.is_shallow:
                trunk, default_branch = before, before[:8]  # another history was forced over the branch
            else:
                return self.between(before, after)
        if trunk:
            # An orphan branch is no first push: the repository has code and a policy already.
            base, description = repo.snapshot(trunk), f"{after[:8]} against the unrelated {default_branch}"
            return Target(Span(base, repo.snapshot(after), description, repo.commits([after], [trunk])), base)
        return Target(repo.span(repo.empty().label, after), repo.empty())

    def branch(self, name: str) -> str | None:
        """The tip of a branch of `origin`."""
        tracking = f"refs/remotes/origin/{name}"
        refspec = f"+refs/heads/{name}:{tracking}"
        if name and not self._repo.find(tracking):
            self._obtain(lambda: self._present(tracking), refspec)
        elif name and self._reused and not self._fetch(refspec):
            raise self._lacks(f"the current tip of {name}")
        return self._repo.find(tracking) if name else None

    def has(self, commit: str) -> bool:
        return self._obtain(lambda: self._present(commit), commit)

    def parent(self, commit: str) -> str | None:
        return next(iter(self._repo.commit(commit).parents), None) if self.has(commit) else None

    def required_branch(self, name: str, why: str) -> str:
        if tip := self.branch(name):
            return tip
        raise self._lacks(f"{name}, {why}")

    def _fetch_named(self, rev: str) -> None:
        if re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", rev):
            self._obtain(lambda: self._present(rev), rev)
        elif re.fullmatch(r"origin/[^~^:@*]+", rev):
            self.branch(rev.removeprefix("origin/"))
        elif re.match("HEAD[~^]", rev) and self._repo.is_shallow:
            self._obtain(lambda: self._present(rev), self._repo.resolve("HEAD"))

    def _present(self, *commits: str) -> bool:
        return all(map(self._repo.find, commits))

    def _joined(self, a: str, b: str, *tips: str) -> bool:
        """Whether two commits have a merge base, once `tips` (or else they) have been fetched as far as needed."""
        return self._obtain(lambda: self._present(a, b) and bool(self._repo.merge_base(a, b)), *(tips or (a, b)))

    def _obtain(self, enough: Callable[[], bool], *wanted: str) -> bool:
        """Fetch until there is enough. A complete clone is never made shallow."""
        for depth in _DEEPER:
            if enough():
                return True
            shallow = self._repo.is_shallow
            if not self._fetch(*wanted, options=[depth] * shallow):
                return False
            if not shallow:
                break
        return enough()

    def _fetch(self, *wanted: str, options: Sequence[str] = ()) -> bool:
        try:
            self._repo.run("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", *options, "origin", *wanted)
        except AnalysisError as error:
            self._fetch_failure = str(error)
            return False
        return True

    def _lacks(self, what: str) -> AnalysisError:
        fix = self._fix if self._repo.is_shallow else "Fetch it before this step, or name the range with --base."
        error = AnalysisError(f"the checkout lacks {what}. {fix}")
        if self._fetch_failure:
            error.add_note(self._fetch_failure)
        return error
