"""The values of Python's literals, and small questions about a value.

`"a"` is a `STR` that remembers its text. In `name or "guest"`, the first option is `not_null(name)`.
"""

from __future__ import annotations

from gate.facts import exprs as x
from gate.facts.exprs import NEVER, NULL, UNKNOWN, Expr, builtin, either

STR, BYTES, INT, BOOL = builtin("str"), builtin("bytes"), builtin("int"), builtin("bool")
UNKNOWN_OR_NULL = either(UNKNOWN, NULL)
"""`Optional[Any]`, or the parameter in `def f(x=None)`."""
OPTIONAL_KEYS = "<optional keys>"
"""In a class's table: its `data` are the fields that a literal may leave out, should the class be a `TypedDict`."""
ADD_TEXT = "add text"
"""The intrinsic for `BASE + "/boats"`. Its arguments are the result of `__add__`, and the two as a Concat."""


def optional(value: Expr) -> Expr:
    return UNKNOWN_OR_NULL if value is UNKNOWN or value is UNKNOWN_OR_NULL else either(value, NULL)


def not_null(value: Expr) -> Expr:
    if value is NULL:
        return NEVER
    return value if value is UNKNOWN or x.widened(value) is STR else x.Narrowed(value, NULL, False)


def before_tests(value: Expr) -> Expr:
    """A value without what conditions have shown of it."""
    while type(value) is x.Narrowed:
        value = value.value
    return value


def has_no_type(value: Expr) -> bool:
    """Whether nothing is known of a value, except whether it is None."""
    while type(value) is x.Narrowed and value.tested is NULL:
        value = value.value
    return value is UNKNOWN or value is UNKNOWN_OR_NULL
