"""Which files may be migrations, by their paths. Every check asks, so this loads nothing else.

`db/V2__drop_berth.sql` is one, `migrations/002_berth/down.sql` undoes one, and `queries/boats.sql` is neither.
"""

from __future__ import annotations

import re

_FOLDER = r"(?i)(^|/)(\w*migrations?|migrate|alembic|changelogs?|drizzle)/"
_NUMBERED = r"[VU]?\d"
_UNDOES = r"(?i)(^|[/._-])(down|undo|rollback|revert)(\.sql$|/)|(^|/)U\d[\d._]*__"
_WHOLE_SCHEMA = r"(?i)(latest|schema|structure|seeds?|dump)\b"


def is_history(path: str) -> bool:
    """Whether a file is a migration, or undoes one. It names the columns of its own time, and is no user of them."""
    folder, _, name = path.rpartition("/")
    is_numbered = name.endswith(".sql") and re.match(_NUMBERED, name)
    return bool(is_numbered or re.search(_FOLDER, path) or (name.endswith(".py") and folder.endswith("versions")))


def may_be_migration(path: str) -> bool:
    """Only its content can tell whether a Python file is one."""
    if not path.endswith((".sql", ".py")) or not is_history(path) or "::" in path:
        return False
    return path.endswith(".py") or not (re.search(_UNDOES, path) or re.match(_WHOLE_SCHEMA, path.rpartition("/")[2]))


def series_of(path: str) -> str:
    """The folder of the migrations that run in turn with this one: `db/mysql` for `db/mysql/2024_berth/up.sql`."""
    return re.sub(r"(^|/)[vV]?\d[^/]*$", "", path.rpartition("/")[0])


def in_order(path: str) -> list[tuple[int, str]]:
    """A sort key that puts `V9__` before `V10__`."""
    return [(int(number or 0), text) for number, text in re.findall(r"(\d{0,18})(\D*)", path)]
