"""References whose meaning changed between base and head, and the changed symbol that each is put down to."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from gate.diff.changes import Diff, Edit
from gate.diff.outlines import Item, Pair, Version
from gate.diff.outside_imports import Imports, changed_users, has_changed_wildcard, is_retargeted
from gate.facts import exprs as x
from gate.facts.exprs import spelling as spelling
from gate.facts.file import BINDS, CALLS, IMPORTS, PROTOTYPE, STAR, TYPE_KINDS, USES, Decl, symbol_id
from gate.index.graph import Graph, Link
from gate.index.keys import key
from gate.languages import dialect_of, language_of
from gate.model import path_of

_EdgeRow = tuple[int, int, str, float, int, str]


class Lost(NamedTuple):
    """An edge of the base that the head lacks. Its source has its id at the head."""

    link: Link
    target_now: str | None


class Drift:
    """It adds to `diff.edits` the symbols and files that changed in meaning though not in text."""

    def __init__(self, diff: Diff, base: Graph, head: Graph, resolved: Sequence[str], floor: float) -> None:
        self.diff, self.base, self.head, self.floor = diff, base, head, floor
        self.first_hops: dict[str, list[Link]] = defaultdict(list)
        """By changed id: dependents that the head's graph does not link to it."""
        self.by_name_only: set[str] = set()
        """Changed files whose change reaches the users of some names, and not every importer."""
        self.predecessor = {new.id: old for old, new in diff.successor.items()}
        self._bound: dict[str, set[str]] = {}
        self._rebound: dict[str, set[str]] = {}
        self.old_edges = base.edges_from(resolved)
        self.lost, self.gained = self._differences(self.old_edges, head.edges_from(resolved))
        for pair in diff.pairs:
            if pair.old is not None and pair.new is not None:
                self._rebound_symbols(pair, pair.old, pair.new)
                imports = Imports(pair.old, base), Imports(pair.new, head)
                self._rebound_outside(pair, *imports)
                self._changed_offer(pair, *imports)
        self._rebound_by_surroundings()
        self._attribute()

    def _differences(self, olds: list[_EdgeRow], news: list[_EdgeRow]) -> tuple[list[Lost], list[Link]]:
        renamed = {key(old): key(new.id) for old, new in self.diff.successor.items() if old != new.id}
        before = {(renamed.get(row[0], row[0]), renamed.get(row[1], row[1]), row[2] == BINDS) for row in olds}
        after = {(row[0], row[1], row[2] == BINDS) for row in news if row[3] >= self.floor}
        lost = [
            row
            for row in olds
            if row[3] >= self.floor
            and (renamed.get(row[0], row[0]), renamed.get(row[1], row[1]), row[2] == BINDS) not in after
        ]
        gained = [row for row in news if row[3] >= self.floor and (row[0], row[1], row[2] == BINDS) not in before]
        found = []
        for link in _links(self.base, lost):
            if (source := self.diff.at_head(link.source)) is not None:
                now = Link(source, link.target, link.kind, link.confidence, False, link.line, link.name)
                found.append(Lost(now, self.diff.at_head(link.target)))
        self._imported = {(row[0], row[5]) for row in news if row[2] == IMPORTS}
        self._import_targets = {row[1] for row in olds if row[2] == IMPORTS}
        return found, _links(self.head, gained)

    def _is_new(self, head_id: str) -> bool:
        return path_of(head_id) in self.diff.new_files and head_id not in self.predecessor

    # Symbols whose text stayed and whose names now mean something else

    def _rebound_symbols(self, pair: Pair, old: Version, new: Version) -> None:
        names = pair.rebound_names()
        if not names:
            return
        changed = {each.link.source for each in self.lost if each.target_now and each.link.kind not in (IMPORTS, BINDS)}
        changed |= {
            each.source for each in self.gained if each.kind not in (IMPORTS, BINDS) and not self._is_new(each.target)
        }
        for ref in new.facts.refs:
            id_ = new.ids[ref.owner]
            root = ref.expr.callee if type(ref.expr) is x.Call else ref.expr
            if type(root) is not x.Name or ref.kind in (IMPORTS, BINDS) or id_ in self.diff.edits or self._is_new(id_):
                continue
            if id_ in changed and (root.name in names or STAR in names):
                before = self.predecessor[id_]
                if path_of(before) == old.path:
                    self.diff.edits[id_] = Edit("body", Item(old, old.ids.index(before)), Item(new, ref.owner))

    def _rebound_by_surroundings(self) -> None:
        """A move, an include or a using-directive can give a name another meaning, while its old one is still there."""
        lost = {(link.source, link.name) for link, target_now in self.lost if target_now}
        for link in self.gained:
            before = self.predecessor.get(link.source)
            if before is None or link.kind in (IMPORTS, BINDS) or (link.source, link.name) not in lost:
                continue
            old, new = self.diff.old_files[path_of(before)].old, self.diff.successor[before]
            assert old is not None
            if link.source in self.diff.edits or self._is_new(link.target):
                continue
            if before != link.source or old.surroundings != new.version.surroundings:
                self.diff.edits[link.source] = Edit("body", Item(old, old.ids.index(before)), new)

    def _rebound_outside(self, pair: Pair, old: Imports, new: Imports) -> None:
        if pair.old is None or pair.new is None:
            return
        owners = set(changed_users(old, new, pair.rebound_names()))
        for at in sorted(owners | {0} if has_changed_wildcard(old, new) else owners):
            id_ = pair.new.ids[at]
            before = self.predecessor.get(id_, "")
            if id_ not in self.diff.edits and path_of(before) == pair.old.path:
                self.diff.edits[id_] = Edit("body", Item(pair.old, pair.old.ids.index(before)), Item(pair.new, at))

    # Files that offer other files something else

    def _changed_offer(self, pair: Pair, imported: Imports, imports: Imports) -> None:
        """A dropped or retargeted re-export, or an edited prototype, changes the file for that name's users."""
        old, new = imported.version, imports.version
        names = pair.rebound_names()
        reexports = language_of(old.source.dialect.family).reexports
        offered = {
            (decl.table, decl.name) for decl in new.facts.decls if decl.kind != "alias" or reexports(new.path, decl)
        }
        retargeted = {each.link.name for each in self.lost if each.link.source == new.path and each.target_now}
        for decl in old.facts.decls:
            if decl.kind in ("alias", "module") and not decl.symbol and reexports(old.path, decl):
                dropped = (decl.table, decl.name) not in offered and (decl.table, STAR) not in offered
                of_own = type(decl.value) is x.Name and self.diff.at_head(f"{old.path}::{decl.value.name}") is None
                if (dropped and not of_own) or (decl.name in names and x.last_name(decl.value) in retargeted):
                    self._file_changed(pair)
                elif decl.name in names and is_retargeted(imported, imports, decl.name):
                    self.first_hops[self._file_changed(pair)] += self._users_by_name(new.path, decl.name)
        edited = {
            decl.name for decl in old.facts.decls if decl.flags & PROTOTYPE and _shape(decl) not in self._prototypes
        }
        for name in sorted(edited):
            self._prototype_changed(pair, old, new, name)

    @cached_property
    def _prototypes(self) -> set[object]:
        """Those of the changed files at the head. One that only moved to another header is still among them."""
        decls = [decl for pair in self.diff.pairs if pair.new is not None for decl in pair.new.facts.decls]
        return {_shape(decl) for decl in decls if decl.flags & PROTOTYPE}

    def _prototype_changed(self, pair: Pair, old: Version, new: Version, name: str) -> None:
        """It reaches the users of its definition or, if a library has that, the includers that spell its name."""
        was, now = _definitions(self.base, old.path, name), _definitions(self.head, new.path, name)
        if defined := (was & now) - self.diff.edits.keys():
            self.first_hops[self._file_changed(pair)] += self.head.links(self.floor, targets=defined)
        elif not was and not now and _announces_a_value(old, name):
            self.first_hops[self._file_changed(pair)] += self._users_by_name(new.path, name, through_importers=True)

    def _users_by_name(self, path: str, name: str, through_importers: bool = False) -> list[Link]:
        """Who uses an outside symbol that a file passes on. The graph has no edges to such a symbol."""
        importers, frontier = {path} if through_importers else set(), {path}
        while frontier:
            links = self.head.links(self.floor, targets=frontier)
            found = {link.source for link in links if link.kind == IMPORTS} - importers
            importers, frontier = importers | found, found if through_importers else set()
        return [
            Link(symbol_id(source.path, facts.symbols[ref.owner].qualified), path, ref.kind, 0.9, False, ref.line, name)
            for source, facts in self.head.facts(importers).items()
            for ref in facts.refs
            if ref.kind in (CALLS, USES) and x.last_name(ref.expr) == name
        ]

    def _file_changed(self, pair: Pair) -> str:
        assert pair.old is not None and pair.new is not None
        if pair.new.path not in self.diff.edits:
            self.diff.edits[pair.new.path] = Edit("body", Item(pair.old, 0), Item(pair.new, 0))
            self.by_name_only.add(pair.new.path)
        return pair.new.path

    # Whose fault it is

    def _attribute(self) -> None:
        edits = self.diff.edits
        for link, target_now in self.lost:
            if link.kind == BINDS or (link.kind == IMPORTS and self._imports_still_work(link)):
                continue
            written = self._still_written(link)
            if written is not None:
                own = next((id_ for id_ in (link.target, target_now) if id_ and id_ in edits), "")
                blamed = [own] if own and edits[own].kind != "body" else self._rerouters(link) or [own]
                for id_ in filter(None, blamed):
                    self.first_hops[id_].append(written)
        for link in self.gained:
            if link.kind in (BINDS, IMPORTS) or not self._was_written(link):
                continue
            for id_ in [link.target] if self._is_new(link.target) else self._rerouters(link):
                self.first_hops[id_].append(link)
        self._dispatch()

    def _imports_still_work(self, link: Link) -> bool:
        return (key(link.source), link.name) in self._imported

    def _rerouters(self, link: Link) -> list[str]:
        """The changed files that can have led an untouched reference elsewhere: by a re-export, or as configuration."""
        if link.source in self.diff.edits or (dialect := dialect_of(path_of(link.source))) is None:
            return []
        names = {link.name, link.target.rpartition("::")[2].partition(".")[0]}
        found, configs = [], []
        for pair in self.diff.pairs:
            side = pair.new or pair.old
            if side is None or side.source.dialect.family != dialect.family or side.path == path_of(link.source):
                continue
            if side.source.dialect.config:
                configs += [side.path] if side.path in self.diff.edits else []
            elif pair.old and pair.new and self._reroutes(pair, pair.new, names, link.target):
                found.append(self._file_changed(pair))
        return found or configs

    def _reroutes(self, pair: Pair, new: Version, names: set[str], target: str) -> bool:
        if new.path not in self._bound:
            links = [each.link for each in self.lost] + self.gained
            self._bound[new.path] = {
                each.target for each in links if each.source == new.path and each.kind in (BINDS, IMPORTS)
            }
            self._rebound[new.path] = pair.rebound_names()
        bound, rebound = self._bound[new.path], self._rebound[new.path]
        if not rebound or key(new.path) not in self._import_targets:
            return False
        by_name = STAR in rebound or not names.isdisjoint(rebound)
        return target in bound or (by_name and (STAR in rebound or path_of(target) in {*map(path_of, bound), new.path}))

    def _still_written(self, link: Link) -> Link | None:
        """A lost reference at its line in the head, unless the change took it out."""
        pair = self.diff.new_files.get(path_of(link.source))
        if pair is None or pair.new is None:
            return link
        before = self.predecessor[link.source]
        old = self.diff.old_files[path_of(before)].old
        assert old is not None
        spellings = {spelling(ref.expr) for ref in old.references(before, link.name) if ref.line == link.line}
        lines = [ref.line for ref in pair.new.references(link.source, link.name) if spelling(ref.expr) in spellings]
        return (
            Link(link.source, link.target, link.kind, link.confidence, False, min(lines), link.name) if lines else None
        )

    def _was_written(self, link: Link) -> bool:
        """Whether a gained edge comes from a reference that was already there."""
        if path_of(link.source) not in self.diff.new_files:
            return True
        before = self.predecessor.get(link.source)
        old = self.diff.old_files[path_of(before)].old if before else None
        return old is not None and before is not None and bool(old.references(before, link.name))

    def _dispatch(self) -> None:
        """Callers of a base method depended on an override that is gone, and depend on one that an old type gains."""
        edits = self.diff.edits
        methods = {id_: edit for id_, edit in edits.items() if edit.item.symbol.kind in ("method", "property")}
        gone = [id_ for id_, edit in methods.items() if edit.new is None or edit.kind == "moved"]
        come = [id_ for id_, edit in methods.items() if edit.old is None and not self._is_new(edit.item.parent.id)]
        followed = [self.diff.successor[id_].id for id_ in gone if id_ in self.diff.successor]
        now = self.head.links(self.floor, targets=come + followed) if come or followed else []
        reached = {(link.source, link.target) for link in now}
        for link in self.base.links(self.floor, targets=gone) if gone else ():
            source = self.diff.at_head(link.source)
            if (
                link.dispatch
                and source
                and source not in edits
                and (source, self.diff.at_head(link.target)) not in reached
            ):
                self.first_hops[link.target].append(
                    Link(source, link.target, link.kind, link.confidence, True, link.line)
                )
        for link in now:
            if link.dispatch and link.target in come and not self._is_new(link.source):
                self.first_hops[link.target].append(link)


def _links(graph: Graph, rows: Iterable[_EdgeRow]) -> list[Link]:
    rows = sorted(rows)
    nodes = graph.nodes({end for row in rows for end in row[:2]})
    return [Link(nodes[row[0]].id, nodes[row[1]].id, row[2], row[3], False, row[4], row[5]) for row in rows]


def _definitions(graph: Graph, header: str, name: str) -> set[str]:
    """The ids of what a header's prototypes of `name` announce."""
    rows = [row for row in graph.edges_from([header]) if row[2] == BINDS and row[5] == name]
    return {link.target for link in _links(graph, rows)}


def _announces_a_value(version: Version, name: str) -> bool:
    """`struct Node;` says nothing that its users depend on, and a member's prototype is part of its class."""
    return any(
        decl.name == name and decl.flags & PROTOTYPE and decl.kind not in TYPE_KINDS and decl.scope.this is None
        for decl in version.facts.decls
    )


def _shape(decl: Decl) -> object:
    params = tuple([(param.type, param.flags) for param in decl.params])
    return decl.table, decl.name, decl.key, params, decl.value, decl.data, decl.flags
