"""The state of one C# file while it is read.

Inside `namespace Shop { struct Price { ... } }`, `cx.namespace` is "Shop" and `cx.enclosing.kind` is "struct".
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct
from tree_sitter import Node

from gate.extract.extractor import Extractor
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import FILE, Kind, Param, Scope
from gate.languages.csharp.builtin_types import KEYWORD, NULLABLE
from gate.languages.csharp.directives import Prepared
from gate.languages.nominal.context import NominalContext

if TYPE_CHECKING:
    from gate.extract.embedded import Markup
    from gate.languages.csharp.pieces import Piece


class EnclosingType(Struct):
    """The type whose body is being read."""

    kind: Kind
    members: str
    """The table of its members."""
    named: Expr
    """The type itself."""
    base_names: list[str]
    first_base: Expr | None = None
    has_constructor: bool = False


class Using(NamedTuple):
    """A `using Shop.Model;` from outside the standard library."""

    namespace: str
    node: Node
    scope: Scope


class CSharpContext(NominalContext):
    boolean = KEYWORD["bool"]
    text_type = KEYWORD["string"]
    transparent = (*NominalContext.transparent, NULLABLE)

    markup: Markup
    nested_markup: dict[int, Piece]
    """Only a Razor file has these two. Markup in code is kept by the first byte of the `;` or `0` in its place."""

    def __init__(self, extractor: Extractor[CSharpContext], original: bytes, dialect: str, prepared: Prepared) -> None:
        super().__init__(extractor, prepared.source, dialect, prepared.root)
        self.original = original
        """The file as it is written. In `source`, its directives are comments."""
        self.prepared = prepared
        self.usings: list[Using] = []
        self.namespace = ""
        self.first_namespace: dict[str, str] = {}
        """By the name of a top-level type: the first namespace of the file that has one so called."""
        self.enclosing: EnclosingType | None = None
        self.overload_keys: dict[tuple[str, str, str], str] = {}
        """By table, name and key without `?`: how the first such overload spells its key."""
        self.extended: Param | None = None
        """The receiver of the enclosing `extension` block."""
        self.null_checked: Expr = UNKNOWN
        """What stands before the enclosing `?.`."""

    @property
    def member_table(self) -> str:
        """Where a member that is declared here is published."""
        return self.enclosing.members if self.enclosing is not None else FILE
