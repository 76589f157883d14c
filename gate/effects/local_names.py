"""Gives renamed locals their old names back.

`payload = wrap(); return payload` becomes `body = wrap(); return body`, if the function said `body` before.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.effects.comparison import Comparison, Undone
from gate.effects.drafts import Side, free_names
from gate.languages.effect_syntax import EffectSyntax
from gate.syntax.nodes import text
from gate.syntax.relatives import nodes_in

_Nodes = dict[str, list[Node]]
"""By their text."""


def spell_out(edit: Comparison) -> Undone | None:
    """Write `{ status }` as `{ status: status }` where only one side has that name. A rename then leaves the key."""
    for side, own in zip((edit.old, edit.new), _unshared_variables(edit), strict=True):
        for node in (node for nodes in own.values() for node in nodes):
            if (longhand := edit.syntax.longhand(node)) is not None:
                side.rewrite(node.byte_range, longhand)
    return None


def undo(edit: Comparison) -> Undone | None:
    syntax = edit.syntax
    if syntax.body(edit.new.node) is None:
        return None
    old, new = _unshared_variables(edit)
    gone, come = list(old), list(new)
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
    if syntax.reads_names(edit.old.node) or syntax.reads_names(edit.new.node):
        return None
    for was, now in zip(gone, come, strict=True):
        for node in new[now]:
            edit.new.rewrite(node.byte_range, was)
    return Undone("a renamed local" if len(come) == 1 else "renamed locals")


def _unshared_variables(edit: Comparison) -> tuple[_Nodes, _Nodes]:
    """The variables that only the old side has, and those of the new, in the order in which they first occur.

    Both steps ask, and mostly of the same text.
    """
    key = edit.old.node, edit.new.node
    if key not in edit.new.draft.memo:
        edit.new.draft.memo[key] = _find_unshared_variables(edit)
    found: tuple[_Nodes, _Nodes] = edit.new.draft.memo[key]
    return found


def _find_unshared_variables(edit: Comparison) -> tuple[_Nodes, _Nodes]:
    """Finding a node's role is slow, so a name is dropped as soon as it is seen to be a variable on both sides."""
    role = edit.syntax.role

    def only(own: _Nodes, other: _Nodes) -> _Nodes:
        unshared = [name for name in own if all(role(each) is None for each in other.get(name, ()))]
        found = {name: nodes for name in unshared if (nodes := [each for each in own[name] if role(each) is not None])}
        return dict(sorted(found.items(), key=lambda each: each[1][0].start_byte))

    old, new = _leaves(edit.old.node), _leaves(edit.new.node)
    return only(old, new), only(new, old)


def _leaves(root: Node) -> _Nodes:
    found: _Nodes = {}
    for node in nodes_in(root):
        if not node.named_child_count:
            found.setdefault(text(node), []).append(node)
    return found


def _free(side: Side) -> set[str]:
    return free_names(side.item.version.facts, side.item.at)


def _is_local(syntax: EffectSyntax, nodes: list[Node]) -> bool:
    roles = {syntax.role(node) for node in nodes}
    return "declares" in roles and "exposes" not in roles
