"""One template while it is read. All of it belongs to the file, which is its only symbol.

For `{% include "row.html" %}`, `use_template("row.html", 11, {})` records the dependency and passes the values on.
"""

from __future__ import annotations

from collections.abc import Mapping
from hashlib import blake2b

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import EXISTS, FILE, USES, WHOLE_FILE, Decl, Facts, Fingerprint, Kind, Ref, RefKind, Scope, Symbol
from gate.languages.templates import keys, lookup
from gate.syntax.embedded import Positions, Span, conflicts
from gate.syntax.markup import digest

_MAX_PASSED_SIZE = 40
"""Parts of an expression that are kept for a value which is passed to another template."""


class Reading:
    def __init__(self, family: str, text: str) -> None:
        self.family, self.source = family, text.encode()
        self._positions, self._scope = Positions(self.source), Scope(FILE)
        self._refs: list[Ref] = []
        self._decls = [Decl(keys.DEFINED, EXISTS, "marker", self._scope)]
        self._unread = conflicts(self.source)
        self.comments: list[Span] = []
        self.blocks: list[dict[str, Expr]] = [{}]
        """The variables of each open block, innermost last."""

    def local(self, name: str) -> Expr | None:
        return next((block[name] for block in reversed(self.blocks) if name in block), None)

    def refer(self, expr: Expr, offset: int, kind: RefKind = USES) -> Expr:
        row, column = self._positions.point(offset)
        self._refs.append(Ref(0, kind, expr, self._scope, row + 1, column))
        return expr

    def member(self, base: Expr, name: str, offset: int) -> Expr:
        return x.Intrinsic(lookup.CALLED, (self.refer(x.Attr(base, name), offset),))

    def define(self, name: str, kind: Kind) -> None:
        self._decls.append(Decl(keys.DEFINED, name, kind, self._scope, symbol=WHOLE_FILE))

    def use_template(self, name: str, offset: int, values: Mapping[str, Expr], is_optional: bool = False) -> Expr:
        """`values` may hold `keys.USER`, to pass on all that this template is given."""
        for key, value in values.items():
            table = keys.values_table(self.family, name)
            self._decls.append(Decl(table, key, "marker", self._scope, x.bounded(value, _MAX_PASSED_SIZE)))
        used = self.refer(lookup.template(name), offset)
        self._refs[-1].guarded = is_optional
        return used

    def visible(self) -> dict[str, Expr]:
        """All that an included template sees."""
        return {keys.USER: UNKNOWN} | {name: value for block in self.blocks for name, value in block.items()}

    def cannot_read(self, start: int, end: int) -> None:
        self._unread.append(self._positions.lines(start, end))

    def facts(self, is_html: bool, with_fingerprints: bool) -> Facts:
        lines = max(self.source.count(b"\n") + (not self.source.endswith(b"\n")), 1)
        gap = f"syntax error at line {self._unread[0][0]}" if self._unread else ""
        facts = Facts([Symbol("", "", "file", 1, lines)], self._decls, self._refs, gap=gap, unread=self._unread)
        facts.markup = [(1, lines)]
        if with_fingerprints:
            # In text, such as an email or a configuration file, layout counts too.
            body = digest(self.source, self.comments).encode() if is_html else blake2b(self.source).digest()
            facts.fingerprints = [Fingerprint(b"", body, len(self.source.split()), (b"", body))]
        return facts
