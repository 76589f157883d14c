"""Tells whether a symbol that is gone was a field which a framework stored, such as a model's column.

`loan.due = today` in one function gives no `due` to the loans that another reads, once that field is `deadline`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from gate.facts.file import WRITES
from gate.proofs.edits import declarations
from gate.proofs.faults import Fault

if TYPE_CHECKING:
    from gate.frameworks.primitives import fields
    from gate.proofs.change import Change, Item


def rule_of(change: Change, old: Item) -> fields.Rule | None:
    """The entry of a pack by which a symbol of the base is such a field."""
    if old.symbol.kind != "field" or not (decls := declarations(old)):
        return None
    from gate.frameworks.primitives import fields  # Few changes remove a field.

    return fields.rule_of(change.base.resolver(old.version.source.dialect.family), old.version.path, decls[0])


def is_renamed(change: Change, id_: str) -> bool:
    edit = change.diff.edits.get(id_)
    return edit is not None and edit.kind == "moved" and edit.old is not None and bool(rule_of(change, edit.old))


def is_lost(change: Change, fault: Fault, before: str | None) -> bool:
    """Whether assignments of the old name do not excuse a read: the class refuses them, or the field has a new name."""
    edit = change.diff.edits.get(before or "")
    if edit is None or edit.old is None or (rule := rule_of(change, edit.old)) is None:
        return False
    return rule.refuses_others or (edit.kind == "moved" and not _is_assigned_above(change, fault))


def _is_assigned_above(change: Change, fault: Fault) -> bool:
    file = change.head.file(fault.path)
    writes = [ref for ref in file.refs.get(fault.name, ()) if ref.kind == WRITES] if file else []
    return any(ref.line < fault.line and file and file.id_of(ref.owner) == fault.symbol for ref in writes)
