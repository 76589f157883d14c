"""Finds the references of the head whose target is gone. Those that are no stored fault may be suspects.

`ticket.close_out()` after the method's removal from `class Ticket(Record)`, where `Record` is from a library.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Set
from typing import TYPE_CHECKING, NamedTuple

from gate.facts import exprs as x
from gate.facts.file import WRITES
from gate.languages.proofs import Use
from gate.model import path_of
from gate.proofs import guards, stand_ins
from gate.proofs.distinctive import is_distinctive
from gate.proofs.edits import declarations, gone, per_change, unreported_uses
from gate.proofs.faults import Fault, Finding
from gate.resolve.values import ABSENT, UNLISTED, Instance

if TYPE_CHECKING:
    from gate.proofs.change import Change
    from gate.proofs.files import File


class LostName(NamedTuple):
    """A name in a file of the head that may have lost its target."""

    file: File
    name: str


@per_change
def lost_names(change: Change) -> list[LostName]:
    """The names that lost a link. New code had no link to lose, so changed files add every name that is gone."""
    names: dict[str, set[str]] = defaultdict(set)
    for each in change.lost:
        names[path_of(each.link.source)].add(each.link.name)
    for path in change.diff.new_files if gone(change) else ():
        names[path].update(gone(change))
    files = change.head.files(path for path in names if not change.is_excluded(path))
    return [LostName(f, name) for f in files if f.is_compiled for name in sorted(names[f.path] & f.refs.keys())]


def lost_uses(change: Change) -> Iterator[Use]:
    for file, name in lost_names(change):
        yield from unreported_uses(change, file, name)


def reached_before(change: Change, symbol: str, name: str) -> Set[str]:
    """What `name` reached in a symbol at the base, and reaches no more."""
    return _lost_by_site(change).get((symbol, name), frozenset())


@per_change
def _lost_by_site(change: Change) -> dict[tuple[str, str], set[str]]:
    found = defaultdict(set)
    for each in change.lost:
        found[each.link.source, each.link.name].add(each.link.target)
    return dict(found)


def is_declaring(use: Use) -> bool:
    """As in Python's `ticket.closed = True`, which needs no member `closed`."""
    return use.ref.kind == WRITES and use.proofs.assignment_declares


def may_be_missing(use: Use) -> bool:
    """Whether a name was not found, and only an opening or a guard kept that from being a fault."""
    state = use.found.state
    return (state == UNLISTED or (state == ABSENT and guards.is_guarded(use))) and not is_declaring(use)


def suspect(change: Change, use: Use, fault: Fault, before: str, opening: Callable[[], str | None]) -> Finding | None:
    """The suspect for a reference that `may_be_missing`, or None if its guard or its opening shows that it works.

    `opening` gives the doubt, such as "an outside base may supply it", or None if the name is in fact supplied.
    """
    doubts = [guards.doubt(change, use)] if guards.is_guarded(use) else []
    if None not in doubts and use.found.state == UNLISTED:
        doubts.append(opening())
    if None in doubts or (use.proofs.assignment_declares and stand_ins.is_assigned_nearby(change, fault)):
        return None
    return Finding(fault, before, doubts[0])


def lost_extension(change: Change, use: Use) -> str | None:
    """The id of our extension method that is gone, for `builder.AddShipping()` on a receiver from a library."""
    within = use.found.within
    is_ours = type(within) is Instance and not within.type.standard
    if use.found.targets or use.found.state == ABSENT or is_ours or type(use.named) is not x.Attr:
        return None
    added = [edit.item for edit in change.diff.edits.values() if edit.kind == "added"]
    if any(decl.receiver is not None for item in added if item.symbol.name == use.name for decl in declarations(item)):
        return None  # It was split into extensions of other types, and the receiver may be any of those.
    if _is_rewritten(change, use):
        return None  # Its author removed the extension, and wrote this call for the library's own method.
    reached = reached_before(change, use.symbol, use.name)
    for item in gone(change).get(use.name, ()):
        if item.id in reached and any(decl.receiver is not None for decl in declarations(item)):
            pair = change.diff.new_files.get(use.site.path)
            imports_more = pair and pair.old and pair.new and pair.new.surroundings - pair.old.surroundings
            if is_distinctive(use.name) and not imports_more and not stand_ins.is_dependency_edited(change):
                return item.id
    return None


def _is_rewritten(change: Change, use: Use) -> bool:
    """Whether the call has arguments that no call of this name had in its symbol at the base."""
    pair, call = change.diff.new_files.get(use.site.path), use.ref.expr
    if pair is None or pair.old is None or type(call) is not x.Call:
        return False
    earlier = pair.old.references(change.at_base(use.symbol) or use.symbol, use.name)
    return all(type(ref.expr) is x.Call and ref.expr.args != call.args for ref in earlier)
