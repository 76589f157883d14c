"""The shapes of Python's values: coroutines, `TypedDict`s, tuples, and the special methods that syntax calls.

`a, b = value` needs a tuple of two, or else something with `__iter__`.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from types import MappingProxyType

from gate.facts.exprs import Expr, Operation
from gate.facts.file import NEW, SIGNATURE_UNKNOWN, Decl
from gate.languages.proofs import Use
from gate.languages.python.values import OPTIONAL_KEYS
from gate.languages.shapes import KeyRead, Layout, Shapes, read_by_method
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import NULL, External, Function, Instance, Tuple, TypeDef, Value, options

_NUMBERS = frozenset({"int", "bool", "float"})
_ITERABLE = ("__iter__", "__aiter__", "__getitem__")


class PythonShapes(Shapes):
    promise_types = frozenset({"Coroutine", "Awaitable", "asyncio.Future", "asyncio.Task"})
    lazy_types = frozenset({"Coroutine"})
    promise_members = frozenset({
        "add_done_callback", "cancel", "cancelled", "close", "cr_await", "cr_code", "cr_frame", "cr_running", "done",
        "exception", "get_loop", "remove_done_callback", "result", "send", "set_exception", "set_result", "throw",
    })  # fmt: skip
    tests_any_value = True
    promise_word = "coroutine"

    key_word = "key"
    key_doubt = "Python does not enforce a `TypedDict`"

    needed_members = MappingProxyType(
        {
            "unpacked": _ITERABLE,
            "iterated": _ITERABLE,
            "indexed": ("__getitem__", "__setitem__", "__delitem__"),
            "spread": ("keys",),
            "called": ("__call__",),
            "awaited": ("__await__",),
            "measured": ("__len__",),
        }
    )
    refusing_types = MappingProxyType(
        {
            "unpacked": _NUMBERS,
            "iterated": _NUMBERS,
            "indexed": _NUMBERS | {"set", "Iterator", "Generator"},
            "spread": _NUMBERS | {"str", "list", "set", "tuple", "Iterator", "Generator"},
            "called": _NUMBERS | {"str", "list", "set", "tuple", "dict"},
            "awaited": _NUMBERS | {"str", "list", "set", "tuple", "dict"},
            "measured": _NUMBERS | {"Generator"},
        }
    )

    def layouts(self, use: Use, wanted: Expr) -> Sequence[Layout]:
        found = [self.declared_keys(use.resolver, option) for option in options(use.resolver.value(wanted, use.site))]
        return [layout for layout in found if layout is not None] if all(found) else ()

    def key_read(self, expr: Expr) -> KeyRead | None:
        return read_by_method(expr, "__getitem__", "get", "pop")

    def declared_keys(self, resolver: Resolver, value: Value) -> Layout | None:
        if type(value) is not Instance or value.type.standard:
            return None
        return resolver.view.memo(("keys", value.type.key), None, _typed_dict, resolver, value.type)

    def part_count(self, use: Use, value: Value) -> int | None:
        """`()` is mostly a placeholder, for a subclass or a later assignment to fill."""
        if type(value) is Instance and not value.type.standard:
            return _named_tuple_size(use.resolver, value.type)
        return len(value.items) or None if type(value) is Tuple else None

    def gives_nothing(self, definition: str) -> bool:
        return not re.search(r"\b(return +[^\s#]|yield\b|raise NotImplemented)", definition)

    def refuses(self, use: Use, value: Value, operation: Operation) -> bool:
        if type(value) is Function and operation != "called":  # A method that was a property.
            return not any(target.decl.flags & SIGNATURE_UNKNOWN for target in value.targets)
        return value is NULL or (type(value) is Tuple and operation in ("spread", "called", "awaited"))


SHAPES = PythonShapes()


def _typed_dict(resolver: Resolver, type_: TypeDef) -> Layout | None:
    lineage = inheritance.lineage(resolver, type_)
    outside = [base for base in lineage if type(base) is not Instance]
    if not outside or not all(type(base) is External and base.name.endswith(".TypedDict") for base in outside):
        return None
    required: dict[str, Decl] = {}
    keys: set[str] = set()
    for base in [each.type for each in lineage if type(each) is Instance and not each.type.standard]:
        optional = {name for marker in resolver.view.get(base.table, OPTIONAL_KEYS) for name in marker.data}
        fields = [decl for decl in resolver.view.every(base.table) if decl.kind == "field" and decl.name not in keys]
        required |= {decl.name: decl for decl in fields if decl.name not in optional}
        keys.update(decl.name for decl in fields)
    return Layout(type_.decls[0].id, required, frozenset(keys))


def _named_tuple_size(resolver: Resolver, type_: TypeDef) -> int | None:
    bases = [base.type for base in inheritance.lineage(resolver, type_) if type(base) is Instance]
    if not any(base.standard and base.name == "NamedTuple" for base in bases):
        return None
    made = [decl for decl, _ in inheritance.candidates(resolver, type_, NEW) if not decl.flags & SIGNATURE_UNKNOWN]
    iterates = any(base for base in bases if not base.standard and resolver.view.get(base.table, "__iter__"))
    return len(made[0].params) if len(made) == 1 and not iterates else None
