"""Tracks what each local variable may hold, through blocks and branches.

After `pet = Cat()` and `if cold: pet = Bear()`, `get("pet")` is `Either(Bear(), Cat())`.
"""

from __future__ import annotations

from collections.abc import Container

from msgspec import Struct

from gate.extract.undo import Undo
from gate.facts.exprs import NULL, UNKNOWN, Attr, Expr, Narrowed, either, without_null

Outcome = tuple[Expr, bool]
"""What something was tested for, and whether it passed."""


class Local(Struct, gc=False):
    value: Expr
    stated: Expr | None
    """Its type, if the source states one. An assignment then does not change the type."""
    branch: int
    """The latest branch when it was bound. `pet = Bear()` in a later one may not run, so it only adds to `value`."""
    before: tuple[int, Expr] | None = None
    """The last branch that added to `value`, and what `value` was before it did."""


class _Refinement(Struct, gc=False):
    """What to put back when the branch ends in which a test narrowed a local."""

    local: Local
    value: Expr
    branch: int
    otherwise: Expr
    """What the local holds if that branch does not run."""
    narrowed: Expr | None
    """What the tests alone have made of it. If it holds anything else when the branch ends, it was assigned."""
    made_in: int
    """The branch of the test. A local has at most one refinement in each."""


class Locals:
    __slots__ = ("_branch", "_latest_branch", "_refinements", "blocks", "tested_paths")

    def __init__(self) -> None:
        self.blocks: list[dict[str, Local]] = []
        """The variables of each enclosing block, innermost last."""
        self.tested_paths: dict[str, tuple[Outcome, ...]] = {}
        """What tests have shown of names that are not locals, such as `self.user`. Replaced, and never altered."""
        self._latest_branch = 0
        self._branch = 0
        """The innermost branch that encloses this point. Branches are numbered as they begin."""
        self._refinements: list[_Refinement] = []

    def block(self) -> Undo[None]:
        """A scope for local variables."""
        self.blocks.append({})
        return Undo(None, self.blocks.pop)

    def branch(self) -> Undo[None]:
        """Code that may not run. What it assigns to an outer variable is added to that variable's values."""
        undo = Undo(None, self._leave_branch, (self._branch, len(self._refinements), self.tested_paths))
        self._branch = self._latest_branch = self._latest_branch + 1
        return undo

    def _leave_branch(self, outer: int, refinements: int, tested_paths: dict[str, tuple[Outcome, ...]]) -> None:
        self._branch = outer
        if self.tested_paths is not tested_paths:
            self.tested_paths = _still_shown(tested_paths, self.tested_paths)
        while len(self._refinements) > refinements:
            undone = self._refinements.pop()
            local = undone.local
            is_assigned = local.value is not undone.narrowed
            local.value = either(local.value, undone.otherwise) if is_assigned else undone.value
            local.branch = undone.branch

    def bind(self, name: str, value: Expr = UNKNOWN, *, declared: bool = False) -> None:
        """Declare a local in the innermost block. If `declared`, its type is stated and assignments leave it."""
        self.blocks[-1][name] = Local(value, value if declared else None, self._latest_branch)

    def find(self, name: str) -> Local | None:
        for block in reversed(self.blocks):
            if name in block:
                return block[name]
        return None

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
        local = self.find(name)
        if local is None:
            return False
        assigned = value
        if local.stated is not None:
            # `user: User | None`, after `user = find()`: the type stands, and only `user = None` is taken for null.
            value = local.stated if value is NULL else without_null(local.stated)
            if type(value) is Attr and assigned is not NULL:  # In `({ user }: Props)`, only resolving shows the null.
                value = Narrowed(value, NULL, False)
        if local.branch < self._branch:
            if local.before is None or local.before[0] != self._branch:
                local.before = self._branch, local.value
            value = either(value, local.value)
        local.value = value
        return True

    def refine(self, local: Local, narrowed: Expr, otherwise: Expr) -> None:
        """Narrow a local until the current branch ends. `otherwise` is what it holds if that branch does not run."""
        refinement = self._refinement_here(local)
        if refinement is None:
            refinement = _Refinement(local, local.value, local.branch, otherwise, narrowed, self._branch)
            self._refinements.append(refinement)
            if local.before is not None and local.before[0] == self._branch:
                # `if cold: pet = find(); assert pet`: without the branch, `pet` holds nothing that `find` gave.
                refinement.otherwise, refinement.narrowed = local.before[1], None
        else:
            refinement.narrowed = narrowed if local.value is refinement.narrowed else None
        local.value, local.branch = narrowed, max(local.branch, self._branch)

    def _refinement_here(self, local: Local) -> _Refinement | None:
        for refinement in reversed(self._refinements):
            if refinement.made_in != self._branch:
                break
            if refinement.local is local:
                return refinement
        return None

    def refine_path(self, path: str, outcome: Outcome) -> None:
        """Note a test of something that is not a local, until the current branch ends."""
        self.tested_paths = self.tested_paths | {path: (*self.tested_paths.get(path, ()), outcome)}

    def forget_path(self, path: str) -> None:
        """An assignment to `self.user` ends what tests have shown of it, and of `self.user.name`."""
        self.tested_paths = {
            each: outcomes for each, outcomes in self.tested_paths.items() if not f"{each}.".startswith(f"{path}.")
        }

    def may_also_be(self, name: str, value: Expr) -> None:
        """A type test whose reach is not known says that a local may also be `value` from here on."""
        if (local := self.find(name)) is not None:
            local.value = either(value, local.value)
            if local.stated is not None:
                local.stated = either(value, local.stated)


def _still_shown(
    before: dict[str, tuple[Outcome, ...]], at_end: dict[str, tuple[Outcome, ...]]
) -> dict[str, tuple[Outcome, ...]]:
    """What the tests before a branch show after it.

    After `if cold: self.pet = Dog()`, `self.pet` is no longer known to be None, or a Cat. That it is not None stays,
    since the branch may have returned, and a use that was guarded must not look unguarded.
    """
    shown = {}
    for path, outcomes in before.items():
        is_assigned = at_end.get(path, ())[: len(outcomes)] != outcomes
        kept = tuple([(tested, passed) for tested, passed in outcomes if not passed]) if is_assigned else outcomes
        if kept:
            shown[path] = kept
    return shown
