"""What Java adds to the usual checks of types.

`Arrays.asList(names)` of a `String[]` is a list of strings, and not one of arrays.
"""

from __future__ import annotations

from gate.facts.exprs import Call, Expr
from gate.facts.file import REST, Decl
from gate.languages.type_checks import TypeChecks, members, scalars
from gate.resolve.resolver import Resolver
from gate.resolve.values import OPAQUE, Site, Value, is_generic

_NUMBERS = ("byte", "short", "char", "int", "long", "float", "double")
_OF_COLLECTIONS = "add addAll clear contains forEach isEmpty remove size stream"


class JavaTypeChecks(TypeChecks):
    scalars = scalars((*_NUMBERS, "Integer", "Long", "Double", "Float"), ("String",), ("boolean", "Boolean"))
    joins_any_value = tests_only_booleans = any_reference_may_be_null = True
    usual_members = members(
        **dict.fromkeys((*_NUMBERS, "boolean", "Integer", "Long", "Double", "Boolean"), ""),
        String="charAt contains endsWith indexOf isBlank isEmpty length replace split startsWith substring toLowerCase"
        " toUpperCase trim",
        Optional="filter get ifPresent isEmpty isPresent map orElse orElseGet orElseThrow stream",
        List=f"{_OF_COLLECTIONS} get indexOf set sort subList",
        Set=_OF_COLLECTIONS,
        Collection=_OF_COLLECTIONS,
        Map="clear containsKey entrySet forEach get getOrDefault isEmpty keySet put remove replace size values",
    )

    def value_of(self, resolver: Resolver, expr: Expr, site: Site) -> Value:
        """What is inferred through a variadic parameter is not relied on: an array may stand for all its arguments."""
        found = resolver.find(expr, site)
        for shape in [each.shape for each in found.targets] if type(expr) is Call else ():
            if any(
                each.flags & REST and is_generic(resolver.declared(shape, each.type).value) for each in shape.params
            ):
                return OPAQUE
        return found.value

    def type_arguments_of(self, function: Decl) -> range | None:
        """A method without type parameters ignores type arguments."""
        count = len(function.type_params)
        return range(count, count + 1) if count else None


TYPE_CHECKS = JavaTypeChecks()
