"""The dependencies between files that a change adds, and the cycles between packages or modules that those close.

After `core/tax.py` gains `from ui.forms import ask`, while `ui/forms.py` already imports `core.tax`:
new_dependencies(drift, resolved, settings)
# NewDependencies([Added(core/tax.py -> ui/forms.py)], cycles=[[core -> ui, ui -> core]])
"""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gate.model import BoundaryLink, path_of

if TYPE_CHECKING:
    from gate.diff.drift import Drift
    from gate.impact.settings import Settings
    from gate.index.crossings import FileLink
    from gate.index.graph import Graph

PartOf = Callable[[str], str | None]
"""The package or the declared module of a path."""
Cycle = list[BoundaryLink]


class Added(NamedTuple):
    """A file refers to another that it did not refer to, under these two paths, at the base."""

    link: BoundaryLink
    before: frozenset[tuple[str, str]]
    """Where the same dependency stood at the base, if it came along with a file or a symbol that was moved."""


class NewDependencies(NamedTuple):
    added: Sequence[Added] = ()
    cycles: Sequence[Cycle] = ()
    """Each starts with a link that the change adds."""


def new_dependencies(drift: Drift, resolved: Sequence[str], settings: Settings) -> NewDependencies:
    """What tests and excluded files depend on does not count."""
    old = {(each.path, each.target_path) for each in _links(drift.base, settings, resolved)}
    new = [each for each in _links(drift.head, settings, resolved) if (each.path, each.target_path) not in old]
    if not new:
        return NewDependencies()
    before = _carried_over(drift, old)
    added = [Added(_shown(each), frozenset(before[each.path, each.target_path])) for each in new]
    cycles = [cycle for parts in _partitions(drift, settings) for cycle in _cycles(drift, settings, new, *parts)]
    return NewDependencies(added, cycles)


def _links(graph: Graph, settings: Settings, paths: Iterable[str] | None = None) -> list[FileLink]:
    from gate.index.crossings import file_links

    links = file_links(graph, settings.min_confidence, paths)
    return [each for each in links if not settings.is_test(each.path) and not settings.is_excluded(each.path)]


def _shown(link: FileLink, source_part: str = "", target_part: str = "", added: bool = True) -> BoundaryLink:
    return BoundaryLink(link.source, link.target, link.path, link.line, source_part, target_part, added)


def _carried_over(drift: Drift, old: set[tuple[str, str]]) -> dict[tuple[str, str], set[tuple[str, str]]]:
    """By pair of files at the head: the pairs of the base whose references now lead between them."""
    nodes = drift.base.nodes({end for edge in drift.old_edges for end in (edge.source, edge.target)})
    found = defaultdict(set)
    for edge in drift.old_edges:
        source, target = nodes[edge.source], nodes[edge.target]
        if (source.path, target.path) in old:
            now = (drift.diff.at_head(source.id) or "", drift.diff.at_head(target.id) or "")
            found[path_of(now[0]), path_of(now[1])].add((source.path, target.path))
    return found


def _partitions(drift: Drift, settings: Settings) -> Iterator[tuple[PartOf, PartOf]]:
    """Each way to divide the files, at the base and at the head."""
    if settings.watches_cycles:
        yield settings.declared_module, settings.declared_module
        yield _package_of(drift.base), _package_of(drift.head)


def _package_of(graph: Graph) -> PartOf:
    from gate.boundaries.sides import Texts
    from gate.workspace.catalogue import Catalogue

    catalogue = Catalogue(Texts(graph.reader.repo, graph.snapshot))
    return lambda path: next((each or "." for each in reversed(catalogue.holders(path))), None)


def _between(links: Iterable[FileLink], part_of: PartOf) -> dict[tuple[str, str], FileLink]:
    """The first link from each part to each other."""
    found: dict[tuple[str, str], FileLink] = {}
    for link in links:
        source, target = part_of(link.path), part_of(link.target_path)
        if source is not None and target is not None and source != target:
            found.setdefault((source, target), link)
    return found


def _cycles(drift: Drift, settings: Settings, new: list[FileLink], was: PartOf, now: PartOf) -> Iterator[Cycle]:
    """The shortest cycle through each dependency between two parts that the base did not have."""
    crossing = _between(new, now)
    if not crossing:
        return
    renamed = _renamed_parts(drift, was, now)
    stood = {(renamed.get(a, a), renamed.get(b, b)) for a, b in _between(_links(drift.base, settings), was)}
    links = _between(_links(drift.head, settings), now) | crossing
    onward = defaultdict(list)
    for source, target in sorted(links):
        onward[source].append(target)
    seen = set()
    for source, target in sorted(crossing.keys() - stood):
        way = _shortest_way(onward, target, source)
        if way and frozenset(way) not in seen:
            seen.add(frozenset(way))
            steps = zip([source, *way], way, strict=False)
            yield [_shown(links[step], *step, added=step not in stood) for step in steps]


def _renamed_parts(drift: Drift, was: PartOf, now: PartOf) -> dict[str, str]:
    """A package whose folder is gone lives on where most of its files went."""
    moves = Counter((was(pair.old.path), now(pair.new.path)) for pair in drift.diff.pairs if pair.old and pair.new)
    left = [(old, new) for (old, new), _ in reversed(moves.most_common()) if old and new and old != new]
    standing = set(map(now, drift.head.paths())) if left else set()
    return {old: new for old, new in left if old not in standing}


def _shortest_way(onward: dict[str, list[str]], start: str, end: str) -> list[str]:
    """The parts from `start` to `end`, both included. Empty if there is no way."""
    ways, waiting = {start: [start]}, deque([start])
    while waiting and end not in ways:
        near = waiting.popleft()
        for far in onward.get(near, ()):
            if far not in ways:
                ways[far] = [*ways[near], far]
                waiting.append(far)
    return ways.get(end, [])
