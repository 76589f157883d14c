"""The doc comment of a symbol, read from the lines around its definition."""

from __future__ import annotations

import re
from collections.abc import Sequence

from gate.index.graph import Graph, GraphNode
from gate.languages.doc_comments import MAX_LINES, DocComments, doc_comments_of
from gate.regex import lazy
from gate.text import decode

MAX_LENGTH = 1_000
_ATTRIBUTE = lazy(r"@\w|#\[|\[\w.*\]$|template\s*<")
_MARKERS = lazy(r"^(?:/\*+!?|//[/!]*|#:?|\*+(?!/))|\*+/$")
_TAGS = lazy(r"</?(?:summary|remarks|para|p|c|code|returns|param|typeparam|inheritdoc)\b[^>]*>")
_LICENCE = lazy(r"copyright|spdx-|licen[sc]ed? ", re.IGNORECASE)


def source_lines(graph: Graph, path: str) -> list[str]:
    blob = graph.reader.repo.blob_at(graph.snapshot, path)
    return decode(graph.reader.content(blob)).split("\n") if blob else []


def doc_comment(lines: Sequence[str], node: GraphNode) -> str:
    """Its words on one line, or nothing."""
    style = doc_comments_of(node.family)
    found = style.docstring(lines, node.kind, node.start_line, node.end_line)
    if not found:
        found = _leading(lines, style) if node.kind == "file" else _above(lines, node.start_line - 1, style)
    return " ".join(_TAGS.sub(" ", found).split())[:MAX_LENGTH]


def first_sentence(doc: str, limit: int = 160) -> str:
    sentence = re.split(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)\s|\s[@:]\w", doc, maxsplit=1)[0]
    return sentence if len(sentence) <= limit else sentence[: limit - 3] + "..."


def _above(lines: Sequence[str], below: int, style: DocComments) -> str:
    """The comment that ends just before the line at index `below`, or before its attributes."""
    found: list[str] = []
    in_block = False
    for line in map(str.strip, reversed(lines[max(0, below - MAX_LINES) : below])):
        ends_block = line.endswith("*/") and ("/*" not in line or line.startswith("/*"))
        if in_block or (style.has_block_comments and ends_block):
            in_block = "/*" not in line
        elif not line.startswith(style.line_comment):
            if found or not _ATTRIBUTE.match(line):
                break
            continue
        found.append(_MARKERS.sub("", line))
    return " ".join(reversed(found))


def _leading(lines: Sequence[str], style: DocComments) -> str:
    """The first comment of a file that is not its licence."""
    comment = re.escape(style.line_comment) + ".*" + (r"|/\*(?s:.*?)\*/" if style.has_block_comments else "")
    start = re.match(rf"(?:\s*(?:{comment}))*", "\n".join(lines[:MAX_LINES]))
    for block in re.split(r"\n\s*\n", start[0] if start else ""):
        if block.strip() and not _LICENCE.search(block) and not block.startswith(("#!", *style.directives)):
            return " ".join(_MARKERS.sub("", line.strip()) for line in block.split("\n"))
    return ""
