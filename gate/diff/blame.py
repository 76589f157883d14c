"""Puts each reference that was not edited, and means something else now, down to the edit that caused that.

`rate` is deleted from tax.py, and `total` still calls it:
ledger.first_hops["tax.py::rate"] gains shop.py::total, although the head has no edge between them.
"""

from __future__ import annotations

from typing import NamedTuple

from msgspec.structs import replace

from gate.diff.ledger import Ledger
from gate.diff.outlines import Pair, Version
from gate.diff.references import ReferenceDiff
from gate.facts.exprs import spelling
from gate.facts.file import BINDS, IMPORTS, REQUESTS, STAR
from gate.index.graph import Link
from gate.index.keys import key
from gate.languages import dialect_of
from gate.model import path_of
from gate.packages.conventions import OPTION


def blame_references(references: ReferenceDiff, ledger: Ledger) -> None:
    """Make the source of each lost or gained edge, if its text stayed, a dependent of the edit that caused it."""
    edits, rerouters = ledger.edits, _Rerouters(references, ledger)
    for link, target_now in references.lost:
        still_imports = link.kind == IMPORTS and (key(link.source), link.name) in references.imports_at_head
        if link.kind in (BINDS, REQUESTS) or still_imports:
            continue
        if (written := _still_written(references, link)) is not None:
            # An edit of the target's body alone cannot have led the reference away, so other causes go first.
            target = next((id_ for id_ in (link.target, target_now) if id_ and id_ in edits), "")
            blamed = [target] if target and edits[target].kind != "body" else rerouters.of(link) or [target]
            for id_ in filter(None, blamed):
                ledger.first_hops[id_].append(written)
    for link in references.gained:
        if link.kind not in (BINDS, IMPORTS) and _was_written(references, link):
            for id_ in [link.target] if references.is_new(link.target) else rerouters.of(link):
                ledger.first_hops[id_].append(link)


def blame_overrides(references: ReferenceDiff, ledger: Ledger) -> None:
    """Callers of a base method depended on an override that is gone, and depend on one that an old type gains."""
    diff, floor = references.diff, references.floor
    methods = {id_: edit for id_, edit in ledger.edits.items() if edit.item.symbol.kind in ("method", "property")}
    gone = [id_ for id_, edit in methods.items() if edit.new is None or edit.kind == "moved"]
    added = [id_ for id_, edit in methods.items() if edit.old is None and not references.is_new(edit.item.parent.id)]
    moved_to = [diff.successor[id_].id for id_ in gone if id_ in diff.successor]
    now = references.head.links(floor, targets=[*added, *moved_to]) if added or moved_to else []
    reached = {(link.source, link.target) for link in now}
    for link in references.base.links(floor, targets=gone) if gone else ():
        source = diff.at_head(link.source)
        is_unedited_caller = link.dispatch and source not in ledger.edits
        if source and is_unedited_caller and (source, diff.at_head(link.target)) not in reached:
            ledger.first_hops[link.target].append(replace(link, source=source))
    for link in now:
        if link.dispatch and link.target in added and not references.is_new(link.source):
            ledger.first_hops[link.target].append(link)


def _still_written(references: ReferenceDiff, link: Link) -> Link | None:
    """A lost reference at its line in the head, unless the change took it out."""
    pair = references.diff.new_files.get(path_of(link.source))
    if pair is None or pair.new is None:
        return link
    old = references.at_base(link.source)
    assert old is not None
    spellings = {spelling(ref.expr) for ref in old.version.references(old.id, link.name) if ref.line == link.line}
    lines = [ref.line for ref in pair.new.references(link.source, link.name) if spelling(ref.expr) in spellings]
    return replace(link, line=min(lines)) if lines else None


def _was_written(references: ReferenceDiff, link: Link) -> bool:
    """Whether a gained edge comes from a reference that was already there."""
    if path_of(link.source) not in references.diff.new_files:
        return True
    old = references.at_base(link.source)
    return old is not None and bool(old.version.references(old.id, link.name))


def _settings(version: Version) -> list[tuple[str, tuple[str, ...]]]:
    """What a source file says about resolution, as a bundler's configuration does with its aliases."""
    return [(decl.name, decl.data) for decl in version.facts.decls if decl.name.startswith(OPTION)]


class _ImportEdits(NamedTuple):
    """What changed among one file's imports and re-exports."""

    targets: set[str]
    """The ids that they lead to on one side only."""
    names: set[str]


class _Rerouters:
    """Finds the changed files that can have led an untouched reference elsewhere."""

    def __init__(self, references: ReferenceDiff, ledger: Ledger) -> None:
        self._references, self._ledger = references, ledger
        self._import_edits: dict[str, _ImportEdits] = {}

    def of(self, link: Link) -> list[str]:
        """The files with an edited re-export, which then count as edited. Without any, the edited configuration."""
        edits, path = self._ledger.edits, path_of(link.source)
        if link.source in edits or (dialect := dialect_of(path)) is None:
            return []
        names = {link.name, link.target.rpartition("::")[2].partition(".")[0]}
        reexporting, configs = [], []
        for pair in self._references.diff.pairs:
            side = pair.new or pair.old
            if side is None or side.source.dialect.family != dialect.family or side.path == path:
                continue
            if side.source.dialect.config:
                configs += [side.path] if side.path in edits else []
            elif pair.old and pair.new and _settings(pair.old) != _settings(pair.new):
                configs.append(self._ledger.file_changed(pair))
            elif pair.old and pair.new and self._reroutes(pair, pair.new.path, names, link.target):
                reexporting.append(self._ledger.file_changed(pair))
        return reexporting or configs

    def _reroutes(self, pair: Pair, path: str, names: set[str], target: str) -> bool:
        """Whether an imported file's edited re-exports lead to `target`, or pass on one of `names` from its file."""
        edited = self._import_edits_of(pair, path)
        if not edited.names or key(path) not in self._references.imported_at_base:
            return False
        if target in edited.targets or STAR in edited.names:
            return True
        return not names.isdisjoint(edited.names) and path_of(target) in {*map(path_of, edited.targets), path}

    def _import_edits_of(self, pair: Pair, path: str) -> _ImportEdits:
        if path not in self._import_edits:
            links = [*[each.link for each in self._references.lost], *self._references.gained]
            targets: set[str] = {each.target for each in links if each.source == path and each.kind in (BINDS, IMPORTS)}
            self._import_edits[path] = _ImportEdits(targets, pair.rebound_names())
        return self._import_edits[path]
