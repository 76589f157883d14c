"""Python enforces no annotation, so a value that does not fit one is only a suspect.

`wait(timedelta(days=7))` still runs after `def wait(span: int)`, until `span` is used as a number.
"""

from __future__ import annotations

import re

from gate.facts.exprs import Call, Expr
from gate.languages.python.assignability import STANDARD_CLASSES
from gate.languages.type_checks import TypeChecks
from gate.resolve.resolver import Resolver
from gate.resolve.values import External, Site, Value

_DOUBT = "Python does not enforce annotations"


class PythonTypeChecks(TypeChecks):
    infers_fields = True
    has_unions = True
    suppression = re.compile(r"#\s*(type|ty|pyright|pyrefly):\s*ignore")

    def value_of(self, resolver: Resolver, expr: Expr, site: Site) -> Value:
        """The resolver takes only a name with a capital for an outside class, so `timedelta(1)` is unknown to it."""
        callee = resolver.value(expr.callee, site) if type(expr) is Call else None
        return callee if type(callee) is External and callee.name in STANDARD_CLASSES else resolver.value(expr, site)

    def doubt(self, path: str, value: Value, wanted: Value) -> str | None:
        return _DOUBT

    def null_doubt(self, resolver: Resolver, path: str, wanted: Value) -> str | None:
        return _DOUBT


TYPE_CHECKS = PythonTypeChecks()
