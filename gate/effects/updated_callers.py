"""Finds the dependents whose every reference to a changed symbol the same change wrote.

`wrap("home")` became `wrap("home", 200)`, so its author has seen it. An edit elsewhere in that caller shows nothing.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping

from gate.diff.drift import Drift
from gate.diff.outlines import Item, Version
from gate.effects.classify import Judged
from gate.effects.drafts import line_starts
from gate.facts import exprs as x
from gate.facts.file import BINDS, IMPORTS, Ref
from gate.index.keys import key
from gate.text import decode

_LAYOUT = re.compile(rb"\s+|,(?=\s*[)\]}])|[\"'`;]")
"""What a formatter may change."""
_COMMENT_OR_STRING = re.compile(rb""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|((?://|#)[^\n]*|/\*.*?\*/)""", re.DOTALL)
_LONGEST_CALL = 2_000
"""Bytes of a call's arguments that are compared."""


class UpdatedCallers:
    def __init__(self, drift: Drift, effects: Mapping[str, Judged]) -> None:
        self._drift, self._effects = drift, effects
        self._texts: dict[Version, tuple[bytes, list[int]]] = {}
        self._names: dict[tuple[int, int], set[str]] = {}
        """By the keys of an edge's two ends: how the source spells the target."""
        for edge in drift.head.edges_from(drift.diff.new_files):
            self._names.setdefault((edge.source, edge.target), set()).add(edge.name)

    def is_updated(self, dependent: str, symbol: str) -> bool:
        """A reference that only dispatch or an import joins to the symbol does not spell it, and is never updated."""
        edit, judged = self._drift.diff.edits.get(dependent), self._effects.get(dependent)
        names = self._names.get((key(dependent), key(symbol)))
        if edit is None or edit.new is None or judged is None or not names or judged.effect == "neutral":
            return False
        now = self._spelled(edit.new, names)
        return bool(now) and not (edit.old and now & self._spelled(edit.old, names))

    def _spelled(self, item: Item, names: set[str]) -> Counter[object]:
        """A symbol's references by these names, each as what would have to be edited for it to be rewritten."""
        refs = [ref for name in names for ref in item.version.references(item.id, name)]
        return Counter(self._written(item.version, ref) for ref in refs if ref.kind not in (IMPORTS, BINDS))

    def _written(self, version: Version, ref: Ref) -> object:
        """For a call: its name, its arguments and whether it is awaited. For any other use, the name and its line."""
        if version not in self._texts:
            source = decode(self._drift.head.reader.content(version.source.blob)).encode()
            self._texts[version] = source, line_starts(source)
        source, starts = self._texts[version]
        start = starts[ref.line - 1] + ref.column
        if type(ref.expr) is x.Call:
            code = _through_arguments(_without_comments(source[start : start + _LONGEST_CALL]))
        else:
            code = _without_comments(source[starts[ref.line - 1] : starts[ref.line]])
        return x.last_name(ref.expr), _LAYOUT.sub(b"", code), ref.usage if type(ref.expr) is x.Call else None


def _without_comments(code: bytes) -> bytes:
    return _COMMENT_OR_STRING.sub(lambda found: b"" if found[1] else found[0], code)


def _through_arguments(code: bytes) -> bytes:
    """`wrap(a, f(b))` of `wrap(a, f(b)).text`. Without brackets after the name, as for `<Row />`, the first line."""
    if not re.match(rb"[\w$]+\s*(?:<[^()]*>|::<[^()]*>|!|\?\.)?\s*[({]", code):
        return code.partition(b"\n")[0]
    depth = 0
    for found in re.finditer(rb"[({]|[)}]", code):
        depth += 1 if found[0] in b"({" else -1
        if depth == 0:
            return code[: found.end()]
    return code
