"""How a language writes its documentation. One that differs from C has `DOC_COMMENTS` in its own `doc_comments.py`.

doc_comments_of("java").line_comment    # "//"
doc_comments_of("python").line_comment  # "#"
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from gate.languages import optional_part

MAX_LINES = 200
"""No more of a comment is read."""


class DocComments:
    line_comment = "//"
    has_block_comments = True
    """It has `/* ... */`."""
    directives: tuple[str, ...] = ()
    """How the comments start that speak to a tool and document nothing."""

    def docstring(self, lines: Sequence[str], kind: str, start_line: int, end_line: int) -> str:
        """The documentation of a symbol that is not written as a comment, or nothing."""
        return ""


@cache
def doc_comments_of(family: str) -> DocComments:
    return optional_part(family, "doc_comments", DocComments())
