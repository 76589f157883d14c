"""Follows a change through the graph to the packages that it reaches, at any depth.

`price` is edited in packages/ui. `apps/shop` calls it, and is marked. `apps/admin` imports only `button`, and is not.
`apps/docs` lists `ui` in its manifest and has no reference that the graph sees, so it is marked too.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from gate.diff.changes import Edit
from gate.diff.drift import Drift
from gate.impact import gaps
from gate.impact.affected.marks import Marks, Why, shown
from gate.impact.affected.walk import Trail, Walk
from gate.impact.change import boundary_origins, is_test_edit, origins_of, resolution_gaps
from gate.impact.production import production_files
from gate.impact.reach import is_test
from gate.impact.settings import Settings
from gate.index.crossings import file_pairs
from gate.index.graph import Graph
from gate.index.keys import Key, key
from gate.languages.runner import runner_of
from gate.model import Gap, name_of, path_of
from gate.packages.ecosystems import ecosystem_named
from gate.resolve.link import INFERRED
from gate.workspace.catalogue import is_build_code
from gate.workspace.readers import reader_of


def mark_reached(marks: Marks, settings: Settings, drift: Drift, resolved: Sequence[str]) -> list[Gap]:
    """Gives the gaps that may hide a user. Their packages are marked."""
    catalogue, graph = marks.catalogue, drift.head
    settings = replace(settings, production=production_files(graph, settings))
    builder = cache(catalogue.builder)
    for path, target in file_pairs(graph, INFERRED):
        user, package = builder(path), builder(target)
        if user is not None and package is not None and user != package:
            marks.imported_by[package].add(user)
    walk = Walk(graph, settings, marks)
    offering = _mark_walked(marks, walk, walk.trail(dict(_starts(drift, resolved, walk))), settings)
    for id_, edit in sorted(drift.diff.edits.items()):
        for package in () if is_test_edit(edit, settings) else marks.before.holders(path_of(id_)):
            offering.setdefault(package, why := Why(id_, f"holds {path_of(id_)}, which changed"))
            marks.add(package, why, whole=_has_unseen_reach(edit, drift))
    unseen = _unseen_users(marks, graph)
    for package, (via, _, chain) in offering.items():
        for user, how in sorted(unseen[package].items()):
            reason = f"depends on {marks.name(package)}, which the change reaches, and {how}"
            marks.add(user, Why(via, reason, (*(chain or [via]), shown(user))), whole=True)
    return _mark_gaps(marks, drift, settings)


def _mark_walked(marks: Marks, walk: Walk, trail: Trail, settings: Settings) -> dict[str, Why]:
    """Gives the packages in which more than tests are reached, so that what they offer to others may differ."""
    offering: dict[str, Why] = {}
    packages_of = cache(lambda path: [*marks.catalogue.holders(path), *marks.catalogue.linking(path)])
    for symbol in trail:
        node = walk.nodes[symbol]
        is_whole = is_build_code(node.path) and not is_test(node, settings)
        for package in packages_of(node.path):
            if package not in offering or (is_whole and package not in marks.whole):
                marks.add(package, why := walk.why(symbol, trail), is_whole)
                if not is_test(node, settings):
                    offering.setdefault(package, why)
    # The graph sees through a re-export, which is part of what its package offers.
    for symbol in trail:
        for path in walk.importers.get(symbol, ()):
            for package in set(marks.catalogue.holders(path)) - offering.keys():
                via, _, chain = walk.why(symbol, trail)
                offering[package] = Why(via, f"{path} imports {name_of(chain[-1])}", (*chain, path))
                marks.add(package, offering[package])
    return offering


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
            if any(each.manifest in catalogue.unreadable for each in catalogue.projects[user]):
                found[package][user] = "its manifest cannot be read"
            elif package in links.tools:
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


def _starts(drift: Drift, resolved: Sequence[str], walk: Walk) -> Iterator[tuple[Key, str]]:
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
            yield from ((each, id_) for each in walk.possible_callers_of(edit.item))
        if edit.kind != "body" and "." in edit.item.name:
            # A member that comes, goes or is declared otherwise can break whatever implements or builds its type.
            holder = walk.holder_of(edit.item.id, edit.item.version.source.dialect.family)
            yield from ((key(drift.diff.at_head(each) or each), id_) for each in holder)
    for origin in (*origins_of(edits, drift), *boundary_origins(drift)):
        yield from ((key(link.source), origin.id) for link in origin.first_hops)
    for id_, edit in edits.items():
        if edit.new is not None and id_ not in drift.by_name_only:
            yield key(edit.new.id), id_
