"""A use that kept the old name of a renamed symbol, while nothing uses the new one.

`log.enable(print)` after one overload became `enableWith`: it reaches another overload or a base now, if anything.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from gate.facts.file import BINDS, FUNCTION_KINDS, symbol_id
from gate.model import path_of
from gate.proofs import causes, guards, openings, stand_ins
from gate.proofs.causes import Cause
from gate.proofs.edits import MIN_PROOF_CONFIDENCE, per_change, unreported_uses
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Rule

if TYPE_CHECKING:
    from gate.proofs.change import Change, Item


class UnfinishedRenameRule(Rule):
    name = "unfinished-rename"
    explanation = (
        "A function or method was renamed, nothing uses the new name, and this use still has the old one. It now"
        " reaches an overload, an inherited method or a library's namesake in its place, if it reaches anything. Use"
        " the new name, or restore the old one."
    )
    standard_of_proof = (
        "It is always a suspect. The use must have reached the symbol at the base, and the change must have left the"
        " code that holds it alone. It is not reported if the change itself supplies the old name in another way."
    )
    is_last_resort = True

    def suspects(self, change: Change) -> Iterator[Finding]:
        """An overload that is gone counts as a change of signature, with nothing `new`."""
        for edit in change.diff.edits.values():
            old = edit.old if edit.kind == "moved" or edit.new is None else None
            if old is None or old.symbol.kind not in FUNCTION_KINDS:
                continue
            # Once one use is broken, the author knows.
            new = _renamed(change, old, edit.new) if all(old.symbol.name != at.name for at in change.reported) else None
            if new is not None and not _is_used(change, new) and not _is_made_up_for(change, old):
                yield from self._left_behind(change, old, new)

    def _left_behind(self, change: Change, old: Item, new: Item) -> Iterator[Finding]:
        name = old.symbol.name
        links = [each.link for each in change.lost if each.link.target == old.id and each.link.kind != BINDS]
        sure = {link.source for link in change.base.links_to([old.id], MIN_PROOF_CONFIDENCE)}
        users = {link.source for link in links if link.source in sure and link.source not in change.diff.edits}
        for file in change.head.files(path for path in map(path_of, users) if not change.is_excluded(path)):
            old_file = change.base.file(file.path)
            reached = {
                (use.symbol, use.ref.expr)
                for use in (old_file.uses(name) if old_file is not None and file.is_compiled else ())
                if any(target.decl.id == old.id for target in use.found.targets)
            }
            for use in unreported_uses(change, file, name):
                is_handled = use.ref.guarded and guards.doubt(change, use) is None
                if use.symbol in users and (use.symbol, use.ref.expr) in reached and not is_handled:
                    fault = Fault(use.symbol, use.ref.line, self.name, name, target=new.id)
                    if not stand_ins.is_built(change, fault, old.id):
                        yield Finding(fault, old.id, "something else may have the old name")

    def cause(self, finding: Finding, change: Change) -> Cause:
        return causes.first_edited(change, finding.before)

    def message(self, fault: Fault, cause: Cause) -> str:
        return (
            f"`{fault.name}` was renamed to {causes.quoted(fault.target)}, which nothing uses;"
            " use the new name here, or restore the old one."
        )


RULE = UnfinishedRenameRule()


def _renamed(change: Change, old: Item, moved_to: Item | None) -> Item | None:
    """The new sibling that is `old` under another name. A body that is short, or is not unique, makes no move."""
    alike = {new.id: new for key in _keys(old) for new in _added(change).get(key, ())}
    twins = [moved_to] if moved_to is not None else list(alike.values())
    is_renamed = len(twins) == 1 and _home(twins[0]) == _home(old) and twins[0].symbol.name != old.symbol.name
    return twins[0] if is_renamed else None


def _home(item: Item) -> str:
    return symbol_id(item.version.path, item.name.partition("(")[0].rpartition(".")[0])


def _keys(item: Item) -> list[object]:
    """What a rename leaves alone. The body's mentions of the old name may be renamed too, or mean an overload."""
    return [(_home(item), nameless, item.digests(nameless)) for nameless in (True, False)]


@per_change
def _added(change: Change) -> Mapping[object, list[Item]]:
    """The new functions, under each of their `_keys`."""
    found = defaultdict(list)
    for edit in change.diff.edits.values():
        if edit.kind == "added" and edit.item.symbol.kind in FUNCTION_KINDS:
            for key in _keys(edit.item):
                found[key].append(edit.item)
    return found


def _is_used(change: Change, new: Item) -> bool:
    """Even a guess counts."""
    return any(link.source != new.id for link in change.head.links_to([new.id], 0))


def _is_made_up_for(change: Change, old: Item) -> bool:
    """Whether the change supplies the old name otherwise: by a new symbol, base, import, opening or macro."""
    name = old.symbol.name
    is_declared = any(edit.kind == "added" and edit.item.symbol.name == name for edit in change.diff.edits.values())
    return (
        is_declared
        or old.id in change.replaced
        or any(name in pair.rebound_names() for pair in change.diff.new_files.values())
        or (bool(old.symbol.parent) and openings.is_redeclared(change, old.parent.id))
        or openings.owner_gains_an_opening(change, old)
        or openings.is_spelled_anew(change, name, old.id)
    )
