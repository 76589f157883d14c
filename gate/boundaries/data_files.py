"""What a change does to the JSON files that code imports, and who reads the keys that differ.

After `"retries"` leaves `limits.json`, `limits.retries` is a stale user, and `limits.timeout` no user at all.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gate.boundaries.sides import Code, Texts
from gate.facts.file import IMPORTS
from gate.model import ChangeKind, path_of
from gate.proofs.boundaries import BoundaryChange, User

if TYPE_CHECKING:
    from gate.resolve.link import OutsideReference

_IMPORTING_FAMILIES = ("typescript",)
_MAX_DEPTH = 20
"""Of keys inside keys. What lies deeper is compared as a whole."""
_DOUBT = "the code may allow for a missing key"


class DataEdit(NamedTuple):
    """Keys are spelled as they are read: `.limits.retries`. The whole file is ""."""

    path: str
    changed: list[str]
    lost: list[str]
    problem: str = ""
    """Why it cannot be read any more."""


def read_edits(base: Texts, head: Texts, paths: Sequence[str], deleted: Sequence[str]) -> list[DataEdit]:
    """Of those `paths` whose names some import spells. Finding that out needs no index."""
    names = sorted({path.rpartition("/")[2] for path in paths})
    start = r"""(from|import|require)[ (]*["'][^"']*"""
    importers = head.spelling([start + re.sub(r"[^\w-]", ".", name) for name in names])
    imported = [name for name in names if any(name in head.text(path) for path in importers)]
    edits = [_edit(path, base, head, path in deleted) for path in paths if path.rpartition("/")[2] in imported]
    return [edit for edit in edits if edit.changed]


def _edit(path: str, base: Texts, head: Texts, is_deleted: bool) -> DataEdit:
    if is_deleted:
        return DataEdit(path, [""], [""])
    try:
        new = json.loads(head.text(path))
    except (ValueError, RecursionError) as error:
        return DataEdit(path, [""], [], f"it is imported, and is no valid JSON ({error})")
    edit = DataEdit(path, [], [])
    try:
        _compare(json.loads(base.text(path)), new, "", edit, 0)
    except (ValueError, RecursionError):
        return DataEdit(path, [""], [])  # The change repairs it, so all of it may differ.
    return edit


def _compare(old: object, new: object, key: str, edit: DataEdit, depth: int) -> None:
    if isinstance(old, dict) and isinstance(new, dict) and depth < _MAX_DEPTH:
        edit.lost.extend(f"{key}.{name}" for name in old if name not in new)
        edit.changed.extend(f"{key}.{name}" for name in sorted(old.keys() ^ new.keys()))
        for name in sorted(old.keys() & new.keys()):
            _compare(old[name], new[name], f"{key}.{name}", edit, depth + 1)
    elif json.dumps(old) != json.dumps(new):  # To Python, 1 and true are equal.
        edit.changed.append(key)


def data_changes(edits: Sequence[DataEdit], code: Code) -> Iterator[BoundaryChange]:
    """Of those that code does import. To the index, `limits.retries` is the outside name `./limits.json.retries`."""
    from gate.index.outside import outside_references

    references = outside_references(code.graph, _IMPORTING_FAMILIES, ["./"])
    for edit in edits:
        own = [each for each in references if _is_within(each.name, f"./{edit.path}")]
        if users := list(_users(edit, own)):
            is_gone = edit.lost == [""]
            reason = "the file is gone" if is_gone else "a key is gone" if edit.lost else "imported data changed"
            kind: ChangeKind = "removed" if is_gone else "body"
            yield BoundaryChange(edit.path, kind, "data", users=users, reason=reason, keeps_names=not edit.lost)


def _users(edit: DataEdit, references: Sequence[OutsideReference]) -> Iterator[User]:
    from gate.resolve.link import IMPORTED

    whole = f"./{edit.path}"
    imports = [each for each in references if each.kind == IMPORTS]
    places = {(path_of(each.source), each.line) for each in imports}
    # The name that an import gives the whole file is no use of it.
    uses = [each for each in references if each.name != whole or (path_of(each.source), each.line) not in places]
    for each in uses:
        key = each.name.removeprefix(whole)
        if any(_is_within(key, other) or _is_within(other, key) for other in edit.changed):
            lost = next((other for other in edit.lost if _is_within(key, other)), "")
            yield User(each.source, each.line, lost[1:] or edit.path, IMPORTED, doubt=_DOUBT if lost else None)
    readers = {path_of(each.source) for each in uses}
    for each in imports:
        if edit.lost == [""] or path_of(each.source) not in readers:
            yield User(each.source, each.line, edit.path, IMPORTED, IMPORTS)


def _is_within(name: str, outer: str) -> bool:
    return name == outer or name.startswith(f"{outer}.")
