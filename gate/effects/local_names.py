"""Gives renamed locals their old names back.

`payload = wrap(); return payload` becomes `body = wrap(); return body`, if the function said `body` before.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.effects.comparison import Comparison, Undone
from gate.effects.drafts import Side, free_names, variables
from gate.languages.effect_syntax import EffectSyntax


def spell_out(edit: Comparison) -> Undone | None:
    """Write `{ status }` as `{ status: status }` where only one side has that name. A rename then leaves the key."""
    old, new = variables(edit.syntax, edit.old.node), variables(edit.syntax, edit.new.node)
    for side, own, other in ((edit.old, old, new), (edit.new, new, old)):
        for node in (node for name in own.keys() - other.keys() for node in own[name]):
            if (longhand := edit.syntax.longhand(node)) is not None:
                side.rewrite(node.byte_range, longhand)
    return None


def undo(edit: Comparison) -> Undone | None:
    syntax = edit.syntax
    if syntax.body(edit.new.node) is None or syntax.reads_names(edit.old.node) or syntax.reads_names(edit.new.node):
        return None
    old, new = variables(syntax, edit.old.node), variables(syntax, edit.new.node)
    gone, come = [name for name in old if name not in new], [name for name in new if name not in old]
    if not come or len(gone) != len(come):
        return None
    # Each name must be a local all through its own side, and must not be free on the other.
    free = {name for side in (edit.old, edit.new) for name in _free(side)}
    if not free.isdisjoint([*gone, *come]):
        return None
    if not all(_is_local(syntax, nodes) for nodes in [*map(old.__getitem__, gone), *map(new.__getitem__, come)]):
        return None
    if any(syntax.macro_sees(macro, name) for macro in edit.new.callees.macros() for name in (*gone, *come)):
        return None
    for was, now in zip(gone, come, strict=True):
        for node in new[now]:
            edit.new.rewrite(node.byte_range, was)
    return Undone("a renamed local" if len(come) == 1 else "renamed locals")


def _free(side: Side) -> set[str]:
    return free_names(side.item.version.facts, side.item.at)


def _is_local(syntax: EffectSyntax, nodes: list[Node]) -> bool:
    roles = {syntax.role(node) for node in nodes}
    return "declares" in roles and "exposes" not in roles
