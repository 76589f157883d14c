"""Tracks what each local variable may hold, through blocks and branches.

After `pet = Cat()` and `if cold: pet = Bear()`, `get("pet")` is `Either(Bear(), Cat())`.
"""

from __future__ import annotations

from collections.abc import Container

from msgspec import Struct

from gate.extract.undo import Undo
from gate.facts.exprs import UNKNOWN, Expr, either


class Local(Struct, gc=False):
    value: Expr
    declared: bool
    """Its type is stated, so an assignment leaves `value` as it is."""
    branch: int
    """The number of the latest branch that had begun when it was bound."""


class Locals:
    __slots__ = ("_branch", "_latest_branch", "blocks")

    def __init__(self) -> None:
        self.blocks: list[dict[str, Local]] = []
        """The variables of each enclosing block, innermost last."""
        self._latest_branch = 0
        self._branch = 0
        """The innermost branch that encloses this point. Branches are numbered as they begin."""

    def block(self) -> Undo[None]:
        """A scope for local variables."""
        self.blocks.append({})
        return Undo(None, self.blocks.pop)

    def branch(self) -> Undo[None]:
        """Code that may not run. What it assigns to an outer variable is added to that variable's values."""
        undo = Undo(None, setattr, (self, "_branch", self._branch))
        self._branch = self._latest_branch = self._latest_branch + 1
        return undo

    def bind(self, name: str, value: Expr = UNKNOWN, *, declared: bool = False) -> None:
        """Declare a local in the innermost block. If `declared`, its type is stated and assignments leave it."""
        self.blocks[-1][name] = Local(value, declared, self._latest_branch)

    def get(self, name: str) -> Expr | None:
        """What a local holds, or None if there is no such local."""
        for block in reversed(self.blocks):
            if name in block:
                return block[name].value
        return None

    def bound_here(self) -> Container[str]:
        """The locals of the innermost block."""
        return self.blocks[-1] if self.blocks else ()

    def unbind(self, name: str) -> None:
        """Let `name` be looked up in the scopes again, where it has just been declared."""
        for block in self.blocks:
            block.pop(name, None)

    def assign(self, name: str, value: Expr) -> bool:
        """Give a local a new value. False if there is no such local."""
        for block in reversed(self.blocks):
            known = block.get(name)
            if known is not None:
                if not known.declared:
                    known.value = value if known.branch >= self._branch else either(value, known.value)
                return True
        return False

    def narrow(self, name: str, value: Expr) -> None:
        """A type test says that a local may also be `value` from here on."""
        for block in reversed(self.blocks):
            if name in block:
                block[name].value = either(value, block[name].value)
                return
