"""What C# demands of overrides, of switch expressions and of namesakes.

`override void Put(int n)` needs a virtual `Put(int)` in a base class. One in an interface is implemented instead.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from gate.facts.file import (
    ABSTRACT,
    CONDITIONAL,
    FUNCTION_KINDS,
    OVERRIDE,
    PRIVATE,
    STATIC,
    TYPE_KINDS,
    Decl,
    has_arity_of,
)
from gate.languages import overriding, variants
from gate.languages.csharp import projects
from gate.languages.csharp.conversions import PRIMITIVES
from gate.languages.csharp.flags import EXPLICIT, PARTIAL, VIRTUAL
from gate.languages.obligations import Obligations
from gate.languages.overriding import Override
from gate.languages.proofs import CERTAIN, VALID, Certainty
from gate.languages.variants import Match, Variant
from gate.packages.paths import folder_of
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import Instance, TypeDef, instances, is_standard

_OF_RECORDS = ("PrintMembers", "EqualityContract", "Equals")
"""The compiler gives every record these virtual members."""


class CSharpObligations(Obligations):
    clashes_across_files = True
    has_read_only = True

    def overrides(self, pair: Override) -> bool:
        resolver, method, base, ancestor = pair
        if (ancestor.type.kind == "interface") == self.says_override(method) or method.flags & (EXPLICIT | STATIC):
            return False
        if is_standard(base):
            return True  # The prelude lists names, and few signatures.
        if base.flags & (PRIVATE | EXPLICIT) or not has_arity_of(method, base):
            return False
        return resolver.semantics.inheritance.satisfies(resolver, method, base, ancestor)

    def misfit(self, pair: Override) -> str:
        method, base = pair.method, pair.base
        if method.key != base.key:
            return ""  # It may be an overload.
        if not method.flags & OVERRIDE:
            return overriding.result_misfit(pair) if base.flags & ABSTRACT and _alone_implements(pair) else ""
        if not base.flags & VIRTUAL:
            return "replaces what is not virtual"
        misfit = overriding.modifier_misfit(pair) or overriding.visibility_misfit(pair)
        return misfit or overriding.nominal_result_misfit(pair, PRIMITIVES.widenings)

    def may_hide_members(self, ancestor: Instance, name: str) -> bool:
        is_record = ancestor.type.kind == "record"
        return any(decl.flags & PARTIAL for decl in ancestor.type.decls) or (is_record and name in _OF_RECORDS)

    def may_gain_bases(self, resolver: Resolver, type_: TypeDef) -> bool:
        """The base of a page's `partial class` stands in its XAML or Razor."""
        bases = [each.type for base in inheritance.direct_bases(resolver, type_) for each in instances(base)]
        return bool(type_.decls[0].flags & PARTIAL) and all(base.kind == "interface" for base in bases)

    def unmatched(self, match: Match) -> Sequence[Variant]:
        return variants.variants(variants.unnamed_members(match))

    def clash(self, resolver: Resolver, one: Decl, other: Decl) -> Certainty:
        flags = one.flags | other.flags
        if flags & (CONDITIONAL | EXPLICIT) or one.flags & other.flags & PARTIAL or one.receiver is not None:
            return VALID
        if any(projects.is_left_out(resolver, each.path) for each in (one, other)):
            return VALID
        if one.path == other.path:
            return CERTAIN if one.symbol and one.symbol == other.symbol else VALID
        # A project may compile `Camera.ios.cs`, or `Platforms/iOS/`, for one target only.
        is_plain = all(each.path.rpartition("/")[2].count(".") == 1 for each in (one, other))
        is_beside = folder_of(one.path) == folder_of(other.path) and projects.of(resolver, one.path) is not None
        are_overloads = {one.kind, other.kind} <= FUNCTION_KINDS and one.key != other.key
        are_alike = (one.kind in TYPE_KINDS) == (other.kind in TYPE_KINDS) and bool(one.symbol and other.symbol)
        return CERTAIN if is_plain and is_beside and are_alike and not are_overloads else VALID

    def are_apart(self, name: str, lines: Sequence[str]) -> bool:
        """A partial method or property is declared once, and implemented once."""
        return re.search(r"\bpartial\s+(?!class|struct|record|interface)", lines[0]) is not None


OBLIGATIONS = CSharpObligations()


def _alone_implements(pair: Override) -> bool:
    """Whether nothing else can implement an interface's member, as `object IEnumerator.Current` does."""
    resolver, method = pair.resolver, pair.method
    this = method.scope.this
    for owner in instances(resolver.declared(method, this).value) if this is not None else ():
        bodies = [d for d, _ in inheritance.candidates(resolver, owner.type, method.name) if not d.flags & ABSTRACT]
        is_known = inheritance.is_complete(resolver, owner.type, method.name) and owner.type.kind != "interface"
        return is_known and len(bodies) == 1
    return False
