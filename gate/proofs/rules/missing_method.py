"""A concrete type that lacks a method which an interface, a trait or an abstract base requires.

`class Stay implements Billable` after `Billable` gained `invoiceLine()`. With an outside base, it is a suspect.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gate.facts import exprs as x
from gate.facts.file import (
    ABSTRACT,
    CALLS,
    CONFORMS,
    CONTRACT_KINDS,
    FUNCTION_KINDS,
    OPTIONAL,
    SIGNATURE_UNKNOWN,
    Decl,
)
from gate.languages.proofs import Use, proofs_of
from gate.model import name_of, path_of
from gate.proofs import causes
from gate.proofs.causes import Cause
from gate.proofs.distinctive import is_distinctive
from gate.proofs.edits import MIN_PROOF_CONFIDENCE, declarations, unreported_uses
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Inspects, Rule
from gate.proofs.subtypes import subtypes
from gate.resolve import inheritance, requirements
from gate.resolve.values import Instance, TypeDef, Value, instances

if TYPE_CHECKING:
    from gate.proofs.change import Change, Item


class MissingMethodRule(Rule):
    name = "missing-method"
    explanation = (
        "A concrete type lacks a method that one of its interfaces, traits or abstract bases requires. Add the"
        " method, or give it a default body where it is declared. The site is the type's header or its `impl`; in"
        " Python it is where the type is instantiated, and in C++ the type counts only if it is instantiated."
    )
    inspects = (Inspects(kinds=[CONFORMS]), Inspects(kinds=[CALLS], has_targets=True))

    def concerns(self, use: Use) -> bool:
        return use.ref.kind == CONFORMS or use.proofs.must_be_concrete(use) is not None

    def inspect(self, use: Use) -> Iterator[Fault]:
        for owner, need in _unmet(use):
            certainty = use.proofs.method_absence(use, owner, need.name)
            yield from self.fault(use, certainty, need.name, owner=owner, required=need.id)

    def is_supplied(self, fault: Fault, before: str | None, change: Change) -> bool:
        is_instantiated = any(link.kind == CALLS for link in change.head.links_to([fault.owner], MIN_PROOF_CONFIDENCE))
        proofs = proofs_of(change.family(fault.path))
        return proofs.may_stay_abstract(is_instantiated) or super().is_supplied(fault, before, change)

    def judge(self, fault: Fault, before: str | None, change: Change) -> Finding | None:
        blamed = proofs_of(change.family(fault.path)).blamed_for_method(fault.owner)
        if blamed is not None and (header := change.head.header(blamed)) is not None:
            fault = replace(fault, symbol=blamed, line=header.start_line)
        return Finding(fault, before)

    def suspects(self, change: Change) -> Iterator[Finding]:
        """Types that lack a method which this change makes required, where an outside base could have it."""
        for need in _new_requirements(change):
            family, name = need.version.source.dialect.family, need.symbol.name
            resolver = change.head.resolver(family)
            for type_ in subtypes(change, family, need.parent.id):
                has_outside_base = any(type(each) is not Instance for each in inheritance.lineage(resolver, type_))
                has_it = any(not decl.flags & ABSTRACT for decl, _ in inheritance.candidates(resolver, type_, name))
                for use in _sites_requiring_methods(change, type_) if has_outside_base and not has_it else ():
                    fault = Fault(use.symbol, use.ref.line, self.name, name, owner=type_.decls[0].id, required=need.id)
                    if not self.is_excused(fault, None, change):
                        yield Finding(fault, None, "an outside base may supply it")

    def message(self, fault: Fault, cause: Cause) -> str:
        is_cause = cause.edit is not None and cause.edit.item.id == fault.required
        signature = f" (`{cause.new_signature}`)" if cause.new_signature and is_cause else ""
        return (
            f"{causes.quoted(fault.owner)} lacks the required `{name_of(fault.required)}`{signature};"
            " implement it there, or give it a default."
        )


RULE = MissingMethodRule()


def _unmet(use: Use) -> Iterable[tuple[str, Decl]]:
    """The id of a type, with each member that it must have here and lacks. `CONFORMS` documents the row."""
    row = use.ref.expr
    if use.ref.kind != CONFORMS:
        made = use.proofs.must_be_concrete(use)
        return _unmet_by_type(use, made, None) if made is not None else ()
    if type(row) is not x.TupleOf:
        return ()
    value, contract = (use.resolver.value(item, use.site) for item in row.items[:2])
    if type(block := row.items[-1]) is x.Shape:
        return _unmet_by_block(use, value, contract, dict(zip(block.names, block.values, strict=True)))
    return _unmet_by_type(use, value, None if type(row.items[1]) is x.Unknown else contract)


def _unmet_by_type(use: Use, value: Value, contract: Value | None) -> Iterator[tuple[str, Decl]]:
    held = instances(value)
    if len(held) == 1 and not held[0].type.standard:
        for need in requirements.unmet(use.resolver, held[0].type, contract):
            yield _owner(use, held[0].type.decls[0]), need


def _unmet_by_block(use: Use, value: Value, contract: Value, block: dict[str, x.Expr]) -> Iterator[tuple[str, Decl]]:
    """`impl Billable for Stay { ... }` must have the members itself, whatever else `Stay` has."""
    types, contracts = [each.type for each in instances(value)], instances(contract)
    ours = [each.decls[0] for each in types if not each.standard and each.kind not in CONTRACT_KINDS]
    if len(contracts) == 1 and not contracts[0].type.standard:
        for need in requirements.required(use.resolver, contracts[0].type):
            given = block.get(need.name)
            fixed = not need.flags & SIGNATURE_UNKNOWN and not any(param.flags & OPTIONAL for param in need.params)
            if given is None or (type(given) is x.Func and fixed and len(given.params) != len(need.params)):
                yield _owner(use, ours[0]) if ours else use.symbol, need


def _owner(use: Use, type_: Decl) -> str:
    """A local or anonymous type goes by the symbol that holds it."""
    return type_.id if type_.symbol else use.symbol


# Suspects


def _new_requirements(change: Change) -> Iterator[Item]:
    """Abstract methods that a type of the base gains. A common name, such as `close`, may well be the library's."""
    for edit in change.diff.edits.values():
        item = edit.new
        if item is None or edit.kind == "body" or not item.symbol.parent or item.symbol.kind not in FUNCTION_KINDS:
            continue
        is_new = _is_abstract(item) and not (edit.old and _is_abstract(edit.old) and edit.old.name == item.name)
        if is_new and change.at_base(item.parent.id) and is_distinctive(item.symbol.name):
            yield item


def _is_abstract(item: Item) -> bool:
    return any(decl.flags & ABSTRACT for decl in declarations(item))


def _sites_requiring_methods(change: Change, type_: TypeDef) -> Iterator[Use]:
    """Where the language demands that a type have every method: at its header, or where it is instantiated."""
    decl = type_.decls[0]
    users = [path_of(link.source) for link in change.head.links_to([decl.id])]
    for file in change.head.files([decl.path, *users]):
        headers = [ref for ref in file.facts.refs if ref.kind == CONFORMS] if file.path == decl.path else []
        calls = unreported_uses(change, file, type_.name) if file.path in users else []
        for use in (*filter(None, map(file.resolve, headers)), *calls):
            if use.proofs.promises_methods(use.ref) and not use.ref.guarded and _is_about(use, type_):
                yield use


def _is_about(use: Use, type_: TypeDef) -> bool:
    expr = use.ref.expr
    value = use.resolver.value(expr.items[0] if type(expr) is x.TupleOf else expr, use.site)
    return any(each.type == type_ for each in instances(value))
