"""Where the order of a Go file's variables matters.

    var Read = next()
    var Write = next()   // Swapped, the two exchange their values.

Go initialises a variable after those that it needs, and otherwise from top to bottom.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator

from tree_sitter import Node

from gate.facts.file import FUNCTION_KINDS, TYPE_KINDS
from gate.languages.go import names
from gate.languages.go.context import GoContext
from gate.syntax.nodes import text

_PURE_CALLS = names.BASIC_TYPES | {
    "make", "new", "len", "cap", "min", "max", "complex", "real", "imag", "errors.New", "regexp.MustCompile",
}  # fmt: skip


def _evaluated(value: Node) -> Iterator[Node]:
    """The parts of an initialiser that run at start-up. The body of a function literal does not, unless called."""
    stack = [value]
    while stack:
        node = stack.pop()
        yield node
        is_pure = node.type == "call_expression" and text(node.children[0]) in _PURE_CALLS
        if node.type != "func_literal":
            stack += node.named_children[1:] if is_pure else node.named_children  # `len` itself is no variable.


def _has_effect(node: Node, types: Collection[str]) -> bool:
    if node.type == "call_expression":
        callee = text(node.children[0])
        return callee not in _PURE_CALLS and callee not in types and not callee.startswith("(*")
    if node.type == "type_conversion_expression":
        return node.children[0].type == "generic_type"  # `load[T](a)` is as likely a call.
    return node.type == "unary_expression" and node.children[0].type == "<-"


def note_order(cx: GoContext) -> None:
    """Make the order count among the variables whose initialisers have effects, or could see those effects."""
    types = {each.qualified for each in cx.symbols if each.kind in TYPE_KINDS}
    immutable = {each.qualified for each in cx.symbols if each.kind == "constant" or each.kind in FUNCTION_KINDS}
    immutable |= types | names.PREDECLARED
    evaluated = [(each.symbol, list(_evaluated(each.value))) for each in cx.initialisers]
    with_effects = {symbol for symbol, nodes in evaluated if any(_has_effect(node, types) for node in nodes)}
    if not with_effects:
        return
    for symbol, nodes in evaluated:
        if symbol in with_effects or any(node.type == "identifier" and text(node) not in immutable for node in nodes):
            cx.outline.in_sequence(symbol, "initialisers")
            if -1 in with_effects:
                cx.outline.pin(symbol)  # `var _ = register()` is no symbol, so it counts as the file's own code.
