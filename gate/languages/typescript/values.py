"""Builds the expressions that TypeScript's syntax implies.

`await load()` is `awaited(load())`, and `item` in `for (item of items)` is `part_of(items)`.
"""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from gate.extract.values import implied_member, unwrapped
from gate.facts import exprs as x
from gate.facts.exprs import NEVER, NULL, UNKNOWN, Expr, builtin
from gate.facts.file import Param
from gate.languages.typescript.names import AWAIT_RESULT, COMPONENT_TYPES, ELEMENT, EXPECTED_KEYS

THIS = "this"
"""The local that holds `this`."""
STRING, NUMBER, BOOLEAN = builtin("String"), builtin("Number"), builtin("Boolean")
INSTANCE = x.Of(x.Attr(x.Table(COMPONENT_TYPES), "instance", x.TYPE))
"""`this` in a Vue component."""
VOID = builtin("Void")
_MAX_OPTIONS = 4
MAX_ASSIGNED_SIZE = 20
"""Parts of an expression that a later assignment adds to a declaration."""


class Signature(Struct):
    params: list[Param]
    returns: Expr
    type_params: list[str]

    def value(self) -> Expr:
        return x.Func(tuple([param.type for param in self.params]), self.returns)


def type_local(name: str) -> str:
    """The name of the local that holds the type `name`: `type A` and `const A` can stand side by side."""
    return f"type {name}"


def is_key(expr: Expr) -> bool:
    """Whether `expr` is the key of a literal, such as `id` in `save({ id })`, as `refer_to_key` records it."""
    return type(expr) is x.Attr and type(expr.base) is x.Intrinsic and expr.base.operation == EXPECTED_KEYS


def optional(value: Expr) -> Expr:
    return x.either(value, NULL)


def non_null(value: Expr) -> Expr:
    """`value!`, or the left side of `value ?? other`."""
    value = x.without_null(value)
    return value if value is UNKNOWN or value is NEVER else x.Narrowed(value, NULL, False)


def initial(value: Expr) -> Expr:
    """What a variable or field holds that starts as `value`. After `let user = null`, it may become anything."""
    return UNKNOWN if value is NEVER else optional(UNKNOWN) if value is NULL else value


def awaited(value: Expr) -> Expr:
    return unwrapped(value, AWAIT_RESULT)


def part_of(value: Expr, name: str = ELEMENT) -> Expr:
    """A member that the syntax implies, such as the element in `for (a of items)`. No reference is recorded."""
    return implied_member(value, name)


def any_of(values: Sequence[Expr], most: int = _MAX_OPTIONS) -> Expr:
    """One of `values`, of which only the first few are kept."""
    return x.either(*values[:most], *[UNKNOWN] * (len(values) > most)) if values else UNKNOWN
