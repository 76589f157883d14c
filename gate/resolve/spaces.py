"""Chooses among namesakes by what a name is used as.

With both `interface Box` and `const Box`, `let a: Box` means the first and `Box.open()` the second.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.facts.exprs import ANY, CALLABLE, TYPE, Space
from gate.facts.file import FUNCTION_KINDS, TYPE_KINDS, Decl

_TYPE_SPACE = TYPE_KINDS | {"module", "namespace"}


def in_space(decl: Decl, space: Space) -> bool:
    if space == ANY or decl.kind == "alias":
        return True
    if space == CALLABLE:
        return decl.kind in FUNCTION_KINDS
    return (decl.kind in _TYPE_SPACE) == (space == TYPE)


def preferred(decls: Sequence[Decl], space: Space) -> Sequence[Decl]:
    """Those of `decls` in `space`, if there are any."""
    if space == ANY or len(decls) < 2:
        return decls
    return [decl for decl in decls if in_space(decl, space)] or decls
