"""The report for a terminal or a log: verdict first, then what needs attention, then what to do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Literal, TypeVar

from gate.model import (
    Broken,
    Change,
    Dependent,
    Gap,
    Impact,
    ModuleHit,
    Owner,
    PossibleCaller,
    Report,
    TestHit,
    Violation,
    name_of,
)
from gate.report import boundary_links, levels, members, phrases
from gate.report.consumers import consumer_lines
from gate.report.findings import BROKEN_RULE, SUSPECT_RULE
from gate.report.leads import Leads
from gate.report.names import Names
from gate.report.packages import package_lines
from gate.report.terminal import Line, Part, Place, Styled, plain, show
from gate.text import plural

Stage = Literal["check", "pre-push", "pre-commit"]
_T = TypeVar("_T")

_STYLES = {
    "pass": "bold green",
    "warn": "bold yellow",
    "fail": "bold red",
    "NONE": "dim",
    "LOW": "green",
    "MEDIUM": "bold yellow",
    "HIGH": "bold red",
    "CRITICAL": "bold reverse red",
}
_DETAILED = 3
"""How many symbols show their dependents in a folded report."""
_INDENT = "    "


def render(report: Report, *, verbose: bool = False) -> str:
    return plain(_Writer(report, verbose).report(report, "check"))


def print_report(report: Report, *, verbose: bool = False, stage: Stage = "check", root: Path | None = None) -> None:
    """Write a report to standard output. `stage` chooses the ways forward, and `root` makes places links."""
    show(_Writer(report, verbose).report(report, stage), root)


def render_impact(impact: Impact, *, verbose: bool = False) -> str:
    return plain(_Writer(impact, verbose, scale=5).impact(impact))


def print_impact(impact: Impact, *, verbose: bool = False, root: Path | None = None) -> None:
    show(_Writer(impact, verbose, scale=5).impact(impact), root)


def _dim(text: str) -> Styled:
    return Styled(text, "dim")


def _heading(title: str, style: str = "bold") -> Iterator[Line]:
    yield []
    yield [Styled(title, style)]


def _signatures(old: str | None, new: str | None, said: str = "") -> Iterator[Line]:
    for label, signature in phrases.signatures(old, new, said):
        yield [_INDENT, _dim(f"{label}  "), signature]


class _Writer:
    """Lays results out, folding each long list unless it is verbose."""

    def __init__(self, result: Report | Impact, verbose: bool, scale: int = 1) -> None:
        self._leads, self._names = Leads.of(result), Names.of(result)
        self._members = {} if verbose or isinstance(result, Impact) else members.folded_members(result)
        self._verbose = verbose
        self._scale = scale
        self._folded = bool(self._members)

    def _fold(self, items: Sequence[_T], limit: int) -> tuple[Sequence[_T], int]:
        """The items to show, and how many are left. One item is never folded: its line is as short as the note."""
        limit *= self._scale
        if self._verbose or len(items) <= limit + 1:
            return items, 0
        self._folded = True
        return items[:limit], len(items) - limit

    def _list(self, entries: Sequence[Sequence[Line]], limit: int, indent: str = "  ") -> Iterator[Line]:
        shown, left = self._fold(entries, limit)
        for entry in shown:
            yield from entry
        if left:
            yield [indent, _dim(f"... and {left:,} more")]

    def _inline(self, words: Sequence[str], limit: int, separator: str = ", ") -> str:
        shown, left = self._fold(words, limit)
        return separator.join(shown) + (f" and {left:,} more" if left else "")

    def report(self, report: Report, stage: Stage) -> Iterator[Line]:
        verdict = Styled(report.verdict.upper(), _STYLES[report.verdict])
        yield ["blast-gate: ", verdict, f" - {phrases.summary(report)} ", _dim(f"| {phrases.span_of(report)}")]
        for violation in report.violations:
            yield from self._violation(violation)
        for notice in report.notices:
            yield ["  ", Styled("note", "yellow"), "  ", notice]
        if report.broken:
            yield from _heading("Broken references", "bold red")
            yield from self._list([list(self._broken(sites)) for sites in phrases.faults(report.broken)], 8)
        if report.suspects:
            yield from _heading(phrases.SUSPECTS, "bold yellow")
            yield from self._list([list(self._broken(sites)) for sites in phrases.faults(report.suspects)], 8)
            yield [
                "  ",
                _dim(f"Check each one. To silence one that is valid, see `blast-gate explain {SUSPECT_RULE}`."),
            ]
        yield from consumer_lines(report.consumers, self._list)
        yield from self._changes(report)
        yield from package_lines(report.packages, self._list)
        yield from self._tests(report.tests)
        yield from self._owners(report.owners)
        yield from self._gaps(report.gaps)
        yield from self._not_analysed(report)
        if report.silenced:
            yield from _heading("Silenced by the policy")
            sites = [(Place(one.site.path, one.site.line), one) for one in report.silenced]
            yield from self._list([[["  ", at, f"  {one.site.rule}: {one.reason}"]] for at, one in sites], 3)
        if self._folded:
            yield []
            yield [_dim(f"To unfold the lists: {_verbose_command(report, stage)}")]
        if report.verdict == "fail":
            yield from _ways_forward(report, stage)

    def impact(self, impact: Impact) -> Iterator[Line]:
        title: list[Part] = [Styled(self._names.beside_path(impact.target), "bold")]
        if impact.path:
            title += ["  ", Place(impact.path, impact.line)]
        if impact.direction == "downstream":
            yield title
            direct = f", {impact.counts.direct:,} directly" if impact.dependents else ""
            yield [_INDENT, f"depends on {plural(len(impact.dependents), 'symbol')}{direct}"]
            if impact.members and not impact.with_members:
                yield [_INDENT, f"{phrases.members_left_out(len(impact.members))}; --include-members adds that."]
        else:
            yield [Styled(impact.risk, _STYLES[impact.risk]), "  ", *title] if impact.risk else title
            yield [_INDENT, self._leads.radius(impact)]
        if impact.signature:
            yield [_INDENT, _dim(" ".join(impact.signature.split()))]
        yield from self._reach(impact, upstream=impact.direction == "upstream")
        yield from consumer_lines(impact.consumers, self._list)
        yield from self._tests(impact.tests)
        yield from self._owners(impact.owners)
        yield from self._gaps(impact.gaps)
        if self._folded:
            yield []
            yield [_dim("To unfold the lists, add --verbose.")]

    def _violation(self, violation: Violation) -> Iterator[Line]:
        action = Styled(violation.action, _STYLES[violation.action])
        yield ["  ", action, "  ", " ".join(violation.message.split()), " ", _dim(f"[{violation.rule}]")]
        yield from self._list(boundary_links.entries(violation), 5, _INDENT * 2)
        if waiver := violation.waived_by:
            yield [f"        {phrases.waived(waiver)} {waiver.by}: {waiver.reason}"]

    def _broken(self, sites: Sequence[Broken]) -> Iterator[Line]:
        first = sites[0]
        yield ["  ", first.message, " ", _dim(f"[{first.rule}]")]
        yield from _signatures(first.old_signature, first.new_signature, first.message)
        for doubt, alike in phrases.by_doubt(sites).items():
            if doubt:
                yield [_INDENT, _dim(doubt)]
            yield from self._list([[_site(site, self._names)] for site in alike], 8, _INDENT)

    def _changes(self, report: Report) -> Iterator[Line]:
        changes = report.changes
        counted, harmless = ([one for one in changes if not one.test], []) if self._verbose else levels.split(report)
        reaching = [one for one in counted if one.dependents or one.processes or self._leads.possible(one).total]
        detailed, _ = self._fold(reaching, _DETAILED)
        for change in detailed:
            yield []
            yield self._title(change)
            yield [_INDENT, levels.explain(change)]
            yield [_INDENT, self._leads.radius(change)]
            yield from _signatures(change.old_signature, change.new_signature)
            yield from self._reach(change, upstream=True)
        seen = {id(change) for change in detailed}
        others = [change for change in (changes if self._verbose else counted) if id(change) not in seen]
        tests = 0 if self._verbose else sum(change.test for change in changes)
        if others or harmless or tests:
            yield from _heading("Also changed" if detailed else "Changed")
            yield from self._list([list(self._mention(one)) for one in others], 8)
        if harmless:
            self._folded |= len(harmless) > levels.NAMED_HARMLESS
            yield ["  ", levels.harmless_line(harmless, lambda change: self._names(change.id))]
        if tests:
            yield ["  ", _dim(f"{plural(tests, 'symbol')} in tests")]

    def _mention(self, change: Change) -> Iterator[Line]:
        """One line, and a second where the first does not account for the level or say what changed."""
        yield ["  ", *self._title(change), _dim(f"  ({self._brief(change)})")]
        if not change.test and (change.lowered_by or change.is_rated_on_fewer or levels.reasons(change)):
            yield [_INDENT, "  ", _dim(levels.explain(change))]

    def _brief(self, change: Change) -> str:
        if change.test:
            return "test"
        if change.reason and not change.is_rated_on_fewer:
            return phrases.counted(change.reason.count, change.reason.value)
        return plural(change.counts.total, "dependent") if change.counts.total else self._leads.radius(change)

    def _title(self, change: Change) -> Line:
        name: list[Part] = [Styled(self._names.beside_path(change.id), "bold"), "  "] * (change.id != change.path)
        what = members.with_members(change, self._members)
        return [Styled(change.risk, _STYLES[change.risk]), "  ", *name, Place(change.path, change.line), f"  {what}"]

    def _reach(self, radius: Change | Impact, *, upstream: bool) -> Iterator[Line]:
        by_id = {dependent.id: dependent for dependent in radius.dependents}
        for depth, group in groupby(phrases.by_attention(radius.dependents), key=lambda one: one.depth):
            rows = [[_dependent(one, by_id, self._names, upstream)] for one in group]
            yield [_INDENT, Styled(f"hop {depth}", "bold"), _dim(f" ({len(rows):,})")]
            yield from self._list(rows, 5 if depth == 1 else 2, _INDENT + "  ")
        if (possible := self._leads.possible(radius)).total:
            yield [_INDENT, _dim(phrases.possible_callers(possible.total))]
            shown, _ = self._fold(possible.listed, 3)
            yield from map(_possible, shown)
            if shown and (left := possible.total - len(shown)):
                yield [_INDENT, "  ", _dim(f"... and {left:,} more")]
        if radius.modules:
            yield from self._modules(radius.modules)
        if flows := phrases.flows(radius.processes):
            yield [_INDENT, Styled("processes", "bold"), "  ", self._inline(flows, 3, "; ")]
        if inferred := phrases.flows(radius.processes, inferred=True):
            yield [_INDENT, _dim(f"inferred processes, not counted: {self._inline(inferred, 2)}")]

    def _modules(self, modules: Sequence[ModuleHit]) -> Iterator[Line]:
        """One a line, since a module's name is often a list itself."""
        rows: list[list[Line]] = [[[_INDENT * 3 + "   ", _module(one)]] for one in modules]
        rows[0] = [[_INDENT, Styled("modules", "bold"), "    ", _module(modules[0])]]
        yield from self._list(rows, 3, _INDENT * 3 + "   ")

    def _tests(self, tests: Sequence[TestHit]) -> Iterator[Line]:
        if not tests:
            return
        nearest = sorted(tests, key=lambda test: (test.depth, test.id))
        files = Counter(test.path for test in nearest)
        yield from _heading(f"Tests reached ({len(tests):,} in {plural(len(files), 'file')})")
        if self._verbose:
            for test in nearest:
                yield ["  ", test.id, _dim(f"  hop {test.depth}" if test.depth else "  changed")]
        else:
            yield from self._list([[["  ", Place(path), _dim(f"  ({n:,})")]] for path, n in files.items()], 4)

    def _owners(self, owners: Sequence[Owner]) -> Iterator[Line]:
        if owners:
            yield from _heading("Owners of code that is reached but not touched")
            yield from self._list([[[f"  {one.owner}  {self._inline(one.paths, 2)}"]] for one in owners], 5)

    def _gaps(self, gaps: Sequence[Gap]) -> Iterator[Line]:
        if gaps:
            yield from _heading("Not fully analysed", "bold yellow")
            yield from self._list([[["  ", Place(gap.path), f"  {gap.reason}"]] for gap in gaps], 5)

    def _not_analysed(self, report: Report) -> Iterator[Line]:
        paths = phrases.not_analysed(report)
        # A quiet report stays one line, whose summary has named the first of them.
        if paths and (not phrases.is_quiet(report) or (self._verbose and paths[phrases.NAMED_FILES :])):
            yield from _heading(phrases.NOT_ANALYSED)
            yield from self._list([[["  ", Place(path)]] for path in paths], 3)


