"""Where the order of a Go file's variables matters.

    var Read = next()
    var Write = next()   // Swapped, the two exchange their values.

Go initialises a variable after those that it needs, and otherwise from top to bottom.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from tree_sitter import Node

from gate.facts.file import FUNCTION_KINDS, TYPE_KINDS
from gate.languages.builder import Builder
from gate.languages.go import names
from gate.syntax.nodes import text

_PURE_CALLS = names.BASIC_TYPES | {
    "make", "new", "len", "cap", "min", "max", "complex", "real", "imag", "errors.New", "regexp.MustCompile",
}  # fmt: skip
_PREDECLARED = names.BASIC_TYPES | names.BUILTINS


def _evaluated(value: Node) -> Iterator[Node]:
    """The parts of an initialiser that run at start-up. The body of a function literal does not, unless called."""
    stack = [value]
    while stack:
        node = stack.pop()
        yield node
        is_pure = node.type == "call_expression" and text(node.children[0]) in _PURE_CALLS
        if node.type != "func_literal":
            stack += node.named_children[is_pure:]


def _has_effect(node: Node, types: Collection[str]) -> bool:
    if node.type == "call_expression":
        callee = text(node.children[0])
        return callee not in _PURE_CALLS and callee not in types and not callee.startswith("(*")
    if node.type == "type_conversion_expression":
        return node.children[0].type == "generic_type"  # `load[T](a)` is as likely a call.
    return node.type == "unary_expression" and node.children[0].type == "<-"


def order_variables(builder: Builder, initialisers: Sequence[tuple[int, Node]]) -> None:
    """Tie together the variables whose initialisers have effects, and those that could see the effects.

    `initialisers` has each package variable's symbol, or -1 for `_`, and its value.
    """
    types = {each.qualified for each in builder.symbols if each.kind in TYPE_KINDS}
    fixed = {each.qualified for each in builder.symbols if each.kind == "constant" or each.kind in FUNCTION_KINDS}
    fixed |= types | _PREDECLARED
    parts = [(symbol, list(_evaluated(value))) for symbol, value in initialisers]
    acting = {symbol for symbol, nodes in parts if any(_has_effect(node, types) for node in nodes)}
    for symbol, nodes in parts if acting else ():
        if symbol in acting or any(node.type == "identifier" and text(node) not in fixed for node in nodes):
            builder.in_sequence(symbol, "initialisers")
            if -1 in acting:
                builder.pin(symbol)  # `var _ = register()` is the file's own code.
