"""Parses a Go file, working around valid syntax that the grammar rejects. Every position stays as it was.

root, type_params = parse_file(b"package a\\nvar p = new(1 + 2)\\n")
"""

from __future__ import annotations

import re

from tree_sitter import Node

from gate.languages.go.expressions import NEW_OF_VALUE
from gate.syntax.parsing import parse

_NEW_OF_VALUE = re.compile(rb"(?<![\w.])new(?=\((?![\w.*\[\]]+\)(?<!\d\))(?<!\d\]\))))")
_GENERIC_METHOD = re.compile(rb"^func\s*\([^()]*\)\s*\w+(\[(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*\])*\])*\])(?=\()", re.M)


def parse_file(source: bytes) -> tuple[Node, dict[int, Node]]:
    """The tree, and for each generic method, by where its name ends, a function with its type parameters."""
    root = parse("go", source)
    if not root.has_error:
        return root, {}
    repaired, generic = bytearray(source), {}
    for found in _NEW_OF_VALUE.finditer(source):
        if _is_code(root, found.start()):
            repaired[found.start() : found.end()] = NEW_OF_VALUE.encode()
    for found in _GENERIC_METHOD.finditer(source):
        if _is_code(root, found.start()):
            start, end = found.span(1)
            repaired[start:end] = _blank(found[1])
            header = _blank(source[: found.start()]) + b"func f".ljust(start - found.start())
            generic[start] = parse("go", header + found[1] + b"()\n").children[0]
    return parse("go", bytes(repaired)), generic


def _blank(data: bytes) -> bytes:
    return re.sub(rb"[^\n]", b" ", data)


def _is_code(root: Node, at: int) -> bool:
    node = root.descendant_for_byte_range(at, at + 1)
    return node is None or not (node.type == "comment" or "string" in node.type)