def _site(site: Broken, name: Names) -> Line:
    inside = f"  in {name.beside_path(site.symbol)}" if site.symbol != site.path else ""
    chain = "".join(f" -> {name(one)}" for one in site.chain[-2::-1]) if len(site.chain) > 2 else ""
    return [_INDENT, Place(site.path, site.line), inside, _dim(chain)]


def _module(module: ModuleHit) -> str:
    return f"{module.hits:,} {'in' if module.direct else 'indirectly in'} {module.name}"


def _possible(caller: PossibleCaller) -> Line:
    name = phrases.top_level(caller.path) if caller.id == caller.path else name_of(caller.id)
    return [_INDENT, "  ", Place(caller.path, caller.line), "  ", name]


def _dependent(dependent: Dependent, by_id: dict[str, Dependent], name: Names, upstream: bool) -> Line:
    """One reference. Arrows point from the user to the used, and the symbol that the list is about is left off."""
    ids = phrases.route(dependent, by_id)
    names = [name(one) for one in (ids if dependent.depth > 1 else ids[:1])]
    if upstream:
        names[0] = (
            phrases.top_level(dependent.path) if dependent.id == dependent.path else name.beside_path(dependent.id)
        )
    line: list[Part] = [_INDENT, "  ", Place(dependent.path, dependent.line), "  "]
    if upstream:
        line += [names[0], _dim("".join(f" -> {each}" for each in names[1:]))]
    else:
        line += [_dim("".join(f"{each} -> " for each in names[:0:-1])), names[0]]
    if marks := phrases.marks(dependent):
        line.append(_dim(f"  ({', '.join(marks)})"))
    if upstream and dependent.is_untested:
        line.append(Styled("  untested", "yellow"))
    return line


