"""What `rename` must know of markup, whichever language's code it holds.

Renaming `Card` changes `</Card>` with `<Card>`. The shorthand `<a {href}>` is also an attribute's name, so it stops.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from gate.errors import UsageError
from gate.languages.renaming import FileRename, Part, Spot
from gate.regex import lazy

_IN_A_TAG = rb"<[A-Za-z](?:[^<>]|=>)*\s"
_BRACED = lazy(_IN_A_TAG + rb"\{\Z")
_DIRECTIVE = lazy(_IN_A_TAG + rb"(?:v-bind|bind|class|style)?:\Z")
_LINES_OF_A_TAG = 40
"""How far back the start of a tag is sought."""


def companions(rename: FileRename, spot: Spot) -> Iterator[tuple[Spot, Part]]:
    lines, (line, column) = rename.document.lines, spot
    before = b"\n".join([*lines[max(line - _LINES_OF_A_TAG, 0) : line - 1], lines[line - 1][:column]])
    after = lines[line - 1][column + len(rename.old.encode()) :]
    is_braced = after.startswith(b"}") and _BRACED.search(before)
    if is_braced or (not re.match(rb"[\w.|-]*\s*=", after) and _DIRECTIVE.search(before)):
        raise UsageError(
            f"{rename.document.path}:{line} has `{rename.old}` as both an attribute and its value."
            " Write the two out there, and try again."
        )
    if opening := re.search(rb"<([\w.]*)\Z", before):
        closing = b"</" + opening[1]
        yield from (
            (each, Part.WHOLE) for each in rename.occurrences if lines[each[0] - 1].endswith(closing, 0, each[1])
        )
