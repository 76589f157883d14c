"""Records the switch expressions that name only constants. One that meets any other value throws.

`kind switch { Kind.Letter => 1, Kind.Parcel or Kind.Box => 5 }` has three arms.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.matches import peek, record_match
from gate.facts.exprs import UNKNOWN, Expr
from gate.languages.csharp.context import CSharpContext
from gate.syntax.nodes import all_of, child, children, nth

_HOLD_CONSTANTS = ("or_pattern", "parenthesized_pattern", "constant_pattern")


def record_switch(cx: CSharpContext, node: Node, subject: Expr) -> None:
    arms = [arm for arm in all_of(node, "switch_expression_arm") if child(arm, "when_clause") is None]
    patterns, constants = [nth(arm, 0) for arm in arms], []
    for pattern in patterns:
        if pattern is not None and pattern.type in _HOLD_CONSTANTS:
            patterns += children(pattern)
        elif pattern is not None and pattern.type == "member_access_expression":
            constants.append(pattern)
        elif pattern is None or pattern.type != "null_literal":
            return
    record_match(cx, node, subject, [peek(cx, each) for each in constants], UNKNOWN)
