"""Tells a guard that only hides a reference from some builds from one that handles the name's absence.

A call under `#ifdef _WIN32` still fails on Windows; one in `try: ... except AttributeError` fails nowhere.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from gate.facts.file import INTERNAL, PRIVATE, PROTECTED
from gate.languages.proofs import Use
from gate.model import path_of
from gate.proofs.edits import declarations, gone, per_change, unreported_uses

if TYPE_CHECKING:
    from gate.proofs.change import Change, Edit

_VISIBILITY = PRIVATE | PROTECTED | INTERNAL


def is_guarded(use: Use) -> bool:
    """A macro guards its arguments: `CHECK(load())` need not call `load`."""
    return use.ref.guarded or use.proofs.is_in_macro(use)


def doubt(change: Change, use: Use) -> str | None:
    """Why a guarded reference proves nothing, or None if its guard shows that the name may be absent."""
    text = change.head.text(use.site.path)
    if use.proofs.handles_absence(use, text):
        return None
    if not gone(change).keys().isdisjoint(use.proofs.enabling_names(use, text)):
        return None  # The macro that switched the code on went with what the code uses.
    if not use.ref.guarded:
        return "a macro may not evaluate its arguments"
    file = change.head.file(use.site.path)
    return "its file has a syntax error" if file is not None and file.facts.gap else use.proofs.guard_doubt


@per_change
def guarded_uses(change: Change) -> list[tuple[Use, str]]:
    """The guarded references whose target is gone or has another visibility, each with that target's id."""
    edits = change.diff.edits
    hidden = {id_ for id_, edit in edits.items() if _changes_visibility(edit)}
    links = [each.link for each in change.lost if each.target_now is None and each.link.target in edits]
    links += change.base.links_to(hidden) if hidden else ()
    users = sorted({(link.source, link.target) for link in links})
    files = {file.path: file for file in change.head.files(path_of(source) for source, _ in users) if file.is_compiled}
    return [
        (use, target)
        for source, target in users
        if path_of(source) in files
        for use in unreported_uses(change, files[path_of(source)], edits[target].item.symbol.name)
        if use.symbol == source and is_guarded(use)
    ]


def _changes_visibility(edit: Edit) -> bool:
    if edit.kind != "signature" or edit.old is None or edit.new is None:
        return False
    old, new = ({decl.flags & _VISIBILITY for decl in declarations(item)} for item in (edit.old, edit.new))
    return old != new
