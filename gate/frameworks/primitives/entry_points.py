"""`entry_points:` where the framework starts a process, told by a decorator, a base or a file's place.

`{kind: command, bases: [django.core.management.BaseCommand], members: [handle]}` makes each `handle` one.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts.file import EntryKind
from gate.frameworks import places, stubs
from gate.frameworks.primitive import Entry, LinkedFile, Primitive
from gate.resolve.frameworks import Start

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack


class Rule(Entry, frozen=True):
    kind: EntryKind
    decorated: tuple[str, ...] = ()
    bases: tuple[str, ...] = ()
    files: str = ""
    """A pattern found in the path. The header's `files` must cover it too, unless such files import the framework."""
    members: tuple[str, ...] = ()
    """The methods of a class with one of `bases`, or the top-level names of one of `files`."""

    def __post_init__(self) -> None:
        places.check_pattern(self.files)
        if not self.decorated and not (self.members and (self.bases or self.files)):
            raise ValueError("an entry needs `decorated`, or `members` with `bases` or `files`")


class EntryPoints(Primitive):
    def link(self, pack: Pack, file: LinkedFile) -> Iterator[Start]:
        for rule in pack.rules(Rule):
            if not rule.files or re.search(rule.files, file.path):
                yield from (Start(at, rule.kind) for at in _starts(rule, file) if at)


PRIMITIVE = EntryPoints()


def _starts(rule: Rule, file: LinkedFile) -> Iterator[int]:
    resolver = file.resolver
    for place in places.spelled(places.Where(decorated=rule.decorated), file.facts) if rule.decorated else ():
        assert place.decl is not None
        found = resolver.find(stubs.applied(place.expr), file.site(place.decl))
        if stubs.matches(rule.decorated, stubs.found_names(resolver, found)):
            yield file.index_of.get(place.symbol, 0)
    holders = {0}
    if rule.bases:
        derived = [decl for decl, type_ in file.types if stubs.matches(rule.bases, stubs.type_names(resolver, type_))]
        holders = {file.index_of[decl.symbol] for decl in derived if decl.symbol}
    for at, symbol in enumerate(file.facts.symbols) if holders else ():
        if symbol.parent in holders and stubs.matches(rule.members, [symbol.name]):
            yield at
