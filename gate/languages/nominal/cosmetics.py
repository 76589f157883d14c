"""What stands in a fingerprint for the syntax that nominal languages share.

`(a)` gives the tokens of `a`. `for (a(); ; )` keeps its semicolons, which tell it from `for (; a(); )`.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.syntax.fingerprints import without_parentheses


def shared_canonical(node: Node) -> Sequence[Node | bytes] | None:
    if node.type == "for_statement":
        return [b";" if each.type == ";" else each for each in node.children]
    return without_parentheses(node)
