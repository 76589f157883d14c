"""The two sides of a changed file, as text that the proofs rewrite step by step.

Taking a log statement out of a function is `side.rewrite(statement.byte_range, "")`. `Draft.apply` then parses again.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from tree_sitter import Node

from gate.diff.outlines import Item, Version
from gate.effects.callees import Callees
from gate.facts import exprs as x
from gate.facts.file import Facts, Symbol
from gate.languages.effect_syntax import EffectSyntax, Span
from gate.syntax.nodes import text
from gate.syntax.relatives import nodes_in

_MAX_DEPTH = 120
"""Finding a node's parent costs a walk from the root, so deeper code is not worth the time of a proof."""


class Rewrite(NamedTuple):
    start: int
    end: int
    text: bytes


class Draft:
    """One side of one file."""

    def __init__(self, version: Version, source: bytes, syntax: EffectSyntax) -> None:
        self.version, self.source, self.syntax = version, source, syntax
        self.is_rewritten = False
        self.memo: dict[object, Any] = {}
        """For the steps, by the nodes that a result is about."""
        self._pending: list[Rewrite] = []
        self._definitions: dict[int, Node | None] = {}
        starts = self._starts
        self._names = {
            at: starts[symbol.places[0][0] - 1] + symbol.places[0][1]
            for at, symbol in enumerate(version.facts.symbols)
            if len(symbol.places) == 1 and symbol.places[0][0] < len(starts)
        }
        """By symbol: the offset of its name now. One that is defined twice, like an accessor pair, has none."""

    @cached_property
    def root(self) -> Node | None:
        return self.syntax.parse(self.source, self.version.source.dialect.name)

    @cached_property
    def _starts(self) -> list[int]:
        return line_starts(self.source)

    def node_at(self, line: int, column: int) -> Node | None:
        if self.root is None or line >= len(self._starts):
            return None
        offset = self._starts[line - 1] + column
        return self.root.descendant_for_byte_range(offset, offset + 1)

    def lines_of(self, symbol: Symbol) -> bytes:
        """The lines of a symbol, as long as nothing has been rewritten."""
        first, last = (min(line, len(self._starts) - 1) for line in (max(symbol.start_line - 1, 0), symbol.end_line))
        return self.source[self._starts[first] : self._starts[last]]

    def definition(self, at: int) -> Node | None:
        """The syntax of a symbol as it stands now, if all of it can be read."""
        if at not in self._definitions:
            self._definitions[at] = self._find_definition(at)
        return self._definitions[at]

    def _find_definition(self, at: int) -> Node | None:
        if self.root is None or at not in self._names:
            return None
        name = self.root.descendant_for_byte_range(self._names[at], self._names[at] + 1)
        found = self.syntax.definition(name) if name is not None else None
        return found if found is not None and not found.has_error and not _is_too_deep(found) else None

    def symbol_in(self, facts: Facts, at: int) -> int | None:
        """Where a symbol is among the facts of the rewritten text."""
        offset = self._names[at]
        line = bisect_right(self._starts, offset)
        place = (line, offset - self._starts[line - 1])
        if at < len(facts.symbols) and facts.symbols[at].places == (place,):
            return at
        return next((index for index, symbol in enumerate(facts.symbols) if symbol.places == (place,)), None)

    def rewrite(self, span: Span, replacement: str) -> None:
        self._pending.append(Rewrite(*span, replacement.encode()))

    def apply(self) -> None:
        """Carry out the rewrites. One inside another is dropped, since the outer one took its text away."""
        kept: list[Rewrite] = []
        for each in sorted(self._pending, key=lambda each: (each.start, -each.end)):
            if not kept or each.start >= kept[-1].end:
                kept.append(each)
        if not kept:
            return
        pieces, done = [], 0
        for each in kept:
            pieces += [self.source[done : each.start], each.text]
            done = each.end
        self.source = b"".join([*pieces, self.source[done:]])
        ends = [each.end for each in kept]
        shifts = [0, *accumulate(len(each.text) - (each.end - each.start) for each in kept)]
        self._names = {at: offset + shifts[bisect_right(ends, offset)] for at, offset in self._names.items()}
        self._pending, self._definitions, self.is_rewritten = [], {}, True
        self.__dict__.pop("root", None)
        self.__dict__.pop("_starts", None)


