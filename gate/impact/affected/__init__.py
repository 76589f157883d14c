"""The packages of a monorepo that a change reaches. Builds are skipped by this answer, so it errs towards naming one.

affected(repo, span, settings).packages      # after an edit of `price` in packages/ui
# [Package("shop", "apps/shop", changed=False, via="packages/ui/price.ts::price"), Package("ui", ...)]

`files` says what each changed file means for the packages, `symbols` follows the graph, and `marks` keeps the reasons.
"""

from __future__ import annotations

from functools import partial

from gate.boundaries.reading import read_boundaries
from gate.boundaries.sides import Texts
from gate.diff.outlines import outline
from gate.diff.symbol_diff import diff_symbols
from gate.git import Repo, Span
from gate.impact import gaps
from gate.impact.affected import files
from gate.impact.affected.marks import Marks
from gate.impact.change import compare
from gate.impact.settings import Settings
from gate.index import Progress
from gate.index.reader import SourceReader
from gate.index.recent import RecentFacts
from gate.model import Affected, Gap
from gate.workspace.catalogue import Catalogue
from gate.workspace.readers import ecosystem_of


def affected(
    repo: Repo, span: Span, settings: Settings, progress: Progress | None = None, recent: RecentFacts | None = None
) -> Affected:
    head = Texts(repo, span.head)
    catalogue = Catalogue(head)
    with SourceReader(repo, progress, recent) as reader:
        changed, pairs = outline(reader, span)
        paths = sorted({path for each in changed for path in (each.old_path, each.new_path) if path})
        # A package that is deleted or renamed has dependents that only the base's manifests lead to.
        before = Catalogue(Texts(repo, span.base)) if any(map(ecosystem_of, paths)) else catalogue
        marks, diff = Marks(catalogue, before), diff_symbols(pairs)
        found = list(gaps.in_changed_files(reader, changed, pairs))
        files.mark_holders(marks, paths)
        files.mark_unfollowed(marks, files.unfollowed(paths, diff, found, settings), head)
        boundaries = read_boundaries(repo, span, changed, settings.is_excluded)
        # Even a change that leaves the graph alone needs it, for the dependencies that no manifest states.
        if not marks.is_complete and (not diff.is_cosmetic() or boundaries.needs_graph or marks.whole):
            from gate.impact.affected.symbols import mark_reached

            found += compare(reader, span, settings, diff, partial(mark_reached, marks, settings), boundaries)
    marks.add_dependents()
    found += [Gap(path, f"{why}; it may depend on any package") for path, why in catalogue.unreadable.items()]
    return Affected(
        base=span.base.label,
        head=span.head.label,
        packages=marks.listed(),
        gaps=gaps.in_order(found, settings),
        total=len(catalogue.packages),
        by_manifests=marks.by_manifests(),
    )
