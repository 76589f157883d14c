"""A model's field is gone, and code still uses it as a plain attribute, which raises nothing and is never stored.

`loan.due = today` before `loan.save()`, after the field `due` was renamed.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts.file import WEAK, WRITES
from gate.languages.proofs import Use
from gate.model import path_of
from gate.proofs import causes, openings
from gate.proofs.causes import Cause
from gate.proofs.edits import MIN_PROOF_CONFIDENCE, declarations, unreported_uses
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Rule
from gate.resolve import inheritance
from gate.resolve.values import FOUND, Instance

if TYPE_CHECKING:
    from gate.proofs.change import Change, Edit, Item


class LostFieldRule(Rule):
    name = "lost-field"
    explanation = (
        "A field that a framework stored was removed or renamed, and code still assigns it, or reads what only an"
        " assignment now declares. That raises nothing, but the value is no longer saved or loaded. Use the new name,"
        " or restore the field."
    )
    standard_of_proof = (
        "It is always a suspect, because a plain attribute may be what is meant. The site must have reached the field"
        " at the base, and nothing but assignments may declare the name now."
    )

    def suspects(self, change: Change) -> Iterator[Finding]:
        for old in filter(None, [_lost_field(change, edit) for edit in change.diff.edits.values()]):
            links = change.base.links_to([old.id], MIN_PROOF_CONFIDENCE)
            users = {change.diff.at_head(link.source) or link.source for link in links}
            owner = change.diff.at_head(old.parent.id) or ""
            for file in change.head.files(map(path_of, users)):
                for use in unreported_uses(change, file, old.symbol.name):
                    if use.symbol in users and _is_stale(use, owner):
                        fault = Fault(use.symbol, use.ref.line, self.name, use.name, owner=owner)
                        yield Finding(fault, old.id, "a plain attribute may be what is meant")

    def message(self, fault: Fault, cause: Cause) -> str:
        is_renamed = cause.edit is not None and cause.edit.kind == "moved"
        advice = causes.what_became_of(cause) if is_renamed else None
        stale = f"`{fault.name}` is no field of {causes.quoted(fault.owner)} any more, so this value is not stored"
        return f"{stale}: {advice}" if advice else f"{stale}; use a field that it has, or restore this one."

    def cause(self, finding: Finding, change: Change) -> Cause:
        return causes.first_edited(change, finding.before)


RULE = LostFieldRule()


def _lost_field(change: Change, edit: Edit) -> Item | None:
    """The stored field that an edit takes away. `self.due = ...` in a method keeps its symbol, but only as WEAK."""
    old = edit.old
    if old is None or old.symbol.kind != "field" or change.diff.at_head(old.parent.id) is None:
        return None
    if edit.kind != "moved" and edit.new is not None and not all(decl.flags & WEAK for decl in declarations(edit.new)):
        return None
    from gate.frameworks.primitives import fields  # Few changes remove a field.

    resolver = change.base.resolver(old.version.source.dialect.family)
    # A class that gains a base as it loses a field is likely to have the field from there.
    is_lost = fields.is_stored(resolver, old.id, old.symbol.name) and not openings.is_redeclared(change, old.parent.id)
    return old if is_lost else None


def _is_stale(use: Use, owner: str) -> bool:
    found = use.found
    if found.state == FOUND:
        holders = [target.receiver for target in found.targets if target.decl.flags & WEAK]
        holder = holders[0] if holders and len(holders) == len(found.targets) else None
    else:
        holder = found.within if use.ref.kind == WRITES and type(found.within) is Instance else None
    lineage = inheritance.lineage(use.resolver, holder.type) if holder is not None else ()
    return any(type(each) is Instance and each.type.decls[0].id == owner for each in lineage)
