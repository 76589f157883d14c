"""Reads blocks, and joins what the variables hold where the arms of a statement meet again.

After `if user is None: user = Guest()`, one arm ends with a Guest and the other with a `user` that is not None.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tree_sitter import Node

from gate.extract.locals import Outcome
from gate.facts import exprs as x
from gate.facts.exprs import Expr, either
from gate.facts.file import DROPPED
from gate.languages.python.context import PythonContext
from gate.languages.python.syntax import last_word
from gate.languages.python.values import before_tests
from gate.syntax.nodes import children, nth

_JUMPS = frozenset({"return_statement", "raise_statement", "continue_statement", "break_statement"})
_NEVER_RETURN = frozenset({
    "sys.exit", "os._exit", "exit", "quit", "abort", "flask.abort", "pytest.fail", "pytest.skip",
})  # fmt: skip


class _End(NamedTuple):
    """What is known at the end of one arm."""

    values: list[Expr]
    tested_paths: dict[str, tuple[Outcome, ...]]


class Fork:
    """Make one before the arms of a statement, call `end_arm` as the last thing in each, and `join` after them."""

    __slots__ = ("before", "cx", "ends", "locals", "others")

    def __init__(self, cx: PythonContext) -> None:
        self.cx = cx
        self.locals = [local for block in cx.locals.blocks for local in block.values()]
        self.before = self.values()
        self.ends: list[_End] = []
        """Of the arms that go on to the next statement."""
        self.others: list[list[Expr]] = []
        """Of those that jump. What they assign may still be seen, by a handler or the next turn of a loop."""

    def values(self) -> list[Expr]:
        return [local.value for local in self.locals]

    def restore(self, values: list[Expr]) -> None:
        for local, value in zip(self.locals, values, strict=True):
            local.value = value

    def end_arm(self, block: Node | None = None) -> None:
        """`block` is None for the `else` that a statement lacks."""
        if block is None or not leaves(self.cx, block):
            self.ends.append(_End(self.values(), self.cx.locals.tested_paths))
        elif (last := nth(block, -1)) is not None and last.type != "return_statement":
            self.others.append(self.values())

    def join(self) -> None:
        if not self.ends:
            return
        rows = [end.values for end in self.ends]
        for local, before, held in zip(self.locals, self.before, zip(*rows, *self.others, strict=True), strict=True):
            for value in held:
                if value is not before:
                    joined = _joined(before, held[: len(rows)], held[len(rows) :])
                    local.value = before
                    is_assigned = before_tests(joined) is not before_tests(before)
                    self.cx.locals.refine(local, before if is_assigned else joined, before)
                    local.value = joined
                    break
        paths = self.ends[0].tested_paths
        for end in self.ends[1:]:
            if end.tested_paths is not paths:
                paths = _shown_by_both(paths, end.tested_paths)
        self.cx.locals.tested_paths = paths


def _joined(before: Expr, going_on: Sequence[Expr], jumping: Sequence[Expr]) -> Expr:
    origin = before_tests(before)
    assigned = [value for value in (*going_on, *jumping) if before_tests(value) is not origin]
    kept = [value for value in going_on if before_tests(value) is origin]
    if not kept:
        return either(*assigned)
    # The tests that every arm has passed: `a` for Narrowed(a, Cat, True) and Narrowed(a, Cat, False).
    common = kept[0]
    while type(common) is x.Narrowed and not all(_comes_from(value, common) for value in kept):
        common = common.value
    return either(*assigned, common) if assigned else common


def _comes_from(value: Expr, earlier: Expr) -> bool:
    while value is not earlier and type(value) is x.Narrowed:
        value = value.value
    return value is earlier


def _shown_by_both(
    one: dict[str, tuple[Outcome, ...]], other: dict[str, tuple[Outcome, ...]]
) -> dict[str, tuple[Outcome, ...]]:
    shared = {path: tuple([each for each in one[path] if each in other[path]]) for path in one if path in other}
    return {path: outcomes for path, outcomes in shared.items() if outcomes}


def read_statements(cx: PythonContext, block: Node) -> None:
    for statement in block.named_children:
        value = cx.expr(statement)
        if value is not x.UNKNOWN and statement.type == "call":
            cx.use(value, DROPPED)


def leaves(cx: PythonContext, block: Node | None) -> bool:
    """Whether a block surely does not run on into the statement after it."""
    last = nth(block, -1)
    if last is None:
        return False
    kind = last.type
    if kind == "call":
        return cx.text(last.children[0]) in _NEVER_RETURN or last_word(last) == "assert_never"
    if kind == "if_statement":
        _, body, *clauses = children(last)
        has_else = bool(clauses) and clauses[-1].type == "else_clause"
        return has_else and leaves(cx, body) and all(leaves(cx, nth(clause, -1)) for clause in clauses)
    if kind == "try_statement":
        body, *clauses = children(last)
        handlers = [clause for clause in clauses if clause.type == "except_clause"]
        return leaves(cx, body) and all(leaves(cx, nth(handler, -1)) for handler in handlers)
    if kind == "with_statement":
        # `with suppress(KeyError): return cache[key]` does run on.
        managers = cx.text(last.named_children[0])
        return "suppress" not in managers and "raises" not in managers.lower() and leaves(cx, nth(last, -1))
    return kind in _JUMPS or (kind == "assert_statement" and cx.text(last.named_children[0]) in ("False", "0"))


def falls_off(body: Node) -> bool:
    """Whether a function plainly can end without `return`: its last statement is a `for` or an `if` with no `else`."""
    last = nth(body, -1)
    is_choice = last is not None and last.type in ("if_statement", "for_statement")
    return is_choice and children(last)[-1].type != "else_clause"
