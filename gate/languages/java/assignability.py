"""Which values a Java type takes.

An `Integer` fits `long`. An `Optional<Cart>` does not fit `Cart`, and a `Cart` does not fit `Optional<Cart>`.
"""

from __future__ import annotations

from gate.languages.java.conversions import PRIMITIVES
from gate.languages.nominal.assignability import NominalTypes


class JavaTypes(NominalTypes):
    primitives = PRIMITIVES
    constants_narrow_to = frozenset({"byte", "short", "char"})
    containers = frozenset({
        "$Array", "ArrayList", "BigDecimal", "Collection", "CompletableFuture", "Date", "File", "Future", "HashMap",
        "HashSet", "List", "Map", "Optional", "Path", "Set", "Stream", "StringBuilder",
    })  # fmt: skip
