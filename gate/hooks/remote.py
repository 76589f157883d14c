"""Asks a remote what it has, for a clone whose tracking refs do not say.

`ask(repo, "origin").commits` is `{"refs/heads/main": "3f2a..."}` if this clone has the remote's main, under any name.
"""

from __future__ import annotations

from msgspec import Struct

from gate.errors import AnalysisError
from gate.git import Repo
from gate.git.process import as_lines


class Answer(Struct, frozen=True):
    refs: dict[str, str] = {}
    """The object of each of the remote's branches and tags, and of its `HEAD`."""
    commits: dict[str, str] = {}
    """The commit of each of those that this clone has."""
    failure: str = ""
    """Why the remote could not be asked."""

    @property
    def is_empty(self) -> bool:
        return not self.refs and not self.failure


def ask(repo: Repo, url: str) -> Answer:
    """`url` may be a remote's name. Nothing is fetched."""
    if not url:
        return Answer(failure="the hook was not given git's arguments, which name the remote")
    try:
        listing = repo.git.text("ls-remote", "--", url, "HEAD", "refs/heads/*", "refs/tags/*")
    except AnalysisError as error:
        return Answer(failure=str(error))
    # A tag's own line comes before that of what it points at, `refs/tags/v1^{}`.
    lines = [line.partition("\t") for line in listing.split("\n") if line]
    refs = {name.removesuffix("^{}"): id for id, _, name in lines}
    offline = repo.git.with_environment({"GIT_NO_LAZY_FETCH": "1"})
    found = offline.text("cat-file", "--batch-check=%(objectname) %(objecttype)", input=as_lines(list(refs.values())))
    present = {id for id, kind, *_ in map(str.split, found.splitlines()) if kind == "commit"}
    return Answer(refs, {name: id for name, id in refs.items() if id in present})
