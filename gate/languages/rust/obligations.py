"""What Rust demands: a `match` names every variant, an `impl` keeps its trait's types, and an item is defined once.

A variant under `#[cfg(...)]`, or one that holds an `Infallible`, needs no arm.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.facts.exprs import Var, last_name
from gate.facts.file import CONDITIONAL, SIGNATURE_UNKNOWN, TYPE_KINDS, Decl, arity
from gate.languages import overriding, variants
from gate.languages.obligations import Obligations
from gate.languages.overriding import Override
from gate.languages.proofs import CERTAIN, VALID, Certainty
from gate.languages.rust import modules, tables
from gate.languages.variants import Match, Variant
from gate.resolve.resolver import Resolver
from gate.resolve.values import External, Value, instances

_WITHOUT_VALUES = ("Infallible", "Never", "Void")
_NAMESPACES = (TYPE_KINDS | {"module"}, {"function", "method", "constant", "variable"}, {"field"})


class RustObligations(Obligations):
    def misfit(self, pair: Override) -> str:
        """Another number of parameters is a missing method."""
        if arity(pair.method) != arity(pair.base) or _is_conditional(pair.method) or _is_conditional(pair.base):
            return ""
        return overriding.parameter_misfit(pair) or overriding.result_misfit(pair)

    def unmatched(self, match: Match) -> Sequence[Variant]:
        unnamed = variants.unnamed_members(match, _is_variant)
        if unnamed and _has_empty_argument(match.value(match.subject)):
            unnamed = [each for each in unnamed if not any(type(param.type) is Var for param in each.params)]
        return variants.variants([each for each in unnamed if _always_exists(match.resolver, each)])

    def may_be_global(self, name: str, line: str) -> bool:
        return False

    def clash(self, resolver: Resolver, one: Decl, other: Decl) -> Certainty:
        if one.name == "_" or not one.symbol or one.symbol != other.symbol or any(map(_is_conditional, (one, other))):
            return VALID
        # The ids in `impl From<io::Error>` and `impl From<fmt::Error>` are the same.
        is_same_block = (one.receiver, one.scope.contract) == (other.receiver, other.scope.contract)
        are_alike = any({one.kind, other.kind} <= kinds for kinds in _NAMESPACES) or _is_variant(one)
        return CERTAIN if is_same_block and are_alike and modules.is_compiled(resolver, one.path) else VALID


OBLIGATIONS = RustObligations()


def _is_variant(decl: Decl) -> bool:
    is_tuple_variant = decl.kind == "constructor" and decl.name.isidentifier()
    return decl.kind == "enum_member" or is_tuple_variant or bool(decl.flags & tables.VARIANT)


def _is_conditional(decl: Decl) -> bool:
    """A macro around an item may leave it out, too."""
    return bool(decl.flags & (CONDITIONAL | SIGNATURE_UNKNOWN)) or "cfg" in map(last_name, decl.decorators)


def _has_empty_argument(subject: Value) -> bool:
    """A match on an `Outcome<T, Infallible>` needs no arm for the variant that holds the second type."""
    given = [arg for each in instances(subject) for arg in each.args]
    return any(type(each) is External and each.name.endswith(_WITHOUT_VALUES) for each in given)


def _always_exists(resolver: Resolver, variant: Decl) -> bool:
    """A second enum of its name, under another `cfg`, shares the table."""
    enums = [decl for each in instances(resolver.declared(variant, variant.value).value) for decl in each.type.decls]
    if len(enums) != 1 or _is_conditional(variant):
        return False
    held = [each.type for param in variant.params for each in instances(resolver.declared(variant, param.type).value)]
    is_empty = any(each.kind == "enum" and not each.standard and not resolver.view.every(each.table) for each in held)
    return not is_empty and not any(last_name(param.type) in _WITHOUT_VALUES for param in variant.params)
