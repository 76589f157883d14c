"""Analyses a change: its changed symbols with their radii, the sites that it breaks, and what could not be read.

findings = analyse(repo, span, settings)     # after `rate` was deleted from tax.py
findings.changes, findings.broken            # [Change("tax.py::rate", "removed", ...)], [the call in shop.py]
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING

from msgspec import Struct

from gate.boundaries.reading import Boundaries, read_boundaries
from gate.diff.changes import Diff, Edit
from gate.diff.outlines import outline
from gate.diff.symbol_diff import diff_symbols
from gate.findings.modes import mode_notices
from gate.git import Repo, Span
from gate.impact import gaps
from gate.impact.change import boundary_origins, compare, is_test_edit, origins_of, resolution_gaps
from gate.impact.settings import Settings
from gate.index import Progress
from gate.index.reader import SourceReader
from gate.index.recent import RecentFacts
from gate.model import Broken, Change, Gap, TestHit, path_of
from gate.syntax.parsing import reusing_trees

if TYPE_CHECKING:
    from gate.diff.drift import Drift
    from gate.impact.new_dependencies import NewDependencies
    from gate.impact.radius import Radius


class Findings(Struct):
    changes: list[Change] = []
    broken: list[Broken] = []
    suspects: list[Broken] = []
    tests: list[TestHit] = []
    gaps: list[Gap] = []
    files: list[str] = []
    not_analysed: list[str] = []
    notices: list[str] = []
    size: int = 0
    dependencies: NewDependencies | None = None
    """Only if a rule asks for them."""


def analyse(
    repo: Repo, span: Span, settings: Settings, progress: Progress | None = None, recent: RecentFacts | None = None
) -> Findings:
    """Counts are filled in; rating them is the policy's part."""
    with SourceReader(repo, progress, recent) as reader, reusing_trees():
        changed, pairs = outline(reader, span)
        diff = diff_symbols(pairs)
        findings, boundaries = Findings(), Boundaries()
        if span.base.tree == repo.empty().tree:
            # A whole history has only additions, and nothing stood before it to depend on them or to break.
            findings.changes = [
                _change(id_, edit, None, settings) for id_, edit in listed_edits(diff, settings).items()
            ]
        else:
            boundaries = read_boundaries(repo, span, changed, settings.is_excluded)
            if not diff.is_cosmetic() or boundaries.needs_graph:
                findings = compare(reader, span, settings, diff, partial(_find, repo, span, settings), boundaries)
        findings.gaps += boundaries.gaps
        findings.notices += boundaries.notices([each.id for each in findings.changes])
        findings.files = sorted({path for each in changed for path in (each.old_path, each.new_path) if path})
        findings.gaps = gaps.in_order([*gaps.in_changed_files(reader, changed, pairs), *findings.gaps], settings)
        findings.not_analysed = [path for path in gaps.not_analysed(changed, pairs) if path not in boundaries.read]
        findings.notices += mode_notices(repo, span, is_empty=not changed)
        return findings


def listed_edits(diff: Diff, settings: Settings) -> dict[str, Edit]:
    return {id_: diff.edits[id_] for id_ in sorted(diff.edits) if not settings.is_excluded(path_of(id_))}


def _find(repo: Repo, span: Span, settings: Settings, drift: Drift, resolved: Sequence[str]) -> Findings:
    from gate.effects.classify import classify
    from gate.effects.new_members import with_what_new_members_change
    from gate.effects.updated_callers import UpdatedCallers
    from gate.findings.boundary_changes import mark_updated_users, with_boundary_changes
    from gate.findings.checked_change import CheckedChange
    from gate.findings.sites import find_sites
    from gate.impact.modules import module_map
    from gate.impact.new_dependencies import new_dependencies
    from gate.impact.production import with_production_of_change
    from gate.impact.radius import distinct, measure, test_hits
    from gate.impact.rated import counts_without_updated_callers, production_size
    from gate.proofs.faults import TOO_DEEP

    drift = with_what_new_members_change(drift)
    diff, head = drift.diff, drift.head
    settings = with_production_of_change(drift.base, head, resolved, settings)
    edits = {id_: edit for id_, edit in listed_edits(diff, settings).items() if id_ not in drift.unlisted}
    modules = cache(partial(module_map, drift.base, settings))
    origins = [*origins_of(edits, drift), *boundary_origins(drift)]
    radii = dict(zip([each.id for each in origins], measure(head, origins, settings, modules), strict=True))
    for dependent in distinct(radii.values()):
        dependent.edited = dependent.id in diff.edits and diff.edits[dependent.id].kind != "moved"

    effects = classify(drift, edits)
    updated = UpdatedCallers(drift, effects)
    for id_ in edits:
        for dependent in radii[id_].direct:
            dependent.updated = updated.is_updated(dependent.id, id_)
    mark_updated_users(drift.boundaries, radii)
    rated = counts_without_updated_callers(head, radii, settings, modules)
    changes = [_change(id_, edit, radii[id_], settings) for id_, edit in edits.items()]
    for change in changes:
        change.effect, change.effect_reasons = effects[change.id]
        change.rated_counts = rated.get(change.id)
    changes = with_boundary_changes(changes, drift.boundaries, radii, settings)

    checked = CheckedChange(repo, span, settings, drift, resolved, radii)
    broken, suspects = find_sites(checked)
    names = {edit.item.symbol.name for edit in edits.values() if edit.kind != "added"}
    deep = [
        Gap(fault.symbol, "types nested too deeply") for fault in head.faults(diff.new_files) if fault.rule == TOO_DEEP
    ]
    return Findings(
        changes=changes,
        size=production_size(drift.base, settings) if any(each.counts.total for each in changes) else 0,
        dependencies=new_dependencies(drift, resolved, settings) if settings.watches_dependencies else None,
        broken=broken,
        suspects=suspects,
        tests=test_hits(radii.values()),
        notices=[
            *_users_excluded_by_name(radii.values(), settings),
            *(checked.routes.notices() if checked.routes else ()),
        ],
        gaps=[
            *deep,
            *gaps.hiding_users(head, names, settings),
            *resolution_gaps(drift, settings),
        ],
    )


def _users_excluded_by_name(radii: Iterable[Radius], settings: Settings) -> Iterator[str]:
    """Vendored code seldom uses its host, so a user in such a folder may be the repository's own code."""
    paths = sorted({path for radius in radii for path in radius.excluded if settings.is_excluded_by_name(path)})
    if paths:
        others = f" and {len(paths) - 1} more" if len(paths) > 1 else ""
        yield (
            f"Not counted or checked: the users of this change in {paths[0]}{others}, which the preset excludes by "
            "name. If that is your own code, list it under 'exclude' with a leading '!'."
        )


def _change(id_: str, edit: Edit, radius: Radius | None, settings: Settings) -> Change:
    symbol = edit.item.symbol
    change = Change(
        id_, edit.kind, path_of(id_), symbol.start_line, symbol_kind=symbol.kind, test=is_test_edit(edit, settings)
    )
    if edit.kind == "added":
        change.effect, change.effect_reasons = "additive", ["new"]
    change.moved_to = edit.new.id if edit.kind == "moved" and edit.new is not None else None
    change.old_signature, change.new_signature = (
        item.symbol.signature or None if item is not None else None for item in (edit.old, edit.new)
    )
    if radius is not None:
        change.counts, change.dependents = radius.counts, radius.dependents
        change.possible, change.possible_callers = radius.possible, radius.possible_callers
        change.processes, change.modules = radius.processes, radius.modules
    return change
