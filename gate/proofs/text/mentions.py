"""Finds each place outside comments where a file's text spells one of some names.

`mentions(path, text, {"close_out"})` gives, for `ticket.close_out()`, the line with `ticket.` before and `()` after.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple

from gate.languages.idioms import either, idioms
from gate.proofs.faults import Place
from gate.proofs.regions import Region, Regions
from gate.regex import lazy

_WORD = lazy(r"\w+")
_RECEIVER = lazy(r"(\w*)(?:[?!]*\.\s*|::|->)$")
_IMPORT_START = lazy(either(idioms().named_import_starts))
_IMPORT_ENDS = [lazy(each) for each in idioms().named_import_ends]
_MAX_RECEIVER_LENGTH = 60
_CONTEXT = 400
"""How many characters are kept on each side: enough for a call or an import that is laid out over several lines."""
_MAX_LINE = 2_000
"""A longer line is minified or generated."""


class Mention(NamedTuple):
    path: str
    line: int
    name: str
    before: str
    after: str
    region: Region

    @property
    def place(self) -> Place:
        return Place(self.path, self.line, self.name)

    @property
    def line_before(self) -> str:
        return self.before.rpartition("\n")[2]

    @property
    def receiver(self) -> str | None:
        """`ticket` in `ticket.close_out`; "" in `find().close_out`; None for a bare name."""
        found = None if self.before.endswith("...") else _RECEIVER.search(self.before[-_MAX_RECEIVER_LENGTH:])
        return found[1] if found else None

    @property
    def is_quoted(self) -> bool:
        """Whether the name is a whole string."""
        return self.before[-1:] in ('"', "'", "`") and self.after[:1] == self.before[-1:]

    @property
    def imported_from(self) -> str | None:
        """`../tax` in `import { vat } from "../tax"`."""
        end = next(filter(None, (each.match(self.after) for each in _IMPORT_ENDS)), None)
        return end[1] if end and _IMPORT_START.search(self.before) and not self.before.endswith(" as ") else None

    @property
    def is_import(self) -> bool:
        return bool(self.imported_from) or self.line_before.startswith("import ")

    @property
    def is_own_named_import(self) -> bool:
        """Whether it is taken by its name from a module of this repository. A default import chooses its own name."""
        is_own = (self.imported_from or "").startswith(idioms().own_import_prefixes)
        return is_own and not self.before.endswith("import ")

    @property
    def is_called(self) -> bool:
        return self.after.startswith("(")


def mentions(path: str, text: str, names: Collection[str]) -> Iterator[Mention]:
    regions, line, counted = None, 1, 0
    for word in _WORD.finditer(text):
        if word[0] not in names:
            continue
        start, end = word.span()
        line, counted = line + text.count("\n", counted, start), start
        regions = regions or Regions(path, text)
        region = regions.at(start)
        if region.part != "comment" and _line_length(text, start) <= _MAX_LINE:
            yield Mention(
                path, line, word[0], text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT], region
            )


def _line_length(text: str, offset: int) -> int:
    end = text.find("\n", offset)
    return (len(text) if end < 0 else end) - text.rfind("\n", 0, offset)
