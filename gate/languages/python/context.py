"""What the handlers remember while they read one Python file.

In `class Cart: size = 0`, `cx.class_body` is Cart's. Inside a method it is None, and `cx.enclosing_class` is Cart's.
"""

from __future__ import annotations

from msgspec import Struct
from tree_sitter import Node

from gate.extract.context import Context
from gate.extract.extractor import Extractor
from gate.extract.locals import Local
from gate.facts.exprs import Expr
from gate.facts.file import Decl, Scope

EVERYWHERE = -1
"""In place of a symbol's index: the whole file."""


class FieldAssignment(Struct):
    """One `self.name = value`."""

    name: Node
    value: Expr
    annotation: Node | None
    scope: Scope


class ClassBody(Struct):
    """A class that is being read."""

    table: str
    """Where its members are declared."""
    is_enum: bool
    bases: list[str]
    """The last name of each."""
    names: set[str] = set()
    """What its body has defined so far."""
    annotated: dict[str, tuple[Expr, Expr]] = {}
    """The fields whose type its body states, each with that type and its value: `size: int = 0`."""
    assigned: dict[str, list[FieldAssignment]] = {}
    """What its methods assign to, by the field's name."""


class PythonContext(Context):
    __slots__ = (
        "class_body", "enclosing_class", "functions_read", "global_names", "imported", "is_generator",
        "local_scope_depth", "loop_exits", "may_expect_errors", "probed_members", "shadowed_imports",
    )  # fmt: skip

    def __init__(self, extractor: Extractor[PythonContext], source: bytes, dialect: str, root: Node) -> None:
        super().__init__(extractor, source, "python", dialect, root)
        self.enclosing_class: ClassBody | None = None
        self.class_body: ClassBody | None = None
        """The enclosing class, if no function is in between."""

        # Of the function being read.
        self.global_names: frozenset[str] = frozenset()
        """The names in its `global` statements."""
        self.is_generator = False
        self.loop_exits: list[list[tuple[Local, Expr]]] = []
        """For each enclosing loop, what the locals hold at its `break` and `continue` statements."""
        self.local_scope_depth = 0
        """The value of `nested` when a function last opened a scope for its own imports and classes."""

        # Of the file.
        self.imported: dict[str, list[Decl]] = {}
        """The imports at the top level, by the name that they bind."""
        self.shadowed_imports: dict[str, str] = {}
        """While `class Model(Model)` is read: the other name under which the imported `Model` is now declared."""
        self.probed_members: set[tuple[str, int]] = set()
        """The attributes that `hasattr` or `getattr` asks for, each with the symbol in which it may be missing."""
        self.functions_read = 0
        """Lambdas count too. If it grows while a body is read, that body has a closure."""
        self.may_expect_errors = b"aises" in source
        """Whether the file spells `raises` or `assertRaises`. Few do, and the rest save 0.4 µs at every call."""

    def text(self, node: Node) -> str:
        """The text of a node. Slicing the source is quicker than `node.text`, which matters for every name."""
        return self.source[node.start_byte : node.end_byte].decode()
