"""Evaluates the operations that only C# has.

`Cart?` is a `Cart` or null, and `int?` a `Nullable<int>`, whose `HasValue` can always be read.
"""

from __future__ import annotations

from gate.facts.exprs import ARITY, Intrinsic
from gate.languages.csharp import namespaces
from gate.languages.csharp.builtin_types import BASE_OF, NULLABLE
from gate.languages.csharp.conversions import PRIMITIVES, is_value_type
from gate.languages.nominal.operators import ARITHMETIC
from gate.languages.nominal.standard_library import standard_name
from gate.languages.nominal.variables import HOLDS, evaluate_holds
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import NULL, OPAQUE, Class, Instance, Site, Value, instances, union


def is_interface_name(name: str) -> bool:
    """By convention, as in `ILogger`."""
    return name[:1] == "I" and name[1:2].isupper()


def _nullable(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    """An outside type or a free type parameter may be a struct, so it gains no null."""
    value = resolver.value(expr.args[0], site)
    if standard_name(value) == "Nullable":
        return value
    if is_value_type(value):
        return resolver.instance(resolver.builtin(f"Nullable{ARITY}1").value, (value,))
    return union([value, NULL]) if instances(value) or is_interface_name(inheritance.short_name(value)) else value


def _base_class(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    held = instances(resolver.value(expr.args[0], site))
    bases = [base for each in held for base in inheritance.direct_bases(resolver, each.type)]
    return next((Class(base) for base in bases if type(base) is Instance and base.type.kind != "interface"), OPAQUE)


def _arithmetic(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    """`Access.Read | Access.Write` is an `Access`."""
    first, result = resolver.value(expr.args[0], site), PRIMITIVES.arithmetic(resolver, expr, site)
    return first if result is OPAQUE and type(first) is Instance and first.type.kind == "enum" else result


INTRINSICS = {
    NULLABLE: _nullable,
    namespaces.FILES: namespaces.files_used,
    namespaces.FILE_OF: namespaces.files_of_type,
    BASE_OF: _base_class,
    ARITHMETIC: _arithmetic,
    HOLDS: evaluate_holds,
}
