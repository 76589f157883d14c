"""The names that extraction publishes for resolution to find, and those that Go itself supplies.

`package store` becomes a setting called PACKAGE with the data ("store",). Angle brackets keep such names from clashing.
"""

from __future__ import annotations

import re

from gate.facts.exprs import Expr, Intrinsic
from gate.facts.file import INTERNAL, NO_FLAGS, Flags

# Settings in a file's own table.
PACKAGE = "<package>"
"""The file's package. Files that others can import publish it in their folder's table too."""
BUILD = "<build>"
"""The file's build constraint, such as `linux&&!cgo`."""

UNNAMED_IMPORTS = "~<imports>"
"""The table of a file's imports that give no name, each under the one that its path suggests."""
UNUSED = "unused"
"""The file never spells the suggested name, so the package has another."""
LIKELY_IMPORTS = "~<likely imports>"
"""Such imports again, under a qualifier that their path contains. Only the diff reads it, to find their users."""

# Markers in a folder's table.
GENERATES = "<generates>"
"""The words of a `go:generate` directive."""
GENERATED = "<generated>"
"""A file of the folder says `// Code generated ... DO NOT EDIT.`"""

# The prelude's types for `[]T`, `map[K]V` and `chan T`.
SLICE, MAP, CHANNEL = "_slice", "_map", "_chan"
# Their members: what indexing gives, and the two variables of a `range` clause.
ITEM, FIRST, SECOND = "_item", "_first", "_second"
CALL = "<call>"
"""The member that holds the signature of a named function type."""
ALIASES = "<aliases>"
"""In a type's table: an alias in its package, which a method may name as its receiver."""
TEXT = "_text"
"""The prelude's type of a string literal, which fits any string type."""
NUMBER = "_number"
"""The prelude's type of a number literal, which fits any numeric type."""

# The operations of `Intrinsic` expressions. `intrinsics.py` evaluates them.
KEYS = "keys"
"""Where the keys of a composite literal of the type args[0] are looked up: among its fields, or in the package."""
SAME_TYPE = "same type"
"""Any value of the type of args[0]: `path` after `path := Base; path = other` is no longer the string of `Base`."""
ADDRESS, POINTEE = "address", "pointee"
"""`&a` and `*a`. Both have the value of args[0], and only `pointers.py` tells them from it."""
UNKEYED = "unkeyed"
"""`Size{1, 2}`, as a reference: a literal of the type args[0] with the elements args[1:]."""
LOOKUP = "lookup"
"""`prices["tea"]`, as a reference: args[0] is read under the literal key args[1]."""

BASIC_TYPES = frozenset({
    "any", "bool", "byte", "comparable", "complex64", "complex128", "float32", "float64", "int", "int8", "int16",
    "int32", "int64", "rune", "string", "uint", "uint8", "uint16", "uint32", "uint64", "uintptr",
})  # fmt: skip
BUILTINS = frozenset({
    "append", "cap", "clear", "close", "complex", "copy", "delete", "imag", "len", "make", "max", "min", "new", "panic",
    "print", "println", "real", "recover", "true", "false", "nil", "iota", "_",
})  # fmt: skip
PREDECLARED = BASIC_TYPES | BUILTINS


def suggested_name(spec: str) -> str:
    """The name that a package most likely has: `yaml` for `gopkg.in/yaml.v3`, `redis` for `x.org/go-redis/v9`."""
    last = re.sub(r"/v\d+$", "", spec).rpartition("/")[2]
    return re.split(r"[.-]", last.removeprefix("go-").removeprefix("go."))[0]


def is_exported(name: str) -> bool:
    return name[:1].isupper()


def visibility(name: str) -> Flags:
    return NO_FLAGS if is_exported(name) else INTERNAL


def as_first_assigned(function: Expr) -> Expr:
    """After `run := serve; run = logged(run)`, calling or registering `run` may still reach `serve`."""
    return function.args[0] if type(function) is Intrinsic and function.operation == SAME_TYPE else function


def constraint_member(index: int) -> str:
    """The member that holds the constraint of a type's parameter.

    `func (s Set[T]) Add()` does not repeat the constraint of `T`, and may stand in another file than `Set`.
    """
    return f"<bound {index}>"
