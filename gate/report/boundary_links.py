"""The references by which a change crosses a boundary: each new dependency, or each cycle link by link."""

from __future__ import annotations

from gate.model import BoundaryLink, Violation, name_of, path_of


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


def listed(violation: Violation) -> list[BoundaryLink]:
    """The links to show under a violation. Its message has already named a single one."""
    return violation.links if violation.links[1:] else []
