"""What a change, or one symbol, reaches and breaks in a consumer.

judge_consumer("shop", joined)     # after `rate` was deleted from the provider's tax.py
# Consumer(name="shop", dependents=[cart.py::total], broken=[the import of `rate` in cart.py])
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gate.consumers.joining import Joined
from gate.diff.outlines import outline
from gate.diff.symbol_diff import diff_symbols
from gate.git import Snapshot, Span
from gate.impact import gaps
from gate.impact.change import boundary_origins, compare_in, origins_of, resolution_gaps
from gate.index import Progress
from gate.index.reader import SourceReader
from gate.index.recent import RecentFacts
from gate.model import Broken, Consumer, Dependent, Gap, path_of

if TYPE_CHECKING:
    from gate.diff.drift import Drift
    from gate.impact.radius import Origin, Radius
    from gate.impact.settings import Settings
    from gate.index.graph import Graph
    from gate.index.store import Index

ROUTES, SOURCE = "HTTP routes", "source"
"""What a consumer uses, beside packages that have names."""
_CONTRACT_RULES = ("missing-route", "missing-response-field", "stale-schema-use")
"""The rules about what a consumer can use without importing any of the provider's code."""


def judge_consumer(
    name: str, joined: Joined, progress: Progress | None = None, recent: RecentFacts | None = None
) -> Consumer:
    """`joined` has the base and the head. With the provider's own `recent`, the changed files are not parsed again."""
    base, head = joined.snapshots
    span = Span(base, head, name)
    with SourceReader(joined.repo, progress, recent) as reader:
        diff = diff_symbols(outline(reader, span)[1])
        if diff.is_cosmetic():
            return Consumer(name=name, head=head.label)
        reader.prepare(base.tree)
        from gate.index.store import with_index

        def run(index: Index) -> Consumer:
            graph, settings = _at(index, base, joined)
            return compare_in(index, graph, span, settings, diff, partial(_judge, name, joined, span, settings))

        return with_index(reader, run)


def consumer_impact(
    name: str, joined: Joined, targets: Sequence[str], include_tests: bool, progress: Progress | None = None
) -> Consumer:
    """The consumer's dependents of the provider's symbols. `joined` has one snapshot."""
    from gate.boundaries.linking import links_into
    from gate.impact.production import with_production
    from gate.impact.radius import Origin
    from gate.index.store import with_index

    def run(index: Index) -> Consumer:
        graph, settings = _at(index, joined.snapshots[0], joined)
        settings, ids = with_production(graph, settings), {f"{joined.folder}/{each}" for each in targets}
        # An id without its parameter list means every overload.
        meant = [node for node in graph.in_files(map(path_of, ids)) if ids & {node.id, node.id.rpartition("(")[0]}]
        origins = [Origin(node.id, first_hops=links_into(graph, node, settings.min_confidence)) for node in meant]
        consumer = _section(name, joined, graph, _radii(graph, origins, settings).values(), include_tests)
        consumer.gaps = _own_gaps(joined, gaps.hiding_users(graph, [node.name for node in meant], settings), settings)
        return consumer

    with SourceReader(joined.repo, progress) as reader:
        reader.prepare(joined.snapshots[0].tree)
        return with_index(reader, run)


def _at(index: Index, snapshot: Snapshot, joined: Joined) -> tuple[Graph, Settings]:
    """The graph, and the settings under which it was matched. The hosts of the last run mostly still hold."""
    from gate.consumers.hosts import served_hosts

    gateways = joined.settings.gateways | served_hosts(index.at(snapshot, index.gateways()), joined)
    return index.at(snapshot, gateways), replace(joined.settings, gateways=gateways)


