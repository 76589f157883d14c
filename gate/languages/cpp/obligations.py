"""What C and C++ demand of overrides and of definitions.

`void add(Item) const override` needs a virtual `add(Item) const` in a base. A file defines each function once.
"""

from __future__ import annotations

from gate.facts.file import CONDITIONAL, FINAL, PROTOTYPE, SIGNATURE_UNKNOWN, Decl, arity
from gate.languages import overriding
from gate.languages.cpp.tables import CONST, VIRTUAL
from gate.languages.obligations import Obligations
from gate.languages.overriding import Override
from gate.languages.proofs import CERTAIN, VALID, Certainty
from gate.resolve.resolver import Resolver
from gate.resolve.values import Instance, is_standard

_DEFINED_ONCE = ("function", "method", "constructor", "class", "struct", "union", "enum")


class CppObligations(Obligations):
    def overrides(self, pair: Override) -> bool:
        resolver, method, base, ancestor = pair
        if is_standard(base) or base.flags & SIGNATURE_UNKNOWN:
            return True
        rules = resolver.semantics.inheritance
        if base.kind != "method" or arity(method) != arity(base) or method.flags & CONST != base.flags & CONST:
            return False
        is_virtual = base.flags & VIRTUAL or rules.is_virtual(resolver, ancestor.type, base)
        return bool(is_virtual) and rules.satisfies(resolver, method, base, ancestor)

    def misfit(self, pair: Override) -> str:
        if pair.method.key != pair.base.key or (pair.method.flags | pair.base.flags) & CONDITIONAL:
            return ""
        return overriding.modifier_misfit(pair) if pair.base.flags & FINAL else overriding.result_misfit(pair)

    def may_hide_members(self, ancestor: Instance, name: str) -> bool:
        """A specialisation of a template may have other members, and so may a twin under another `#if`."""
        return any(decl.type_params or decl.flags & CONDITIONAL for decl in ancestor.type.decls)

    def clash(self, resolver: Resolver, one: Decl, other: Decl) -> Certainty:
        """Which files are linked together is not known. Templates may differ by their constraints."""
        if (one.flags | other.flags) & (CONDITIONAL | PROTOTYPE | SIGNATURE_UNKNOWN) or one.type_params:
            return VALID
        is_same = (one.symbol, one.kind, one.key) == (other.symbol, other.kind, other.key)
        return CERTAIN if one.symbol and is_same and not other.type_params and one.kind in _DEFINED_ONCE else VALID


OBLIGATIONS = CppObligations()
