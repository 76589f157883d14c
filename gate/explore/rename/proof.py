"""Resolves the renamed tree in memory, and accepts a rename only if every reference still means what it meant.

Renaming `total` to `amount` is refused in `def pay(amount): return total()`,
because the call would then mean the parameter.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from gate.errors import UsageError
from gate.explore.rename.document import Document, Mention
from gate.explore.rename.sites import Sites
from gate.facts.file import table_key
from gate.index import rows
from gate.index.graph import Graph
from gate.languages import language_of
from gate.languages.renaming import Part, Spot
from gate.proofs.inspection import link_and_inspect
from gate.resolve.resolver import Resolver
from gate.resolve.view import Entries, encode_decl

_MAX_LISTED = 10


class _Overlay:
    """The stored declarations, with those of the edited files replaced."""

    def __init__(self, stored: Entries, before: Iterable[Document], after: Iterable[Document]) -> None:
        self._stored = stored
        self._gone = {data for document in before for _, _, data in _published(document)}
        self._added: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for document in after:
            for table, name, data in _published(document):
                self._added[table][name].append(data)

    def get(self, table: str, name: str) -> Sequence[str]:
        kept = [data for data in self._stored.get(table, name) if data not in self._gone]
        return kept + self._added.get(table, {}).get(name, [])

    def names(self, table: str) -> Iterable[str]:
        return {*self._stored.names(table), *self._added.get(table, ())}


def _published(document: Document) -> Iterator[tuple[str, str, str]]:
    for decl in language_of(document.source.dialect.family).publish(document.path, document.facts):
        yield decl.table, decl.name, encode_decl(decl).decode()


def edited(lines: Sequence[bytes], edits: Mapping[Spot, Part], old: str, new: str) -> list[bytes]:
    result = list(lines)
    for (line, column), part in sorted(edits.items(), key=lambda each: each[0], reverse=True):
        text = result[line - 1]
        result[line - 1] = text[:column] + part.spelled(old, new).encode() + text[column + len(old.encode()) :]
    return result


def prove(graph: Graph, family: str, files: Sequence[Sites], old: str, new: str) -> None:
    """Raise UsageError unless the edits keep every meaning. `files` are all those that hold either name.

    A reference may reach the symbol through another binding that is spelled the same, such as a default import or a
    local variable. Such a reference loses its meaning when it is edited, so that edit is taken back.
    """
    stored = graph.entries()
    meant = {each.document.path: each.document.mentions(graph.resolver(family), (old, new)) for each in files}
    while True:
        after = {each.document.path: _renamed(each, old, new) for each in files}
        touched = [each.document for each in files if each.edits]
        resolver = rows.Resolvers(_Overlay(stored, touched, [after[each.path] for each in touched]))(family)
        former = {now: was for each in touched for now, was in zip(after[each.path].ids, each.ids, strict=True)}
        wrong = []
        for each in files:
            path = each.document.path
            was, now = (
                _targets(meant[path].items(), {}),
                _targets(_moved_back(each, after[path], resolver, old, new), former),
            )
            wrong += [
                (each, spot, was.get(spot), now.get(spot))
                for spot in sorted({*was, *now})
                if was.get(spot) != now.get(spot)
            ]
        if not [spot for each, spot, _, _ in wrong if each.keep(spot)]:
            break
    problems = [f"{each.document.path}:{spot[0]}: {_difference(was, now)}" for each, spot, was, now in wrong]
    for each in files:
        problems += _clashes(each.document, after[each.document.path], new)
        problems += _new_faults(graph.resolver(family), each.document, resolver, after[each.document.path])
    if problems:
        problems = list(dict.fromkeys(problems))
        lines = [f"  {each}" for each in problems[:_MAX_LISTED]]
        more = [f"  and {len(problems) - _MAX_LISTED} more"] * (len(problems) > _MAX_LISTED)
        head = f"'{new}' collides with another name, or cannot be used everywhere. No file was changed."
        raise UsageError("\n".join([head, *lines, *more]))


def _renamed(sites: Sites, old: str, new: str) -> Document:
    before = sites.document
    if not sites.edits:
        return before
    data = b"\n".join(edited(before.lines, sites.edits, old, new))
    facts = rows.parse(before.source, data)
    if facts.unread != before.facts.unread:
        raise UsageError(f"with the name '{new}', {before.path} would have a {facts.gap}. No file was changed.")
    if len(facts.symbols) != len(before.facts.symbols):
        raise UsageError(f"'{new}' collides with another definition in {before.path}. No file was changed.")
    return Document(before.source, facts, data.decode())


def _moved_back(
    sites: Sites, after: Document, resolver: Resolver, old: str, new: str
) -> Iterator[tuple[Spot, Sequence[Mention]]]:
    """The mentions in the edited file, each at the place that it had before."""
    by_line: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for line, column in sorted(sites.edits):
        by_line[line].append((column, len(sites.edits[line, column].spelled(old, new).encode())))
    for (line, column), found in after.mentions(resolver, (old, new)).items():
        for start, width in by_line.get(line, ()):
            if column > start:
                column = start if column < start + width else column - width + len(old.encode())
        yield (line, column), found


def _targets(mentions: Iterable[tuple[Spot, Sequence[Mention]]], former: Mapping[str, str]) -> dict[Spot, set[str]]:
    found: dict[Spot, set[str]] = defaultdict(set)
    for spot, each in mentions:
        found[spot] |= {former.get(target, target) for mention in each for target in mention.targets}
    return found


def _difference(was: set[str] | None, now: set[str] | None) -> str:
    if was is None:
        return "a local name would lose its definition"
    before = f"a reference to {min(was - (now or set()) or was)}" if was else "a reference to something else"
    return f"{before} would mean {min(now - was)}" if now and now - was else f"{before} would no longer reach it"


def _clashes(before: Document, after: Document, new: str) -> Iterator[str]:
    """A renamed import beside a name that the file already has, even one that it does not use."""
    had, has = (
        Counter(table_key(d.table, each.path) for d in each.facts.decls if d.name == new) for each in (before, after)
    )
    if any(has[table] > count for table, count in had.items()):
        yield f"{before.path} already has a '{new}'"


def _new_faults(resolver: Resolver, before: Document, renamed: Resolver, after: Document) -> Iterator[str]:
    _, old_faults = link_and_inspect(resolver, before.path, before.facts)
    _, new_faults = link_and_inspect(renamed, after.path, after.facts)
    known = {(fault.line, fault.rule) for fault in old_faults}
    for fault in new_faults:
        if (fault.line, fault.rule) not in known:
            yield f"{after.path}:{fault.line}: it would break ({fault.rule}, '{fault.name}')"
