"""Takes out the new keys of a destructured parameter, such as a component's props, where no old call passes them.

`({ id, compact = false }) => (compact ? short(id) : long(id))` becomes `({ id }) => (long(id))`.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.effects.comparison import Comparison, Undone
from gate.effects.drafts import is_decorated
from gate.effects.parameters import earlier_calls, has_constant_default, take_defaults
from gate.facts import exprs as x
from gate.languages.effect_syntax import Option


def undo(edit: Comparison) -> Undone | None:
    added = edit.syntax.new_options(edit.old.node, edit.new.node)
    if not added or not all(has_constant_default(edit.syntax, each.parameter) for each in added):
        return None
    if not _old_callers_leave_them_out(edit, added):
        return None
    undone = take_defaults(edit, [each.parameter for each in added])
    if undone is not None:
        for node in (node for each in added for node in each.also_drops):
            edit.new.drop_listed(node)
    return undone


def _old_callers_leave_them_out(edit: Comparison, added: Sequence[Option]) -> bool:
    """Each call spells its keys out, and one that passes a new key was written by this change."""
    item, uses = edit.new.item, edit.uses
    if is_decorated(item.version.facts, item.symbol) or not uses.is_only_called or uses.names is None:
        return False
    for option in added:
        passed = [edit.syntax.keys_passed(name, option.position) for name in uses.names]
        if any(keys is None for keys in passed):
            return False
        if any(option.key in (keys or ()) for keys in passed) and any(
            _may_pass(call, option) for call in earlier_calls(edit)
        ):
            return False
    return True


def _may_pass(call: x.Call, option: Option) -> bool:
    if option.position >= len(call.args):
        return call.spread
    argument = call.args[option.position]
    return type(argument) is not x.Shape or not argument.complete or option.key in argument.names
