"""The names that extraction publishes for resolution to find, and those that Go itself supplies.

`package store` becomes a setting called PACKAGE with the data ("store",). Angle brackets keep such names from clashing.
"""

from __future__ import annotations

import re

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
KEYS = "keys"
"""`Module.how` for where the keys of a composite literal are looked up: among fields, or in the package."""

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


def constraint_member(index: int) -> str:
    """The member that holds the constraint of a type's parameter.

    `func (s Set[T]) Add()` does not repeat the constraint of `T`, and may stand in another file than `Set`.
    """
    return f"<bound {index}>"
