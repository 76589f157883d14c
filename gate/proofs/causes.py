"""Finds the changed symbol that is to blame for a finding, and puts what became of it into words.

For `store.flush()` after a rename: "`Store.flush` was renamed to `Store.sync`; use the new name here."
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from gate.model import name_of, path_of
from gate.proofs.faults import Fault

if TYPE_CHECKING:
    from gate.proofs.change import Change, Edit


class Cause(Struct, frozen=True):
    """All of it is empty if no changed symbol is to blame, as in new code."""

    id: str | None = None
    edit: Edit | None = None
    old_signature: str | None = None
    new_signature: str | None = None
    chain: Sequence[str] = ()
    """The ids from the cause to the site, if the cause was found by following dependents."""

    @property
    def was_and_now(self) -> str:
        """The two signatures in parentheses, to follow a word of a message, if they differ."""
        old, new = self.old_signature, self.new_signature
        return f" (was `{old}`, now `{new}`)" if old and new and old != new else ""


def first_edited(change: Change, *ids: str | None, chain: Sequence[str] = ()) -> Cause:
    """The first of `ids` that the change edits."""
    id_ = next((each for each in ids if each is not None and each in change.diff.edits), None)
    if id_ is None:
        return Cause(chain[0] if chain else None, chain=chain)
    edit = change.diff.edits[id_]
    old, new = (item.symbol.signature or None if item else None for item in (edit.old, edit.new))
    return Cause(id_, edit, old, new, chain)


def first_redeclared(change: Change, *ids: str | None) -> Cause:
    """Like `first_edited`, without edits of a body: those cannot make a symbol's name go missing."""
    edits = change.diff.edits
    return first_edited(change, *[id_ for id_ in ids if id_ is not None and id_ in edits and edits[id_].kind != "body"])


def upstream(change: Change, fault: Fault, *, files: bool) -> Cause:
    """The nearest changed symbol that the site depends on, or with `files` the nearest file. Signatures come first."""
    ranked = [
        (edit.kind != "signature", len(chain), chain)
        for id_, edit in change.diff.edits.items()
        if edit.kind != "added" and (id_ == path_of(id_)) == files and (chain := change.chain(id_, fault.symbol))
    ]
    if not ranked:
        return Cause()
    *_, chain = min(ranked)
    return first_edited(change, chain[0], chain=chain)


def what_became_of(cause: Cause) -> str | None:
    """The message for a site whose own target was removed, moved or altered. None for any other cause."""
    if cause.edit is None or cause.edit.old is None or cause.chain:
        return None
    old, new = cause.edit.old, cause.edit.new
    path = old.version.path
    what = f"`{old.name}`" if old.at else path
    if new is None:
        was = f" (was `{old.symbol.signature}`)" if old.symbol.signature not in ("", old.symbol.name) else ""
        return f"{what} was {f'removed from {path}{was}' if old.at else 'deleted'}; restore it, or stop using it here."
    if cause.edit.kind != "moved":
        change = cause.was_and_now
        return f"{what} in {path} is not available in this form any more{change}; restore that, or update this use."
    if new.name == old.name:
        return f"{what} moved to {new.version.path}; point this reference there."
    place = "" if new.version.path == path else f" in {new.version.path}"
    return f"{what} was renamed to `{new.name}`{place}; use the new name here."


def quoted(id_: str) -> str:
    """A symbol's name as a message shows it. A prelude calls a built-in type `_slice`, and the message `slice`."""
    return f"`{name_of(id_).lstrip('_') if is_in_prelude(id_) else name_of(id_)}`"


def is_in_prelude(id_: str) -> bool:
    """A prelude declares a language's standard types. Its path, and so each of its ids, starts with `<`."""
    return id_.startswith("<")
