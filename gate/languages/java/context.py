"""The state of one Java file while it is read.

Inside `enum Size { ... }`, `cx.enclosing.kind` is "enum". Inside `switch (size)`, `cx.selector` is that value.
"""

from __future__ import annotations

from msgspec import Struct
from tree_sitter import Node

from gate.extract.extractor import Extractor
from gate.facts.exprs import UNKNOWN, Expr, builtin
from gate.facts.file import FILE, Kind, Param
from gate.languages.java import repairs
from gate.languages.java.builtin_types import PRIMITIVE
from gate.languages.nominal.context import NominalContext


class EnclosingType(Struct):
    """The type whose body is being read."""

    kind: Kind
    members: str
    """The table of its members."""
    named: Expr
    """The type itself."""
    base_names: list[str]
    fields: set[str]
    superclass: Expr | None = None
    outer: EnclosingType | None = None
    holder: int = -1
    """The field that an anonymous class's methods are dispatched to."""
    components: list[Param] = []
    key: str = ""
    """The key of a record's canonical constructor."""
    constructors: list[str] = []
    """The keys of those that have been read."""


class JavaContext(NominalContext):
    boolean = PRIMITIVE["boolean"]
    text_type = builtin("String")

    def __init__(self, extractor: Extractor[JavaContext], source: bytes, dialect: str, parsed: repairs.Parsed) -> None:
        super().__init__(extractor, source, dialect, parsed.root)
        self.blanked = parsed.blanked
        self.package = FILE
        """The table of the file's top-level types."""
        self.on_demand: list[tuple[str, Node]] = []
        """The name and node of each `import a.b.*` from outside the standard library."""
        self.imported: dict[str, str] = {}
        """The full name of each single import, by its last."""
        self.may_use_lombok = b"lombok" in source or b"@Builder" in source
        """Several other libraries have a `@Builder`."""
        self.enclosing: EnclosingType | None = None
        self.selector: Expr = UNKNOWN
        """What the enclosing `switch` tests."""
