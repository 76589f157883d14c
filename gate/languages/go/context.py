"""What the handlers remember while they read one Go file.

Inside `func Open() (*DB, error)` of `package store`, `cx.package` is "store" and `cx.results` has two entries.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace
from tree_sitter import Node

from gate.extract.context import Context
from gate.extract.extractor import Extractor
from gate.facts.exprs import Call
from gate.facts.file import FILE, Param
from gate.languages.go.names import as_first_assigned


class Constant(NamedTuple):
    """One line of a `const (...)` group."""

    iota: int
    value_spec: Node
    """The line that spells its value: itself, or the nearest above it that has one."""


class Initialiser(NamedTuple):
    """The value of a package variable."""

    symbol: int
    """-1 for `_`."""
    value: Node


class GoContext(Context):
    def __init__(
        self, extractor: Extractor[GoContext], source: bytes, dialect: str, root: Node, generic_methods: dict[int, Node]
    ) -> None:
        super().__init__(extractor, source, "go", dialect, root)
        self.generic_methods = generic_methods
        """The type parameters of methods, which the grammar cannot read in place. See `repairs.py`."""
        self.package = ""
        self.package_table = FILE
        """Where top-level names are declared. The files of a package share it."""
        self.results: Sequence[Param] = ()
        """Those of the function being read."""
        self.qualifiers: set[str] = set()
        """The names that stand before a dot somewhere in the file: `fmt` for `fmt.Println`."""
        self.embedded: dict[str, list[str]] = {}
        """By a struct's name: the names of the types that it embeds."""

        # Only fingerprints need these.
        self.initialisers: list[Initialiser] = []
        self.constants: dict[int, Constant] = {}
        """By the id of each `const_spec` node."""

    def register_handler(self, call: Call, label: str | None) -> None:
        super().register_handler(replace(call, args=tuple(map(as_first_assigned, call.args))), label)
