"""An override that does not fit what it overrides, or that says `override` and overrides nothing.

`Disk.get(self, key)` under `Store.get(self, key, fresh=False)`, or `@Override void flush()` with none above it.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gate.facts import exprs as x
from gate.facts.file import CONFORMS, SIGNATURE_UNKNOWN, WEAK, Decl, Facts, Ref, symbol_id, table_key
from gate.languages.obligations import Obligations, obligations_of
from gate.languages.overriding import Override
from gate.languages.proofs import Use, proofs_of
from gate.model import name_of, path_of
from gate.proofs import causes, lines, openings, stand_ins
from gate.proofs.causes import Cause
from gate.proofs.distinctive import is_standard_member
from gate.proofs.edits import gone
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Rule
from gate.proofs.rules import missing_method
from gate.proofs.subtypes import subtypes
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import NOT_TYPED, OPAQUE, Instance, Site, Value, instances, is_standard

if TYPE_CHECKING:
    from gate.proofs.change import Change

_NO_LINE = 0
"""The member is no symbol, as a C++ prototype is not, so only the text shows where it stands."""


class OverrideMismatchRule(Rule):
    name = "override-mismatch"
    explanation = (
        "A method does not fit the one that it overrides, or is marked as an override and overrides nothing. Its"
        " parameters, result, visibility or `static` differ, or the base's is final, renamed or gone. Change both"
        " together. In Python it is a suspect, and only for an override that was there before."
    )

    def inspect_declarations(self, resolver: Resolver, path: str, facts: Facts) -> Iterator[Fault]:
        rules = obligations_of(resolver.semantics.family)
        for group in _subtypes(resolver, rules, path, facts) if rules.is_checked(path) else ():
            for member in group.members:
                if (fault := self._inspect(resolver, rules, group, member)) and not _is_exempt(resolver, member):
                    own = [each for each in facts.symbols if each.qualified == member.symbol and each.places]
                    yield replace(fault, line=own[0].places[0][0]) if own and own[0].name == member.name else fault

    def _inspect(self, resolver: Resolver, rules: Obligations, group: _Subtype, member: Decl) -> Fault | None:
        known = [each for each in group.ancestors if type(each) is Instance]
        pairs = [
            pair
            for ancestor in known
            for base in resolver.view.get(ancestor.type.table, member.name)
            if rules.overrides(pair := Override(resolver, member, base, ancestor))
        ]
        if not pairs and not rules.says_override(member):
            return None
        symbol = symbol_id(member.path, member.symbol or group.symbol)
        fault = Fault(symbol, _NO_LINE, self.name, member.name, True, symbol_id(member.path, group.symbol))
        for pair in filter(_can_be_compared, pairs):
            if misfit := rules.misfit(pair):
                required = pair.base.id if pair.base.symbol else pair.ancestor.type.decls[0].id
                return replace(fault, required=required, misfit=misfit)
        if pairs:
            return None
        is_listed = inheritance.all_show(resolver, group.ancestors, member.name)
        is_open = not is_listed or any(rules.may_hide_members(each, member.name) for each in known)
        # A stub lists what callers use, and may lack a protected hook such as `InsertItem`.
        root = resolver.semantics.inheritance.root_type
        if not is_open and all(not each.type.standard or each.type.name == root for each in known):
            return fault
        # Only a change to one of our own ancestors could show that it is a fault.
        is_ours = any(not each.type.standard for each in known)
        return replace(fault, certain=False, sees_unlisted_names=is_open) if is_ours else None

    def meant_before(self, fault: Fault, change: Change) -> str | None:
        """The namesake in an ancestor that the change removed or gave another signature."""
        family = change.family(fault.path)
        for edit in change.diff.edits.values() if not fault.misfit else ():
            old = edit.old
            if old is not None and old.symbol.name == fault.name and old.symbol.parent and edit.kind != "body":
                heirs = subtypes(change, family, change.diff.at_head(old.parent.id) or old.parent.id)
                if any(symbol_id(each.decls[0].path, each.decls[0].symbol) == fault.owner for each in heirs):
                    return old.id
        return None

    def judge(self, fault: Fault, before: str | None, change: Change) -> Finding | None:
        doubt, edit = obligations_of(change.family(fault.path)).unenforced, change.diff.edits.get(fault.symbol)
        if doubt and fault.misfit and edit is not None and edit.kind == "added":
            return None  # A test's fake, or a subclass that is used by its own name, may be narrower on purpose.
        if not fault.certain and _was_inherited(change, fault, before):
            return None
        doubt = "an outside base may declare it" if fault.sees_unlisted_names else doubt
        fault = fault if fault.line != _NO_LINE else replace(fault, line=_line_in_text(change, fault))
        if lines.is_silenced(change, fault.path, fault.line) or _lacks_a_method(change, fault):
            return None
        return Finding(fault, before, doubt)

    def is_supplied(self, fault: Fault, before: str | None, change: Change) -> bool:
        return stand_ins.is_built(change, fault, before)

    def cause(self, finding: Finding, change: Change) -> Cause:
        return causes.first_redeclared(change, finding.fault.required, finding.before, finding.fault.symbol)

    def message(self, fault: Fault, cause: Cause) -> str:
        edited = cause.edit.item.name if cause.edit is not None else ""
        altered = f"; `{edited}` changed{cause.was_and_now}" if cause.was_and_now else ""
        if fault.misfit:
            base = name_of(fault.required).partition("(")[0].removesuffix(f".{fault.name}")
            return f"This override of `{base}.{fault.name}` {fault.misfit}{altered}; make the two agree."
        if cause.edit is not None and cause.edit.kind in ("removed", "moved") and cause.id != fault.symbol:
            now = cause.edit.new
            altered = f"; `{edited}` " + (f"is now `{now.name}`" if now is not None else "was removed")
        return f"`{fault.name}` is marked as an override, and overrides nothing{altered}; make it match, or remove it."


RULE = OverrideMismatchRule()


class _Subtype:
    """The members that a file declares in one type, or in one block such as `impl Hull for Boat`."""

    def __init__(self, resolver: Resolver, path: str, symbol: str, ancestors: Sequence[Value], own: list[Decl]) -> None:
        self.symbol, self.ancestors = symbol, ancestors
        # The resolver evaluates only the declarations that it gives out itself.
        self.members = [
            stored
            for decl in own
            for stored in resolver.view.get(table_key(decl.table, path), decl.name)
            if (stored.path, stored.order) == (path, decl.order)
        ]


def _subtypes(resolver: Resolver, rules: Obligations, path: str, facts: Facts) -> Iterator[_Subtype]:
    """Most methods have no namesake in an ancestor, and are left out as early as can be."""
    members, view = defaultdict(list), resolver.view
    for decl in facts.decls if not facts.gap and not facts.markup else ():
        is_member = decl.kind in ("method", "property") or (decl.kind == "field" and rules.says_override(decl))
        if not is_member or decl.flags & SIGNATURE_UNKNOWN or decl.name[0] == "<":
            continue
        if decl.scope.contract is None:
            members[decl.table].append(decl)
            continue
        for contract in instances(resolver.value(decl.scope.contract, Site(path, decl.scope))):
            if not contract.type.standard:
                yield _Subtype(resolver, path, decl.symbol, [contract], [decl])
    for decl in facts.decls:
        own = members.pop(decl.members, None) if decl.members else None
        if own and (decl.bases or any(map(rules.says_override, own))):
            named = x.Of(x.Attr(x.Table(decl.table), decl.name, x.TYPE))
            for value in instances(resolver.value(named, Site(path, decl.scope)))[:1]:
                ancestors = inheritance.lineage(resolver, value.type)[1:]
                ancestors += (OPAQUE,) if rules.may_gain_bases(resolver, value.type) else ()
                tables = [each.type.table for each in ancestors if type(each) is Instance and not each.type.standard]
                own = [d for d in own if rules.says_override(d) or any(view.get(table, d.name) for table in tables)]
                yield _Subtype(resolver, path, decl.symbol, ancestors, own)


def _can_be_compared(pair: Override) -> bool:
    return not is_standard(pair.base) and not pair.base.flags & (SIGNATURE_UNKNOWN | WEAK)


def _is_exempt(resolver: Resolver, member: Decl) -> bool:
    """As in a file that its project leaves out. The language is asked as if the member were a reference."""
    proofs, ref = proofs_of(resolver.semantics.family), Ref(0, CONFORMS, x.UNKNOWN, member.scope, 0, 0)
    return proofs.is_exempt(Use(member.id, ref, NOT_TYPED, Site(member.path, member.scope), resolver, proofs), "")


def _was_inherited(change: Change, fault: Fault, before: str | None) -> bool:
    """Whether the base's method that is gone was itself an override, presumably of the outside ancestor's."""
    old = openings.gone_item(change, fault.name, before or "") if fault.name in gone(change) else None
    return is_standard_member(fault.name) or (old is not None and openings.is_likely_inherited(change, old))


def _lacks_a_method(change: Change, fault: Fault) -> bool:
    """An interface's method that is renamed leaves a type without it, too. That is reported, and says what to do."""
    rule = missing_method.RULE
    lacks = [each for each in change.new_faults if each.rule == rule.name and path_of(each.owner) == fault.path]
    same = [each for each in lacks if fault.owner in (each.owner, fault.path, each.symbol)]
    return not fault.misfit and any(not rule.is_supplied(each, None, change) for each in same)


def _line_in_text(change: Change, fault: Fault) -> int:
    """The first line of the symbol that declares the name, and that says `override` if one does."""
    source, symbol = lines.lines_of(change, change.head, fault.path), lines.symbol_of(change.head, fault.symbol)
    first, last = (symbol.start_line, symbol.end_line) if symbol is not None else (1, len(source))
    declaring = re.compile(rf"(?<![.\w]){re.escape(fault.name)}\s*[(<{{=]")
    found = [line for line in range(first, last + 1) if declaring.search(source[line - 1])]
    marked = [line for line in found if "override" in "".join(source[max(line - 2, 0) : line]).lower()]
    return (marked or found or [first])[0]
