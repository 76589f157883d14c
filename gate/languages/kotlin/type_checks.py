"""What Kotlin adds to Java's checks of types.

A `Cart` does not take null, as a `Cart?` does. Nothing is held against a value that a smart cast may have narrowed.
"""

from __future__ import annotations

from gate.facts.exprs import Expr
from gate.languages.java.type_checks import JavaTypeChecks
from gate.languages.kotlin.flags import is_kotlin
from gate.languages.kotlin.proofs import may_be_cast
from gate.resolve.resolver import Resolver
from gate.resolve.values import OPAQUE, External, Instance, Lambda, Site, Value

_EXTENSIONS_OF_NULL = frozenset({
    "also", "apply", "contentEquals", "contentHashCode", "contentToString", "equals", "hashCode", "isNullOrBlank",
    "isNullOrEmpty", "let", "orEmpty", "run", "runCatching", "takeIf", "takeUnless", "to", "toBoolean", "toString",
    "use",
})  # fmt: skip


class JvmTypeChecks(JavaTypeChecks):
    def takes_null_receiver(self, path: str, name: str) -> bool:
        return is_kotlin(path) and name in _EXTENSIONS_OF_NULL

    def value_of(self, resolver: Resolver, expr: Expr, site: Site) -> Value:
        return OPAQUE if is_kotlin(site.path) and may_be_cast(expr) else super().value_of(resolver, expr, site)

    def rejects_null_reads(self, path: str) -> bool:
        return is_kotlin(path)

    def refuses_null(self, resolver: Resolver, path: str, wanted: Value) -> bool:
        if is_kotlin(path):
            return isinstance(wanted, Instance | External | Lambda)
        return super().refuses_null(resolver, path, wanted)


TYPE_CHECKS = JvmTypeChecks()
