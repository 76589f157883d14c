"""Collects a file's symbols and declarations, and gives each symbol its unique id."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from tree_sitter import Node

from gate.extract.undo import Undo
from gate.facts.exprs import UNKNOWN, Expr, bounded
from gate.facts.file import (
    FILE,
    FUNCTION_KINDS,
    NO_FLAGS,
    STAR,
    TEST,
    TYPE_KINDS,
    WILD,
    Decl,
    Flags,
    Param,
    Scope,
    Symbol,
)
from gate.syntax.fingerprints import Parts
from gate.syntax.nodes import text

_MAX_SIGNATURE = 240


class Builder:
    """`owner` is the symbol that references now belong to, and `scope` is where names are now declared."""

    # From 30 attributes in an object's dict on, Python gives up its fast paths for them and for calls of methods.
    __slots__ = (
        "_declared", "_distinct", "_known", "_local_scopes", "decls", "ignored", "nested", "owner", "parts", "scope",
        "source", "symbols",
    )  # fmt: skip

    def __init__(self, source: bytes, root: Node) -> None:
        self.source = source
        self.symbols = [Symbol("", "", "file", 1, source.count(b"\n") + (not source.endswith(b"\n")))]
        self.parts = [Parts([root], [root])]
        self.ignored: list[Node] = []
        self.decls: list[Decl] = []
        self.scope = Scope(FILE)
        self.owner = 0
        self.nested = 0
        """How many function bodies enclose this point. Nothing inside one is a symbol."""
        self._declared: list[int] = []
        self._distinct = [""]
        self._local_scopes: Counter[str] = Counter()
        self._known: dict[tuple[str, str, str], int] = {}

    def symbol(
        self,
        name: Node | str,
        kind: str,
        node: Node,
        body: Node | None = None,
        *,
        flags: Flags = NO_FLAGS,
        key: str = "",
        distinct: str = "",
        within: str | None = None,
    ) -> int:
        """Make a symbol of `node` and give its index; inside a function, give -1 instead.

        Definitions with the same qualified name, `key` and `distinct` are one symbol. `key` is an overload's parameter
        types, and `distinct` whatever else tells namesakes apart; they enter the id only if it needs them. `within`
        is the qualified name of its container, where that is not the owner.
        """
        if self.nested:
            return -1
        bare = name if isinstance(name, str) else text(name)
        container = self.symbols[self.owner]
        prefix = container.qualified if within is None else within
        qualified = f"{prefix}.{bare}" if prefix else bare
        if outer := self._distinct[self.owner]:
            distinct = f"{outer},{distinct}" if distinct else outer
        row, column = node.end_point
        start, end = node.start_point[0] + 1, row + (column > 0)
        index = self._known.setdefault((qualified, key, distinct), len(self.symbols))
        if index == len(self.symbols):
            flags |= container.flags & TEST
            signature = self.header(node, body)
            self.symbols.append(
                Symbol(qualified, bare, kind, start, max(start, end), self.owner, flags, signature, key)
            )
            self.parts.append(Parts())
            self._distinct.append(distinct)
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

    def header(self, node: Node, body: Node | None) -> str:
        """The text of `node` up to `body`, on one line: how a signature is shown."""
        end = min(body.start_byte if body is not None else node.end_byte, node.start_byte + 4 * _MAX_SIGNATURE)
        words = " ".join(self.source[node.start_byte : end].decode(errors="ignore").split())
        words = words.replace("( ", "(").replace(", )", ")").replace(" )", ")").removesuffix("=>").rstrip(" :={;,")
        return words if len(words) <= _MAX_SIGNATURE else words[: _MAX_SIGNATURE - 1] + "…"

    def attach(self, symbol: int, node: Node) -> None:
        """Count a node outside a symbol's own, such as a decorator before it, as part of its signature."""
        if symbol > 0:
            self.parts[symbol].nodes.append(node)

    def note(self, symbol: int, words: str) -> None:
        """Count `words` as part of a symbol's signature."""
        if symbol >= 0:
            self.parts[symbol].notes.append(words)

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

    def ignore(self, node: Node) -> None:
        """Leave a node out of every fingerprint: a plain import, a docstring."""
        self.ignored.append(node)

    def inside(self, symbol: int = -1, scope: Scope | None = None) -> Undo[None]:
        """Make `symbol` the owner, unless it is -1, and `scope` the scope."""
        undo = Undo(None, self._move, (self.owner, self.scope))
        self.owner, self.scope = symbol if symbol >= 0 else self.owner, scope or self.scope
        return undo

    def _move(self, owner: int, scope: Scope) -> None:
        self.owner, self.scope = owner, scope

    def local_scope(self) -> None:
        """Open a scope for the imports and types of the function being read. It ends with the enclosing `inside`."""
        owner = self.symbols[self.owner]
        name = f"{owner.qualified}({owner.key})"
        self._local_scopes[name] += 1
        self.scope = Scope(f"{FILE}{name} {self._local_scopes[name]}", self.scope)

    def declare(
        self,
        name: str,
        kind: str,
        symbol: int = -1,
        value: Expr = UNKNOWN,
        *,
        table: str | None = None,
        flags: Flags = NO_FLAGS,
        params: Sequence[Param] = (),
        type_params: Sequence[str] = (),
        members: str = "",
        bases: Sequence[Expr] = (),
        receiver: Expr | None = None,
        key: str = "",
        data: Sequence[str] = (),
    ) -> Decl:
        """Publish `name` in `table`, by default the scope's. The result can be filled in until the file is done."""
        where = self.scope.table if table is None else table
        decl = Decl(
            where, name, kind, self.scope, value, flags, tuple(params), tuple(type_params), members, tuple(bases),
            receiver, key, tuple(data),
        )  # fmt: skip
        self.decls.append(decl)
        self._declared.append(symbol)
        return decl

    def alias(self, name: str, value: Expr, *, table: str | None = None, flags: Flags = NO_FLAGS) -> Decl:
        """Publish a name that stands for `value`: an import, or with the flag EXPORTED a re-export."""
        return self.declare(name, "alias", value=value, table=table, flags=flags)

    def star(self, value: Expr, *, table: str | None = None, flags: Flags = NO_FLAGS) -> Decl:
        """Publish a wildcard import of the namespace or type `value`."""
        return self.alias(STAR, value, table=table, flags=flags)

    def leave_open(self, table: str | None = None) -> None:
        """Say that a table may have names that the source does not spell."""
        self.declare(WILD, "marker", table=table)

    def seal(self) -> None:
        """Give namesakes their suffixes, and make the declarations ready to publish."""
        self._make_unique()
        ranks: dict[tuple[str, str], int] = {}
        for decl, index in zip(self.decls, self._declared, strict=True):
            if index > 0:
                decl.symbol = self.symbols[index].qualified
            if decl.value is not UNKNOWN:
                decl.value = bounded(decl.value)
            decl.order = ranks[decl.table, decl.name] = ranks.get((decl.table, decl.name), -1) + 1

    def _make_unique(self) -> None:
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
                words = [symbol.key, self._distinct[index] if keys[symbol.key] > 1 else ""]
                suffix = ",".join(filter(None, words)).replace(" ", "")
                if suffix or symbol.kind in FUNCTION_KINDS:
                    symbol.qualified = f"{qualified}({suffix})"
        taken: Counter[str] = Counter()
        for symbol in self.symbols:
            taken[symbol.qualified] += 1
            if taken[symbol.qualified] > 1:
                name, _, suffix = symbol.qualified.removesuffix(")").partition("(")
                symbol.qualified = f"{name}({suffix}#{taken[symbol.qualified]})"
