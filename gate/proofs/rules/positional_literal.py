"""A struct literal without keys, whose values no longer meet the fields that they were written for.

`Size{1, 2}` after `Size` gained a third field, or C's `{"add", 2}` after a field was put between those two.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import CONFORMS, NEW, STATIC, Decl, Facts, table_key
from gate.languages.proofs import CERTAIN, Use
from gate.languages.shapes import shapes_of
from gate.model import path_of
from gate.proofs import causes
from gate.proofs.edits import MIN_PROOF_CONFIDENCE
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Inspects, Rule
from gate.resolve import inheritance
from gate.resolve.values import Instance, TypeDef, concrete

if TYPE_CHECKING:
    from gate.proofs.causes import Cause
    from gate.proofs.change import Change

_HOPS = 2
"""A literal may name its struct through a `typedef`, or be an element of a named slice."""


class PositionalLiteralRule(Rule):
    name = "positional-literal"
    explanation = (
        "A struct literal without keys gives its values by position, and the struct's fields have changed. In Go it is"
        " broken if it has more or fewer values than there are fields. In Go, C and C++ it is a suspect if a field was"
        " inserted, removed or moved, so that one of its values now lands in another field. Name the fields in the"
        " literal."
    )
    inspects = (Inspects(kinds=[CONFORMS]),)

    def is_for(self, family: str) -> bool:
        return shapes_of(family).lists_every_field

    def concerns(self, use: Use) -> bool:
        return type(use.ref.expr) is x.Lists

    def inspect(self, use: Use) -> Iterable[Fault]:
        literal, struct = use.ref.expr, _struct(use)
        if struct is None or type(literal) is not x.Lists:
            return ()
        fields = sum(map(_is_field, use.resolver.view.every(struct.table)))
        if fields == literal.count:
            return ()
        misfit = f"has {_counted(literal.count, 'value')} for {_counted(fields, 'field')}"
        return self.fault(use, CERTAIN, struct.name, owner=struct.decls[0].id, misfit=misfit)

    def suspects(self, change: Change) -> Iterator[Finding]:
        reordered = dict(_reordered(change))
        for use in _literals_of(change, reordered) if reordered else ():
            literal, struct = use.ref.expr, _struct(use)
            if struct is None or struct.table not in reordered or type(literal) is not x.Lists:
                continue
            misfit = _displaced(literal.count, *reordered[struct.table][1:])
            if misfit and not inheritance.candidates(use.resolver, struct, NEW):
                fault = Fault(use.symbol, use.ref.line, self.name, struct.name, owner=struct.decls[0].id, misfit=misfit)
                yield Finding(fault, fault.owner, "the values may suit their new fields")

    def cause(self, finding: Finding, change: Change) -> Cause:
        owner = finding.fault.owner
        return causes.first_edited(
            change, owner, *sorted(id_ for id_ in change.diff.edits if id_.startswith(f"{owner}."))
        )

    def message(self, fault: Fault, cause: Cause) -> str:
        owner = causes.quoted(fault.owner)
        return f"This literal of {owner} {fault.misfit}; name its fields, or list them as they are now."


RULE = PositionalLiteralRule()


def _counted(count: int, word: str) -> str:
    return f"{count} {word}{'s' * (count != 1)}"


def _is_field(decl: Decl) -> bool:
    return decl.kind == "field" and not decl.flags & STATIC


def _struct(use: Use) -> TypeDef | None:
    """Twins for different builds share one table, so their fields cannot be counted."""
    literal = use.ref.expr
    value = concrete(use.resolver.value(literal.wanted, use.site)) if type(literal) is x.Lists else None
    if type(value) is not Instance or value.type.standard or value.type.kind != "struct":
        return None
    paths = {decl.path for decl in use.resolver.view.every(value.type.table) if _is_field(decl)}
    return value.type if len(value.type.decls) == 1 and len(paths) <= 1 else None


def _fields_by_table(facts: Facts) -> Mapping[str, list[str]]:
    found = defaultdict(list)
    for decl in filter(_is_field, facts.decls):
        found[decl.table].append(decl.name)
    return found


def _reordered(change: Change) -> Iterator[tuple[str, tuple[str, list[str], list[str]]]]:
    """By table: the id of a struct whose fields did not just grow at the end, and its old and new fields."""
    for pair in change.diff.pairs:
        if pair.old is None or pair.new is None or not shapes_of(pair.new.source.dialect.family).lists_fields:
            continue
        old, new = _fields_by_table(pair.old.facts), _fields_by_table(pair.new.facts)
        for decl in pair.new.facts.decls:
            before, after = old.get(decl.members, []), new.get(decl.members, [])
            if decl.kind == "struct" and before != after[: len(before)]:
                yield table_key(decl.members, pair.new.path), (f"{pair.new.path}::{decl.symbol}", before, after)


def _literals_of(change: Change, reordered: Mapping[str, tuple[str, list[str], list[str]]]) -> Iterator[Use]:
    """The literals without keys near these structs, in symbols that the change left as they were."""
    users = {id_ for id_, _, _ in reordered.values()}
    for _ in range(_HOPS):
        users |= {link.source for link in change.head.links_to(users, MIN_PROOF_CONFIDENCE)}
    for file in change.head.files(map(path_of, users)):
        for ref in file.facts.refs if file.is_compiled else ():
            is_old = type(ref.expr) is x.Lists and file.id_of(ref.owner) not in change.diff.edits
            if is_old and (use := file.resolve(ref)) is not None:
                yield use


def _displaced(count: int, old: Sequence[str], new: Sequence[str]) -> str:
    """In words, the first value that has another field now. A field that was only renamed keeps its value.

    One value is mostly C's `{0}`, which clears every field.
    """
    for at, name in enumerate(old[:count] if count > 1 else ()):
        if at >= len(new):
            return f"has a value for `{name}`, and no field is left for it"
        if name != new[at] and (name in new or new[at] in old):
            return f"gives `{new[at]}` the value that was meant for `{name}`"
    return ""
