"""The shapes of TypeScript's and JavaScript's values: promises, object types, tuples and iterables.

`const [a, b] = value` needs a tuple of at least two, or else something with `[Symbol.iterator]`.
"""

from __future__ import annotations

from collections.abc import Sequence
from types import MappingProxyType

from gate.facts import exprs as x
from gate.facts.exprs import Expr, Operation
from gate.languages.proofs import Use
from gate.languages.shapes import KeyRead, Layout, Shapes
from gate.languages.typescript.names import CALL, ELEMENT, INDEX
from gate.languages.typescript.object_types import layouts_of
from gate.resolve.values import Record, Value

_PRIMITIVES = frozenset({"Number", "Boolean"})
_ITERABLE = (ELEMENT, "[Symbol.iterator]", "[Symbol.asyncIterator]")


class TypeScriptShapes(Shapes):
    promise_types = frozenset({"Promise"})
    promise_members = frozenset({"then", "catch", "finally", "constructor", "toString"})
    tests_any_value = True
    how_to_drop = "write `void` before it"

    key_word = "property"

    needed_members = MappingProxyType(
        {"unpacked": _ITERABLE, "iterated": _ITERABLE, "indexed": (INDEX, "0", "1"), "called": (CALL,)}
    )
    refusing_types = MappingProxyType(
        {
            "unpacked": _PRIMITIVES,
            "iterated": _PRIMITIVES,
            "indexed": _PRIMITIVES | {"Set", "Map"},
            "called": _PRIMITIVES | {"String", "Array", "Set", "Map"},
        }
    )
    takes_first_parts = True

    def layouts(self, use: Use, wanted: Expr) -> Sequence[Layout]:
        return layouts_of(use.resolver, wanted, use.site)

    def fills_keys_elsewhere(self, text: str) -> bool:
        return "defaultProps" in text

    def key_read(self, expr: Expr) -> KeyRead | None:
        named = expr.callee if type(expr) is x.Call else expr
        return KeyRead(named.base, named.name) if type(named) is x.Attr else None

    def refuses(self, use: Use, value: Value, operation: Operation) -> bool:
        """An object literal, unless it has numbers for keys, or no key yet."""
        return (
            type(value) is Record and value.complete and bool(value.names) and all(map(str.isidentifier, value.names))
        )


SHAPES = TypeScriptShapes()
