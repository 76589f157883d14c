"""The test files that a change can affect, at any depth.

reaching_tests(repo, span, settings).tests      # after an edit of `rate`
# [SelectedFile("test_shop.py", "python", depth=2, ids=["test_shop.py::test_total"])]
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from gate.boundaries.reading import read_boundaries
from gate.diff.outlines import outline
from gate.diff.symbol_diff import diff_symbols
from gate.git import Repo, Span
from gate.impact import gaps
from gate.impact.change import boundary_origins, compare, is_test_edit, origins_of, resolution_gaps
from gate.impact.settings import Settings
from gate.index import Progress
from gate.index.keys import Key, key
from gate.index.reader import SourceReader
from gate.model import Gap
from gate.packages.ecosystems import role_of

if TYPE_CHECKING:
    from gate.diff.drift import Drift
    from gate.impact.influence import Influence
    from gate.impact.testing.walk import Walk
    from gate.index.graph import GraphNode


class SelectedFile(Struct):
    """A file to hand to a test runner. `depth` is 0 if the change edited it."""

    path: str
    language: str
    depth: int
    ids: list[str]
    """What to run of it: pytest node ids for Python, else symbol ids. The bare path stands for the whole file."""


class Widening(Struct):
    """Test files that are selected because they might be affected, though no reference or request shows it."""

    reason: str
    paths: list[str]


class Selection(Struct, kw_only=True):
    """The result of `tests`."""

    schema: int = 1
    base: str
    head: str
    tests: list[SelectedFile] = []
    gaps: list[Gap] = []
    not_followed: list[str] = []
    """Changed files that are not program source. Their tests are among the `widened`."""
    widened: list[Widening] = []


def reaching_tests(repo: Repo, span: Span, settings: Settings, progress: Progress | None = None) -> Selection:
    selection = Selection(base=span.base.label, head=span.head.label)
    with SourceReader(repo, progress) as reader:
        changed, pairs = outline(reader, span)
        diff = diff_symbols(pairs)
        boundaries = read_boundaries(repo, span, changed, settings.is_excluded)
        selection.gaps = gaps.in_order([*gaps.in_changed_files(reader, changed, pairs), *boundaries.gaps], settings)
        read = {side.path for pair in pairs for side in pair.sides() if not side.source.dialect.config}
        paths = {each.new_path or each.old_path or "" for each in changed}
        selection.not_followed = sorted(paths - read - {gap.path for gap in selection.gaps})
        others = [path for path in selection.not_followed if not settings.is_excluded(path)]
        if any(not change.is_indirect for each in boundaries.dependencies for change in each.changes):
            others = [path for path in others if not role_of(path)]  # The packages' users are known.
        if not diff.is_cosmetic() or boundaries.needs_graph or others or selection.gaps:
            selection = compare(reader, span, settings, diff, partial(_select, selection, others, settings), boundaries)
    return selection


def _select(
    selection: Selection, others: Sequence[str], settings: Settings, drift: Drift, resolved: Sequence[str]
) -> Selection:
    """`others` are the changed files without code."""
    from gate.impact.production import production_files
    from gate.impact.testing.other_files import about_other_files
    from gate.impact.testing.traffic import rerouted
    from gate.impact.testing.walk import Walk
    from gate.impact.testing.widening import Widener

    # The tests are run at the head, so the head alone says which files they are.
    settings = replace(settings, production=production_files(drift.head, settings))
    names = {edit.item.symbol.name for edit in drift.diff.edits.values() if edit.kind != "added"}
    hiding = [*gaps.hiding_users(drift.head, names, settings), *resolution_gaps(drift, settings)]
    requesting, changed_routes = rerouted(drift.base, drift.head)
    walk = Walk(drift.head, settings)
    certain = _files(walk, walk.extend(dict.fromkeys(map(key, requesting), 1) | _start(drift, resolved, settings)))

    widener = Widener(walk)
    followed = {each.path for each in drift.boundaries if each.users}
    others = [path for path in others if path not in followed]
    # A file that was not fully parsed is in the graph, and what was read of it is followed.
    unread = [gap.path for gap in selection.gaps if not settings.is_test(gap.path) or key(gap.path) not in walk.reached]
    first = chain(
        widener.about_routes(changed_routes),
        about_other_files(others, walk, widener, is_unread_code=False),
        about_other_files(unread, walk, widener, is_unread_code=True),
        widener.about_gaps(gap.path for gap in hiding),
    )
    known, widened = {file.path for file in certain}, dict[str, Widening]()
    for guess, added in widener.widen(first):
        if new := {file.path for file in _files(walk, added)} - known:
            known |= new
            # One example stands for all the symbols that have the same reason.
            widened.setdefault(guess.reason, Widening(guess.reason.format(guess.subject), [])).paths += sorted(new)
    return replace(
        selection,
        tests=_files(walk, walk.reached),
        widened=list(widened.values()),
        gaps=gaps.in_order([*selection.gaps, *hiding], settings),
    )


def _files(walk: Walk, symbols: Iterable[Key]) -> list[SelectedFile]:
    by_file: dict[str, list[GraphNode]] = defaultdict(list)
    for symbol in symbols:
        node = walk.influence.nodes[symbol]
        by_file[node.path].append(node)
    return [
        SelectedFile(path, nodes[0].family, min(walk.reached[key(node.id)] for node in nodes), ids)
        for path, nodes in sorted(by_file.items())
        if (ids := _ids(walk.influence, nodes, walk.settings))
    ]


def _start(drift: Drift, resolved: Sequence[str], settings: Settings) -> dict[Key, int]:
    """What was written is at depth 0. What it left behind, or broke, is at depth 1."""
    edits = drift.diff.edits
    origins = [*origins_of(edits, drift), *boundary_origins(drift)]
    start = {key(link.source): 1 for origin in origins for link in origin.first_hops}
    known = {(fault.symbol, fault.name, fault.rule) for fault in drift.base.faults(resolved)}
    start |= {key(f.symbol): 1 for f in drift.head.faults(resolved) if (f.symbol, f.name, f.rule) not in known}
    for id_, edit in edits.items():
        if edit.new is not None:
            if id_ not in drift.by_name_only:
                start[key(edit.new.id)] = 0
        elif not edit.item.parent.is_file or is_test_edit(edit, settings):
            # A removed `__eq__` or autouse fixture ran without being named, so its class or file is affected.
            start.setdefault(key(drift.diff.at_head(edit.item.parent.id) or ""), 0)
    for pair in drift.diff.pairs:
        if pair.new is not None and pair.new.facts.gap:
            start |= {key(id_): 0 for id_ in pair.new.ids if settings.is_test(pair.new.path)}
    return start


def _ids(influence: Influence, reached: Sequence[GraphNode], settings: Settings) -> list[str]:
    """What to run of one file, given its reached symbols. Nothing if it is no test file."""
    from gate.impact.reach import is_test
    from gate.languages.runner import runner_of

    path, tests = reached[0].path, [node for node in reached if is_test(node, settings)]
    if not tests or not influence.is_runnable(path):
        return []
    if any(node.kind == "file" for node in tests):
        return [path]
    return runner_of(tests[0].family).ids(path, tests, influence.header) or [path]
