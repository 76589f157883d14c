"""A member that the receiver's type lacks.

`store.flush()` after `Store.flush` was removed, or `verify(token).role` after `verify` came to return another type.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gate.facts import exprs as x
from gate.facts.file import OPEN, WEAK
from gate.languages.proofs import CERTAIN, LIKELY, Use
from gate.model import name_of, path_of
from gate.proofs import causes, former_targets, lost_targets, openings, promises, stand_ins, stored_fields
from gate.proofs.causes import Cause
from gate.proofs.distinctive import is_distinctive, is_standard_member
from gate.proofs.edits import gone, unreported_uses
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Inspects, Rule
from gate.proofs.subtypes import has_member, only_subtypes_are_instantiated, subtypes
from gate.resolve import inheritance
from gate.resolve.values import (
    ABSENT,
    OPAQUE,
    UNLISTED,
    External,
    Found,
    Instance,
    Value,
)

if TYPE_CHECKING:
    from gate.proofs.change import Change


class MissingMemberRule(Rule):
    name = "missing-member"
    explanation = (
        "A field, method or enum member is used on a type that lacks it, because the member was removed or because"
        " the value now has another type. The value is followed through the declared and inferred results of the"
        " functions that pass it on, so the site can be several calls from the edit. Use a member that the type"
        " has, or restore this one."
    )
    inspects = (Inspects(states=[ABSENT]),)

    def concerns(self, use: Use) -> bool:
        is_unawaited = promises.is_read_from_promise(use)  # That is a `missing-await`.
        return type(use.found.within) is Instance and not is_unawaited and not lost_targets.is_declaring(use)

    def inspect(self, use: Use) -> Iterable[Fault]:
        within = use.found.within
        if type(within) is not Instance or not within.type.decls[0].symbol:
            return ()
        owner = _id_of(within)
        certainty = use.proofs.member_absence(use, within)
        if certainty is CERTAIN and use.resolver.frameworks.takes_extras(use.resolver, within.type):
            certainty = LIKELY
        return self.fault(use, certainty, owner=owner, receiver=owner)

    def meant_before(self, fault: Fault, change: Change) -> str | None:
        """Only the same symbol counts, since `other.flush` elsewhere in the file may be on another type.

        New code had no link at the base. It is taken to mean the member that the receiver's type lost.
        """
        namesakes = gone(change, constructors=True).get(fault.name, ())
        removed = (item.id for item in namesakes if change.diff.at_head(item.parent.id) == fault.owner)
        return former_targets.likeliest(change, former_targets.in_symbol(change, fault)) or next(removed, None)

    def is_proved(self, fault: Fault, before: str | None, change: Change) -> bool:
        if causes.is_in_prelude(fault.owner) and fault.symbol in change.diff.edits:
            # The prelude may lack `text.trim`, and an edited symbol may call our own `trim` too. So a link
            # to it at the base proves nothing, unless the link is lost.
            return any((each.link.source, each.link.target) == (fault.symbol, before) for each in change.lost)
        if not fault.certain and before is not None and _is_supplier(before, fault) and before not in change.diff.edits:
            # Many relations may give their models a `.owner`, so another use of that name in the symbol shows nothing.
            return before in lost_targets.reached_before(change, fault.symbol, fault.name)
        return super().is_proved(fault, before, change)

    def is_supplied(self, fault: Fault, before: str | None, change: Change) -> bool:
        return stand_ins.is_built(change, fault, before)

    def judge(self, fault: Fault, before: str | None, change: Change) -> Finding | None:
        family = change.family(fault.path)
        if stand_ins.is_assigned_elsewhere(change, fault) and not stored_fields.is_lost(change, fault, before):
            doubt = stand_ins.ASSIGNED_ELSEWHERE
        elif stand_ins.is_dynamic(change, fault) and _a_subtype_may_have(change, family, fault.receiver, fault.name):
            doubt = "a subclass may have it"
        elif before is None and stand_ins.is_dynamic(change, fault) and change.head.paths_declaring(family, fault.name):
            return Finding(fault, before, "another type has it, and the value may be one of those")
        else:
            return Finding(fault, before)
        if before is None:
            return None
        if stand_ins.is_assigned_nearby(change, fault) and not stored_fields.is_renamed(change, before):
            return None
        is_on_subtype = not fault.certain or only_subtypes_are_instantiated(change, family, fault.receiver)
        if is_on_subtype and _every_subtype_has(change, family, fault.receiver, fault.name):
            return None
        return Finding(fault, before, doubt)

    def suspects(self, change: Change) -> Iterator[Finding]:
        """Members that are gone, behind a guard or where an outside type or a macro could supply them."""
        for use in lost_targets.lost_uses(change):
            finding = self._suspect(change, use)
            if finding is not None and not self.is_excused(finding.fault, finding.before, change):
                yield finding

    def _suspect(self, change: Change, use: Use) -> Finding | None:
        fault = Fault(use.symbol, use.ref.line, self.name, use.name)
        if extension := lost_targets.lost_extension(change, use):
            return Finding(fault, extension, "the receiver's type is from outside, and may have it")
        if (wrapped := use.proofs.own_receiver(use)) is not None:
            use = replace(use, found=Found(OPAQUE, state=UNLISTED, within=wrapped))
        receiver = use.found.within
        if type(receiver) is not Instance or not lost_targets.may_be_missing(use):
            return None
        before = _lost_member(change, use, receiver)
        if before is None:
            return None
        fault = replace(fault, owner=_id_of(receiver), receiver=_id_of(receiver))
        return lost_targets.suspect(change, use, fault, before, lambda: _opening(change, use, receiver, before))

    def cause(self, finding: Finding, change: Change) -> Cause:
        is_supplied = finding.before is not None and _is_supplier(finding.before, finding.fault)
        direct = (causes.first_edited if is_supplied else causes.first_redeclared)(change, finding.before)
        is_new_use = finding.before is None and finding.fault.symbol in change.diff.edits
        return direct if direct.id or is_new_use else causes.upstream(change, finding.fault, files=False)

    def message(self, fault: Fault, cause: Cause) -> str:
        is_altered = cause.edit is not None and cause.edit.kind in ("body", "signature") and not cause.chain
        if is_altered and cause.id == fault.owner == path_of(fault.owner):
            return f"{fault.owner} no longer defines `{fault.name}`; use a name that it defines, or restore this one."
        if is_altered and cause.id and "::" in cause.id and _is_supplier(cause.id, fault):
            return (
                f"{causes.quoted(cause.id)} no longer gives {causes.quoted(fault.owner)} the member `{fault.name}`"
                f"{cause.was_and_now}; use the name that it gives now, or restore this one."
            )
        if became := causes.what_became_of(cause):
            return became
        name, owner, chain = f"`{fault.name}`", causes.quoted(fault.owner), cause.chain
        if not chain or chain[0] == fault.owner:
            return f"{owner} has no member {name}{cause.was_and_now}; use one that it has, or add it."
        through = f" through `{name_of(chain[-2])}`" if chain[1:-1] else ""
        return (
            f"{name} is used on the type {owner}, which has no such member: the value comes{through} from"
            f" `{name_of(chain[0])}`{cause.was_and_now}; use a member that {owner} has, or restore the old type."
        )


RULE = MissingMemberRule()


def _id_of(value: Instance) -> str:
    return value.type.decls[0].id


def _is_supplier(id_: str, fault: Fault) -> bool:
    """Whether a member came from a symbol of another name, as the reverse side of a relation does."""
    return "." in name_of(id_) and name_of(id_).partition("(")[0].rpartition(".")[2] != fault.name


def _a_subtype_may_have(change: Change, family: str, type_id: str, name: str) -> bool:
    resolver = change.head.resolver(family)
    return any(
        has_member(resolver, subtype, name) or not inheritance.is_complete(resolver, subtype, name)
        for subtype in subtypes(change, family, type_id)
    )


def _every_subtype_has(change: Change, family: str, type_id: str, name: str) -> bool:
    """`self.step()` in a base class is sound while every subclass has `step`."""
    found, resolver = list(subtypes(change, family, type_id)), change.head.resolver(family)
    return bool(found) and all(has_member(resolver, subtype, name) for subtype in found)


# Suspects


def _lost_member(change: Change, use: Use, receiver: Instance) -> str | None:
    """What the reference reached at the base, or for new code what it would have reached."""
    reached = lost_targets.reached_before(change, use.symbol, use.name)
    lineage = [each for each in inheritance.lineage(use.resolver, receiver.type) if type(each) is Instance]
    names, ids = {each.type.name for each in lineage}, set(map(_id_of, lineage))
    for item in gone(change).get(use.name, ()):
        # A method may stand outside its type, as in Go, Rust and C++.
        outside = not item.symbol.parent and item.name.rpartition(".")[0] in names and item.id in reached
        if outside or change.diff.at_head(item.parent.id) in ids:
            return item.id
    # Code that the change left alone now gets a value of another type.
    is_retyped = use.symbol not in change.diff.edits and not receiver.type.standard
    return min(reached) if reached and is_retyped and is_distinctive(use.name) else None


def _opening(change: Change, use: Use, receiver: Instance, before: str) -> str | None:
    """What could supply the member in place of the symbol `before`, or None if something shows that it does."""
    name = use.name
    if openings.is_spelled_anew(change, name, before):
        return None
    lineage = inheritance.lineage(use.resolver, receiver.type)
    ours = [each for each in lineage if type(each) is Instance and not each.type.standard]
    unlisted = [each for each in lineage if not inheritance.shows_all(use.resolver, each, name)]
    outside = [each for each in unlisted if each not in ours]
    unreadable = any(file.facts.gap for file in change.head.files(each.type.decls[0].path for each in ours))
    if any(openings.is_redeclared(change, _id_of(each)) for each in ours):
        return None
    at_base = change.base.resolver(use.family)
    if not unreadable and any(inheritance.shows_all(at_base, each, name) for each in unlisted if each in ours):
        return None  # The change opened the type, as with a new `__getattr__`.
    old = openings.gone_item(change, name, before)
    if old is not None and (openings.overrides(change, old) or _siblings_inherit(change, use, receiver, outside)):
        return None
    if not unlisted and _gains_forwarding(change, use, ours):
        return None
    if is_standard_member(name) and not unreadable and not _only_assign_unlisted(use, unlisted):
        return None
    is_on_self = type(use.named) is x.Attr and type(use.named.base) is x.Var
    if is_on_self and _every_subtype_has(change, use.family, _id_of(receiver), name):
        return None
    if outside:
        base = inheritance.short_name(outside[0])
        return f"the outside base `{base}` may supply it" if base else "an outside base may supply it"
    if unreadable:
        return openings.UNREADABLE
    return f"`{receiver.type.name}` may have members that its source does not list"


def _only_assign_unlisted(use: Use, types: Sequence[Value]) -> bool:
    """Whether types are open only by `setattr(self, key, value)`, which brings no library's `save` as a base may."""
    if not types or not all(type(each) is Instance for each in types):
        return False
    markers = [use.resolver.view.get(each.type.table, OPEN) for each in types if type(each) is Instance]
    return all(found and all(marker.flags & WEAK for marker in found) for found in markers)


def _gains_forwarding(change: Change, use: Use, types: Sequence[Instance]) -> bool:
    """Whether the change gives one of the types the members of another, as a new `impl Deref` does."""
    added = [edit.item for edit in change.diff.edits.values() if edit.kind == "added"]
    forwarders = [item for item in added if use.proofs.forwards_members(item.symbol.name)]
    return any(each.type.name in item.name for item in forwarders for each in types)


def _siblings_inherit(change: Change, use: Use, receiver: Instance, outside: Sequence[Value]) -> bool:
    """Whether another class shows that outside bases have the name, by calling `super().name` on one of its own."""
    if not any(type(each) is External for each in outside):
        return False
    return any(
        openings.is_on_super(other.named) and not other.found.targets and not _is_on_subtype(other, use, receiver)
        for file in change.head.files(change.head.paths_declaring(use.family, use.name))
        for other in unreported_uses(change, file, use.name)
    )


def _is_on_subtype(other: Use, use: Use, receiver: Instance) -> bool:
    within = other.found.within
    return type(within) is Instance and bool(inheritance.as_ancestor(use.resolver, within, receiver))
