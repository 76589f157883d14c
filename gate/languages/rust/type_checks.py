"""Tells Rust's references from values, as far as the facts keep them: in the types of parameters.

`moor(boat)` compiled for `fn moor(boat: Boat)`, so it passes a `Boat`, and that is no `&Boat`.
"""

from __future__ import annotations

from gate.facts.exprs import Expr, Of, last_name
from gate.facts.file import Decl
from gate.languages.rust.standard import ANY_NUMBER, PRIMITIVES
from gate.languages.type_checks import TypeChecks, scalars, standard_type
from gate.resolve.resolver import Resolver
from gate.resolve.values import Value


class RustTypeChecks(TypeChecks):
    scalars = scalars((*PRIMITIVES - {"bool", "char", "str"}, ANY_NUMBER), ("str", "String"), ("bool",))
    numbers_mix = False
    tests_only_booleans = negates_numbers = True

    def may_define_operators(self, resolver: Resolver, value: Value) -> bool:
        """As by `impl PartialEq<str> for Name`, which a macro may write."""
        return not standard_type(value)

    def type_arguments_of(self, function: Decl) -> range | None:
        """The type parameters of an associated function include those of its `impl`, so only too many are sure."""
        return range(len(function.type_params) + 1)

    def respelled(self, before: Expr, now: Expr) -> tuple[str, str] | None:
        if type(before) is not Of or type(now) is not Of or before.pointers == now.pointers:
            return None
        given, wanted = ("&" * each.pointers + last_name(each) for each in (before, now))
        return (given, wanted) if before.type == now.type else None


TYPE_CHECKS = RustTypeChecks()
