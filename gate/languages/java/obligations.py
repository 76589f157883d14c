"""What Java demands of overrides, of exhaustive switches and of namesakes.

`@Override void put(long n)` overrides nothing if the base has only `put(int)`, with which it does not clash either.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from gate.facts.exprs import last_name
from gate.facts.file import ABSTRACT, FUNCTION_KINDS, INTERNAL, PRIVATE, STATIC, TYPE_KINDS, Decl, arity
from gate.languages import overriding, variants
from gate.languages.java.conversions import PRIMITIVES
from gate.languages.java.matches import PERMITS
from gate.languages.obligations import Obligations
from gate.languages.overriding import Override
from gate.languages.proofs import CERTAIN, VALID, Certainty
from gate.languages.variants import Match, Variant
from gate.packages.paths import folder_of
from gate.resolve import inheritance, requirements
from gate.resolve.resolver import Resolver
from gate.resolve.values import NULL, Instance, instances, is_standard

_MAX_SEALED_DEPTH = 8
"""Types that permit each other do not compile, and must not be followed for ever."""


class JavaObligations(Obligations):
    clashes_across_files = True
    has_read_only = True

    def says_override(self, method: Decl) -> bool:
        return "Override" in map(last_name, method.decorators)

    def overrides(self, pair: Override) -> bool:
        resolver, method, base, ancestor = pair
        if is_standard(base):
            return True  # The prelude lists names, and few signatures.
        is_inherited = not base.flags & PRIVATE and not (base.flags & STATIC and ancestor.type.kind == "interface")
        if base.kind != "method" or not is_inherited or arity(method) != arity(base):
            return False
        if "?" in base.key:
            return True  # Lombok made it.
        has_same_types = resolver.semantics.inheritance.satisfies(resolver, method, base, ancestor)
        return has_same_types and bool(requirements.overridden(resolver, method, [base]))

    def misfit(self, pair: Override) -> str:
        """With other keys, it may be an overload. Another package does not inherit what has no modifier."""
        is_elsewhere = pair.base.flags & INTERNAL and folder_of(pair.base.path) != folder_of(pair.method.path)
        if pair.method.key != pair.base.key or is_elsewhere:
            return ""
        misfit = overriding.modifier_misfit(pair) or overriding.visibility_misfit(pair)
        return misfit or overriding.nominal_result_misfit(pair, PRIMITIVES.widenings)

    def may_hide_members(self, ancestor: Instance, name: str) -> bool:
        """A record's accessor may say `@Override`."""
        return ancestor.type.standard and ancestor.type.name == "Record"

    def unmatched(self, match: Match) -> Sequence[Variant]:
        if variants.named_members(match):
            return variants.variants(variants.unnamed_members(match))
        subject = instances(match.value(match.subject))
        arms = [value for arm in match.arms if (value := match.value(arm)) is not NULL]
        taken = [arm for arm in arms if type(arm) is Instance]
        if len(subject) != 1 or len(taken) < len(arms) or not _permitted(match.resolver, subject[0]):
            return ()
        return variants.variants([*_uncovered(match.resolver, subject[0], taken, _MAX_SEALED_DEPTH)])

    def may_be_global(self, name: str, line: str) -> bool:
        """The `lombok` of `@lombok.Value` is a package."""
        return name.islower() and f"{name}." in line

    def clash(self, resolver: Resolver, one: Decl, other: Decl) -> Certainty:
        """Another folder may be another module or source set. Type parameters may differ by their bounds."""
        if one.path != other.path:
            are_types = {one.kind, other.kind} <= TYPE_KINDS
            return CERTAIN if are_types and folder_of(one.path) == folder_of(other.path) else VALID
        are_alike = (one.kind in FUNCTION_KINDS, one.key) == (other.kind in FUNCTION_KINDS, other.key)
        are_alike &= (one.kind in TYPE_KINDS) == (other.kind in TYPE_KINDS)
        is_generic = one.kind in FUNCTION_KINDS and bool(one.type_params or other.type_params)
        return CERTAIN if one.symbol and one.symbol == other.symbol and are_alike and not is_generic else VALID


OBLIGATIONS = JavaObligations()


def _permitted(resolver: Resolver, sealed: Instance) -> list[Instance]:
    """`Expr<Integer>` cannot be a `Flag implements Expr<Boolean>`, so there only generic subtypes count."""
    markers = resolver.view.get(sealed.type.table, PERMITS)
    found = [each for decl in markers for base in decl.bases for each in instances(resolver.declared(decl, base).value)]
    return [each for each in found if each.type.params or not sealed.type.params]


def _uncovered(resolver: Resolver, value: Instance, taken: Sequence[Instance], depth: int) -> Iterator[Decl]:
    """The types that a value may have and no pattern takes. A sealed type is covered by its subtypes."""
    if not depth or any(inheritance.as_ancestor(resolver, value, arm) for arm in taken):
        return
    decl = value.type.decls[0]
    if not decl.flags & ABSTRACT or not resolver.view.get(value.type.table, PERMITS):
        yield decl
        return
    for subtype in _permitted(resolver, value):
        yield from _uncovered(resolver, subtype, taken, depth - 1)