class Side(NamedTuple):
    """One side of one edited symbol, as it stands after the proofs so far."""

    draft: Draft
    item: Item
    node: Node
    callees: Callees

    def rewrite(self, span: Span, replacement: str) -> None:
        self.draft.rewrite(span, replacement)

    def drop_listed(self, *nodes: Node) -> None:
        """Take items out of a list, each with a comma. None is left at the end, where Java and C# allow none."""
        for node in nodes:
            self.rewrite(node.byte_range, "")
            after, before, kept = node.next_sibling, node.prev_sibling, node.next_named_sibling
            while kept is not None and (kept in nodes or kept.is_extra):
                kept = kept.next_named_sibling
            commas = [each for each in (after, before) if each is not None and each.type == ","]
            for comma in commas if kept is None else commas[:1]:
                self.rewrite(comma.byte_range, "")


def _is_too_deep(node: Node) -> bool:
    level = [node]
    for _ in range(_MAX_DEPTH):
        # A node with few descendants cannot be deep.
        if not (level := [child for each in level if each.descendant_count > _MAX_DEPTH for child in each.children]):
            return False
    return True


def line_starts(source: bytes) -> list[int]:
    starts = [0]
    for line in source.split(b"\n"):
        starts.append(starts[-1] + len(line) + 1)
    return starts


def variables(syntax: EffectSyntax, root: Node) -> dict[str, list[Node]]:
    """The nodes that name each variable, in the order in which the names first occur."""
    found: dict[str, list[Node]] = {}
    for node in nodes_in(root):
        if not node.named_child_count and syntax.role(node) is not None:
            found.setdefault(text(node), []).append(node)
    return found


def only_reads(syntax: EffectSyntax, root: Node) -> bool:
    """Whether evaluating an expression changes nothing: `user.name` does not, and `queue.pop()` may."""
    stack = [root]
    while stack:
        node = stack.pop()
        parts = () if node.is_extra else syntax.parts_read(node)
        if parts is None:
            return False
        stack += parts
    return True


def is_literal(syntax: EffectSyntax, node: Node) -> bool:
    return node.type in syntax.literals and not variables(syntax, node)


def free_names(facts: Facts, at: int) -> set[str]:
    """The names that a symbol uses and that are not its locals."""
    roots = (ref.expr.callee if type(ref.expr) is x.Call else ref.expr for ref in facts.refs if ref.owner == at)
    return {root.name for root in roots if type(root) is x.Name}


def free_names_in(item: Item, part: Node) -> set[str]:
    """Those of a symbol's free names that a part of it spells. The facts may add a mark after a name, as for arity."""
    spelled = {text(node) for node in nodes_in(part) if not node.named_child_count}
    return {name for name in free_names(item.version.facts, item.at) if re.split(r"[^\w$]", name)[0] in spelled}


def is_decorated(facts: Facts, symbol: Symbol) -> bool:
    return any(decl.decorators for decl in facts.decls if decl.symbol == symbol.qualified)


def reindented(source: bytes, statements: list[Node], column: int) -> str | None:
    """The text of consecutive statements, to stand at another column. None if a string in them spans lines."""
    nodes = (node for statement in statements for node in nodes_in(statement))
    if any("string" in node.type and node.start_point[0] != node.end_point[0] for node in nodes):
        return None
    first, *rest = source[statements[0].start_byte : statements[-1].end_byte].decode().split("\n")
    shift = statements[0].start_point[1]
    return "\n".join([first, *[" " * column + (line[shift:] if not line[:shift].strip() else line) for line in rest]])
