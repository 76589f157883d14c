"""The sites that a change breaks, or probably breaks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from gate.analysis.breakage import Breakage
from gate.analysis.drift import Drift
from gate.analysis.messages import describe
from gate.analysis.radius import Radius
from gate.analysis.settings import Settings
from gate.git import Repo, Span
from gate.model import Broken, path_of


def find_sites(
    repo: Repo, span: Span, settings: Settings, drift: Drift, resolved: Sequence[str], radii: Mapping[str, Radius]
) -> tuple[list[Broken], list[Broken]]:
    """The broken sites and the suspects, each in order of place."""
    proved = [
        describe(fault, before, drift.diff, radii, drift.head)
        for fault, before in Breakage(repo, span, drift, resolved).proved()
        if not settings.is_excluded(path_of(fault.symbol))
    ]
    sites = {(site.path, site.line, site.rule, site.name): site for site in proved}
    return [sites[place] for place in sorted(sites)], []
