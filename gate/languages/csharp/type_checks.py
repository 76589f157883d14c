"""C# rejects null for a struct. For a class that is not marked `?`, it only warns.

`Ship(null)` is broken for `Ship(int count)`, and a suspect for `Ship(Cart cart)`.
"""

from __future__ import annotations

from gate.facts.file import Decl
from gate.languages.csharp.conversions import is_value_type
from gate.languages.nominal.standard_library import standard_name
from gate.languages.type_checks import TypeChecks
from gate.resolve.resolver import Resolver
from gate.resolve.values import Instance, Value


class CSharpTypeChecks(TypeChecks):
    def type_arguments_of(self, function: Decl) -> range | None:
        return range(len(function.type_params), len(function.type_params) + 1)

    def refuses_null(self, resolver: Resolver, path: str, wanted: Value) -> bool:
        is_class = type(wanted) is Instance and not is_value_type(wanted) and standard_name(wanted) != "Nullable"
        return is_class or super().refuses_null(resolver, path, wanted)

    def null_doubt(self, resolver: Resolver, path: str, wanted: Value) -> str | None:
        return None if is_value_type(wanted) else "the compiler only warns of null for a class"


TYPE_CHECKS = CSharpTypeChecks()
