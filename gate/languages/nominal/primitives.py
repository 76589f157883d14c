"""The primitive types of a language: how they widen, and what arithmetic on them gives.

With Java's table, `count * 2.0` is a `double`, and an `int` argument suits `f(long)` better than `f(double)`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from msgspec import Struct

from gate.facts import exprs as x
from gate.languages.nominal.standard_library import standard_name
from gate.resolve.resolver import Resolver
from gate.resolve.values import OPAQUE, Site, Value, concrete


class Primitives(Struct, frozen=True):
    widenings: Mapping[str, Sequence[str]]
    """Each primitive type, and those that it converts to without a cast, best first."""
    promotions: Sequence[str]
    """The types that an operator can give, the string type first: the first that an operand has, else the last."""
    unboxed: Mapping[str, str] = {}
    """The classes that count as a primitive type in arithmetic, such as `Integer`."""

    def arithmetic(self, resolver: Resolver, expr: x.Intrinsic, site: Site) -> Value:
        """Evaluate an ARITHMETIC expression."""
        operands = [standard_name(concrete(resolver.value(arg, site))) for arg in expr.args]
        names = {self.unboxed.get(name, name) for name in operands}
        if self.promotions[0] not in names and not names <= self.widenings.keys():
            return OPAQUE
        name = next((each for each in self.promotions if each in names), self.promotions[-1])
        return resolver.instance(resolver.builtin(name).value)
