"""What a change's risk is read from, beside its plain counts: its radius without updated callers, and its width.

If `wrap` gets a parameter and its only caller `home` passes it, nothing is left to count for `wrap`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import cast

from msgspec.structs import replace

from gate.facts.file import RefKind
from gate.impact.modules import ModuleMap
from gate.impact.radius import Origin, Radius, measure
from gate.impact.settings import Settings
from gate.index.graph import Graph, Link
from gate.index.keys import key
from gate.model import Counts, Dependent, SymbolId


def counts_without_updated_callers(
    graph: Graph, radii: Mapping[str, Radius], settings: Settings, modules: Callable[[], ModuleMap]
) -> dict[str, Counts]:
    """By changed id, for those that have an updated caller. The walk starts again from the other direct dependents."""
    partly = {id_: radius for id_, radius in radii.items() if any(each.updated for each in radius.direct)}
    origins = [Origin(id_, False, _other_callers(radius), False) for id_, radius in partly.items()]
    found = {}
    for (id_, whole), rest in zip(
        partly.items(), measure(graph, origins, settings, modules) if origins else (), strict=True
    ):
        # A route's own handler is a process whoever calls it.
        own = any(
            each.entry == id_ and each.kind != "inferred" and each not in rest.processes for each in whole.processes
        )
        found[id_] = replace(rest.counts, processes=rest.counts.processes + own)
    return found


def _other_callers(radius: Radius) -> list[Link]:
    return [_link(each) for each in radius.direct if not each.updated and key(each.id) not in radius.linking]


def _link(dependent: Dependent) -> Link:
    ends, kind = (SymbolId(dependent.id), SymbolId(dependent.via)), cast(RefKind, dependent.edge)
    return Link(*ends, kind, dependent.confidence, dependent.dispatch, dependent.line)


def production_size(graph: Graph, settings: Settings) -> int:
    """How many symbols could be counted as dependents."""
    counts = graph.symbol_counts()
    return sum(count for path, count in counts.items() if not settings.is_test(path) and not settings.is_excluded(path))
