"""What a hook judges: the author's own work, without what a merge or rebase brought in from others."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from gate.errors import AnalysisError
from gate.git import Repo, Span
from gate.git.merging import merged_base
from gate.git.process import as_lines
from gate.git.spans import DEEPEN
from gate.hooks.remote import Answer, ask
from gate.hooks.updates import Update

_Parents = dict[str, list[str]]
_MAINLINES = ("main", "master", "develop", "trunk")


def commit_span(repo: Repo) -> Span:
    """The staged changes. Of a merge, only what its author resolved or added."""
    head, merging = repo.find("HEAD"), repo.merging()
    if not head or not merging:
        return repo.span(None, None, staged=True)
    staged = repo.staged()
    base = merged_base(repo, [head, *merging])
    return Span(repo.snapshot(base), staged, "the staged changes against the automatic merge")


def short_name(ref: str) -> str:
    return ref.removeprefix("refs/heads/").removeprefix("refs/tags/")


class Push:
    """The updates of one push, and what this clone knows of its remotes."""

    def __init__(self, repo: Repo, remote: str, updates: Sequence[Update], url: str = "") -> None:
        self._repo = repo
        self._remote = remote
        self._url = url or remote
        refs = repo.refs("refs/remotes")
        self._tracking = {name: id for name, (id, points_at) in refs.items() if not points_at}
        self._defaults = {points_at for _, points_at in refs.values() if points_at}
        self._old_tips = {old: repo.find(old) for old in {update.old for update in updates} if old}
        self._answer: Answer | None = None
        self._updates = updates

    def in_order(self) -> list[Update]:
        """Branches first, as they were given. Then the other refs, each before those on its ancestors."""
        branches = [update for update in self._updates if update.target.startswith("refs/heads/")]
        others = [update for update in self._updates if not update.target.startswith("refs/heads/")]
        if len(others) > 1:
            heads = {update.new: self._repo.find(update.new) for update in others if update.new}
            revs = as_lines([*filter(None, heads.values()), *(f"^{id}" for id in self._tracking.values())])
            newest_first = self._repo.git.text("rev-list", "--topo-order", "--stdin", input=revs).split()
            places: dict[str | None, int] = {id: at for at, id in enumerate(newest_first)}
            others.sort(key=lambda update: places.get(heads.get(update.new or ""), len(places)))
        return branches + others

    def span(self, update: Update) -> Span | None:
        """What the update adds to the remote, or None if that is nothing. A first push starts at the empty tree."""
        repo = self._repo
        if update.new is None or update.target.startswith("refs/notes/"):
            return None
        if (head := repo.find(update.new)) is None:
            if repo.git.attempt("cat-file", "-e", f"{update.new}^{{}}").returncode:
                raise AnalysisError(f"the push names {update.new}, which is not in this repository.")
            return None  # a tag of a blob or a tree
        own = self._own_commits(update, head)
        if own and self._answer is None and not (self._tracking and self._starts(own, head)):
            # A bare clone, a clone of one tag and a remote that was added again track nothing of what the remote has.
            self._ask()
            own = self._own_commits(update, head)
        if not own:
            return None
        name = short_name(update.target or update.source)
        if any(repo.commit(id).parents for id in repo.shallow_commits.intersection(own)):
            raise AnalysisError(f"this shallow clone lacks the commit that {name} starts from. {DEEPEN}")
        if starts := self._starts(own, head):
            since = " + ".join(start[:8] for start in starts)
            base, description = repo.snapshot(merged_base(repo, starts)), f"{name}, {since}..{head[:8]}"
        elif other := self._unrelated_base(update, name):
            base, description = repo.snapshot(other), f"{name}, {head[:8]} against the unrelated {other[:8]}"
        else:
            base, description = repo.empty(), name
        return Span(base, repo.snapshot(head), description, tuple(own))

    def pushed_before(self, update: Update, span: Span) -> list[str]:
        """The branch's own commits that the remote has already, oldest first. A mainline has none.

        They are the first parents of its old tip that the new tip still holds, down to where a mainline or someone
        else's branch begins.
        """
        repo, tracker = self._repo, f"refs/remotes/{self._remote}/{short_name(update.target)}"
        old = (update.old_is_tip and self._old_tips.get(update.old or "")) or self._tracking.get(tracker)
        if not old or not update.target.startswith("refs/heads/") or self._is_mainline(tracker):
            return []
        mainlines = [id for ref, id in self._tracking.items() if self._is_mainline(ref)]
        if not any(map(self._is_default, self._tracking)):
            if not (default := (self._answer or ask(repo, self._url)).commits.get("HEAD")):
                return []  # nothing shows where the default branch ends
            mainlines.append(default)
        pushed, held = self._between(old, mainlines), self._between(span.head.label, mainlines)
        others = [id for ref, id in self._tracking.items() if self._branch_of(ref) != short_name(update.target)]
        unshared = self._between(old, [*mainlines, *others])
        authors = {repo.commit(id).author for id in span.commits}
        line, shallow = [], repo.shallow_commits
        # Another branch that has a commit may have started from this one, or this one from it. The author tells which.
        while old in pushed and old not in shallow and (old in unshared or repo.commit(old).author in authors):
            line.append(old)
            old = next(iter(pushed[old]), "")
        return [id for id in reversed(line) if id in held and id not in span.commits]

    def why_nothing(self, update: Update) -> str:
        """Why an update has no span."""
        if update.new is None:
            return "deleted"
        if update.target.startswith("refs/notes/"):
            return "only notes"
        return "no commit that a remote lacks" if self._repo.find(update.new) else "not a commit"

    def _ask(self) -> None:
        """Count what the remote has, and this clone has too, as if tracking refs reached it."""
        self._answer = ask(self._repo, self._url)
        for ref, id in self._answer.commits.items():
            if ref != "HEAD":
                self._tracking[f"refs/remotes/{self._remote}/{ref.removeprefix('refs/heads/')}"] = id

    def _unrelated_base(self, update: Update, name: str) -> str | None:
        """The base of a history that shares no commit with anything known; None if the remote is empty.

        That is the commit that it is forced over, or else the remote's mainline. It is an error if this clone has
        neither, since the remote may then have a part of that history.
        """
        answer = self._answer or Answer()
        if old := self._old_tips.get(update.old or "") or answer.commits.get(update.target):
            return old
        if not update.old and update.target not in answer.refs:
            if answer.is_empty:
                return None
            tracked = {ref: id for ref, id in self._tracking.items() if ref.startswith(f"refs/remotes/{self._remote}/")}
            tips = [answer.commits.get("HEAD")]
            tips += [id for test in (self._is_default, self._is_mainline) for ref, id in tracked.items() if test(ref)]
            if answer.refs.keys() == answer.commits.keys():
                tips += answer.commits.values()
            if tip := next(filter(None, tips), None):
                return tip
        if answer.failure:
            cause = f"the remote could not be asked what it has ({answer.failure})"
        else:
            cause = "the remote has commits that this clone lacks"
        # A URL may hold a password, so it is not shown.
        is_named = self._remote in self._repo.git.text("remote").split("\n") and self._remote
        source, folder = (self._remote, self._remote) if is_named else ("<remote>", "origin")
        raise AnalysisError(
            f"there is no base to judge {name} from: {cause}. "
            f"Run \"git fetch {source} '+refs/heads/*:refs/remotes/{folder}/*'\" and push again."
        )

    def _own_commits(self, update: Update, head: str) -> _Parents:
        """The commits that no remote has, and those of a pushed topic that now land on another branch."""
        tracker = f"refs/remotes/{self._remote}/{short_name(update.target)}"
        is_branch = update.target.startswith("refs/heads/")
        old = self._old_tips.get(update.old or "")
        tracking = dict(self._tracking)
        if is_branch and update.old and not old:
            old = tracking.get(tracker)  # the remote has moved on since the last fetch
        if not is_branch or not (update.old_is_tip or tracker in tracking):
            old = None
        if old:
            tracking.pop(tracker, None)  # the remote's own word beats a tracking ref that may be stale
        own = self._between(head, [*tracking.values(), *filter(None, self._old_tips.values())])
        if not old:
            return own
        mainlines = {ref: id for ref, id in tracking.items() if self._is_mainline(ref)}
        if is_mainline := self._is_mainline(tracker):
            if self._is_default(tracker):  # nothing on this remote is upstream of its default branch
                mainlines = {r: id for r, id in mainlines.items() if not r.startswith(f"refs/remotes/{self._remote}/")}
        elif not self._repo.is_ancestor(old, head) and not self._is_other_topic(update):
            return own  # rebased: what lies under the new commits is someone else's
        landing = self._between(head, [old, *mainlines.values()])
        if is_mainline:
            return landing
        line = _first_parents(landing, head)
        return {id: parents for id, parents in landing.items() if id in own or id in line}

    def _branch_of(self, ref: str) -> str:
        """The branch that a tracking ref follows. A remote that is given by its URL has slashes in its name."""
        prefix = f"refs/remotes/{self._remote}/"
        return ref.removeprefix(prefix) if ref.startswith(prefix) else ref.split("/", 3)[-1]

    def _is_mainline(self, ref: str) -> bool:
        return ref in self._defaults or self._branch_of(ref) in _MAINLINES

    def _is_default(self, ref: str) -> bool:
        return ref in self._defaults or self._branch_of(ref) in _MAINLINES[:2]

    def _is_other_topic(self, update: Update) -> bool:
        """Whether the source is a branch that a remote has under a name other than the target's."""
        source = self._repo.git.ask("symbolic-ref", "--quiet", "HEAD") if update.source == "HEAD" else update.source
        if not source or source == update.target:
            return False
        return any(ref == source or self._branch_of(ref) == short_name(source) for ref in self._tracking)

    def _between(self, head: str, excluded: Iterable[str]) -> _Parents:
        """Commits with their parents, oldest first."""
        revs = as_lines([head, *(f"^{id}" for id in excluded)])
        lines = self._repo.git.text("rev-list", "--parents", "--topo-order", "--reverse", "--stdin", input=revs)
        return {id: parents for id, *parents in map(str.split, lines.splitlines())}

    def _starts(self, own: _Parents, head: str) -> list[str]:
        """The newest commits under `own`: the branch's own first, then those that were merged in."""
        line = _first_parents(own, head)
        starts = list(dict.fromkeys(parent for parents in own.values() for parent in parents if parent not in own))
        if len(starts) > 1:
            independent = self._repo.git.text("merge-base", "--independent", *starts).split()
            starts = sorted((id for id in starts if id in independent), key=lambda id: id not in line)
        return starts


def _first_parents(commits: _Parents, head: str) -> set[str]:
    """The line of first parents from `head`, down to the first commit that is outside `commits`."""
    line = {head}
    while parents := commits.get(head):
        head = parents[0]
        line.add(head)
    return line
