"""The values of the types that C# has a keyword or syntax for, and what its operators take from a value.

`int?` is `nullable(KEYWORD["int"])`, and `await task` is `awaited(task)`.
Names that start with `__`, such as `__Result`, are types and members that only the prelude has.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.extract.values import implied_member, iterated
from gate.facts import exprs as x
from gate.facts.exprs import ARITY, UNKNOWN, Expr, builtin
from gate.languages.nominal.variables import not_null

NULLABLE = "nullable"
"""The intrinsic for `T?`, which is another type only if `T` is a value type."""
BASE_OF = "base"
"""The intrinsic for the base class of its argument."""
COLLECTION = "__Collection"
"""The type of `[a, b]`, which becomes whatever collection is wanted."""
ROOT_TYPE = "Object"
KEYWORD_TYPES = {
    "bool": "Boolean", "byte": "Byte", "sbyte": "SByte", "char": "Char", "short": "Int16", "ushort": "UInt16",
    "int": "Int32", "uint": "UInt32", "long": "Int64", "ulong": "UInt64", "float": "Single", "double": "Double",
    "decimal": "Decimal", "string": "String", "object": "Object", "void": "Void", "nint": "IntPtr", "nuint": "UIntPtr",
}  # fmt: skip
KEYWORD = {keyword: builtin(name) for keyword, name in KEYWORD_TYPES.items()}
VOID = KEYWORD["void"]


def generic(name: str, *args: Expr) -> Expr:
    """A value of a generic prelude type."""
    return builtin(f"{name}{ARITY}{len(args)}", *args)


def nullable(value: Expr) -> Expr:
    return value if value is UNKNOWN else x.Intrinsic(NULLABLE, (value,))


def non_null(value: Expr) -> Expr:
    """`value`, known not to be null."""
    if type(value) is x.Intrinsic and value.operation == NULLABLE:
        return not_null(value.args[0])
    return value if value is UNKNOWN else x.Unwrap(not_null(value), "__Value")


def awaited(value: Expr) -> Expr:
    return value if value is UNKNOWN else x.Attr(non_null(value), "__Result")


def element_of(items: Expr, method: str = "GetEnumerator") -> Expr:
    """What `foreach` takes from `items`."""
    return implied_member(iterated(items, method), "Current")


def positional_member(at: int) -> str:
    """The hidden member that deconstruction takes from a tuple or record."""
    return f"__Item{at + 1}"


def tuple_of(names: Sequence[str], values: Sequence[Expr]) -> Expr:
    items = [(positional_member(at), value) for at, value in enumerate(values)]
    items += [(name or f"Item{at + 1}", value) for at, (name, value) in enumerate(zip(names, values, strict=True))]
    return x.Shape(tuple([name for name, _ in items]), tuple([value for _, value in items]))


def deconstructed(value: Expr, at: int) -> Expr:
    """One part of `value`, as in `var (a, b) = value`."""
    return UNKNOWN if value is UNKNOWN else x.Attr(value, positional_member(at))
