"""Finds the references behind a fault again when a change is checked, and those that stood in their place at the base.

For a fault in `door.ts::open`, `at_base(change, fault, is_call)` resolves each call in that function's old text.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from gate.facts.file import Ref
from gate.languages.proofs import Use
from gate.model import path_of
from gate.proofs import causes
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault

if TYPE_CHECKING:
    from gate.proofs.change import Change, Side


def at_head(change: Change, fault: Fault, wanted: Callable[[Ref], bool]) -> list[Use]:
    """The `wanted` references of the fault's symbol, on any line."""
    return _uses_in(change.head, fault.symbol, wanted)


def at_base(change: Change, fault: Fault, wanted: Callable[[Ref], bool]) -> list[Use]:
    """The `wanted` references that the fault's symbol had at the base. None, if it is new."""
    return _uses_in(change.base, change.at_base(fault.symbol) or fault.symbol, wanted)


def _uses_in(side: Side, symbol: str, wanted: Callable[[Ref], bool]) -> list[Use]:
    file = side.file(path_of(symbol))
    if file is None:
        return []
    owners = {at for at in range(len(file.facts.symbols)) if file.id_of(at) == symbol}
    refs = [ref for ref in file.facts.refs if ref.owner in owners and wanted(ref)]
    return [use for ref in refs if (use := file.resolve(ref)) is not None]


def origin_of_value(change: Change, fault: Fault) -> Cause:
    """The edit that gave the site another value: of what the fault is about, or else of a symbol that it depends on."""
    direct = causes.first_edited(change, *fault.involved)
    if direct.id:
        return direct
    others = [id_ for id_, edit in change.diff.edits.items() if id_ != fault.symbol and edit.kind != "added"]
    chains = [chain for id_ in others if (chain := change.chain(id_, fault.symbol))]
    through = [chain for chain in chains if not fault.target or fault.target in chain]
    nearest = min(through, key=lambda chain: (len(chain), chain), default=None)
    return causes.first_edited(change, nearest[0], chain=nearest) if nearest else Cause()


def about_value(fault: Fault, cause: Cause) -> str:
    """The message for a `misfit` such as "gives a promise, which is tested here; await it", with the edit behind it."""
    wrong, _, advice = fault.misfit.partition("; ")
    edit = cause.was_and_now
    if cause.id is not None and cause.id != fault.target:
        edit = f", since {causes.quoted(cause.id)} changed{edit}"
    return f"{f'`{fault.name}`' if fault.name else 'This value'} {wrong}{edit}; {advice}."
