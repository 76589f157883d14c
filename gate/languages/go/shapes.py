"""The shapes of Go's values: several results, literals without keys, and what can be indexed or ranged over.

`Size{1, 2}` must list every field of `Size`, and `ok := InStock(id)` needs a function with one result.
"""

from __future__ import annotations

from types import MappingProxyType

from gate.facts import exprs as x
from gate.facts.exprs import Expr, Operation
from gate.languages.go import names
from gate.languages.proofs import Use
from gate.languages.shapes import KeyRead, Shapes
from gate.resolve.values import Instance, Value


class GoShapes(Shapes):
    lists_fields = lists_every_field = counts_results = True
    refusing_types = MappingProxyType({"indexed": frozenset({"bool", "int", "int64"}), "iterated": frozenset({"bool"})})

    def key_read(self, expr: Expr) -> KeyRead | None:
        if type(expr) is x.Intrinsic and expr.operation == names.LOOKUP and type(key := expr.args[1]) is x.Text:
            return KeyRead(expr.args[0], key.texts[0])
        return None

    def refuses(self, use: Use, value: Value, operation: Operation) -> bool:
        """`handlers[i](a)` is read as a call of `handlers`, so only a struct is known not to be called."""
        return type(value) is Instance and value.type.kind == "struct" and not value.type.standard


SHAPES = GoShapes()
