"""Tells whether a symbol that is gone was a field which a framework stored, such as a model's column.

`loan.due = today` in one function gives no `due` to the loans that another reads, once that field is `deadline`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from gate.proofs.edits import declarations

if TYPE_CHECKING:
    from gate.frameworks.primitives import fields
    from gate.proofs.change import Change, Item


def rule_of(change: Change, old: Item) -> fields.Rule | None:
    """The entry of a pack by which a symbol of the base is such a field."""
    if old.symbol.kind != "field" or not (decls := declarations(old)):
        return None
    from gate.frameworks.primitives import fields  # Few changes remove a field.

    return fields.rule_of(change.base.resolver(old.version.source.dialect.family), old.version.path, decls[0])


def outlives_assignments(change: Change, before: str | None) -> bool:
    """Whether an assignment of the old name is no excuse: its class refuses that, or the field has a new name."""
    edit = change.diff.edits.get(before or "")
    if edit is None or edit.old is None or (rule := rule_of(change, edit.old)) is None:
        return False
    return rule.refuses_others or edit.kind == "moved"
