"""A model's field is gone, and code still uses it where that proves nothing: in an assignment, or without a type.

`loan.due = today` before `loan.save()`, or `obj.due` in the admin class of `Loan`, after `due` was renamed.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import WEAK, WRITES
from gate.languages.proofs import Use
from gate.model import path_of
from gate.proofs import causes, openings, stored_fields
from gate.proofs.causes import Cause
from gate.proofs.edits import MIN_PROOF_CONFIDENCE, declarations, per_change, unreported_uses
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Rule
from gate.regex import lazy
from gate.resolve import inheritance
from gate.resolve.link import ONE_OF_SEVERAL
from gate.resolve.values import FOUND, UNTYPED, Instance, Site

if TYPE_CHECKING:
    from gate.proofs.change import Change, Edit, Item

_RECEIVER = lazy(r"(\w+)\.$")


class LostFieldRule(Rule):
    name = "lost-field"
    explanation = (
        "A field that a framework stored was removed or renamed, and code still assigns it, or uses it on an untyped"
        " value that is named like a row of its class. The value is no longer loaded or saved. Use the new name, or"
        " restore the field."
    )
    standard_of_proof = (
        "It is always a suspect, because a plain attribute may be what is meant. The site must have been there at the"
        " base, and nothing but assignments may declare the name now."
    )

    def suspects(self, change: Change) -> Iterator[Finding]:
        for old in filter(None, [_lost_field(change, edit) for edit in change.diff.edits.values()]):
            stored = stored_fields.rule_of(change, old)
            if stored is None:
                continue
            owner = change.diff.at_head(old.parent.id) or ""
            for use in _former_uses(change, old):
                fault = Fault(use.symbol, use.ref.line, self.name, use.name, owner=owner)
                if _is_plain_attribute(use, owner):
                    yield Finding(fault, old.id, "a plain attribute may be what is meant")
                elif use.found.state == UNTYPED and _is_named_as_a_row(change, use, old, stored.row_names):
                    yield Finding(fault, old.id, "only its name shows what the value is")

    def message(self, fault: Fault, cause: Cause) -> str:
        is_renamed = cause.edit is not None and cause.edit.kind == "moved"
        advice = causes.what_became_of(cause) if is_renamed else None
        stale = f"`{fault.name}` is no field of {causes.quoted(fault.owner)} any more, so it is not loaded or saved"
        return f"{stale}: {advice}" if advice else f"{stale}; use a field that it has, or restore this one."

    def cause(self, finding: Finding, change: Change) -> Cause:
        return causes.first_edited(change, finding.before)


RULE = LostFieldRule()


def _lost_field(change: Change, edit: Edit) -> Item | None:
    """The field that an edit takes away. `self.due = ...` in a method keeps its symbol, but only as WEAK."""
    old = edit.old
    if old is None or old.symbol.kind != "field" or change.diff.at_head(old.parent.id) is None:
        return None
    if edit.kind != "moved" and edit.new is not None and not all(decl.flags & WEAK for decl in declarations(edit.new)):
        return None
    # A class that gains a base as it loses a field is likely to have the field from there.
    return None if openings.is_redeclared(change, old.parent.id) else old


def _former_uses(change: Change, old: Item) -> Iterator[Use]:
    """The uses of the name in the symbols that reached the field at the base, or may have."""
    users = {change.diff.at_head(link.source) or link.source for link in change.base.links_to([old.id], ONE_OF_SEVERAL)}
    for file in change.head.files(map(path_of, users)):
        yield from (use for use in unreported_uses(change, file, old.symbol.name) if use.symbol in users)


def _is_named_as_a_row(change: Change, use: Use, old: Item, row_names: Sequence[str]) -> bool:
    """Whether an untyped receiver is `room` in a file that uses `Room`, or `obj` in a class or function that does."""
    line = change.head.text(use.site.path).split("\n")[use.ref.line - 1]
    receiver = _RECEIVER.search(line.encode()[: use.ref.column].decode(errors="replace"))
    if receiver is None or _has_member(change, old):
        return False
    users = _users_of(change, old.parent.id)
    if receiver[1].replace("_", "") == old.parent.symbol.name.lower():
        return use.site.path in map(path_of, users)
    return receiver[1] in row_names and _outermost(use.symbol) in map(_outermost, users)


@per_change
def _users_of(change: Change, type_id: str) -> list[str]:
    return [link.source for link in change.base.links_to([type_id], MIN_PROOF_CONFIDENCE)]


def _outermost(id_: str) -> tuple[str, str]:
    path, _, qualified = id_.partition("::")
    return path, qualified.partition(".")[0]


def _has_member(change: Change, old: Item) -> bool:
    """Whether the class still has the name: from a base, as a property, or from the framework."""
    resolver, (decl, *_) = change.head.resolver(old.version.source.dialect.family), declarations(old)
    site = Site(change.diff.at_head(old.version.path) or old.version.path, decl.scope)
    found = resolver.find(x.Attr(decl.scope.this or x.UNKNOWN, decl.name), site)
    return found.state == FOUND and not (found.targets and all(each.decl.flags & WEAK for each in found.targets))


def _is_plain_attribute(use: Use, owner: str) -> bool:
    found = use.found
    if found.state == FOUND:
        holders = [target.receiver for target in found.targets if target.decl.flags & WEAK]
        holder = holders[0] if holders and len(holders) == len(found.targets) else None
    else:
        holder = found.within if use.ref.kind == WRITES and type(found.within) is Instance else None
    lineage = inheritance.lineage(use.resolver, holder.type) if holder is not None else ()
    return any(type(each) is Instance and each.type.decls[0].id == owner for each in lineage)
