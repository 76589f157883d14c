"""Source files whose executable bit a change flips. Snapshots leave that bit out, since no reference depends on it.

list(mode_notices(repo, span, is_empty=True))   # ["Not judged: bin/deploy.py lost the executable bit."]
"""

from __future__ import annotations

from collections.abc import Iterator

from gate.git import Repo, Span
from gate.git.model import as_text
from gate.languages import dialect_of, may_be_script
from gate.regex import lazy

_RECORD = lazy(rb":(\d+) (\d+) [^\0]*\0([^\0]*)\0")
_PLAIN, _EXECUTABLE = b"100644", b"100755"
_MAX_PATHS_SHOWN = 3


def mode_notices(repo: Repo, span: Span, is_empty: bool) -> Iterator[str]:
    """A large working tree is slow to scan, so it is scanned again only if nothing else differs (`is_empty`)."""
    if is_empty and span.head.label == "worktree":
        listing = repo.run("diff-index", "-z", "--diff-filter=M", span.base.tree, "--", ":/")
    elif span.base.tree != span.head.tree:
        listing = repo.run("diff-tree", "-r", "-z", "--diff-filter=M", span.base.tree, span.head.tree, "--", ":/")
    else:
        return
    records = _RECORD.findall(listing)
    for modes, words in (((_EXECUTABLE, _PLAIN), "lost"), ((_PLAIN, _EXECUTABLE), "gained")):
        paths = [as_text(path) for old, new, path in records if (old, new) == modes]
        if paths := [path for path in paths if dialect_of(path) or may_be_script(path)]:
            others = f" and {len(paths) - _MAX_PATHS_SHOWN} more" if len(paths) > _MAX_PATHS_SHOWN else ""
            yield f"Not judged: {', '.join(paths[:_MAX_PATHS_SHOWN])}{others} {words} the executable bit."
