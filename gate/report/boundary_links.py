"""The references by which a change crosses a boundary: each new dependency, or each cycle link by link."""

from __future__ import annotations

from collections.abc import Callable

from gate.model import BoundaryLink, Violation, name_of, path_of
from gate.report.markup import prose
from gate.report.terminal import Line, Place


def said(link: BoundaryLink) -> str:
    """What follows a link's place: `core -> ui: uses ui/forms.py (new)`."""
    path = path_of(link.target)
    words = f"uses {path}" if link.target == path else f"uses {name_of(link.target)} of {path}"
    if not link.source_part:
        return words
    return f"{link.source_part} -> {link.target_part}: {words}{' (new)' * link.added}"


def groups(violation: Violation) -> list[list[BoundaryLink]]:
    """Each new dependency alone, and the links of each cycle together. A cycle ends where it started."""
    found: list[list[BoundaryLink]] = []
    for link in violation.links:
        if found and found[-1][-1].target_part != found[-1][0].source_part:
            found[-1].append(link)
        else:
            found.append([link])
    return found


def entries(violation: Violation) -> list[list[Line]]:
    """For a terminal. A single link is left out, since the violation's message names it."""
    shown = groups(violation) if violation.links[1:] else []
    return [[[" " * 8, Place(link.path, link.line), "  ", said(link)] for link in group] for group in shown]


def items(violation: Violation, place: Callable[[str, int], str], rows: int) -> list[str]:
    """For a Markdown list. `place` makes a link to a line."""
    found = groups(violation)
    shown = [f"{place(link.path, link.line)}: {prose(said(link))}" for group in found[:rows] for link in group]
    return shown + [f"_and {len(found) - rows:,} more_"] * bool(found[rows:])
