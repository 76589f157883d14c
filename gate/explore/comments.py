"""The doc comment of a symbol, read from the lines around its definition."""

from __future__ import annotations

import re
from collections.abc import Sequence

from gate.index.graph import Graph, GraphNode
from gate.text import decode

MAX_LENGTH = 1_000
_MAX_LINES = 200
_ATTRIBUTE = re.compile(r"@\w|#\[|\[\w.*\]$|template\s*<")
_MARKERS = re.compile(r"^(?:/\*+!?|//[/!]*|#:?|\*+(?!/))|\*+/$")
_TAGS = re.compile(r"</?(?:summary|remarks|para|p|c|code|returns|param|typeparam|inheritdoc)\b[^>]*>")
_DOCSTRING = re.compile(r"""\s*[rRuU]?(\"\"\"|'''|"|')(.*?)(?:\1|\Z)""", re.DOTALL)
_HEADER_END = re.compile(r":\s*(?:#.*)?$")
_LICENCE = re.compile(r"copyright|spdx-|licen[sc]ed? ", re.IGNORECASE)


def source_lines(graph: Graph, path: str) -> list[str]:
    blob = graph.reader.repo.blob_at(graph.snapshot, path)
    return decode(graph.reader.content(blob)).split("\n") if blob else []


def doc_comment(lines: Sequence[str], node: GraphNode) -> str:
    """Its words on one line, or nothing."""
    python = node.family == "python"
    found = _docstring(lines, node) if python else ""
    if not found:
        found = _leading(lines, python) if node.kind == "file" else _above(lines, node.start_line - 1, python)
    return " ".join(_TAGS.sub(" ", found).split())[:MAX_LENGTH]


def first_sentence(doc: str, limit: int = 160) -> str:
    sentence = re.split(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)\s|\s[@:]\w", doc, maxsplit=1)[0]
    return sentence if len(sentence) <= limit else sentence[: limit - 3] + "..."


def _docstring(lines: Sequence[str], node: GraphNode) -> str:
    if node.kind == "file":
        at = 0
    elif node.kind in ("variable", "constant", "field"):
        at = node.end_line
    else:
        header = range(node.start_line - 1, min(node.end_line, len(lines)))
        at = next((at + 1 for at in header if _HEADER_END.search(lines[at])), len(lines))
    while at < len(lines) and lines[at].lstrip()[:1] in ("", "#"):
        at += 1
    if at >= len(lines) or not _DOCSTRING.match(lines[at]):
        return ""
    found = _DOCSTRING.match("\n".join(lines[at : at + _MAX_LINES]))
    return found[2] if found else ""


def _above(lines: Sequence[str], below: int, python: bool) -> str:
    """The comment that ends just before the line at index `below`, or before its attributes."""
    found: list[str] = []
    in_block = False
    for line in map(str.strip, reversed(lines[max(0, below - _MAX_LINES) : below])):
        if in_block or (not python and line.endswith("*/") and ("/*" not in line or line.startswith("/*"))):
            in_block = "/*" not in line
        elif not line.startswith("#" if python else "//"):
            if found or not _ATTRIBUTE.match(line):
                break
            continue
        found.append(_MARKERS.sub("", line))
    return " ".join(reversed(found))


def _leading(lines: Sequence[str], python: bool) -> str:
    """The first comment of a file that is not its licence."""
    start = re.match(r"(?:\s*#.*)*" if python else r"(?:\s*(?://.*|/\*(?s:.*?)\*/))*", "\n".join(lines[:_MAX_LINES]))
    for block in re.split(r"\n\s*\n", start[0] if start else ""):
        if block.strip() and not _LICENCE.search(block) and not block.startswith(("#!", "//go:")):
            return " ".join(_MARKERS.sub("", line.strip()) for line in block.split("\n"))
    return ""
