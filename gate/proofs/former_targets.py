"""Finds what the site of a fault reached at the base. That it reached something of ours is what proves most faults.

`vat(total)` finds nothing at the head. At the base it reached `tax.py::vat`, so it is no name from outside.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gate.facts.file import IMPORTS
from gate.languages import language_of
from gate.model import path_of
from gate.proofs.edits import gone
from gate.proofs.faults import Fault

if TYPE_CHECKING:
    from gate.proofs.change import Change


def of_name(change: Change, fault: Fault) -> str | None:
    """The id that the fault's name reached at the base: in the same symbol, or else elsewhere in its file."""
    reached = in_symbol(change, fault)
    if not reached:
        reached = in_file(change, fault)
        pair, edits = change.diff.new_files.get(fault.path), change.diff.edits
        if pair is None or not pair.rebound_names():
            # Another function's `run()` may mean another `run`. It counts only if the change took that one away.
            reached = [id_ for id_ in reached if id_ in edits and edits[id_].kind != "body"]
    return likeliest(change, reached)


def in_symbol(change: Change, fault: Fault, imports: bool = False) -> list[str]:
    """What the fault's symbol reached under its name: by imports of modules, or else by any other reference."""
    old_id = change.at_base(fault.symbol) or fault.symbol
    links = change.base_links(fault.name)
    return [link.target for link in links if link.source == old_id and (link.kind == IMPORTS) == imports]


def in_file(change: Change, fault: Fault, imports: bool = False) -> list[str]:
    """Like `in_symbol`, for all of the fault's file."""
    old_path = change.at_base(fault.path) or fault.path
    links = change.base_links(fault.name)
    return [link.target for link in links if path_of(link.source) == old_path and (link.kind == IMPORTS) == imports]


def likeliest(change: Change, reached: Sequence[str]) -> str | None:
    """One that the change edited, if there is one."""
    return min([id_ for id_ in reached if id_ in change.diff.edits] or reached, default=None)


def removed_top_level(change: Change, fault: Fault) -> str | None:
    """For new code: the top-level symbol that the name would have meant, had the change not removed it."""
    for item in gone(change, constructors=True).get(fault.name, ()):
        path, family = item.version.path, change.family(fault.path)
        # In a script, a bare name that nothing imports is a global from elsewhere, and no other file's.
        in_reach = fault.module or path == fault.path or not language_of(family).is_dynamic(fault.path)
        if item.parent.id == path and in_reach and change.family(path) == family:
            return item.id
    return None


def deleted_file(change: Change, fault: Fault) -> str | None:
    """For new code: the file that an import would have meant, had the change not deleted it."""
    diff = change.diff
    return next((path for path in fault.candidates if path in diff.old_files and path not in diff.new_files), None)
