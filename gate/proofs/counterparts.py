"""Finds the references behind a fault again when a change is checked, and those that stood in their place at the base.

For a fault in `door.ts::open`, `at_base(change, fault, is_call)` resolves each call in that function's old text.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from gate.facts.file import Facts, Ref
from gate.languages.proofs import Use
from gate.model import path_of
from gate.proofs import causes
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault

if TYPE_CHECKING:
    from gate.proofs.change import Change, Item, Side


def at_head(change: Change, fault: Fault, wanted: Callable[[Ref], bool]) -> list[Use]:
    """The `wanted` references of the fault's symbol, on any line."""
    return _uses_in(change, change.head, fault.symbol, wanted)


def at_base(change: Change, fault: Fault, wanted: Callable[[Ref], bool]) -> list[Use]:
    """The `wanted` references that the fault's symbol had at the base. None, if it is new."""
    return _uses_in(change, change.base, change.at_base(fault.symbol) or fault.symbol, wanted)


def _uses_in(change: Change, side: Side, symbol: str, wanted: Callable[[Ref], bool]) -> list[Use]:
    file = side.file(path_of(symbol))
    if file is None:
        return []
    refs = _by_symbol(change, file.facts).get(symbol.partition("::")[2], ())
    return [use for ref in refs if wanted(ref) and (use := file.resolve(ref)) is not None]


def references_in(change: Change, item: Item) -> Sequence[Ref]:
    """Those of a changed symbol, as the diff read them. It needs no index."""
    return _by_symbol(change, item.version.facts).get(item.symbol.qualified, ())


def _by_symbol(change: Change, facts: Facts) -> Mapping[str, Sequence[Ref]]:
    """By qualified name. It is made once a file, since a change can edit thousands of symbols in one."""
    key = (_by_symbol, id(facts))
    if key not in change.memo:
        found = defaultdict(list)
        for ref in facts.refs:
            found[facts.symbols[ref.owner].qualified].append(ref)
        change.memo[key] = facts, found
    grouped: Mapping[str, Sequence[Ref]] = change.memo[key][1]
    return grouped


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
