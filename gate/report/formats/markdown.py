"""The report as Markdown, for a pull request's comment or a job's summary.

What stands outside the folds fits one screen. Each list inside them is cut to a few rows, unless it is verbose.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from gate.model import Broken, Change, Dependent, Owner, PossibleCaller, Report, Violation, name_of
from gate.regex import lazy
from gate.report import boundary_links, levels, members, mermaid, phrases
from gate.report.consumers import consumer_blocks
from gate.report.leads import Leads
from gate.report.markup import code, prose, url_path
from gate.report.names import Names
from gate.report.packages import package_item
from gate.text import plural

_T = TypeVar("_T")

_VERDICTS = {"pass": "✅ Blast radius: passed", "warn": "⚠️ Blast radius: warning", "fail": "❌ Blast radius: failed"}
_HANDLE = lazy(r"@[A-Za-z0-9][\w-]*(/[\w.-]+)?", re.ASCII)
_ROWS = (1000, 300, 100, 50, 25, 10, 5, 2, 1)
"""The lengths that lists are cut to, in turn, until the document fits."""
_BRIEF_ROWS = 10
"""The length of a list that is only background, such as a symbol's dependents. Broken sites and suspects are not."""
_OPEN_ROWS = 3
"""How many messages, places of one message, symbols and routes stand outside a fold."""


def render(
    report: Report,
    *,
    blob_url: str | None = None,
    limit: int | None = None,
    mention_owners: bool = False,
    verbose: bool = False,
) -> str:
    """The document, in at most `limit` bytes. With `blob_url`, a place links to `blob_url/commit/path#Lline`."""
    for rows in _ROWS:
        text = _join(_Writer(report, blob_url, rows, mention_owners, verbose).blocks())
        if limit is None or len(text.encode()) <= limit:
            return text
    return _join(iter([_title(report), "The report is too large to show here. Run `blast-gate check` to read it."]))


