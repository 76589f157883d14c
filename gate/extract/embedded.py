"""What an extractor keeps about the markup of a component file, whatever language its code is in.

In `<trail-card>`, `markup.refer(Name("TrailCard"), 1)` records a reference that no syntax node spells.
"""

from __future__ import annotations

from collections.abc import Iterable

from gate.extract.context import Context
from gate.facts.exprs import Expr
from gate.facts.file import USES, WHOLE_FILE, Decl, Ref, RefKind
from gate.syntax.embedded import Snippets, Span, conflicts
from gate.syntax.errors import LineRange, unread_lines


class Markup:
    def __init__(self, cx: Context, source: bytes) -> None:
        self._cx, self.source = cx, source
        self.snippets = Snippets(cx.grammar, source)
        self.lines: list[LineRange] = []
        """Where markup stands inside code, as an inline template does."""
        self._unread: list[LineRange] = []

    def refer(self, expr: Expr, offset: int, kind: RefKind = USES) -> Expr:
        cx, (row, column) = self._cx, self.snippets.positions.point(offset)
        cx.refs.append(Ref(cx.owner, kind, expr, cx.scope, row + 1, column, cx.guarded > 0))
        return expr

    def cannot_read(self, start: int, end: int) -> None:
        self._unread.append(self.snippets.positions.lines(start, end))

    def unread(self) -> list[LineRange]:
        """The lines that could not be read, of the markup and of the code."""
        return sorted({*self._unread, *conflicts(self.source), *unread_lines(self._cx.root)})

    def text(self, start: int, end: int) -> str:
        return self.source[start:end].decode(errors="replace")

    def lines_outside(self, code: Iterable[Span]) -> list[LineRange]:
        """The lines that hold nothing of the `code` spans."""
        found, line, lines = [], 1, self.snippets.positions.lines
        for first, last in sorted([lines(*span) for span in code]):
            found.append((line, first - 1))
            line = last + 1
        found.append((line, self.source.count(b"\n") + 1))
        return [(first, last) for first, last in found if first <= last]


def as_whole_file(decl: Decl) -> Decl:
    """Make the file itself the symbol of a declaration, so that its users depend on the file."""
    decl.symbol = WHOLE_FILE
    return decl