def _verbose_command(report: Report, stage: Stage) -> str:
    if stage == "pre-commit":
        return "blast-gate check --staged --verbose"
    if stage == "pre-push":
        return f"blast-gate check --base {report.base} --head {report.head[:10]} --verbose"
    return "add --verbose."


def _ways_forward(report: Report, stage: Stage) -> Iterator[Line]:
    action = stage.removeprefix("pre-")
    yield from _heading("What to do" if stage == "check" else f"The {action} was stopped. What to do", "bold red")
    failures = [violation for violation in report.violations if violation.action == "fail"]
    waivable = [violation.rule for violation in failures if violation.waivable]
    if report.broken:
        yield [f"  - Fix the broken references. `blast-gate explain {report.broken[0].rule}` describes the rule,"]
        yield ["    and how to silence a site that is wrongly reported."]
    suspects = [one for one in failures if one.rule == SUSPECT_RULE and not one.custom]
    if suspects:
        yield ["  - Fix the suspects, or silence those that are valid."]
    others = [one for one in failures if one not in suspects]
    if any(one.waivable for one in others) or (others and not report.broken):
        if report.changes and any(change.dependents for change in report.changes):
            yield ["  - Check the dependents above, or narrow the change. `blast-gate tests` names the tests to run."]
        else:
            yield ["  - Deal with each failure at the top of this report."]
    if waivable and report.trailer:
        trailer = f'--trailer "{report.trailer}: <why this is safe>"'
        if report.head in ("staged", "worktree"):
            why = " (this hook runs before there is a message to read)" if stage == "pre-commit" else ""
            yield [f"  - Or accept the risk, with a reason in the commit message{why}:"]
            command = f"git commit {'--no-verify ' if stage == 'pre-commit' else ''}{trailer}"
        else:
            yield ["  - Or accept the risk, with a reason in the message of the last commit:"]
            command = f"git commit --amend --only --no-edit {trailer}"
        yield ["      ", Styled(command, "bold")]
        if firm := [violation.rule for violation in failures if not violation.waivable]:
            names = ["the broken references" if rule == BROKEN_RULE else f"the rule {rule}" for rule in firm]
            yield [f"    That does not waive {' or '.join(names)}."]
    if stage != "check":
        yield [f"  - To skip the hooks once, leaving no record: git {action} --no-verify"]
