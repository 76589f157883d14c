"""What `check` compares when it is given a base and a head, or neither."""

from __future__ import annotations

from collections.abc import Sequence

from gate.errors import AnalysisError, UsageError
from gate.git.merging import is_merged_base, merged_base
from gate.git.model import Snapshot, Span
from gate.git.ports import Revisions

DEEPEN = "Fetch the history with 'git fetch --unshallow'."


def span_of(repo: Revisions, base: str | None, head: str | None, staged: bool) -> Span:
    if staged and head is not None:
        raise UsageError("--staged and --head cannot be used together.")
    if head is None and repo.root is None and not staged:
        head = "HEAD"
    if head is not None:
        tips = [repo.resolve(head)]
        new, head_name = repo.snapshot(tips[0]), _short(head, tips[0])
    else:
        # A merge in progress has brought in its other side already: compare as if it had been committed.
        tips = [tip for tip in (repo.find("HEAD"), *repo.merging()) if tip]
        new, head_name = (repo.staged(), "the staged changes") if staged else (repo.snapshot(None), "the working tree")
    if not tips and base in (None, "HEAD"):
        return Span(repo.empty(), new, f"{head_name}, before the first commit")
    if base == repo.empty().label:
        return Span(repo.empty(), new, f"{head_name} against the empty tree", repo.commits(tips[:1], []))
    if base is None:
        base = "HEAD" if staged else _default_base(repo)
    base_id = repo.resolve(base)
    start = repo.merge_base(base_id, *tips) if tips else None
    if start != base_id and is_merged_base(repo, base_id):
        start = base_id  # a hook's report named it, and the same range is wanted again
    if start is None:
        if repo.is_shallow:
            raise AnalysisError(f"this shallow clone lacks the merge base of {base} and {head_name}. {DEEPEN}")
        raise AnalysisError(
            f"{base} and {head_name} have unrelated histories, so there is no merge base. "
            "Name a commit of this history with --base."
        )
    base_name = _short(base, base_id)
    if base_name != start[:8]:
        base_name += f" ({'' if start == base_id else 'merge base '}{start[:8]})"
    return Span(repo.snapshot(start), new, f"{head_name} against {base_name}", repo.commits(tips[:1], [base_id]))


def base_of_line(repo: Revisions, line: Sequence[str]) -> Snapshot:
    """What a line of first parents, oldest first, starts from, together with all that its merges brought in."""
    starts = [*repo.commit(line[0]).parents[:1], *(id for each in line for id in repo.commit(each).parents[1:])]
    if len(starts) > 1:
        independent = repo.git.text("merge-base", "--independent", *starts).split()
        starts = [id for id in dict.fromkeys(starts) if id in independent]
    return repo.snapshot(merged_base(repo, starts)) if starts else repo.empty()


def _short(name: str, id: str) -> str:
    return id[:8] if name == id else name.removeprefix("refs/remotes/").removeprefix("refs/heads/")


def _default_base(repo: Revisions) -> str:
    if branch := repo.default_branch():
        return branch
    if repo.is_shallow:
        raise AnalysisError(
            "this shallow clone lacks the default branch. Fetch it with "
            "\"git remote set-branches origin '*' && git fetch --unshallow\", or name a base with --base."
        )
    raise UsageError(
        "there is no origin/HEAD, main or master to compare with. "
        "Name a base with --base, or run 'git remote set-head origin --auto'."
    )
