"""The shapes of C's and C++'s values: futures, pairs and tuples, and structs that are filled by position.

`auto [ok, size] = weigh()` needs a pair, or a tuple of two. `{1, 2}` gives a struct its first two fields.
"""

from __future__ import annotations

from types import MappingProxyType

from gate.languages.proofs import Use
from gate.languages.shapes import Shapes
from gate.resolve.values import Instance, Opaque, Value


class CppShapes(Shapes):
    promise_types = frozenset({"future"})
    promise_members = frozenset({"get", "share", "valid", "wait", "wait_for", "wait_until"})
    promise_word = "future"
    how_to_wait = "wait for it with `get()`"

    lists_fields = True

    refusing_types = MappingProxyType(
        {
            "unpacked": frozenset({"bool", "int", "double", "optional", "vector"}),
            "indexed": frozenset({"bool", "optional", "set", "pair", "tuple"}),
        }
    )

    def part_count(self, use: Use, value: Value) -> int | None:
        """The prelude's tuple has four type parameters, of which those that are left out are unknown."""
        if type(value) is not Instance or not value.type.standard or value.type.name not in ("pair", "tuple"):
            return None
        if value.type.name == "pair":
            return 2
        known = [type(arg) is not Opaque for arg in value.args]
        count = sum(known)
        return count if value.declared and 0 < count < len(known) and all(known[:count]) else None


SHAPES = CppShapes()
