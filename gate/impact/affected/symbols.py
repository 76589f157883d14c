"""Follows a change through the graph to the packages that it reaches, at any depth.

`price` is edited in packages/ui. `apps/shop` calls it, and is marked. `apps/admin` imports only `button`, and is not.
`apps/docs` lists `ui` in its manifest and has no reference that the graph sees, so it is marked too.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from gate.diff.changes import Edit
from gate.diff.drift import Drift
from gate.facts.file import TYPE_KINDS
from gate.impact import gaps
from gate.impact.affected.marks import Marks, Why, closure, shown
from gate.impact.affected.whole_modules import holders_of_modules
from gate.impact.change import boundary_origins, origins_of, resolution_gaps
from gate.impact.influence import Influence
from gate.impact.reach import is_test
from gate.impact.settings import Settings
from gate.index import crossings
from gate.index.file_graph import file_weights
from gate.index.graph import Graph, GraphNode
from gate.index.keys import Key, key, name_key
from gate.languages.runner import runner_of
from gate.model import Gap, name_of, path_of
from gate.packages.ecosystems import ecosystem_named
from gate.resolve.link import INFERRED
from gate.workspace.catalogue import is_build_code
from gate.workspace.readers import reader_of

Trail = dict[Key, Key | str]
"""By reached symbol: the one before it or, where the walk started, the id of the change."""


def mark_reached(marks: Marks, settings: Settings, drift: Drift, resolved: Sequence[str]) -> list[Gap]:
    """Gives the gaps that may hide a user. Their packages are marked."""
    catalogue, graph = marks.catalogue, drift.head
    for path, target, _ in file_weights(graph, INFERRED):
        for package in catalogue.holders(target)[-1:]:
            marks.imported_by[package].update(set(catalogue.holders(path)) - set(catalogue.holders(target)))
    unseen = _unseen_users(marks, graph)
    walk = _Walk(graph, settings, marks)
    trail = walk.trail(dict(_starts(drift, resolved, walk)))
    passed_on: dict[str, Why] = {}
    for symbol in trail:
        node = walk.nodes[symbol]
        for package in catalogue.holders(node.path):
            is_whole = is_build_code(node.path) and not is_test(node, settings)
            if package not in passed_on or (is_whole and package not in marks.whole):
                marks.add(package, why := walk.why(symbol, trail), is_whole)
                if not is_test(node, settings):
                    passed_on.setdefault(package, why)
    for target, file in ((symbol, file) for symbol in trail for file in walk.importers.get(symbol, ())):
        # A re-export is seen through, and is part of what its package offers.
        for package in catalogue.holders(path := walk.nodes[file].path):
            via, _, chain = walk.why(target, trail)
            marks.add(package, why := Why(via, f"{path} imports {name_of(chain[-1])}", (*chain, path)))
            passed_on.setdefault(package, why)
    for id_, edit in sorted(drift.diff.edits.items()):
        for package in () if settings.has_test_path(path_of(id_)) else marks.before.holders(path_of(id_)):
            passed_on.setdefault(package, why := Why(id_, f"holds {path_of(id_)}, which changed"))
            marks.add(package, why, whole=_has_unseen_reach(edit, drift))
    for package, (via, _, chain) in passed_on.items():
        for user, how in sorted(unseen[package].items()):
            reason = f"depends on {marks.name(package)}, which the change reaches, and {how}"
            marks.add(user, Why(via, reason, (*(chain or [via]), shown(user))), whole=True)
    return _mark_gaps(marks, drift, settings)


def _has_unseen_reach(edit: Edit, drift: Drift) -> bool:
    """Top-level code reaches a file's importers. Where files are not imported, as in C#, it may reach any user."""
    is_top_level = edit.item.is_file and edit.kind == "body" and edit.item.id not in drift.by_name_only
    return is_top_level and not runner_of(edit.item.version.source.dialect.family).imports_run


