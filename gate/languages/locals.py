"""Tracks what each local variable may hold, through blocks, branches and nested functions."""

from __future__ import annotations

from collections.abc import Container

from msgspec import Struct
from tree_sitter import Node

from gate.extract.context import Frame
from gate.extract.undo import Undo
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.languages.builder import Builder


class _Local(Struct, gc=False):
    value: Expr
    declared: bool
    time: int


class Locals(Builder):
    __slots__ = ("_branch", "_clock", "_locals", "frames")

    def __init__(self, source: bytes, root: Node) -> None:
        super().__init__(source, root)
        self.frames: list[Frame] = []
        self._locals: list[dict[str, _Local]] = []
        self._clock = 0
        self._branch = 0

    def block(self) -> Undo[None]:
        """A scope for local variables."""
        self._locals.append({})
        return Undo(None, self._locals.pop)

    def branch(self) -> Undo[None]:
        """Code that may not run. What it assigns to an outer variable is added to that variable's values."""
        undo = Undo(None, setattr, (self, "_branch", self._branch))
        self._branch = self._clock = self._clock + 1
        return undo

    def function(self) -> Undo[Frame]:
        """The parameters and body of a function or lambda."""
        undo = Undo(Frame(), self._leave_function, (self._branch,))
        self._branch = self._clock = self._clock + 1
        self.frames.append(undo.value)
        self._locals.append({})
        self.nested += 1
        return undo

    def _leave_function(self, branch: int) -> None:
        self.nested -= 1
        self._locals.pop()
        self.frames.pop()
        self._branch = branch

    def returns(self, value: Expr) -> None:
        if self.frames:
            self.frames[-1].returns.append(value)

    def bind(self, name: str, value: Expr = UNKNOWN, *, declared: bool = False) -> None:
        """Declare a local in the innermost block. If `declared`, its type is stated and assignments leave it."""
        self._locals[-1][name] = _Local(value, declared, self._clock)

    def local(self, name: str) -> Expr | None:
        for block in reversed(self._locals):
            if name in block:
                return block[name].value
        return None

    def bound_here(self) -> Container[str]:
        """The locals of the innermost block."""
        return self._locals[-1] if self._locals else ()

    def unbind(self, name: str) -> None:
        """Let `name` be looked up in the scopes again, where it has just been declared."""
        for block in self._locals:
            block.pop(name, None)

    def assign(self, name: str, value: Expr) -> bool:
        """Give a local a new value. False if there is no such local."""
        for block in reversed(self._locals):
            known = block.get(name)
            if known is not None:
                if not known.declared:
                    known.value = value if known.time >= self._branch else x.either(value, known.value)
                return True
        return False

    def narrow(self, name: str, value: Expr) -> None:
        """A type test says that a local may also be `value` from here on."""
        for block in reversed(self._locals):
            if name in block:
                block[name].value = x.either(value, block[name].value)
                return
