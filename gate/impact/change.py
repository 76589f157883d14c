"""What `check` and `tests` share: the graphs on both sides of a change, and where its impact starts.

compare(reader, span, settings, diff, lambda drift, resolved: origins_of(drift.diff.edits, drift))
# [Origin("tax.py::rate", ...)]

A cosmetic check imports this module too, so all that loads the database is imported where it is used.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar

from gate.boundaries.reading import Boundaries
from gate.diff.changes import Diff, Edit
from gate.facts.file import IMPORTS, TEST
from gate.git import Span
from gate.impact import gaps
from gate.impact.settings import Settings
from gate.index.reader import SourceReader
from gate.model import Gap, path_of

if TYPE_CHECKING:
    from gate.diff.drift import Drift
    from gate.impact.radius import Origin
    from gate.index.graph import Graph
    from gate.index.store import Index

T = TypeVar("T")


def compare(
    reader: SourceReader,
    span: Span,
    settings: Settings,
    diff: Diff,
    work: Callable[[Drift, Sequence[str]], T],
    boundaries: Boundaries | None = None,
) -> T:
    """Run `work` with the graphs of base and head at hand, and the files whose edges may differ between them."""
    reader.prepare(span.base.tree)
    from gate.index.store import with_index

    def run(index: Index) -> T:
        return compare_in(index, index.at(span.base, settings.gateways), span, settings, diff, work, boundaries)

    return with_index(reader, run)


def compare_in(
    index: Index,
    base: Graph,
    span: Span,
    settings: Settings,
    diff: Diff,
    work: Callable[[Drift, Sequence[str]], T],
    boundaries: Boundaries | None = None,
) -> T:
    """As `compare`, in an index that is open and stands at the base."""
    from gate.boundaries.linking import with_users
    from gate.diff.drift import find_drift

    with index.preview(span.head, keep=base.reader.recent.advances) as head:
        resolved = index.work.resolved
        drift = find_drift(diff, base, head, resolved, settings.min_confidence)
        return work(with_users(drift, boundaries or Boundaries()), resolved)


def resolution_gaps(drift: Drift, settings: Settings) -> Iterator[Gap]:
    """What may hide users of the files whose change is more than cosmetic."""
    diff = drift.diff
    paths = {item.version.path for edit in diff.edits.values() for item in (edit.old, edit.new) if item is not None}
    edited = [side for pair in diff.pairs for side in pair.sides() if side.path in paths]
    lost = {(path_of(each.link.source), each.link.name) for each in drift.lost if each.link.kind == IMPORTS}
    return gaps.in_resolution(drift.head, edited, settings, lost)


def origins_of(edits: Mapping[str, Edit], drift: Drift) -> list[Origin]:
    """Where the walk starts for each edit.

    An edited `rate` reaches all that refers to it. One that was added, moved or removed reaches only its
    `first_hops`: the references whose meaning that changed.
    """
    from gate.impact.radius import Origin

    left = [id_ for id_, edit in edits.items() if _leaves_its_name(edit, drift.diff)]
    gone = drift.base.by_id(left)
    origins = []
    for id_, edit in edits.items():
        linked = edit.kind in ("body", "signature") and edit.new is not None and id_ not in drift.by_name_only
        origins.append(Origin(id_, linked, drift.first_hops.get(id_, ()), is_step=linked, gone=gone.get(id_)))
    return origins


def boundary_origins(drift: Drift) -> list[Origin]:
    """Where the walk starts for each changed dependency and column. Those are no symbols of the graph."""
    from gate.impact.radius import Origin

    ids = [each.id for each in drift.boundaries if each.id not in drift.diff.edits and each.subject != "migration"]
    return [Origin(id_, False, drift.first_hops.get(id_, ()), is_step=False) for id_ in ids]


def _leaves_its_name(edit: Edit, diff: Diff) -> bool:
    """Whether `value.name` can no longer find a symbol. A method whose class moves as a whole is still found."""
    if edit.old is None or edit.old.is_file or (edit.new is not None and edit.kind != "moved"):
        return False
    if edit.new is None or edit.old.symbol.name != edit.new.symbol.name or edit.old.parent.is_file:
        return True
    return diff.at_head(edit.old.parent.id) != edit.new.parent.id


def is_test_edit(edit: Edit, settings: Settings) -> bool:
    return bool(edit.item.symbol.flags & TEST) or settings.is_test(edit.item.version.path)