def _mark_gaps(marks: Marks, drift: Drift, settings: Settings) -> list[Gap]:
    edits = drift.diff.edits
    names = {edit.item.symbol.name for edit in edits.values() if edit.kind != "added"}
    found = [*gaps.hiding_users(drift.head, names, settings), *resolution_gaps(drift, settings)]
    for gap in found:
        for package in marks.catalogue.holders(gap.path) or marks.catalogue.below(gap.path.rpartition("/")[0]):
            marks.add(package, Why(min(edits, default=gap.path), f"{gap.path}: {gap.reason}"), whole=True)
    return found


def _unseen_users(marks: Marks, graph: Graph) -> dict[str, dict[str, str]]:
    """By package: those that may use it in ways that the graph does not show, each with why."""
    catalogue = marks.catalogue
    found: dict[str, dict[str, str]] = defaultdict(dict)
    unread = catalogue.with_unread_code()
    for user, links in catalogue.links.items():
        for package in links.packages:
            if package in links.tools:
                found[package][user] = "its build runs that"
            elif user not in marks.imported_by[package]:
                found[package][user] = "no reference shows what it uses of that"
            elif user in unread:
                found[package][user] = "it has code in a language that is not read"
    named = [(each, ecosystem) for each in catalogue.packages for ecosystem in catalogue.ecosystems(each)]
    by_family = defaultdict(list)
    for package, name in named:
        if reader_of(name).imports_by_name:
            ecosystem = ecosystem_named(name)
            for prefix in ecosystem.import_names(catalogue.name(package)).sure:
                by_family[ecosystem.families[0]].append((prefix, package, ecosystem))

    @cache
    def owners(family: str, spec: str) -> list[str]:
        return [package for prefix, package, each in by_family[family] if each.is_within(spec, prefix, True)]

    for each in graph.unlinked_imports():
        for package in owners(each.family, each.spec):
            for user in set(catalogue.holders(each.path)) - {package}:
                found[package].setdefault(user, f"its import of `{each.spec}` leads to no source file")
    return found


def _starts(drift: Drift, resolved: Sequence[str], walk: _Walk) -> Iterator[tuple[Key, str]]:
    """Each symbol that the walk starts from, with the change that it stands for. A later one replaces an earlier."""
    edits = dict(sorted(drift.diff.edits.items()))
    known = {(fault.symbol, fault.name, fault.rule) for fault in drift.base.faults(resolved)}
    for fault in drift.head.faults(resolved):
        if (fault.symbol, fault.name, fault.rule) not in known:
            blamed = [
                id_ for id_, edit in edits.items() if id_ in fault.involved or edit.item.symbol.name == fault.name
            ]
            yield key(fault.symbol), (blamed or [*edits, fault.symbol])[0]
    for id_, edit in edits.items():
        if edit.new is None or edit.kind == "moved":
            yield from (
                (each, id_) for each in walk.spelling(edit.item.version.source.dialect.family, edit.item.symbol.name)
            )
        if edit.kind != "body" and "." in edit.item.name:
            # A member that comes, goes or is declared otherwise can break whatever implements or builds its type.
            holder = walk.holder_of(edit.item.id, edit.item.version.source.dialect.family)
            yield from ((key(drift.diff.at_head(each) or each), id_) for each in holder)
    for origin in (*origins_of(edits, drift), *boundary_origins(drift)):
        yield from ((key(link.source), origin.id) for link in origin.first_hops)
    for id_, edit in edits.items():
        if edit.new is not None and id_ not in drift.by_name_only:
            yield key(edit.new.id), id_


