"""The refs that a push is about to update, as git or the pre-commit framework describes them."""

from collections.abc import Mapping

from msgspec import Struct

from gate.errors import UsageError
from gate.git.model import as_text
from gate.regex import lazy

_ID = rb"([0-9a-f]{40}|[0-9a-f]{64})"
# The local side is whatever the user typed, so it may hold spaces: `HEAD@{1 day ago}`.
_LINE = lazy(rb"(.+) %s ([^ ]+) %s" % (_ID, _ID))


class Update(Struct, frozen=True):
    source: str  # the local ref or expression
    new: str | None  # None deletes the remote ref
    target: str  # the remote ref
    old: str | None  # None where the remote has no such ref
    old_is_tip: bool = True  # if not, `old` is only some commit that the remote has


def parse_updates(data: bytes) -> list[Update]:
    """The lines that git gives a pre-push hook."""
    updates = []
    for number, line in enumerate(data.split(b"\n"), 1):
        if not (line := line.strip()):
            continue
        if not (found := _LINE.fullmatch(line)):
            raise UsageError(
                f"line {number} of the hook's input is not '<local ref> <local id> <remote ref> <remote id>': "
                f"{as_text(line[:120])}"
            )
        source, new, target, old = map(as_text, found.groups())
        updates.append(Update(source, new if new.strip("0") else None, target, old if old.strip("0") else None))
    return updates


def framework_update(environment: Mapping[str, str]) -> Update | None:
    """The one ref that the pre-commit framework passes on, having used up the hook's input itself."""
    source, new = environment.get("PRE_COMMIT_LOCAL_BRANCH"), environment.get("PRE_COMMIT_TO_REF")
    if not source and not new:
        return None
    target, old = environment.get("PRE_COMMIT_REMOTE_BRANCH", ""), environment.get("PRE_COMMIT_FROM_REF")
    # For a new branch the framework makes FROM up, from the oldest commit that the remote lacks.
    return Update(source or "HEAD", new or source, target, old or None, old_is_tip=False)
