"""Which values a Rust type takes. A reference is read as what it refers to.

A `u32` does not fit `u64`, and an `Option<Boat>` does not fit `Boat`. A type with `Deref` may stand for another.
"""

from __future__ import annotations

from gate.facts.file import OPEN
from gate.languages.rust.standard import ANY_NUMBER, PRIMITIVES
from gate.resolve import inheritance
from gate.resolve.assignability import NO, UNKNOWN
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Answer, Types
from gate.resolve.values import External, Instance, Tuple, Value

_STANDARD = PRIMITIVES | {"Option", "Result", "String", "Vec"}
"""The standard types that the prelude does not use for any other."""
_DEREFERENCES_TO = {"String": "str"}


class RustTypes(Types):
    def converts(self, resolver: Resolver, value: Value, wanted: Value, depth: int) -> Answer:
        given, needed = _name(value), _name(wanted)
        if type(value) is External and value.name == ANY_NUMBER and needed:
            return UNKNOWN if needed in PRIMITIVES - {"bool", "char", "str"} else NO
        if type(wanted) is External and wanted.name == ANY_NUMBER and given in ("Option", "Result"):
            return NO  # As in `retries > 3`.
        if not given or not needed or given == needed or _DEREFERENCES_TO.get(given) == needed:
            return UNKNOWN
        if type(value) is Instance and not value.type.standard:
            found = [inheritance.candidates(resolver, value.type, name) for name in ("deref", OPEN)]
            return UNKNOWN if any(found) else NO
        return NO


def _name(value: Value) -> str:
    """What tells a concrete type from every other. It is "" for a trait, a pointer and an outside type."""
    if type(value) is Instance:
        if value.type.standard:
            return value.type.name if value.type.name in _STANDARD else ""
        # Twins for different builds, as in `sys::unix::Handle` and `sys::windows::Handle`, share their name.
        return f"own {value.type.name}" if value.type.kind in ("struct", "enum") else ""
    if type(value) is External:
        return value.name if value.name in _STANDARD else ""
    return f"tuple of {len(value.items)}" if type(value) is Tuple and value.items else ""
