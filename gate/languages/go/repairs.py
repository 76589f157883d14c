"""Parses a Go file, working around valid syntax that the grammar rejects. Every position stays as it was.

`new(1 + 2)` is parsed as `nEw(1 + 2)`, and `func (s S) Map[T any]()` with spaces in place of `[T any]`.
"""

from __future__ import annotations

import re

from tree_sitter import Node

from gate.regex import lazy
from gate.syntax.parsing import parse
from gate.syntax.repair import blank, type_at

NEW_OF_VALUE = "nEw"
"""Stands in for `new` where the grammar, which expects a type, has rejected `new(value)`."""

_NEW_WITH_VALUE = lazy(rb"(?<![\w.])new(?=\((?![\w.*\[\]]+\)(?<!\d\))(?<!\d\]\)))|\([\w.*\[]+\]\.)")
"""`new(` before anything that cannot be a type, such as `1 + 2`, `f()` or `users[0].ID`."""
_GENERIC_METHOD = lazy(rb"^func\s*\([^()]*\)\s*\w+(\[(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*\])*\])*\])(?=\()", re.M)
"""A method's header. The group is its type parameters, with brackets up to three deep."""


def parse_file(source: bytes) -> tuple[Node, dict[int, Node]]:
    """Give the tree, and the type parameters that were cut out of it.

    Those are by the offset at which their method's name ends, each parsed as a function: `func f[T any]()`.
    """
    root = parse("go", source)
    if not root.has_error:
        return root, {}
    repaired, generic = bytearray(source), {}
    for found in _NEW_WITH_VALUE.finditer(source):
        if _is_code(root, found.start()):
            repaired[found.start() : found.end()] = NEW_OF_VALUE.encode()
    for found in _GENERIC_METHOD.finditer(source):
        if _is_code(root, found.start()):
            start, end = found.span(1)
            repaired[start:end] = blank(found[1])
            header = blank(source[: found.start()]) + b"func f".ljust(start - found.start())
            generic[start] = parse("go", header + found[1] + b"()\n").children[0]
    return parse("go", bytes(repaired)), generic


def _is_code(root: Node, at: int) -> bool:
    kind = type_at(root, at)
    return kind != "comment" and "string" not in kind
