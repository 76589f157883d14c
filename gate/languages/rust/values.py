"""Makes one value of several that the compiler gives one type.

`if up { "asc" } else { "desc" }` is either string. `if up { None } else { Some(boat) }` is an `Option<Boat>`.
"""

from __future__ import annotations

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.languages.rust.standard import ANY_NUMBER
from gate.languages.rust.tables import CLEAREST

NUMBER = x.builtin(ANY_NUMBER)
"""A number literal, whose type its use decides."""
_MAX_CLEAREST = 4
"""How many branches of an `if` or `match` are compared for its type."""


def clearest(*values: Expr) -> Expr:
    if values and all(type(value) is x.Text for value in values):
        return x.either(*values)
    known = tuple([x.widened(value) for value in values if value not in (UNKNOWN, NUMBER)][:_MAX_CLEAREST])
    return x.Intrinsic(CLEAREST, known) if len(known) > 1 else of_same_type(known[0]) if known else UNKNOWN


def of_same_type(value: Expr) -> Expr:
    """Any value of the type that `value` has, without the string that a literal or a constant such as `BASE` holds."""
    if value is NUMBER:
        return UNKNOWN
    if (type(value) is x.Name or type(value) is x.Attr) and value.name.isupper():
        return x.Intrinsic(CLEAREST, (value,), value.name)
    return x.widened(value)
