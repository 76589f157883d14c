"""`pages:` files at which the framework starts a process because of where they stand.

`{files: "pages/(?P<url>.*)\\.tsx", exports: [default]}` makes the default export of `pages/help.tsx` the page `/help`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import FILE, WHOLE_FILE, EntryKind, Scope
from gate.frameworks.places import check_pattern
from gate.frameworks.primitive import Entry, LinkedFile, Primitive
from gate.languages import language_of
from gate.packages.paths import exists, join
from gate.regex import lazy
from gate.resolve.frameworks import Start
from gate.resolve.values import Site

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack

_GROUP = lazy(r"\(.*\)|@\w+|index")
"""A folder or file that adds nothing to the URL."""
_PARAMETER = lazy(r"\[+(?:\.\.\.)?([^]=]*)[^]]*\]+")


class Rule(Entry, frozen=True):
    files: str
    """A pattern for the whole path, which the header's `files` must cover. Its group `root` is the project's folder."""
    exports: tuple[str, ...]
    beside: tuple[str, ...] = ()
    """One of these files must stand in that folder."""
    kind: EntryKind = "route"
    label: str = ""
    """The name of the process. `{url}` is made of the group `url`: `boats/[id]/index` gives `/boats/{id}`."""

    def __post_init__(self) -> None:
        check_pattern(self.files)


class Pages(Primitive):
    def link(self, pack: Pack, file: LinkedFile) -> Iterator[Start]:
        for rule in pack.rules(Rule):
            if (found := re.fullmatch(rule.files, file.path)) is None:
                continue
            groups = found.groupdict("")
            if rule.beside and not any(exists(file.resolver, join(groups.get("root", ""), e)) for e in rule.beside):
                continue
            label = rule.label.replace("{url}", _url(groups.get("url", "")))
            for name in rule.exports:
                yield from (Start(at, rule.kind, label) for at in _exported(pack, file, name))


PRIMITIVE = Pages()


def _url(path: str) -> str:
    steps = [step for step in path.split("/") if step and not _GROUP.fullmatch(step)]
    return "/" + _PARAMETER.sub(r"{\1}", "/".join(steps))


def _exported(pack: Pack, file: LinkedFile, name: str) -> Iterator[int]:
    """The symbol of an export. The file stands for one that it only passes on."""
    export = x.Attr(x.Table(language_of(pack.family).export_table), name, x.VALUE)
    for target in file.resolver.find(export, Site(file.path, Scope(FILE))).targets[:1]:
        is_own = target.decl.path == file.path and target.decl.symbol != WHOLE_FILE
        yield file.index_of.get(target.decl.symbol, 0) if is_own else 0
