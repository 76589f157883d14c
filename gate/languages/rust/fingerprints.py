"""Adds to a file's fingerprints what its tree does not show, and leaves out what `cosmetics.py` says.

The `safe` of `safe fn abs();` is blanked so that the file parses, but removing it still changes `abs`.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.languages.rust import cosmetics, module_effects
from gate.languages.rust.context import RustContext
from gate.syntax.fingerprints import Canonical, Parts


def canonical_of(cx: RustContext) -> Canonical:
    """What stands for each node in the fingerprints of a file that has been read."""
    prefixes: dict[int, list[bytes]] = {}
    effects = {
        (item.owner, effect)
        for item in cx.imports
        for effect in module_effects.import_effects(item.node, item.attributes, item.conditions)
    }
    for owner, words in sorted(effects | set(module_effects.macros_in_force(cx))):
        _add_to_body(cx, prefixes, owner, words)
    for repair in cx.repairs:
        owner, in_body = _symbol_at(repair.offset, cx.outline.parts)
        if in_body:
            _add_to_body(cx, prefixes, owner, repair.words)
        else:
            cx.outline.note(owner, repair.words)

    def canonical(node: Node) -> Sequence[Node | bytes] | None:
        found = cx.stand_ins.get(node.id)
        found = cosmetics.canonical(node) if found is None else found
        if node.id in prefixes:
            if found is None:
                found = node.children if node.child_count else (node.text or b"",)
            return [*prefixes[node.id], *found]
        return found

    return canonical


def _add_to_body(cx: RustContext, prefixes: dict[int, list[bytes]], symbol: int, words: str) -> None:
    """Put `words` in front of a symbol's body, by the id of its node. Without a body, they go to its signature."""
    parts = cx.outline.parts[symbol]
    if parts.bodies:
        prefixes.setdefault(parts.bodies[0].id, []).append(words.encode())
        # A body that is one block would get the cached fingerprint of its text, without `words`. As a second
        # node the name prevents that, and it adds no token.
        parts.bodies += parts.names[:1]
    else:
        cx.outline.note(symbol, words)


def _symbol_at(at: int, parts: Sequence[Parts]) -> tuple[int, bool]:
    """The innermost symbol around a byte, and whether that is in its body."""
    around = [
        (node.end_byte - node.start_byte, -symbol)
        for symbol, each in enumerate(parts)
        for node in each.nodes
        if node.start_byte <= at < node.end_byte
    ]
    symbol = -min(around, default=(0, 0))[1]
    return symbol, any(body.start_byte <= at < body.end_byte for body in parts[symbol].bodies)
