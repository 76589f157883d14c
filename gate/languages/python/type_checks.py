"""Python enforces no annotation, so a value that does not fit one is only a suspect.

`wait(timedelta(days=7))` still runs after `def wait(span: int)`, until `span` is used as a number.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.facts.exprs import Call, Expr
from gate.facts.file import OPEN, SIGNATURE_UNKNOWN
from gate.languages.python.assignability import STANDARD_CLASSES
from gate.languages.type_checks import TypeChecks, members, scalars, standard_type
from gate.regex import lazy
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import External, Function, Instance, Site, Tuple, Value

_DOUBT = "Python does not enforce annotations"
_OPERATORS = ("__add__", "__radd__", "__sub__", "__rsub__", "__eq__", "__lt__", "__le__", "__gt__", "__ge__")
_OPEN_TYPE_PARAMETERS = lazy(r"\bdefault *=|ParamSpec|TypeVarTuple|__class_getitem__|(class|type) \w+\[[^]]*[=*]")
_PLAIN_BASES = ("object", "Generic", "NamedTuple", "ABC")


class PythonTypeChecks(TypeChecks):
    infers_fields = True
    has_unions = True
    suppression = lazy(r"#\s*(type|ty|pyright|pyrefly):\s*ignore")
    scalars = scalars(("int", "float"), ("str",), ("bool",))
    type_count_doubt = "the annotation may never be evaluated"
    null_operands_fail = True
    usual_members = members(
        int="",
        float="",
        bool="",
        str="count encode endswith find format index isdigit join lower lstrip partition replace rpartition rsplit"
        " rstrip split splitlines startswith strip title upper",
        bytes="count decode endswith find index isdigit join lower lstrip partition replace rpartition rsplit rstrip"
        " split splitlines startswith strip title upper append clear copy extend insert pop remove reverse",
        list="append clear copy count extend index insert pop remove reverse sort",
        tuple="count index",
        set="add clear copy difference discard intersection issubset pop remove union update",
        dict="clear copy get items keys pop setdefault update values",
    )

    def value_of(self, resolver: Resolver, expr: Expr, site: Site) -> Value:
        """The resolver takes only a name with a capital for an outside class, so `timedelta(1)` is unknown to it."""
        callee = resolver.value(expr.callee, site) if type(expr) is Call else None
        return callee if type(callee) is External and callee.name in STANDARD_CLASSES else resolver.value(expr, site)

    def may_omit_type_arguments(self, text: str) -> bool:
        return bool(_OPEN_TYPE_PARAMETERS.search(text))

    def may_define_operators(self, resolver: Resolver, value: Value) -> bool:
        if type(value) is Instance and not value.type.standard:
            return _may_have(resolver, value, _OPERATORS)
        return standard_type(value) in ("decimal.Decimal", "fractions.Fraction")

    def is_always_true(self, resolver: Resolver, value: Value) -> bool:
        if type(value) is Instance:
            return not value.type.standard and not _may_have(resolver, value, ("__bool__", "__len__"))
        if type(value) is Function:
            return not any(each.decl.flags & SIGNATURE_UNKNOWN for each in value.targets)
        return type(value) is Tuple and bool(value.items)

    def doubt(self, path: str, value: Value, wanted: Value) -> str | None:
        return _DOUBT

    def null_doubt(self, resolver: Resolver, path: str, wanted: Value) -> str | None:
        return _DOUBT


TYPE_CHECKS = PythonTypeChecks()


def _may_have(resolver: Resolver, value: Instance, methods: Sequence[str]) -> bool:
    """A base such as `str` or `IntEnum` brings operators that the prelude does not list."""
    return any(
        type(each) is not Instance
        or (each.type.name not in _PLAIN_BASES if each.type.standard else _declares(resolver, each, methods))
        for each in inheritance.lineage(resolver, value.type)
    )


def _declares(resolver: Resolver, value: Instance, methods: Sequence[str]) -> bool:
    return any(resolver.view.get(value.type.table, name) for name in (*methods, OPEN))
