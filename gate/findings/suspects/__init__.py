"""Sites that a change has probably broken, and for which the resolver stored no fault.

After `Ticket.close_out` is removed, `ticket.close_out()` is one if `Ticket` has an outside base or `ticket` no type.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.diff.drift import Drift
from gate.findings.breakage import Finding
from gate.findings.excuses import Excuses
from gate.findings.suspects import arguments, conditional_code, leftovers, lost_targets, required_methods
from gate.findings.suspects.context import Context
from gate.impact.settings import Settings


def find_suspects(drift: Drift, excuses: Excuses, settings: Settings, known: Sequence[Finding]) -> list[Finding]:
    """`known` are the findings that came from stored faults."""
    context = Context(drift, excuses, settings, known)
    found = [
        each
        for search in (lost_targets, arguments, required_methods, conditional_code)
        for each in search.find(context)
    ]
    context.add(found)
    return found + leftovers.find(context)
