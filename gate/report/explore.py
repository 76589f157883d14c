"""Context, modules, processes and search results as lines of text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gate.model import Process, name_of, path_of
from gate.report import phrases
from gate.report.leads import Leads
from gate.report.terminal import Line, Part, Place, Styled
from gate.text import plural

if TYPE_CHECKING:
    from gate.explore.context import Context, Definition, Neighbour
    from gate.explore.modules import Dependency, Modules
    from gate.explore.processes import Flow, Processes
    from gate.explore.search import Search

_ROWS = 12
_DOC = 400
_VERBS = {
    "USES": "uses",
    "IMPORTS": "imports",
    "EXTENDS": "extends",
    "IMPLEMENTS": "implements",
    "REQUESTS": "requests",
}


def dim(text: str) -> Styled:
    return Styled(text, "dim")


def bold(text: str) -> Styled:
    return Styled(text, "bold")


def folded(rows: Sequence[Line], limit: int | None) -> Iterator[Line]:
    """The first rows, and a line that says how many are cut. None is no limit."""
    if limit is None or len(rows) <= limit + 1:
        yield from rows
    else:
        yield from rows[:limit]
        yield [dim(f"  ... and {len(rows) - limit:,} more (--verbose lists them)")]


def section(title: str, rows: Sequence[Line], limit: int | None) -> Iterator[Line]:
    if rows:
        yield []
        yield [bold(title), dim(f" ({len(rows):,})")]
        yield from folded(rows, limit)


def inline(names: Sequence[str], limit: int | None) -> str:
    more = len(names) - limit if limit is not None else 0
    return ", ".join(names[:limit]) + (f" and {more:,} more" if more > 0 else "")


def context_lines(result: Context, verbose: bool = False) -> Iterator[Line]:
    limit = None if verbose else _ROWS
    yield [bold(result.id), f"  {result.kind}  ", Place(result.path, result.line)]
    if result.signature and not result.overloads:
        yield ["  ", result.signature]
    if result.doc:
        yield ["  ", dim(result.doc if verbose or len(result.doc) <= _DOC else f"{result.doc[:_DOC]} ...")]
    yield []
    radius = Leads(result.gaps).counts(result.id, result.counts, result.possible_callers)
    yield [bold("Risk"), f"    {result.risk}: {radius}"]
    yield [bold("Module"), "  ", result.module or "none: it is test code"]
    if result.owners:
        yield [bold("Owners"), "  ", " ".join(result.owners)]
    yield from section("Overloads", [_definition(each) for each in result.overloads], limit)
    yield from section("Bases", [_neighbour(each, outgoing=True) for each in result.bases], limit)
    yield from section("Subtypes", [_neighbour(each) for each in result.subtypes], limit)
    yield from section("Overrides", [_definition(each) for each in result.overrides], limit)
    yield from section("Overridden by", [_definition(each) for each in result.overridden_by], limit)
    yield from section("Members", [_definition(each) for each in result.members], limit)
    yield from section("Callers", [_neighbour(each) for each in result.callers], limit)
    if not result.callers:
        yield []
        yield [bold("Callers"), dim(f"  none {'confirmed ' if result.possible_callers else ''}outside tests")]
    if result.possible_callers:
        yield ["  ", dim(f"{phrases.possible_callers(result.possible_callers)} (`impact` lists them)")]
    yield from section("Callees", [_neighbour(each, outgoing=True) for each in result.callees], limit)
    flows: list[Line] = [["  ", each.name, dim(f"  {each.kind}, {path_of(each.entry)}")] for each in result.processes]
    yield from section("Processes", flows, None if verbose else 6)
    tests: list[Line] = [["  ", test.id] for test in result.tests]
    if len(tests) > _ROWS and not verbose:
        files = Counter(test.path for test in result.tests)
        yield from section("Test files", [["  ", Place(path), dim(f"  ({n:,})")] for path, n in files.items()], 6)
    else:
        yield from section("Tests", tests, None)
    yield from section("Not fully analysed", [["  ", Place(gap.path), f"  {gap.reason}"] for gap in result.gaps], limit)


def _definition(each: Definition) -> Line:
    return ["  ", Place(each.path, each.line), "  ", name_of(each.id), "  ", dim(each.signature[:100] or each.kind)]


def _neighbour(each: Neighbour, outgoing: bool = False) -> Line:
    marks = ", ".join(filter(None, (_VERBS.get(each.edge), "by dispatch" * each.dispatch)))
    if outgoing:
        return ["  ", each.id, dim(f"  line {each.line}" + f" ({marks})" * bool(marks))]
    name = "top level" if each.kind == "file" else name_of(each.id)
    return ["  ", Place(each.path, each.line), "  ", name, dim(f"  ({marks})" * bool(marks))]


def modules_lines(result: Modules, verbose: bool = False) -> Iterator[Line]:
    whole = verbose or len(result.modules) == 1
    limit = None if whole else 4
    if not result.modules:
        yield ["No modules: the repository has no source outside tests in a supported language."]
    for at, module in enumerate(result.modules):
        if at:
            yield []
        size = f"{plural(len(module.files), 'file')}, {plural(module.symbols, 'symbol')}"
        yield [bold(module.name), f"  {size}, cohesion {module.cohesion:.2f}", dim("  declared" * module.declared)]
        if described := module.description:
            yield [f"  {described.title}: {described.summary}", dim(f"  (written by the model {described.model})")]
        for title, names in (
            ("key symbols", [name_of(each) for each in module.key_symbols]),
            ("depends on", [_dependency(each) for each in module.depends_on]),
            ("used by", [_dependency(each) for each in module.used_by]),
        ):
            if names:
                yield [dim(f"  {title:<12} "), inline(names, limit)]
        if whole:
            for path in module.files:
                yield ["  ", Place(path)]


def _dependency(each: Dependency) -> str:
    return f"{each.module} [{each.edges:,}]"


def processes_lines(result: Processes) -> Iterator[Line]:
    if not result.total:
        yield ["No processes were found. `entry_points` in .blast-gate.yaml declares some."]
    for title, inferred in (("Entry points", False), ("Inferred, and not counted in risk", True)):
        shown = [each for each in result.processes if (each.kind == "inferred") == inferred]
        if shown:
            yield [bold(title)]
        for each in shown:
            size = f"{plural(each.step_count, 'step')} in {plural(len(each.modules), 'module')}"
            kind = "" if inferred else f"{each.kind}, "
            yield ["  ", each.name, "  ", dim(each.entry), f"  ({kind}{size})"]
    if (more := result.total - len(result.processes)) > 0:
        yield [dim(f"  ... and {more:,} more (--verbose lists them)")]


def flow_lines(result: Flow, verbose: bool = False) -> Iterator[Line]:
    size = f"{plural(result.step_count, 'step')} in {plural(len(result.modules), 'module')}"
    yield [bold(result.name), f"  {result.kind}, {size}"]
    rows: list[Line] = []
    for number, step in enumerate(result.steps, 1):
        row: list[Part] = [dim(f"{number:>4} "), "  " * step.depth, name_of(step.id), "  ", Place(step.path, step.line)]
        rows.append([*row, dim("  (by dispatch)" * step.dispatch)])
    yield from folded(rows, None if verbose else 80)


def search_lines(result: Search) -> Iterator[Line]:
    if not result.results:
        yield [f"No symbol matches '{result.query}'."]
    for hit in result.results:
        yield [bold(hit.id), f"  {hit.kind}  ", Place(hit.path, hit.line)]
        if hit.signature:
            yield ["    ", hit.signature[:140]]
        if hit.summary:
            yield ["    ", dim(hit.summary)]
        if hit.processes:
            yield ["    ", dim("processes: "), process_names(hit.processes, 3)]
    if result.truncated:
        yield [dim(f"These are the best {len(result.results):,} by {result.mode} search. A higher limit shows more.")]
    for notice in result.notices:
        yield [Styled("note", "yellow"), "  ", notice]


def process_names(processes: Sequence[Process], limit: int) -> str:
    return inline([each.name + " (inferred)" * (each.kind == "inferred") for each in processes], limit)
