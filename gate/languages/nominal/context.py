"""The state that every nominal language keeps while it reads a file.

Inside `class Cart { int total() { ... } }`, `cx.this` is a `Cart` and `cx.result` an `int`.
"""

from __future__ import annotations

from typing import Any, ClassVar

from tree_sitter import Node

from gate.extract.context import Context
from gate.extract.extractor import Extractor
from gate.facts.exprs import UNKNOWN, Expr, Intrinsic, Narrowed
from gate.facts.file import Usage, scopes_of
from gate.languages.language import PRELUDE
from gate.languages.nominal.variables import HOLDS


class NominalContext(Context):
    boolean: ClassVar[Expr]
    """The value of a comparison."""
    text_type: ClassVar[Expr]
    """The value of a string literal."""
    transparent: ClassVar[tuple[str, ...]] = (HOLDS,)
    """The intrinsics that pass on the value of their last argument."""

    def __init__(self, extractor: Extractor[Any], source: bytes, dialect: str, root: Node, grammar: str = "") -> None:
        super().__init__(extractor, source, grammar or extractor.family, dialect, root)
        self.is_prelude = dialect == PRELUDE
        self.result: Expr = UNKNOWN
        """The type that a `return` here must have."""

    def use(self, value: Expr, usage: Usage) -> Expr:
        """It also reaches the call in `Cart cart = find();` and in `shop?.Find()`."""
        made = value
        while type(made) is Narrowed or (type(made) is Intrinsic and made.operation in self.transparent):
            made = made.value if isinstance(made, Narrowed) else made.args[-1]
        Context.use(self, made, usage)
        return value

    @property
    def this(self) -> Expr:
        return next((scope.this for scope in scopes_of(self.scope) if scope.this is not None), UNKNOWN)
