"""Fingerprints of symbols: equal for two versions that differ only cosmetically.

A print digests the shape of the syntax tree and its meaningful tokens. Layout, comments and punctuation leave no trace
in that, while indentation that moves a statement, or a comma that makes a tuple, changes the shape.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Sequence
from hashlib import blake2b

from msgspec import Struct
from tree_sitter import Node

from gate.facts.file import FUNCTION_KINDS, Print, Symbol

_PUNCTUATION = frozenset({",", ";", "(", ")", "{", "}"})
_CLOSE = b")"
_BLOCKS_KEPT = 4_000
_WORDS = re.compile(r"(\w+)")

Canonical = Callable[[Node], "Sequence[Node | bytes] | None"]


class Parts(Struct):
    """The syntax of one symbol. Whatever of `nodes` is outside `bodies` is its signature."""

    nodes: list[Node] = []
    bodies: list[Node] = []
    names: list[Node] = []
    notes: list[str] = []
    is_pinned: bool = False
    sequence: str = ""
    needs: list[str] = []


def fingerprints(
    parts: Sequence[Parts],
    symbols: Sequence[Symbol],
    ignored: Sequence[Node],
    canonical: Canonical,
    dialect: str = "",
    runs_in_order: bool = False,
) -> list[Print]:
    """One print for each symbol. A symbol's print leaves out the nodes of every other.

    Give `dialect` only if `canonical` reads nothing outside a function's block to judge what is inside it.
    """
    claimed = [node for each in parts for node in each.nodes]
    skipped = {node.id for node in ignored}
    left_out = skipped | {node.id for node in claimed}
    starts = sorted([node.start_byte for node in (*claimed, *ignored)])
    prints: list[Print] = []
    places: dict[int, int] = {}
    for each, symbol in zip(parts, symbols, strict=True):
        own = {node.id for node in each.nodes} - skipped
        left_out -= own
        stop, bodies = {node.id for node in each.names}, {node.id for node in each.bodies}
        signature = [
            token
            for node in each.nodes
            if node.id not in bodies
            for token in _tokens(node, left_out, stop | bodies, canonical)
        ]
        signature += [b"'" + word.encode() for note in sorted(each.notes) for word in _WORDS.split(note)]
        names = frozenset([b"'" + name.encode() for name in own_names(symbol)])
        key = _key_of_block(each.bodies, starts) if dialect and symbol.kind in FUNCTION_KINDS else None
        body = _blocks.get((dialect, names, key)) if key else None
        if body is None:
            seen = None if prints else places
            body = _body([t for node in each.bodies for t in _tokens(node, left_out, stop, canonical, seen)], names)
            if key:
                _remember((dialect, names, key), body)
        is_ordered = runs_in_order and symbol.kind in ("variable", "constant") and not symbol.parent
        follows = tuple([places.get(node.id, 0) for node in each.nodes]) if is_ordered else ()
        nameless = _digest(signature, names), body.nameless
        prints.append(Print(_digest(signature), body.digest, body.size, nameless, follows))
        left_out |= own
    return prints


class _Body(Struct):
    digest: bytes
    nameless: bytes
    size: int


_blocks: dict[object, _Body] = {}
"""Function bodies that were read lately. Most are the same on both sides of a change."""


def _remember(key: object, body: _Body) -> None:
    if len(_blocks) >= _BLOCKS_KEPT:
        _blocks.clear()
    _blocks[key] = body


def _key_of_block(bodies: Sequence[Node], left_out_at: Sequence[int]) -> object:
    """What decides the tokens of a body that is one sound block, from which nothing is left out; else None."""
    if len(bodies) != 1 or "block" not in (block := bodies[0]).type or block.has_error:
        return None
    is_whole = bisect_left(left_out_at, block.start_byte) == bisect_left(left_out_at, block.end_byte)
    return (block.text, block.start_point[1]) if is_whole else None


def _body(tokens: list[bytes], names: Collection[bytes]) -> _Body:
    if len(tokens) == 2 and tokens[1] == _CLOSE:
        tokens = []  # An empty block, which a type has before its first member.
    return _Body(_digest(tokens), _digest(tokens, names), [token[:1] for token in tokens].count(b"'"))


def own_names(symbol: Symbol) -> set[str]:
    """The names of a symbol and of the types around it."""
    return {symbol.name, *symbol.qualified.partition("(")[0].split(".")}


def _digest(tokens: list[bytes], masked: Collection[bytes] = ()) -> bytes:
    tokens = [b"'" if token in masked else token for token in tokens] if masked else tokens
    return blake2b(b"\0".join(tokens), digest_size=12).digest() if tokens else b""


def _tokens(
    root: Node, left_out: set[int], stop: set[int], canonical: Canonical, places: dict[int, int] | None = None
) -> list[bytes]:
    """`places` takes, for each node that is left out, how many tokens that count come before it."""
    tokens: list[bytes] = []
    # A pair on the stack ends a node: it has where the node's tokens start, and how much had been left out by then.
    stack: list[Node | bytes | tuple[int, int]] = [root]
    dropped = 0
    last_named = -1
    while stack:
        item = stack.pop()
        if isinstance(item, Node):
            if (id_ := item.id) in stop:
                continue
            if id_ in left_out:
                dropped += 1
                if places is not None:
                    places[id_] = last_named
            elif (replaced := canonical(item)) is not None:
                stack.extend(reversed(replaced))
            elif "comment" in (kind := item.type) or kind == "line_continuation":
                continue
            elif item.child_count:
                stack.append((len(tokens), dropped))
                tokens.append(b"(" + kind.encode())
                stack.extend(reversed(item.children))
            elif not item.is_named:
                if kind not in _PUNCTUATION and kind.strip("\n\0"):
                    tokens.append(b"." + kind.encode())
            elif content := item.text:
                tokens.append(b"'" + content)
                last_named = len(tokens)
        elif isinstance(item, bytes):
            tokens.append(b"'" + item)
            last_named = len(tokens)
        elif last_named <= item[0] and dropped > item[1]:
            del tokens[
                item[0] :
            ]  # A wrapper around nothing but other symbols, like `export const a = 1`, goes with them.
        else:
            tokens.append(_CLOSE)
            last_named = len(tokens)
    return tokens
