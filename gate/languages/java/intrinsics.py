"""Evaluates the operations that only Java has.

In `switch (size) { case SMALL: }`, the label is looked up on Intrinsic(CONSTANTS_OF, (size,)).
"""

from __future__ import annotations

from gate.facts.exprs import Intrinsic
from gate.languages.java import packages, properties
from gate.languages.java.conversions import PRIMITIVES
from gate.languages.nominal.operators import ARITHMETIC
from gate.languages.nominal.variables import HOLDS, evaluate_holds
from gate.languages.templates import lookup
from gate.resolve.resolver import Resolver
from gate.resolve.values import External, Site, Value, instances

CONSTANTS_OF = "constants"
"""The argument if it is an enum."""


def _constants(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    tested = [each for each in instances(resolver.value(expr.args[0], site)) if each.type.kind == "enum"]
    return tested[0] if tested else External("")


INTRINSICS = {
    packages.FILES: packages.files_used,
    CONSTANTS_OF: _constants,
    ARITHMETIC: PRIMITIVES.arithmetic,
    HOLDS: evaluate_holds,
    lookup.CALLED: lookup.called,
    properties.BEAN: properties.bean,
    properties.ELEMENT: properties.element,
}
