"""The state of one Kotlin file while it is read.

Inside `fun Cart.total() = items.run { ... }`, `cx.receivers` has `total` with a `Cart`, and then `run` with the items.
"""

from __future__ import annotations

from msgspec import Struct
from tree_sitter import Node

from gate.extract.extractor import Extractor
from gate.facts.exprs import Expr, builtin
from gate.facts.file import FILE, Kind
from gate.languages.java.builtin_types import PRIMITIVE
from gate.languages.nominal.context import NominalContext


class EnclosingType(Struct):
    """The type whose body is being read."""

    kind: Kind
    members: str
    """The table of its members."""
    named: Expr
    """The type itself."""
    modifiers: set[str]
    outer: EnclosingType | None
    is_object: bool = False
    base_names: list[str] = []
    superclass: Expr | None = None
    holder: int = -1
    """The property that the methods of an object expression are dispatched to."""
    parameters: dict[str, Expr] = {}
    """Those of the primary constructor that are no properties. Only initialisers see them."""


class KotlinContext(NominalContext):
    boolean = PRIMITIVE["boolean"]
    text_type = builtin("String")

    def __init__(self, extractor: Extractor[KotlinContext], source: bytes, dialect: str, root: Node) -> None:
        super().__init__(extractor, source, dialect, root, "kotlin")
        self.package = FILE
        """The table of the file's top-level declarations."""
        self.file_class = ""
        """The table in which Java finds its top-level functions and properties."""
        self.on_demand: list[tuple[str, Node]] = []
        """The name and node of each `import a.b.*` from outside Java's standard library."""
        self.enclosing: EnclosingType | None = None
        self.receivers: list[tuple[str, Expr]] = []
        """What `this` may mean, outermost first, each with its label."""
        self.tested: set[str] = set()
        """The names and paths that the current member has tested or cast, so that they may have a narrower type."""
        self.tested_types: dict[int, Expr] = {}
        """The type of each `is` that has been read, by the id of its node."""
        self.cannot_suspend = False
        """Whether this point is surely outside a coroutine."""
