"""The values of the types that Java has a keyword or syntax for.

`int` is `PRIMITIVE["int"]`, and `int[][]` is `array_of` that and its two pairs of brackets.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.facts.exprs import Expr, builtin
from gate.syntax.nodes import all_of

ARRAY = "$Array"
"""The prelude's name for an array."""
PRIMITIVE = {name: builtin(name) for name in ("boolean", "byte", "short", "char", "int", "long", "float", "double")}
VOID = builtin("void")


def array_of(element: Expr, dimensions: Node | None) -> Expr:
    for _ in all_of(dimensions, "["):
        element = builtin(ARRAY, element)
    return element
