"""Fingerprints of symbols: equal for two versions that differ only cosmetically, such as `f(a,)` and `f( a )`.

A fingerprint digests the shape of the syntax tree and every byte under it, but for layout, comments, the punctuation
that the shape already implies, and what a language's `canonical` lists as harmless. Indentation that moves a statement,
or a comma that makes a tuple, changes the shape.

What is digested is a list of tokens, whose first byte says what each is: `(` opens a node, `)` closes it, `'` is a name
or a literal, and `.` a keyword or an operator. So `a + 1` is `(binary_operator`, `'a`, `.+`, `'1`, `)`.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Collection, Sequence
from hashlib import blake2b

from msgspec import Struct
from msgspec.structs import replace
from tree_sitter import Node

from gate.facts.file import FUNCTION_KINDS, Fingerprint, Symbol
from gate.regex import lazy
from gate.syntax.nodes import children

_PUNCTUATION = frozenset({",", ";", "(", ")", "{", "}"})
_OPENERS, _CLOSERS = ("(", "["), (")", "]")
_LITERAL_TEXT = ("_content", "format_specifier", "format_clause")
"""In nodes of these types even white space is content."""
_LAYOUT = lazy(rb"(?:\s|\\\r?\n|\xef\xbb\xbf|\xc2\xa0)+")
"""White space, a continued line, a byte order mark, a no-break space."""
_LARGE_NODE = 20_000
"""Bytes. The text of a larger node is read from the file's source, and not copied out of the tree."""
_DIGEST_BYTES = 12
_CLOSE = b")"
_BLOCKS_KEPT = 4_000
"""How many function bodies a `Fingerprinter` remembers before it starts afresh."""
_WORDS = lazy(r"(\w+)")

Canonical = Callable[[Node], "Sequence[Node | bytes] | None"]
"""What stands for a node in a fingerprint, or None for the node as it is. This is where cosmetics are defined."""


class Parts(Struct):
    """The syntax of one symbol. Whatever of `nodes` is outside `bodies` is its signature."""

    nodes: list[Node] = []
    bodies: list[Node] = []
    names: list[Node] = []
    """Where its own name is spelled. That is left out, so that a renamed symbol can be recognised."""
    notes: list[str] = []
    is_pinned: bool = False
    sequence: str = ""
    needs: list[str] = []
    """This and the three above are set by `Outline.note`, `pin`, `in_sequence` and `needs`, which explain them."""


def without_parentheses(node: Node) -> Sequence[Node | bytes] | None:
    """The `Canonical` of a language in which parentheses only group."""
    return children(node) if node.type == "parenthesized_expression" else None


class Fingerprinter:
    """Makes fingerprints, and remembers those of function bodies: most are the same on both sides of a change."""

    def __init__(self) -> None:
        self._blocks: dict[object, _Body] = {}

    def of_file(
        self,
        source: bytes,
        parts: Sequence[Parts],
        symbols: Sequence[Symbol],
        ignored: Sequence[Node],
        canonical: Canonical,
        dialect: str = "",
        runs_in_order: bool = False,
    ) -> list[Fingerprint]:
        """One fingerprint for each symbol. A symbol's fingerprint leaves out the nodes of every other.

        With a `dialect`, a function body whose text was seen before in that dialect is not walked again. Give one only
        if `canonical` reads nothing outside a function's block to judge what is inside it.
        """
        claimed = [node for each in parts for node in each.nodes]
        skipped = {node.id for node in ignored}
        walk = _Walk(source, canonical, skipped | {node.id for node in claimed})
        starts = sorted([node.start_byte for node in (*claimed, *ignored)])
        found: list[Fingerprint] = []
        for at, (each, symbol) in enumerate(zip(parts, symbols, strict=True)):
            own = {node.id for node in each.nodes} - skipped
            walk.left_out -= own
            stop, bodies = {node.id for node in each.names}, {node.id for node in each.bodies}
            headers = [node for node in each.nodes if node.id not in bodies]
            signature = [token for node in headers for token in walk.tokens(node, at, stop | bodies)]
            signature += [b"'" + word.encode() for note in sorted(each.notes) for word in _WORDS.split(note)]
            names = frozenset([b"'" + name.encode() for name in own_names(symbol)])
            key = _key_of_block(each.bodies, starts) if dialect and symbol.kind in FUNCTION_KINDS else None
            body = self._blocks.get((dialect, names, key)) if key else None
            if body is None:
                body = _body([token for node in each.bodies for token in walk.tokens(node, at, stop)], names)
                if key:
                    self._remember((dialect, names, key), body)
            nameless = _digest(signature, names), body.nameless
            found.append(Fingerprint(_digest(signature), body.digest, body.size, nameless))
            walk.left_out |= own
        for at, (each, symbol) in enumerate(zip(parts, symbols, strict=True)):
            is_variable = runs_in_order and symbol.kind in ("variable", "constant") and not symbol.parent
            pinned = each.nodes if is_variable or each.is_pinned else ()
            if pinned or each.sequence or each.needs:
                positions = tuple([walk.places.get(node.id, (symbol.parent, 0)) for node in pinned])
                found[at] = replace(found[at], positions=positions, sequence=each.sequence, needs=tuple(each.needs))
        return found

    def _remember(self, key: object, body: _Body) -> None:
        if len(self._blocks) >= _BLOCKS_KEPT:
            self._blocks.clear()
        self._blocks[key] = body