def _judge(
    name: str, joined: Joined, span: Span, settings: Settings, drift: Drift, resolved: Sequence[str]
) -> Consumer:
    from gate.effects.new_members import with_what_new_members_change
    from gate.findings.analysis import listed_edits
    from gate.findings.checked_change import CheckedChange
    from gate.findings.sites import find_sites
    from gate.impact.production import with_production_of_change

    drift = with_what_new_members_change(drift)
    settings = with_production_of_change(drift.base, drift.head, resolved, settings)
    edits = listed_edits(drift.diff, settings)
    radii = _radii(drift.head, [*origins_of(edits, drift), *boundary_origins(drift)], settings)
    consumer = _section(name, joined, drift.base, radii.values(), include_tests=False)
    broken, suspects = find_sites(CheckedChange(joined.repo, span, settings, drift, resolved, radii))
    if not _imports_code(consumer):
        suspects = [site for site in suspects if site.rule in _CONTRACT_RULES]
    consumer.broken, consumer.suspects = _own_sites(joined, broken), _own_sites(joined, suspects)
    names = {edit.item.symbol.name for edit in edits.values() if edit.kind != "added"}
    hidden = [*gaps.hiding_users(drift.head, names, settings), *resolution_gaps(drift, settings)]
    consumer.gaps = _own_gaps(joined, hidden, settings)
    return consumer


def _radii(graph: Graph, origins: Sequence[Origin], settings: Settings) -> dict[str, Radius]:
    """Without modules and processes, since a consumer alters no risk."""
    from gate.impact.radius import add_guesses, walk

    radii = walk(graph, origins, settings)
    add_guesses(graph, origins, radii, settings)
    return {origin.id: radius for origin, radius in zip(origins, radii, strict=True)}


def _section(name: str, joined: Joined, graph: Graph, radii: Collection[Radius], include_tests: bool) -> Consumer:
    from gate.impact.radius import distinct

    reached = [*distinct(radii), *[each for radius in radii if include_tests for each in radius.tests]]
    nearest: dict[str, Dependent] = {}
    for each in sorted(reached, key=lambda each: (each.depth, each.id, each.via)):
        if not joined.is_ours(each.id) and each.id not in nearest:
            nearest[each.id] = replace(each, via=joined.plain(each.via))
    consumer = Consumer(name=name, head=graph.snapshot.label, dependents=[*nearest.values()], uses=_uses(joined, graph))
    consumer.unrelated = not consumer.uses and not consumer.dependents
    if _imports_code(consumer):
        possible = {each for radius in radii for each in radius.possible if not joined.is_ours(each.id)}
        consumer.possible = sorted((e for e in possible if e.id not in nearest), key=lambda e: (e.path, e.line, e.id))
    return consumer


def _uses(joined: Joined, graph: Graph) -> list[str]:
    from gate.boundaries.sides import Texts
    from gate.index.crossings import files_used_in
    from gate.workspace.catalogue import Catalogue, Subtree

    used = files_used_in(graph, joined.folder, joined.settings.min_confidence)
    ours = [path for path, blob in graph.snapshot.overrides.items() if blob]
    catalogue = Catalogue(Subtree(Texts(joined.repo, graph.snapshot), joined.folder, ours))
    holders = [catalogue.holders(joined.plain(each.path)) for each in used if not each.is_request]
    names = {catalogue.name(each[0]) if each else "." for each in holders}
    return [*sorted(SOURCE if name == "." else name for name in names), *[ROUTES] * any(e.is_request for e in used)]


def _imports_code(consumer: Consumer) -> bool:
    """If it does not, a name that it shares with the provider is chance."""
    return any(each != ROUTES for each in consumer.uses)


def _own_sites(joined: Joined, sites: Iterable[Broken]) -> list[Broken]:
    return [
        replace(
            site,
            message=joined.plain(site.message).replace("in this repository", "in the provider"),
            cause=site.cause and joined.plain(site.cause),
            chain=[joined.plain(each) for each in site.chain],
            doubt=site.doubt and joined.plain(site.doubt),
        )
        for site in sites
        if not joined.is_ours(site.path)
    ]


def _own_gaps(joined: Joined, found: Iterable[Gap], settings: Settings) -> list[Gap]:
    own = [Gap(gap.path, joined.plain(gap.reason)) for gap in found if not joined.is_ours(gap.path)]
    return gaps.in_order(own, settings)
