"""The affected packages with their reasons, for a terminal and for Markdown."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from gate.model import Affected, Package
from gate.report.consumers import Fold
from gate.report.markup import code, prose
from gate.report.terminal import Line, Styled
from gate.text import plural


def affected_lines(result: Affected, span: str) -> Iterator[Line]:
    counted = f"{len(result.packages):,} of {plural(result.total, 'package')} affected"
    yield [Styled(counted, "bold"), f" ({len(result.by_manifests):,} by manifests alone) ", Styled(f"| {span}", "dim")]
    yield from _rows(result.packages)


def package_lines(packages: Sequence[Package], fold: Fold) -> Iterator[Line]:
    """A section of a report."""
    if packages:
        yield []
        yield [Styled(f"Affected packages ({len(packages):,})", "bold")]
        yield from fold([[row] for row in _rows(packages)], 8, "  ")


def _rows(packages: Sequence[Package]) -> Iterator[Line]:
    width = max((len(each.path) for each in packages), default=0)
    for each in packages:
        yield ["  ", Styled(each.path.ljust(width), "bold"), "  ", each.reason]


def package_item(package: Package) -> str:
    """An item of a Markdown list."""
    return f"{code(package.path)}: {prose(package.reason)}"