class _Body(Struct):
    digest: bytes
    nameless: bytes
    size: int


def _key_of_block(bodies: Sequence[Node], left_out_at: Sequence[int]) -> object:
    """The text and column under which a body is remembered. None if it has a syntax error or holds another symbol."""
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
    return blake2b(b"\0".join(tokens), digest_size=_DIGEST_BYTES).digest() if tokens else b""


class _Walk(Struct):
    """Turns the nodes of one file into tokens."""

    source: bytes
    canonical: Canonical
    left_out: set[int]
    """The nodes of other symbols, and those that the language ignores."""
    places: dict[int, tuple[int, int]] = {}
    """For each node that was left out: whose tokens it stands among, and how many of them come before it."""

    def tokens(self, root: Node, owner: int, stop: set[int]) -> list[bytes]:
        """The tokens of `root`, a node of the symbol at index `owner`, without the nodes whose ids are in `stop`."""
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
                if id_ in self.left_out:
                    dropped += 1
                    self.places[id_] = owner, last_named
                elif (replaced := self.canonical(item)) is not None:
                    stack.extend(reversed(replaced))
                elif (kind := item.type) == "line_continuation" or ("comment" in kind and item.is_named):
                    continue
                elif item.child_count:
                    stack.append((len(tokens), dropped))
                    tokens.append(b"(" + kind.encode())
                    stack.extend(reversed(self._inside(item, kind)))
                elif not item.is_named:
                    # The text and not the type, which a grammar may share among several spellings.
                    if kind not in _PUNCTUATION and (word := b"".join((item.text or b"").split()).strip(b"\0")):
                        tokens.append(b"." + word)
                elif content := item.text:
                    tokens.append(b"'" + content)
                    last_named = len(tokens)
            elif isinstance(item, bytes):
                tokens.append(b"'" + item)
                last_named = len(tokens)
            else:
                first_token, dropped_before = item
                if last_named <= first_token and dropped > dropped_before:
                    # A wrapper around nothing but other symbols, like `export const a = 1`, goes with them.
                    del tokens[first_token:]
                else:
                    tokens.append(_CLOSE)
                    last_named = len(tokens)
        return tokens

    def _inside(self, node: Node, kind: str) -> list[Node | bytes]:
        """A node's children, with the text that the grammar gives no child for, such as `.2f` in `f"{x:.2f}"`."""
        start, end = node.byte_range
        # A node may come from a snippet's tree, so its own text is used, unless copying that would be slow.
        text, offset = (node.text or b"", start) if end - start < _LARGE_NODE else (self.source, 0)
        is_literal = kind.endswith(_LITERAL_TEXT)
        found: list[Node | bytes] = []
        before, in_header = "", kind.startswith("for")
        for child in (*node.children, None):
            first, last = child.byte_range if child is not None else (end, end)
            gap = text[start - offset : first - offset]
            if gap and (is_literal or not (gap.isspace() or _LAYOUT.fullmatch(gap))):
                found.append(gap)
            start = last
            if child is None:
                break
            if child.is_named:
                before = before if child.is_extra else "symbol" if child.id in self.left_out else "item"
                found.append(child)
                continue
            mark = child.type
            in_header = mark in _OPENERS or (in_header and mark not in _CLOSERS)
            # The tree does not show the hole in `[a, , b]`, nor tell `[0; 3]` from `[0, 3]`.
            is_hole = mark == "," and (before == "," or before in _OPENERS)
            counts = is_hole or (mark == ";" and in_header and before != "symbol")
            found.append(mark.encode() if counts else child)
            before = mark
        return found
