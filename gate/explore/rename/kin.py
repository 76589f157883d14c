"""The symbols that must keep one name between them, and those that stand in the way of a new one.

With `class Disk(Store)`, renaming `Store.save` also renames `Disk.save`.
The new name `load` is refused if either class has one.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from gate.errors import UsageError
from gate.explore.rename.document import Document, Mention
from gate.facts import exprs as x
from gate.facts.file import EXTENDS, IMPLEMENTS, symbol_id, table_key
from gate.index.edges import overrides
from gate.index.graph import Graph, GraphNode
from gate.languages.renaming import Spot, renaming_of
from gate.model import name_of, path_of
from gate.resolve import dispatch, inheritance
from gate.resolve.link import targets_of
from gate.resolve.values import FOUND, External, Instance

_MIN_CONFIDENCE = 0.7
"""Below this, a link to a base is only a guess by name."""

Mentions = Mapping[str, Mapping[Spot, Sequence[Mention]]]
"""By path."""


def holder_of(id_: str) -> str:
    """The id of the type that declares a member; for anything else, its file."""
    path, _, qualified = id_.partition("::")
    return symbol_id(path, qualified.partition("(")[0].rpartition(".")[0])


def renamed_together(
    graph: Graph, start: Sequence[GraphNode], documents: Sequence[Document], mentions: Mentions
) -> set[str]:
    """`start`, with its overrides, constructors and stubs, and all that one reference reaches together with it."""
    old, family = start[0].name, start[0].family
    renaming = renaming_of(family)
    namesakes: dict[str, GraphNode] = {node.id: node for node in graph.named(family, old) if node.kind != "file"}
    ties: list[set[str]] = [{method.id, base.id} for method, base in overrides(graph, namesakes)]
    ties += [{id_, holder_of(id_)} for id_, node in namesakes.items() if node.kind == "constructor"]
    for document in documents:
        # One word can define one symbol and refer to another, as `Base` does in `struct { Base }`.
        defined: dict[Spot, set[str]] = defaultdict(set)
        for id_, symbol in zip(document.ids, document.facts.symbols, strict=True):
            for place in document.places(symbol) if id_ in namesakes else ():
                defined[place].add(id_)
        for spot, found in mentions[document.path].items():
            ties += [mention.targets for mention in found]
            if spot in defined and document.token(spot).type not in renaming.shorthands:
                ties += [defined[spot] | mention.targets for mention in found]
    twins = defaultdict(set)
    for id_ in namesakes:
        twins[renaming.module_of(path_of(id_)), name_of(id_)].add(id_)
    ties += [ids for ids in twins.values() if any(renaming.is_stub(path_of(each)) for each in ids)]
    if renaming.overrides_by_name:
        members = {holder_of(id_): id_ for id_ in namesakes if "::" in holder_of(id_)}
        for holder, ancestors in _relatives(graph, members, upward=True).items():
            ties += [{members[holder], members[each]} for each in ancestors if each in members]
    group: set[str] = {node.id for node in start}
    ties = [tie & namesakes.keys() for tie in ties if len(tie) > 1]
    while joined := {id_ for tie in ties if not tie.isdisjoint(group) for id_ in tie} - group:
        group |= joined
    return group


def _relatives(graph: Graph, types: Collection[str], upward: bool) -> dict[str, set[str]]:
    """The ancestors of each type, or else its descendants."""
    steps: dict[str, set[str]] = {}
    frontier = set(types)
    while frontier:
        steps |= {each: set() for each in frontier}
        for link in (
            graph.links(_MIN_CONFIDENCE, sources=frontier) if upward else graph.links(_MIN_CONFIDENCE, targets=frontier)
        ):
            if link.kind in (EXTENDS, IMPLEMENTS):
                near, far = (link.source, link.target) if upward else (link.target, link.source)
                steps[near].add(far)
        frontier = {far for each in frontier for far in steps[each]} - steps.keys()
    found = {each: set(steps[each]) for each in types}
    for relatives in found.values():
        while further := {far for each in relatives for far in steps[each]} - relatives:
            relatives |= further
    return found


def check_free(graph: Graph, family: str, group: Collection[str], documents: Sequence[Document], new: str) -> None:
    """Raise UsageError if `new` is taken beside any of `group`, or in a type that inherits with one."""
    holders = {holder_of(id_) for id_ in group}
    types = {holder for holder in holders if "::" in holder}
    subtypes = types.union(*_relatives(graph, types, upward=False).values())
    holders = holders.union(subtypes, *_relatives(graph, subtypes, upward=True).values())
    for node in graph.named(family, new):
        if node.kind != "file" and holder_of(node.id) in holders:
            raise UsageError(f"'{new}' collides with {node.id} (line {node.start_line}). No file was changed.")
    view = graph.resolver(family).view
    for document in documents:
        for decl in document.facts.decls:
            if decl.symbol and symbol_id(document.path, decl.symbol) in group:
                for other in view.get(table_key(decl.table, document.path), new):
                    taken = other.id if other.symbol else f"a name that {other.path or document.path} already has"
                    raise UsageError(f"'{new}' collides with {taken}. No file was changed.")


def outside_bases(graph: Graph, group: Collection[str], documents: Sequence[Document], old: str) -> Iterator[str]:
    """Warn of each outside base that may declare the member. Raise UsageError if one is known to."""
    holders = {holder_of(id_): id_ for id_ in sorted(group) if "::" in holder_of(id_)}
    overriding = {method.id for method, _ in overrides(graph, group)}
    for document in documents:
        if not any(path_of(holder) == document.path for holder in holders):
            continue
        resolver = graph.resolver(document.source.dialect.family)
        resolver.view.start_file()
        for decl, type_ in dispatch.declared_types(resolver, document.path, document.facts):
            member = holders.get(symbol_id(document.path, decl.symbol))
            for base in inheritance.lineage(resolver, type_)[1:] if member and member not in overriding else ():
                if type(base) is Instance and not base.type.standard:
                    continue
                name = base.type.name if type(base) is Instance else base.name if type(base) is External else "a base"
                declared = type(base) is Instance and resolver.view.get(base.type.table, old)
                if declared or _says_it_overrides(document, str(member), old):
                    raise UsageError(f"{member} overrides a member from outside the repository, so it keeps its name.")
                if type(base) is not Instance:
                    yield f"{decl.symbol} inherits from {name}, outside the repository. Check that it has no '{old}'."


def _says_it_overrides(document: Document, member: str, old: str) -> bool:
    if member not in document.ids:
        return False
    index = document.ids.index(member)
    calls = [ref.expr for ref in document.facts.refs if ref.owner == index and x.last_name(ref.expr) == old]
    callees = [each.callee if type(each) is x.Call else each for each in calls]
    marked = re.search(document.renaming.override_marks, document.facts.symbols[index].signature)
    return bool(marked) or any(type(each) is x.Attr and type(each.base) is x.Super for each in callees)


def duck_typed(target: GraphNode, mentions: Mentions) -> Iterator[str]:
    """Warn if outside types have a method of this name too: outside code may ask for it of any object it is handed."""
    if target.kind != "method" or not renaming_of(target.family).is_duck_typed:
        return
    for path, found in mentions.items():
        for (line, _), each in sorted(found.items(), key=lambda item: item[0]):
            meanings = [mention.found for mention in each if mention.found and mention.found.state == FOUND]
            if any(not targets_of(one) for one in meanings) and any(
                type(mention.ref.expr) is x.Call for mention in each
            ):
                yield (
                    f"Code from outside the repository has a '{target.name}' too ({path}:{line}). Check that none is "
                    f"handed a {name_of(holder_of(target.id))} and calls it by that name."
                )
                return