def _join(blocks: Iterator[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"


def _title(report: Report) -> str:
    summary = phrases.summary(report, code)
    return f"### {_VERDICTS[report.verdict]}\n\n**{summary[0].upper()}{summary[1:]}.**"


def _fold(summary: str, body: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"


class _Writer:
    def __init__(self, report: Report, blob_url: str | None, rows: int, mention_owners: bool, verbose: bool) -> None:
        self._report = report
        self._leads, self._names = Leads.of(report), Names.of(report)
        self._members = members.folded_members(report)
        self._blob_url = blob_url
        self._site_rows = rows if verbose else min(rows, 50)
        self._rows = rows if verbose else min(rows, _BRIEF_ROWS)
        self._is_cut = False
        self._mention_owners = mention_owners

    def blocks(self) -> Iterator[str]:
        report = self._report
        yield _title(report)
        notes = self._list(report.notices, lambda notice: f"**Note:** {prose(notice)}")
        yield "\n".join(filter(None, [self._list(report.violations, self._violation, self._site_rows), notes]))
        yield from self._sites(report.broken, "Broken references", "broken reference")
        yield from self._sites(report.suspects, phrases.SUSPECTS, "suspect")
        yield from consumer_blocks(report.consumers, self._rows)
        counted, harmless = levels.split(report)
        # What is LOW, and more so what reaches nothing, stays in the fold unless there is nothing else to show.
        telling = [one for one in counted if one.counts.total or one.counts.processes or self._leads.named(one)]
        first = ([one for one in telling if one.risk != "LOW"] or telling or counted)[:_OPEN_ROWS]
        if first:
            yield "#### Riskiest changes"
            yield self._list(first, self._change)
        if routes := phrases.routes(counted):
            yield f"**{plural(len(routes), 'route')} reached:** {self._inline(routes, code, _OPEN_ROWS)}"
        if harmless:
            yield f"{levels.harmless_line(harmless, self._symbol, prose)}."
        yield self._chart()
        if rest := [one for one in counted if all(one is not shown for shown in first)]:
            yield _fold(plural(len(rest), "more changed symbol"), self._list(rest, self._change))
        yield from self._folds([one for one in counted if one.dependents or self._leads.possible(one).total])
        if report.verdict == "fail" and report.trailer and any(one.waivable for one in report.violations):
            yield f"To accept the risk, end the last commit's message with {code(report.trailer + ': <reason>')}."
        key = f"{levels.KEY}<br>" * bool(telling)
        whole = " `blast-gate check --verbose` lists all that is cut here." * self._is_cut
        yield f"<sub>{key}blast-gate judged {code(phrases.span_of(report))}.{whole}</sub>"

    def _violation(self, violation: Violation) -> str:
        return "\n  - ".join([_violation(violation), *boundary_links.items(violation, self._link, self._rows)])

    def _chart(self) -> str:
        """It is folded where there is nothing to act on, or where broken sites and suspects fill the screen."""
        report = self._report
        if not (chart := mermaid.graph(report)):
            return ""
        marks = {"changed": "Yellow is changed.", "broken": "Red ✗ is broken.", "suspect": "Purple ? is suspect."}
        legend = "".join(f" {words}" for style, words in marks.items() if f":::{style}" in chart)
        drawn = f"```mermaid\n{chart}\n```\n\n<sub>The paths that matter most. Arrows lead to dependents.{legend}</sub>"
        is_open = report.verdict != "pass" and len(phrases.faults([*report.broken, *report.suspects])) <= 1
        return drawn if is_open else _fold("Graph of the paths that matter most", drawn)

    def _sites(self, sites: Sequence[Broken], heading: str, noun: str) -> Iterator[str]:
        if not sites:
            return
        faults = phrases.faults(sites)
        yield f"#### {heading}"
        yield self._list([alike[:_OPEN_ROWS] for alike in faults[:_OPEN_ROWS]], self._broken)
        rest = [alike[_OPEN_ROWS:] for alike in faults[:_OPEN_ROWS] if alike[_OPEN_ROWS:]] + faults[_OPEN_ROWS:]
        if rest:
            yield _fold(plural(sum(map(len, rest)), f"more {noun}"), self._list(rest, self._broken, self._site_rows))

    def _folds(self, reaching: Sequence[Change]) -> Iterator[str]:
        report = self._report
        if reaching:
            shown = reaching[: max(1, self._rows // 3)]
            body = [self._radius(change) for change in shown]
            if left := len(reaching) - len(shown):
                body.append(f"_The dependents of {plural(left, 'more symbol')} are left out._")
                self._is_cut = True
            total = len({dependent.id for change in reaching for dependent in change.dependents})
            guessed = sum(self._leads.possible(change).total for change in reaching)
            possible = f" and possible callers ({guessed:,})" if guessed else ""
            yield _fold(f"Dependents ({total:,}){possible}", "\n\n".join(body))
        if report.packages:
            yield _fold(f"Affected packages ({len(report.packages):,})", self._list(report.packages, package_item))
        if report.tests:
            files = Counter(test.path for test in sorted(report.tests, key=lambda test: (test.depth, test.id)))
            listed = self._list(list(files), lambda path: f"{self._link(path)} ({files[path]:,})")
            yield _fold(f"Tests reached ({len(report.tests):,} in {plural(len(files), 'file')})", listed)
        if report.owners:
            title = f"Owners of code that is reached but not touched ({len(report.owners):,})"
            yield _fold(title, self._list(report.owners, self._owner))
        if report.gaps:
            listed = self._list(report.gaps, lambda gap: f"{self._link(gap.path)}: {prose(gap.reason)}")
            yield _fold(f"Not fully analysed ({len(report.gaps):,})", listed)
        paths = phrases.not_analysed(report)
        if paths[phrases.NAMED_FILES if phrases.is_quiet(report) else 0 :]:
            yield _fold(f"{phrases.NOT_ANALYSED} ({len(paths):,})", self._list(paths, code))
        if report.silenced:
            listed = self._list(
                report.silenced, lambda one: f"{self._link(one.site.path, one.site.line)}: {prose(one.reason)}"
            )
            yield _fold(f"Silenced by the policy ({len(report.silenced):,})", listed)

    def _list(self, items: Sequence[_T], write: Callable[[_T], str], rows: int | None = None) -> str:
        rows = rows or self._rows
        lines = [f"- {write(item)}" for item in items[:rows]]
        if len(items) > rows:
            lines.append(f"- _and {len(items) - rows:,} more_")
            self._is_cut = True
        return "\n".join(lines)

    def _inline(self, items: Sequence[_T], write: Callable[[_T], str], most: int = _BRIEF_ROWS) -> str:
        shown = min(self._rows, most)
        return ", ".join(map(write, items[:shown])) + (f" and {len(items) - shown:,} more" if items[shown:] else "")

    def _link(self, path: str, line: int = 0, text: str = "", at_base: bool = False) -> str:
        place = code(f"{path}:{line}" if line else path)
        if not self._blob_url:
            return f"{code(text)} ({place})" if text and text != path else place
        commit = self._report.base if at_base else self._report.head
        url = f"{self._blob_url}/{commit}/{url_path(path)}{f'#L{line}' if line else ''}"
        return f"[{code(text) if text else place}]({url})"

    def _symbol(self, change: Change) -> str:
        name = self._names.alone(change.id) if self._blob_url else self._names.beside_path(change.id)
        return self._link(change.path, change.line, name, at_base=change.kind in ("removed", "moved"))

    def _broken(self, sites: Sequence[Broken]) -> str:
        first = sites[0]
        lines = [f"**{code(first.rule)}**: {prose(first.message)}"]
        signatures = phrases.signatures(first.old_signature, first.new_signature, first.message)
        lines += [f"{label} {code(signature)}" for label, signature in signatures]
        for doubt, alike in phrases.by_doubt(sites).items():
            lines += [prose(doubt)] * bool(doubt) + self._places(alike)
        return "\n  - ".join(lines)

    def _places(self, sites: Sequence[Broken]) -> list[str]:
        lines = []
        for site in sites[: min(self._site_rows, _BRIEF_ROWS)]:
            symbols = site.chain[::-1] if len(site.chain) > 2 else [site.symbol]
            inside = self._chain(symbols)
            lines.append(self._link(site.path, site.line) + ("" if symbols == [site.path] else f" in {inside}"))
        if rest := sites[min(self._site_rows, _BRIEF_ROWS) :]:
            more = f" and {len(rest) - self._site_rows:,} more" if rest[self._site_rows :] else ""
            lines.append(", ".join(self._link(site.path, site.line) for site in rest[: self._site_rows]) + more)
        return lines

    def _chain(self, ids: Sequence[str]) -> str:
        """It follows the place of its first symbol."""
        first = phrases.top_level(ids[0]) if "::" not in ids[0] else code(self._names.beside_path(ids[0]))
        return " → ".join([first, *(code(self._names(id_)) for id_ in ids[1:])])

    def _change(self, change: Change) -> str:
        """Not a row of a table, where a forge would squeeze the words between the numbers."""
        what = prose(members.with_members(change, self._members))
        # What was added or removed has only one signature, which tells no more than its name.
        is_edited = change.old_signature and change.new_signature
        signatures = phrases.signatures(change.old_signature, change.new_signature) if is_edited else []
        lines = [
            f"**{change.risk}** {self._symbol(change)} {what}: {self._leads.radius(change)}",
            *(f"{label} {code(text)}" for label, text in signatures),
            f"<sup>{prose(levels.explain(change))}</sup>",
        ]
        return "<br>".join(lines)

    def _radius(self, change: Change) -> str:
        by_id = {dependent.id: dependent for dependent in change.dependents}
        blocks = [
            f"{self._symbol(change)}: {self._leads.radius(change)}",
            self._list(phrases.by_attention(change.dependents), lambda one: self._dependent(one, by_id)),
        ]
        if change.modules:
            blocks.append(f"Modules: {self._inline(change.modules, lambda module: code(module.name))}")
        if flows := phrases.flows(change.processes):
            blocks.append(f"Processes: {self._inline(flows, code)}")
        if (possible := self._leads.possible(change)).total:
            blocks.append(f"_{phrases.possible_callers(possible.total)}._")
            blocks.append(self._list(possible.listed, self._possible))
        return "\n\n".join(filter(None, blocks))

    def _possible(self, caller: PossibleCaller) -> str:
        return self._link(caller.path, caller.line) + (
            "" if caller.id == caller.path else f" {code(name_of(caller.id))}"
        )

    def _dependent(self, dependent: Dependent, by_id: dict[str, Dependent]) -> str:
        names = self._chain(phrases.route(dependent, by_id)[:-1])
        marks = [*phrases.marks(dependent), *(["untested"] if dependent.is_untested else [])]
        text = f"hop {dependent.depth}: {self._link(dependent.path, dependent.line)} {names}"
        return f"{text} ({', '.join(marks)})" if marks else text

    def _owner(self, owner: Owner) -> str:
        ping = self._mention_owners and _HANDLE.fullmatch(owner.owner)
        return f"{owner.owner if ping else code(owner.owner)}: {self._inline(owner.paths, self._link)}"


def _violation(violation: Violation) -> str:
    label = "Waived" if violation.waived_by else "Fails" if violation.action == "fail" else "Warns"
    text = f"**{label}** {code(violation.rule)}: {prose(violation.message)}"
    if waiver := violation.waived_by:
        text += f"\n  - {phrases.waived(waiver)} {code(waiver.by)}: {prose(waiver.reason)}"
    return text
