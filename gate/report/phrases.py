"""The wording and ordering that every format shares."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from gate.model import Broken, Change, Counts, Dependent, Process, Reason, Report, Waiver, name_of, path_of
from gate.text import plural

_COUNTS = {
    "direct": ("direct dependent", "direct dependents"),
    "total": ("dependent in all", "dependents in all"),
    "modules": ("module", "modules"),
    "processes": ("process", "processes"),
}
_KINDS = {"body": "body changed", "signature": "signature changed"}
_MARKUP = dict.fromkeys(("html", "htm", "jinja", "jinja2", "j2", "txt", "tmpl", "gohtml", "cshtml"), "template")
_MARKUP |= dict.fromkeys(("vue", "svelte", "astro", "razor"), "component")
NAMED_FILES = 3
"""How many files that were not analysed the summary names."""
SUSPECTS = "Suspects: probably broken, not proved"
NOT_ANALYSED = "Changed, but in no language that is read"


def span_of(report: Report) -> str:
    """The range that was judged."""
    return report.range or re.sub(r"\b([0-9a-f]{10})[0-9a-f]{30,}", r"\1", f"{report.base}...{report.head}")


def is_quiet(report: Report) -> bool:
    """Whether there is nothing to tell beyond the verdict."""
    return not (report.changes or report.broken or report.suspects or report.violations or report.gaps)


def not_analysed(report: Report) -> list[str]:
    """The changed files that were not read, other than those that are listed as gaps."""
    gaps = {gap.path for gap in report.gaps}
    return [path for path in report.not_analysed if path not in gaps]


def summary(report: Report, quote: Callable[[str], str] = str) -> str:
    """What was found, in one line. `quote` makes a path safe for the format."""
    if is_quiet(report):
        return _nothing_found(report, quote)
    parts = [plural(len(report.broken), "broken reference")] if report.broken else []
    parts += [plural(len(report.suspects), "suspect")] if report.suspects else []
    if elsewhere := sum(each.counts.broken + each.counts.suspects for each in report.consumers):
        parts.append(f"{plural(elsewhere, 'finding')} in consumers")
    tests = sum(change.test for change in report.changes)
    changed = plural(len(report.changes) - tests, "changed symbol") + (f" and {tests:,} in tests" if tests else "")
    parts += [f"risk {report.risk}", changed]
    if report.gaps:
        parts.append(f"{plural(len({gap.path for gap in report.gaps}), 'file')} not fully analysed")
    return ", ".join(parts)


def _nothing_found(report: Report, quote: Callable[[str], str]) -> str:
    if not report.files:
        return "the range is empty, so there is nothing to judge"
    unread = report.not_analysed
    read = len(report.files) - len(unread)
    parts = [f"no symbol changed in {plural(read, 'source file' if unread else 'file')}"] if read else []
    if unread:
        more = f" and {len(unread) - NAMED_FILES:,} more" if unread[NAMED_FILES:] else ""
        parts.append(f"not analysed: {', '.join(map(quote, unread[:NAMED_FILES]))}{more}")
    return "; ".join(parts) + ("" if read else " (in no language that is read)")


def what_changed(change: Change) -> str:
    """`body changed`, `removed`, `renamed to f`, `changed from 1.4.0 to 2.0.0`."""
    if change.upgrade:
        old, new = change.upgrade.old, change.upgrade.new
        return f"changed from {old} to {new}" if new is not None else f"removed (was {old})" if old else "removed"
    if change.id == change.path and change.kind == "body":
        return f"{_MARKUP.get(_ending(change.path), 'top-level code')} changed"
    if change.effect_reasons == ["its value changed"] and change.symbol_kind in ("constant", "variable", "field"):
        return "value changed"
    if not change.moved_to:
        return _KINDS.get(change.kind, change.kind)
    if path_of(change.moved_to) == path_of(change.id):
        return f"renamed to {name_of(change.moved_to)}"
    same_name = name_of(change.moved_to) == name_of(change.id)
    return f"moved to {path_of(change.moved_to) if same_name else change.moved_to}"


def top_level(path: str) -> str:
    """What to call the code of a file that is in none of its symbols."""
    return _MARKUP.get(_ending(path), "top level")


def _ending(path: str) -> str:
    return path.rpartition(".")[2].lower()


def subject(change: Change) -> str:
    """`column` or `table`, for what is no symbol of the code and would be taken for one."""
    return change.symbol_kind if change.symbol_kind in ("column", "table") else ""


def members_left_out(count: int) -> str:
    return f"The walk does not start at its {plural(count, 'member')}"


def counted(count: str, value: int) -> str:
    return plural(value, *_COUNTS[count])


def reached(reason: Reason, risk: str | None) -> str:
    """`31 direct dependents (CRITICAL from 30)`."""
    return f"{counted(reason.count, reason.value)} ({risk} from {reason.limit:,})"


def radius(counts: Counts, reason: Reason | None, risk: str | None) -> str:
    """The counts of a radius that is not empty, led by the one that set its level."""
    parts = [reached(reason, risk)] if reason else []
    for count in _COUNTS:
        value = getattr(counts, count)
        repeats = count == "total" and value == counts.direct
        if value and not repeats and not (reason and reason.count == count):
            parts.append(counted(count, value))
    return ", ".join(parts)


def flows(processes: Iterable[Process], *, inferred: bool = False) -> list[str]:
    """The counted or the inferred processes, one label for each entry point, since that is how they are counted."""
    chosen = _by_entry(process for process in processes if (process.kind == "inferred") == inferred)
    names = Counter(one.name for one in chosen)
    labels = []
    for one in chosen:
        # `GET /boats` is plainly a route, and `/` is not.
        is_unclear = one.kind in ("command", "task", "script") or (one.kind == "route" and one.name.startswith("/"))
        kind = f"{one.kind} " if is_unclear else ""
        labels.append(kind + one.name + (f" in {one.entry}" if names[one.name] > 1 else ""))
    return labels


def routes(changes: Sequence[Change]) -> list[str]:
    """The routes that run any of the changes, led by those whose handler is nearest to the riskiest."""
    reached = {one: None for change in changes for one in change.processes if one.kind == "route"}
    nearest = [id_ for change in changes[:1] for id_ in (change.id, *(one.id for one in change.dependents))]
    rank = {id_: at for at, id_ in enumerate(nearest)}
    return [one.name for one in sorted(_by_entry(reached), key=lambda one: rank.get(one.entry, len(rank)))]


def _by_entry(processes: Iterable[Process]) -> list[Process]:
    """A handler of several routes is one process: `GET /boats (+2)`."""
    groups: dict[str, list[Process]] = {}
    for process in processes:
        groups.setdefault(process.entry, []).append(process)
    return [
        Process(f"{first.name} (+{len(others)})", first.entry, first.kind) if others else first
        for first, *others in groups.values()
    ]


def faults(sites: Iterable[Broken]) -> list[list[Broken]]:
    """Broken sites or suspects, grouped so that each message is said once."""
    groups: dict[tuple[str | None, ...], list[Broken]] = {}
    for site in sites:
        said = (site.rule, site.message, site.old_signature, site.new_signature)
        groups.setdefault(said, []).append(site)
    return list(groups.values())


def by_doubt(sites: Iterable[Broken]) -> dict[str, list[Broken]]:
    """The sites of one message, under the sentence that says why they are not proved."""
    groups: dict[str, list[Broken]] = {}
    for site in sites:
        groups.setdefault(doubt(site), []).append(site)
    return groups


def doubt(site: Broken) -> str:
    """Why a suspect is not proved, as a sentence. Empty if there is no doubt, or its message gives it."""
    why = (site.doubt or "").removesuffix(".")
    return f"Not proved: {why}." if why and why not in site.message else ""


def signatures(old: str | None, new: str | None, said: str = "") -> list[tuple[str, str]]:
    """`was` and `now`, each with its signature on one line, unless they are the same or have been `said`."""
    pairs = [(label, " ".join(text.split())) for label, text in (("was", old), ("now", new)) if text]
    return [] if old == new or all(text in said for _, text in pairs) else pairs


def route(dependent: Dependent, by_id: Mapping[str, Dependent]) -> list[str]:
    """The ids on a shortest path, from `dependent` to the symbol whose radius holds it."""
    ids = [dependent.id, dependent.via]
    for _ in range(dependent.depth - 1):
        if step := by_id.get(ids[-1]):
            ids.append(step.via)
    return ids


def by_attention(dependents: Iterable[Dependent]) -> list[Dependent]:
    """Nearest first, and within a hop those that nobody opened and that no test reaches."""
    return sorted(
        dependents, key=lambda one: (one.depth, one.updated, one.edited, one.tested, one.path, one.line, one.id)
    )


def marks(dependent: Dependent) -> list[str]:
    """What a reader should know about one dependent."""
    verb = {"IMPORTS": "imports", "EXTENDS": "extends", "IMPLEMENTS": "implements", "REQUESTS": "requests"}.get(
        dependent.edge
    )
    touched = "updated" if dependent.updated else dependent.edited and "edited"
    return [mark for mark in (verb, dependent.dispatch and "by dispatch", touched) if mark]


def possible_callers(count: int) -> str:
    return plural(count, "possible caller") + ", matched by name alone and not counted"


def waived(waiver: Waiver) -> str:
    """`waived by a trailer from`, to be followed by who gave it."""
    return f"waived by {'an approving review' if waiver.kind == 'review' else 'a ' + waiver.kind} from"