class _Walk(Influence):
    """Whom a symbol can affect, as for tests. It also keeps the way, and knows which packages can see each other."""

    def __init__(self, graph: Graph, settings: Settings, marks: Marks) -> None:
        super().__init__(graph, settings)
        self._changed: set[Key] = set()
        self._holders = marks.catalogue.holders
        users = {package: marks.users_of(package) for package in marks.catalogue.packages}
        self._seen_from = cache(lambda package: closure([package], users))
        near = closure(marks.changed, users)
        files = [each for each in self.nodes.values() if each.kind == "file" and runner_of(each.family).imports_run]
        self._held_by = holders_of_modules(graph, [e.id for e in files if near.issuperset(self._holders(e.id))])
        self.importers: dict[Key, list[Key]] = defaultdict(list)
        """By symbol: the files that import or re-export it by name."""
        for target, file in sorted(crossings.bindings(graph)):
            self.importers[target].append(file)

    def trail(self, starts: dict[Key, str]) -> Trail:
        """Nearest first, and the same on every run."""
        self._changed = {symbol for symbol, id_ in starts.items() if symbol == key(id_)}
        found: Trail = {}
        frontier: Trail = {symbol: id_ for symbol, id_ in starts.items() if symbol in self.nodes}
        while frontier:
            ordered = sorted(frontier, key=lambda symbol: self.nodes[symbol].id)
            found |= {symbol: frontier[symbol] for symbol in ordered}
            frontier = {}
            for near in ordered:
                for far in self.affected(near):
                    if far in self.nodes and far not in found:
                        frontier.setdefault(far, near)
        return found

    def why(self, symbol: Key, trail: Trail) -> Why:
        chain: list[str] = []
        step: Key | str = symbol
        while not isinstance(step, str):
            chain.insert(0, self.nodes[step].id)
            step = trail[step]
        chain = list(dict.fromkeys([step, *chain]))
        between = f", through {name_of(chain[-2])}" if chain[2:] else ""
        return Why(step, f"{chain[-1]} depends on {name_of(step)}{between}", tuple(chain))

    def spelling(self, family: str, name: str) -> list[Key]:
        """The symbols that use a member of this name on a value of unknown type."""
        return self._guesses.get(name_key(family, name), [])

    def holder_of(self, id_: str, family: str) -> list[str]:
        """The type of a member, which need not be there any more. Each part of a partial type counts."""
        outer = name_of(id_).partition("(")[0].rpartition(".")[0]
        folder = path_of(id_).rpartition("/")[0]
        types = self._types.get((family, outer.rpartition(".")[2]), ())
        return [f"{path_of(id_)}::{outer}", *[each for each in types if path_of(each).rpartition("/")[0] == folder]]

    @cached_property
    def _types(self) -> dict[tuple[str, str], list[str]]:
        found = defaultdict(list)
        for node in self.nodes.values():
            if node.kind in TYPE_KINDS:
                found[node.family, node.name].append(node.id)
        return found

    def affected(self, symbol: Key) -> Iterator[Key]:
        yield from super().affected(symbol)
        node = self.nodes[symbol]
        if node.kind != "file" and "." not in name_of(node.id):
            modules = [node.path, *[self.nodes[file].path for file in self.importers.get(symbol, ())]]
            yield from (key(user) for module in modules for user in self._held_by.get(module, ()))
        if node.kind in TYPE_KINDS:
            # A type is made of its fields' types, and can be passed on without any of them being named.
            users = (self.nodes[user] for user, _, _ in self.users(symbol))
            yield from (key(self.holder(each).id) for each in users if each.kind in ("field", "property"))

    def _guessed_users(self, symbol: Key, node: GraphNode, is_member: bool) -> Iterator[Key]:
        """All the possible callers of a changed symbol. Further on, those where its package is installed."""
        # A value of unknown type may be a module too.
        in_module = () if is_member or not runner_of(node.family).imports_run else self.spelling(node.family, node.name)
        guessed = [*super()._guessed_users(symbol, node, is_member), *in_module]
        homes = self._holders(node.path)
        if is_test(node, self._settings):
            visible = set(homes)
        elif symbol in self._changed or not homes:
            return iter(guessed)
        else:
            visible = set().union(*map(self._seen_from, homes))
        return (far for far in guessed if visible.issuperset(self._holders(self.nodes[far].path)[-1:]))
