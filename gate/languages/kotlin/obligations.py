"""What Java and Kotlin demand of overrides, of a `when` without `else`, and of namesakes.

`override fun put(n: Long)` overrides nothing if the base has only `put(n: Int)`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from gate.facts import exprs as x
from gate.facts.file import FINAL, OVERRIDE, PRIVATE, READ_ONLY, STATIC, TYPE_KINDS, Decl
from gate.languages import overriding, variants
from gate.languages.java.conversions import PRIMITIVES
from gate.languages.java.obligations import JavaObligations
from gate.languages.java.packages import package_of
from gate.languages.kotlin import names
from gate.languages.kotlin.flags import ACTUAL, EXPECT, FOR_JAVA, FOR_KOTLIN, SEALED, SUSPENDS, is_kotlin
from gate.languages.kotlin.proofs import may_be_other_receivers
from gate.languages.nominal.standard_library import standard_name
from gate.languages.overriding import Override
from gate.languages.proofs import CERTAIN, VALID, Certainty, Use
from gate.languages.variants import Match, Variant
from gate.packages.paths import folder_of
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    NULL,
    External,
    Instance,
    Value,
    concrete,
    instances,
    is_generic,
    is_standard,
    may_be_null,
    without_null,
)

_MAX_SEALED_DEPTH = 8


class JvmObligations(JavaObligations):
    suspends = SUSPENDS

    def says_override(self, method: Decl) -> bool:
        return bool(method.flags & OVERRIDE) or super().says_override(method)

    def overrides(self, pair: Override) -> bool:
        _, method, base, _ = pair
        if not is_kotlin(method.path):
            return not base.flags & FOR_KOTLIN and super().overrides(pair)
        if (method.flags | base.flags) & FOR_JAVA or base.flags & (PRIVATE | STATIC):
            return False
        if is_standard(base):
            return bool(method.flags & OVERRIDE)
        if base.kind != method.kind or len(base.params) != len(method.params):
            return False
        if method.key == base.key or not method.flags & OVERRIDE:
            return method.key == base.key and bool(method.symbol or method.flags & OVERRIDE)
        pairs = zip(method.params, base.params, strict=True)
        return not any(_differ(pair.own(own.type), pair.promised(other.type)) for own, other in pairs)

    def misfit(self, pair: Override) -> str:
        _, method, base, _ = pair
        if not is_kotlin(method.path):
            return super().misfit(pair)
        if not method.flags & OVERRIDE:
            is_same = method.params == base.params and not (method.flags | base.flags) & (EXPECT | ACTUAL)
            return "does not say `override`" if is_same and method.name != "copy" else ""
        if method.key != base.key and _has_overloads(pair):
            return ""  # It may override another of them.
        if base.flags & FINAL:
            return "replaces what is not `open`"
        if is_kotlin(base.path) and (misfit := _kotlin_misfit(pair)):
            return misfit
        return overriding.visibility_misfit(pair) or overriding.result_misfit(pair)

    def may_hide_members(self, ancestor: Instance, name: str) -> bool:
        """An `actual` class may have more than its `expect`."""
        return bool(ancestor.type.decls[0].flags & EXPECT) or super().may_hide_members(ancestor, name)

    def unmatched(self, match: Match) -> Sequence[Variant]:
        if not is_kotlin(match.site.path):
            return super().unmatched(match)
        subject = concrete(match.value(match.subject))
        if type(subject) is not Instance or not (subject.type.kind == "enum" or subject.type.decls[0].flags & SEALED):
            return ()
        found = [each for arm in match.arms if (each := match.resolver.find(arm, match.site)).value is not NULL]
        entries = [t.decl for each in found for t in each.targets if variants.is_enum_member(t.decl)]
        taken = [each.value for each in found if not any(t.decl in entries for t in each.targets)]
        if not all(type(without_null(each)) is Instance for each in taken):
            return ()
        return variants.variants([*_uncovered(match.resolver, subject, taken, entries, _MAX_SEALED_DEPTH)])

    def clash(self, resolver: Resolver, one: Decl, other: Decl) -> Certainty:
        if not is_kotlin(one.path) and not is_kotlin(other.path):
            return super().clash(resolver, one, other)
        flags, is_apart = one.flags | other.flags, folder_of(one.path) != folder_of(other.path)
        if flags & (FOR_JAVA | EXPECT | ACTUAL) or is_apart or not one.symbol or "variable" in (one.kind, other.kind):
            return VALID
        if {one.kind, other.kind} <= TYPE_KINDS:
            return CERTAIN
        is_same = (one.kind, one.symbol.partition("(")[0], one.params) == (
            other.kind,
            other.symbol.partition("(")[0],
            other.params,
        )
        is_hidden = one.path != other.path and flags & PRIVATE
        is_plain = not (one.type_params or one.decorators or other.decorators)
        return CERTAIN if is_same and is_plain and not is_hidden else VALID

    def is_read_only(self, use: Use) -> bool:
        """A private setter serves its whole file."""
        is_own = is_kotlin(use.site.path) and any(each.decl.path == use.site.path for each in use.found.targets)
        return not is_own and not may_be_other_receivers(use) and super().is_read_only(use)


OBLIGATIONS = JvmObligations()


def _has_overloads(pair: Override) -> bool:
    found = inheritance.candidates(pair.resolver, pair.ancestor.type, pair.base.name)
    return len({decl.key for decl, _ in found if len(decl.params) == len(pair.base.params)}) > 1


def _differ(own: Value, promised: Value) -> bool:
    """Whether two parameter types are surely not the same. Java's `Integer` is Kotlin's `Int`."""
    own, promised = without_null(own), without_null(promised)
    one, other = (PRIMITIVES.unboxed.get(name, name) for name in (standard_name(own), standard_name(promised)))
    if not isinstance(own, Instance | External) or not isinstance(promised, Instance | External) or is_generic(own):
        return False
    if one in PRIMITIVES.widenings or other in PRIMITIVES.widenings:
        return one != other
    # An outside name may be an alias for a standard type.
    are_comparable = type(own) is type(promised) or not (one and other)
    return are_comparable and not inheritance.same_type(own, promised) and "Array" not in one + other


def _kotlin_misfit(pair: Override) -> str:
    """Only Kotlin's own declarations say what may be null, suspend or be assigned to."""
    _, method, base, _ = pair
    if method.flags & SUSPENDS != base.flags & SUSPENDS:
        return "is `suspend`" if method.flags & SUSPENDS else "is not `suspend`"
    if method.kind == "property" and method.flags & READ_ONLY and not base.flags & READ_ONLY:
        return "is a `val`, and cannot be assigned to"
    for param, own, promised in pair.parameter_types():
        if _is_plain(own) and _is_plain(promised) and may_be_null(own) != may_be_null(promised):
            return overriding.other_parameter(param)
    promised = pair.promised(base.value)
    is_stated = type(method.value) is x.Either and any(type(each) is x.Of for each in method.value.options)
    is_wider = is_stated and may_be_null(pair.own(method.value)) and _is_plain(promised) and not may_be_null(promised)
    return "may give null" if is_wider else ""


def _is_plain(value: Value) -> bool:
    return isinstance(without_null(value), Instance | External)


def _uncovered(
    resolver: Resolver, value: Instance, taken: Sequence[Value], entries: Sequence[Decl], depth: int
) -> Iterator[Decl]:
    """What a value may be and no arm takes. A sealed type is covered by its subtypes, and an enum by its entries."""
    decl = value.type.decls[0]
    if (
        not depth
        or decl.flags & EXPECT
        or any(inheritance.as_ancestor(resolver, value, without_null(arm)) for arm in taken)
    ):
        return
    if decl.kind == "enum":
        named = {each.id for each in entries}
        listed = resolver.view.every(value.type.table)
        yield from (each for each in listed if variants.is_enum_member(each) and each.id not in named)
    elif not decl.flags & SEALED:
        yield decl
    else:
        for marker in resolver.view.get(names.subtypes_table(package_of(decl.scope)), decl.name):
            for subtype in instances(resolver.declared(marker, marker.value).value):
                if any(inheritance.same_type(each, value) for each in inheritance.direct_bases(resolver, subtype.type)):
                    yield from _uncovered(resolver, subtype, taken, entries, depth - 1)
