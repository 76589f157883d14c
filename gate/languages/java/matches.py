"""Records the switches that Java requires to be exhaustive, and what a sealed type permits.

`return switch (kind) { case LETTER -> 1; };` must name every constant of `kind`. The same as a statement need not.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.matches import peek, record_match
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, VALUE, Expr
from gate.languages.java.context import JavaContext
from gate.languages.java.intrinsics import CONSTANTS_OF
from gate.languages.java.types import read_type_name
from gate.syntax.nodes import all_of, child, children, nth, text

PERMITS = "<permits>"
"""In a sealed type's table. Its `bases` are the subtypes that it permits."""

_HOLD_STATEMENTS = ("block", "constructor_body", "switch_block_statement_group", "program")
_GIVE_A_VALUE = ("return_statement", "yield_statement", "throw_statement")


def list_implied_permits(cx: JavaContext) -> None:
    """A sealed type without `permits` permits those of its file that name it as a base."""
    for marker in [decl for decl in cx.decls if decl.name == PERMITS and not decl.bases]:
        sealed = next(decl.name for decl in cx.decls if decl.members == marker.table)
        subtypes = [decl for decl in cx.decls if decl.members and sealed in map(x.last_name, decl.bases)]
        marker.bases = tuple([x.Of(x.Attr(x.Table(decl.table), decl.name, x.TYPE)) for decl in subtypes])


def record_switch(cx: JavaContext, node: Node) -> None:
    """A statement must be exhaustive only if it has a pattern or `case null`."""
    labels = [label for arm in children(node.child_by_field_name("body")) for label in all_of(arm, "switch_label")]
    cases = [case for label in labels for case in children(label)]
    if any(child(label, "default") for label in labels) or "default" in map(text, cases):
        return
    if _is_statement(node) and not any(case.type in ("pattern", "null_literal") for case in cases):
        return
    covering = [case for label in labels if child(label, "guard") is None for case in children(label)]
    record_match(cx, node, cx.selector, [_arm(cx, case) for case in covering if case.type != "null_literal"])


def _is_statement(node: Node) -> bool:
    holder = node.parent
    if holder is not None and holder.type == "expression_statement":
        # In `case A -> switch (b) { ... };` it gives the arm its value.
        return holder.parent is None or holder.parent.type != "switch_rule"
    kind = holder.type if holder is not None else "program"
    return kind in _HOLD_STATEMENTS or (kind.endswith("_statement") and kind not in _GIVE_A_VALUE)


def _arm(cx: JavaContext, case: Node) -> Expr:
    """A constant, or a value of the type that a pattern takes."""
    if case.type == "identifier":
        return x.Attr(x.Intrinsic(CONSTANTS_OF, (cx.selector,)), text(case), VALUE)
    if case.type == "field_access":
        return peek(cx, case)
    pattern = nth(case, 0) if case.type == "pattern" else None
    if pattern is None:
        return UNKNOWN
    stated = nth(pattern, 0 if pattern.type == "record_pattern" else -2)
    if stated is not None and stated.type == "identifier":
        count = len(cx.refs)
        named = read_type_name(cx, stated)
        del cx.refs[count:]
        return x.Of(named)
    return peek(cx, stated)
