"""A read of a key that the dictionary or object no longer has.

`current()["role"]` after `load`, whose result `current` passes on, came to return `{"rank": ...}`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import astuple

from gate.facts import exprs as x
from gate.facts.file import WRITES, Ref
from gate.languages.proofs import Use
from gate.languages.shapes import KeyRead, Shapes, shapes_of
from gate.model import path_of
from gate.proofs import causes, counterparts
from gate.proofs.edits import MIN_PROOF_CONFIDENCE, declarations, per_change, text_of
from gate.proofs.faults import Fault, Finding, Place
from gate.proofs.rule import Rule
from gate.resolve.values import Instance, Record, Site, Value, concrete, options

if TYPE_CHECKING:
    from gate.proofs.causes import Cause
    from gate.proofs.change import Change, Item

_HOPS = 4
"""How far from the literal its readers are sought. A function that passes it on and the type of a field count one."""


class LostKeyRule(Rule):
    name = "lost-key"
    explanation = (
        "A dictionary or a plain object is read under a key that the literal which makes it had at the base, and has"
        " no longer; or under a key that its `TypedDict` lacks. The value is followed through the functions that"
        " return it, so the site can be several calls from the edit. Read the new key, or keep the old one."
    )
    standard_of_proof = "It is always a suspect, because any code on the way can add the key."

    def suspects(self, change: Change) -> Iterator[Finding]:
        for id_, edit in change.diff.edits.items():
            if edit.old is not None and (lost := _lost_keys(change, edit.old, edit.new)):
                holder = change.diff.at_head(edit.old.parent.id) if edit.new is None else edit.new.id
                yield from self._readers(change, id_, _users(change, holder), lost) if holder else ()
            if edit.new is not None:
                yield from self._new_reads(change, edit.old, edit.new)

    def _readers(self, change: Change, maker: str, users: set[str], lost: set[str]) -> Iterator[Finding]:
        for use, read in _reads(change, users, lost):
            fault = Fault(use.symbol, use.ref.line, self.name, read.key, target=maker)
            if _has_key(use, read) is False and _had_key(change, fault) and not is_set_anew(change, read.key):
                yield Finding(fault, maker, "code on the way may add the key")

    def _new_reads(self, change: Change, old: Item | None, new: Item) -> Iterator[Finding]:
        """Reads that the change wrote, of a key that a declared type does not have."""
        shapes = shapes_of(new.version.source.dialect.family)
        if shapes.key_doubt is None:
            return  # The compiler's view of such a read is `missing-member`.
        written = _keys_read(change, shapes, new) - (_keys_read(change, shapes, old) if old is not None else set())
        for use, read in (
            _reads(change, {new.id}, written) if written and not change.is_sample(new.version.path) else ()
        ):
            layouts = [shapes.declared_keys(use.resolver, option) for option in _holders(use, read.holder)]
            if layouts and layouts[0] is not None and all(layouts) and _has_key(use, read) is False:
                fault = Fault(use.symbol, use.ref.line, self.name, read.key, owner=layouts[0].owner)
                yield Finding(fault, None, shapes.key_doubt)

    def cause(self, finding: Finding, change: Change) -> Cause:
        maker = finding.fault.target
        return causes.first_edited(change, maker, chain=change.chain(maker, finding.fault.symbol) if maker else ())

    def message(self, fault: Fault, cause: Cause) -> str:
        if cause.edit is None or cause.edit.old is None:
            return f"{causes.quoted(fault.owner)} has no key `{fault.name}`; read one that it has, or declare it."
        old, new = cause.edit.old, cause.edit.new
        gained = sorted(_literal_keys(new) - _literal_keys(old)) if new is not None else []
        instead = f" (it now has `{'`, `'.join(gained)}`)" if gained else ""
        maker = old.parent.name if _is_field(old, fault.name) else old.name
        return f"The key `{fault.name}` is gone from `{maker}`{instead}; read a key that it has, or restore this one."


RULE = LostKeyRule()


def _is_field(item: Item, name: str) -> bool:
    return item.symbol.kind == "field" and item.symbol.name == name


def _lost_keys(change: Change, old: Item, new: Item | None) -> set[str]:
    if new is not None and new.symbol.name == old.symbol.name:
        before = _literal_keys(old)
        return before - _literal_keys(new) if before else before
    is_key = old.symbol.kind == "field" and old.parent.at and _declares_keys(change, old.parent)
    return {old.symbol.name} if is_key else set()


def _declares_keys(change: Change, type_: Item) -> bool:
    """Whether a type of the base was one such as a `TypedDict`."""
    family, path = type_.version.source.dialect.family, type_.version.path
    shapes = shapes_of(family)
    for decl in declarations(type_) if shapes.key_doubt is not None else ():
        resolver, named = change.base.resolver(family), x.Attr(x.Table(decl.table), decl.name)
        if decl.members and shapes.declared_keys(resolver, resolver.value(x.Of(named), Site(path, decl.scope))):
            return True
    return False


def _literal_keys(item: Item) -> set[str]:
    """The keys of the literals in what a symbol holds or returns."""
    keys: set[str] = set()
    parts: list[object] = [decl.value for decl in declarations(item)] if item.at else []
    for part in parts:
        if type(part) is x.Shape:
            keys.update(part.names)
        if type(part) is not x.Call:  # What a call is given says nothing of what it returns.
            parts += astuple(part) if isinstance(part, Struct) else part if type(part) is tuple else ()
    return keys


def _users(change: Change, id_: str) -> set[str]:
    found, frontier = {id_}, {id_}
    for _ in range(_HOPS):
        frontier = {link.source for link in change.head.links_to(frontier, MIN_PROOF_CONFIDENCE)} - found
        found |= frontier
    return found


def _keys_read(change: Change, shapes: Shapes, item: Item) -> set[str]:
    reads = (shapes.key_read(ref.expr) for ref in counterparts.references_in(change, item))
    return {read.key for read in reads if read is not None}


def _reads(change: Change, symbols: Iterable[str], keys: set[str]) -> Iterator[tuple[Use, KeyRead]]:
    """The reads of these keys in the files of these symbols, that no other rule has reported."""
    for file in change.head.files(map(path_of, symbols)):
        shapes = shapes_of(file.family)
        for ref in file.facts.refs if file.is_compiled else ():
            read = shapes.key_read(ref.expr) if ref.kind != WRITES else None
            if read is None or read.key not in keys or Place(file.path, ref.line, read.key) in change.reported:
                continue
            if file.id_of(ref.owner) in symbols and (use := file.resolve(ref)) is not None:
                yield use, read


def _holders(use: Use, holder: x.Expr) -> Sequence[Value]:
    """What is read from. In `settings["mail"]["host"]`, that is what the outer literal holds under "mail"."""
    outer = shapes_of(use.family).key_read(holder)
    if outer is not None and type(holder) is x.Call and x.last_name(holder) != outer.key:
        records = [_record(option) for option in _holders(use, outer.holder)]
        held = [each.items[each.names.index(outer.key)] for each in records if each and outer.key in each.names]
        if held and len(held) == len(records):
            return [option for value in held for option in options(concrete(value))]
    return options(concrete(use.resolver.value(holder, use.site)))


def _record(value: Value) -> Record | None:
    literal = value.literal if type(value) is Instance else value
    return literal if type(literal) is Record else None


def _has_key(use: Use, read: KeyRead) -> bool | None:
    """None if the keys of one of the values that the holder may be are not known."""
    listed = []
    for value in _holders(use, read.holder):
        record, layout = _record(value), shapes_of(use.family).declared_keys(use.resolver, value)
        listed.append(layout.allowed if layout is not None else record.names if record is not None else None)
    if any(keys is not None and read.key in keys for keys in listed):
        return True
    return False if listed and None not in listed else None


def _had_key(change: Change, fault: Fault) -> bool:
    shapes = shapes_of(change.family(fault.path))

    def reads_it(ref: Ref) -> bool:
        return (read := shapes.key_read(ref.expr)) is not None and read.key == fault.name

    old = counterparts.at_base(change, fault, reads_it)
    had = [_has_key(use, read) for use in old if (read := shapes.key_read(use.ref.expr))]
    return True in had and False not in had


@per_change
def is_set_anew(change: Change, key: str) -> bool:
    """Whether the change adds an assignment of the key, or moves it to a literal that may be spread into this one."""
    name = re.escape(key)
    assigns = re.compile(rf"""(["']{name}["']\s*\]|\.{name})\s*=(?!=)|setdefault\(\s*["']{name}["']|[(,]\s*{name}=""")
    for edit in change.diff.edits.values():
        if edit.new is not None and edit.new.at:
            old, new = (text_of(change, item).rest if item is not None else "" for item in (edit.old, edit.new))
            is_moved = key in _literal_keys(edit.new) and (edit.old is None or key not in _literal_keys(edit.old))
            if is_moved or len(assigns.findall(new)) > len(assigns.findall(old)):
                return True
    return False
