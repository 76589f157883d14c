"""Finds a symbol's docstring in the lines of its file.

The string after `def total():` documents the function, and the string after `RATE = 2` the variable.
"""

import re
from collections.abc import Sequence

from gate.languages.doc_comments import MAX_LINES, DocComments
from gate.regex import lazy

_DOCSTRING = lazy(r"""\s*[rRuU]?(\"\"\"|'''|"|')(.*?)(?:\1|\Z)""", re.DOTALL)
_HEADER_END = lazy(r":\s*(?:#.*)?$")


class PythonDocComments(DocComments):
    line_comment = "#"
    has_block_comments = False

    def docstring(self, lines: Sequence[str], kind: str, start_line: int, end_line: int) -> str:
        if kind == "file":
            at = 0
        elif kind in ("variable", "constant", "field"):
            at = end_line
        else:
            header = range(start_line - 1, min(end_line, len(lines)))
            at = next((at + 1 for at in header if _HEADER_END.search(lines[at])), len(lines))
        while at < len(lines) and lines[at].lstrip()[:1] in ("", "#"):
            at += 1
        if at >= len(lines) or not _DOCSTRING.match(lines[at]):
            return ""
        found = _DOCSTRING.match("\n".join(lines[at : at + MAX_LINES]))
        return found[2] if found else ""


DOC_COMMENTS = PythonDocComments()
