"""Each consumer's section of a report, for a terminal and for Markdown, and what is left of it in public.

A consumer's paths are not this repository's, so none is shown as a link, and none locates a finding.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gate.model import Broken, Consumer, ConsumerCounts, Dependent, Report, name_of
from gate.report import phrases
from gate.report.markup import code, prose
from gate.report.terminal import Line, Styled
from gate.text import plural

RULE = "consumer"
WITHHELD = "Only counts are shown here. `blast-gate check --consumer DIR` lists the places."
_INDENT = "    "

Fold = Callable[[Sequence[Sequence[Line]], int, str], Iterator[Line]]
"""Lays out entries up to a limit, and at an indent says how many are left."""


def counts_only(report: Report) -> Report:
    """The report without any consumer's paths, names, messages or commit."""
    if not report.consumers:
        return report
    return replace(
        report,
        consumers=[
            Consumer(name=each.name, head="", counts=each.counts, unrelated=each.unrelated, withheld=True)
            for each in report.consumers
        ],
        violations=[
            replace(each, symbols=[]) if each.rule == RULE and not each.custom else each for each in report.violations
        ],
    )


def summary(consumer: Consumer) -> str:
    """`1 broken reference, 3 dependents`."""
    counts = consumer.counts
    if consumer.unrelated and not any((counts.broken, counts.suspects, counts.gaps)):
        return "no import or request of it leads to this repository"
    nouns = (
        (counts.broken, "broken reference", "broken references"),
        (counts.suspects, "suspect", "suspects"),
        (counts.dependents, "dependent", "dependents"),
        (counts.possible, "possible caller", "possible callers"),
        (counts.gaps, "file not fully analysed", "files not fully analysed"),
    )
    return ", ".join(plural(*each) for each in nouns if each[0]) or "no dependents"


class Said(NamedTuple):
    """A finding in a consumer, for the formats that need a place in this repository."""

    cause: str | None
    message: str
    identity: tuple[str, ...] = ()
    is_suspect: bool = False


def said_of(consumer: Consumer) -> Iterator[Said]:
    if consumer.withheld and (consumer.counts.broken or consumer.counts.suspects):
        yield Said(None, f"In {consumer.name}: {summary(consumer)}. {WITHHELD}")
    for tier, sites in (("Broken", consumer.broken), ("Suspect", consumer.suspects)):
        for site in sites:
            message = f"{tier} in {consumer.name}, at {site.path}:{site.line}: {site.message} {phrases.doubt(site)}"
            yield Said(site.cause, message.rstrip(), (site.symbol, site.rule, site.name), tier == "Suspect")


def _about(consumer: Consumer) -> str:
    return f"at {consumer.head[:8]}" + (f", uses {', '.join(consumer.uses)}" if consumer.uses else "")


def _faults(consumer: Consumer) -> Iterator[tuple[str, list[Broken]]]:
    for tier, sites in (("broken", consumer.broken), ("suspect", consumer.suspects)):
        yield from ((tier, list(alike)) for alike in phrases.faults(sites))


def _inside(id_: str, path: str) -> str:
    return "top level" if id_ == path else name_of(id_)


def _use(dependent: Dependent) -> str:
    return f"{_inside(dependent.id, dependent.path)} -> {name_of(dependent.via)}"


def consumer_lines(consumers: Sequence[Consumer], fold: Fold) -> Iterator[Line]:
    for each in consumers:
        style = "bold red" if each.counts.broken else "bold yellow" if each.counts.suspects else "bold"
        about = "" if each.withheld else f" | {_about(each)}"
        yield []
        yield [Styled(f"Consumer {each.name}", style), f": {summary(each)}", Styled(about, "dim")]
        yield from fold([list(_fault_lines(tier, sites, fold)) for tier, sites in _faults(each)], 8, "  ")
        uses = [[f"  hop {one.depth}  {one.path}:{one.line}  {_use(one)}"] for one in each.dependents]
        possible = [[f"  maybe  {one.path}:{one.line}  {_inside(one.id, one.path)}"] for one in each.possible]
        gaps = [[f"  {gap.path}  {gap.reason}"] for gap in each.gaps]
        for lines, limit in ((uses, 5), (possible, 3), (gaps, 3)):
            yield from fold([[line] for line in lines], limit, "  ")
    if _hides_something(consumers):
        yield ["  ", Styled(WITHHELD, "dim")]


def _hides_something(consumers: Sequence[Consumer]) -> bool:
    return any(each.withheld and each.counts != ConsumerCounts() for each in consumers)


def _fault_lines(tier: str, sites: Sequence[Broken], fold: Fold) -> Iterator[Line]:
    first = sites[0]
    style = "red" if tier == "broken" else "yellow"
    yield ["  ", Styled(tier, style), "  ", first.message, " ", Styled(f"[{first.rule}]", "dim")]
    for label, signature in phrases.signatures(first.old_signature, first.new_signature, first.message):
        yield [_INDENT, Styled(f"{label}  ", "dim"), signature]
    for doubt, alike in phrases.by_doubt(sites).items():
        if doubt:
            yield [_INDENT, Styled(doubt, "dim")]
        places = [f"{_INDENT}{site.path}:{site.line}  {_inside(site.symbol, site.path)}" for site in alike]
        yield from fold([[[place]] for place in places], 8, _INDENT)


def consumer_blocks(consumers: Sequence[Consumer], rows: int) -> Iterator[str]:
    """Markdown, with at most `rows` items in a list."""
    if not consumers:
        return
    yield "#### Consumers"
    for each in consumers:
        about = "" if each.withheld else f" ({prose(_about(each))})"
        yield f"**{code(each.name)}**{about}: {summary(each)}."
        yield _listed([_fault_item(tier, sites, rows) for tier, sites in _faults(each)], rows)
        items = [f"hop {one.depth}: {code(f'{one.path}:{one.line}')} {code(_use(one))}" for one in each.dependents]
        items += [f"possibly {code(f'{one.path}:{one.line}')}" for one in each.possible]
        items += [f"{code(gap.path)}: {prose(gap.reason)}" for gap in each.gaps]
        if items:
            yield f"<details><summary>What the change reaches there</summary>\n\n{_listed(items, rows)}\n\n</details>"
    if _hides_something(consumers):
        yield f"<sub>{WITHHELD}</sub>"


def _fault_item(tier: str, sites: Sequence[Broken], rows: int) -> str:
    first = sites[0]
    places = ", ".join(code(f"{site.path}:{site.line}") for site in sites[:rows])
    more = f" and {len(sites) - rows:,} more" if sites[rows:] else ""
    return f"**{tier.capitalize()}** {code(first.rule)}: {prose(first.message)}\n  - {places}{more}"


def _listed(items: Sequence[str], rows: int) -> str:
    more = [f"_and {len(items) - rows:,} more_"] if items[rows:] else []
    return "\n".join(f"- {item}" for item in (*items[:rows], *more))
