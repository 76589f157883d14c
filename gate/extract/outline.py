"""A file's symbols, each with its unique id and the syntax that its fingerprint is made of.

Two methods `put` of a class `A` become `A.put(String)` and `A.put(int)`; a getter and its setter become one symbol.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from tree_sitter import Node

from gate.facts.file import FUNCTION_KINDS, TEST, TYPE_KINDS, Flags, Kind, Symbol
from gate.regex import lazy
from gate.syntax.fingerprints import Parts
from gate.syntax.nodes import text

_MAX_SIGNATURE = 240
"""Characters of a signature that are shown."""
_MAY_OPEN_COMMENT = lazy(rb"#|/[/*]")


class Outline:
    """A symbol is named by its index. The file is 0, and -1 stands for a definition that is no symbol."""

    __slots__ = ("_distinctions", "_indexes", "_root", "_source", "ignored", "parts", "symbols")

    def __init__(self, source: bytes, root: Node) -> None:
        self._source, self._root = source, root
        self.symbols = [Symbol("", "", "file", 1, source.count(b"\n") + (not source.endswith(b"\n")))]
        self.parts = [Parts([root], [root])]
        self.ignored: list[Node] = []
        self._distinctions = [""]
        self._indexes: dict[tuple[str, str, str], int] = {}

    def add(
        self,
        parent: int,
        name: Node | str,
        kind: Kind,
        node: Node,
        body: Node | None,
        flags: Flags,
        key: str,
        distinct: str,
        within: str | None,
    ) -> int:
        """Make a symbol of `node`, or add it to the one that is there. `Context.symbol` explains the arguments."""
        bare = name if isinstance(name, str) else text(name)
        container = self.symbols[parent]
        prefix = container.qualified if within is None else within
        qualified = f"{prefix}.{bare}" if prefix else bare
        if outer := self._distinctions[parent]:
            distinct = f"{outer},{distinct}" if distinct else outer
        row, column = node.end_point
        start, end = node.start_point[0] + 1, row + (column > 0)
        index = self._indexes.setdefault((qualified, key, distinct), len(self.symbols))
        if index == len(self.symbols):
            flags |= container.flags & TEST
            signature = self.header(node, body)
            self.symbols.append(Symbol(qualified, bare, kind, start, max(start, end), parent, flags, signature, key))
            self.parts.append(Parts())
            self._distinctions.append(distinct)
        symbol, parts = self.symbols[index], self.parts[index]
        if symbol.kind in FUNCTION_KINDS or symbol.kind in TYPE_KINDS or kind in FUNCTION_KINDS:
            symbol.end_line = max(symbol.end_line, end)
        parts.nodes.append(node)
        if body is not None:
            parts.bodies.append(body)
        if not isinstance(name, str):
            parts.names.append(name)
            row, column = name.start_point
            symbol.places += ((row + 1, column),)
        return index

    def find(self, qualified: str) -> int | None:
        """The symbol of that name which is no overload, if it has been added."""
        return self._indexes.get((qualified, "", ""))

    def header(self, node: Node, body: Node | None) -> str:
        """The text of `node` up to `body`, on one line: how a signature is shown."""
        end = min(body.start_byte if body is not None else node.end_byte, node.start_byte + 4 * _MAX_SIGNATURE)
        words = self.words(node.start_byte, end)
        words = words.replace("( ", "(").replace(", )", ")").replace(" )", ")").removesuffix("=>").rstrip(" :={;,")
        return words if len(words) <= _MAX_SIGNATURE else words[: _MAX_SIGNATURE - 1] + "…"

    def words(self, start: int, end: int) -> str:
        """The source between two bytes, on one line and without its comments."""
        kept, search_from = b"", start
        while mark := _MAY_OPEN_COMMENT.search(self._source, search_from, end):
            search_from = mark.end()
            node = self._root.named_descendant_for_byte_range(*mark.span())
            if node is not None and "comment" in node.type:
                kept += self._source[start : mark.start()].rstrip()
                start = search_from = node.end_byte
                kept += b" " * (self._source[start : start + 1] != b",")
        return " ".join((kept + self._source[start:end]).decode(errors="ignore").split())

    # What counts as a change

    def attach(self, symbol: int, node: Node) -> None:
        """Count a node outside a symbol's own, such as a decorator before it, as part of its signature."""
        if symbol > 0:
            self.parts[symbol].nodes.append(node)

    def note(self, symbol: int, words: str) -> None:
        """Count `words` as part of a symbol's signature."""
        if symbol >= 0:
            self.parts[symbol].notes.append(words)

    def ignore(self, node: Node) -> None:
        """Leave a node out of every fingerprint: a plain import, a docstring."""
        self.ignored.append(node)

    def pin(self, symbol: int) -> None:
        """Say that moving a symbol past its container's own code changes the container.

        A Java field cannot pass a `static { }` block, nor a C struct a `#pragma pack`.
        """
        if symbol > 0:
            self.parts[symbol].is_pinned = True

    def in_sequence(self, symbol: int, sequence: str) -> None:
        """Say that the symbols of one container and `sequence` change when they swap: `a = next()` and `b = next()`."""
        if symbol > 0:
            self.parts[symbol].sequence = sequence

    def needs(self, symbol: int, names: Iterable[str]) -> None:
        """Say that defining a symbol reads these siblings, so that it changes when it passes one: `class B(A)`."""
        if symbol > 0:
            self.parts[symbol].needs.extend(names)

    # Ids

    def make_unique(self) -> None:
        """Give namesakes what tells them apart: their parameter types, else their `distinct`, else a number."""
        groups: dict[str, list[int]] = {}
        for index, symbol in enumerate(self.symbols):
            groups.setdefault(symbol.qualified, []).append(index)
        if len(groups) == len(self.symbols):
            return
        for qualified, group in groups.items():
            if len(group) == 1:
                continue
            keys = Counter(self.symbols[index].key for index in group)
            for index in group:
                symbol = self.symbols[index]
                words = [symbol.key, self._distinctions[index] if keys[symbol.key] > 1 else ""]
                suffix = ",".join(filter(None, words)).replace(" ", "")
                if suffix or symbol.kind in FUNCTION_KINDS:
                    symbol.qualified = f"{qualified}({suffix})"
        taken: Counter[str] = Counter()
        for symbol in self.symbols:
            taken[symbol.qualified] += 1
            if taken[symbol.qualified] > 1:
                name, _, suffix = symbol.qualified.removesuffix(")").partition("(")
                symbol.qualified = f"{name}({suffix}#{taken[symbol.qualified]})"
