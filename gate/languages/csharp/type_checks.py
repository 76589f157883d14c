"""C# rejects null for a struct. For a class that is not marked `?`, it only warns.

`Ship(null)` is broken for `Ship(int count)`, and a suspect for `Ship(Cart cart)`.
"""

from __future__ import annotations

from gate.facts.file import Decl
from gate.languages.csharp.conversions import is_value_type
from gate.languages.nominal.standard_library import standard_name
from gate.languages.type_checks import TypeChecks, members, scalars
from gate.resolve.resolver import Resolver
from gate.resolve.values import Instance, Value


class CSharpTypeChecks(TypeChecks):
    scalars = scalars(("Int16", "Int32", "Int64", "Single", "Double", "Decimal"), ("String",), ("Boolean",))
    joins_any_value = tests_only_booleans = True
    usual_members = members(
        **dict.fromkeys(("Int32", "Int64", "Double", "Decimal", "Boolean", "Guid", "IEnumerable", "IReadOnlyList"), ""),
        String="EndsWith Insert Length Remove Replace Split StartsWith Substring ToLower ToUpper",
        List="Add AddRange Clear ForEach Insert Remove RemoveAt Sort",
        IList="Add Clear Insert Remove RemoveAt",
        HashSet="Add Clear Remove",
        Dictionary="Add Clear ContainsKey Keys Remove TryGetValue Values",
    )

    def may_define_operators(self, resolver: Resolver, value: Value) -> bool:
        """`level + 1` is valid for an enum, and `count > 1` for an `int?`."""
        return standard_name(value) == "Nullable" or (type(value) is Instance and value.type.kind == "enum")

    def type_arguments_of(self, function: Decl) -> range | None:
        return range(len(function.type_params), len(function.type_params) + 1)

    def refuses_null(self, resolver: Resolver, path: str, wanted: Value) -> bool:
        is_class = type(wanted) is Instance and not is_value_type(wanted) and standard_name(wanted) != "Nullable"
        return is_class or super().refuses_null(resolver, path, wanted)

    def null_doubt(self, resolver: Resolver, path: str, wanted: Value) -> str | None:
        return None if is_value_type(wanted) else "the compiler only warns of null for a class"


TYPE_CHECKS = CSharpTypeChecks()
