"""Reads conditions, and the code that they guard.

After `if (cart == null) return;`, `cart` is not null. In `if (isOpen())`, the call is TESTED.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract import narrowing
from gate.extract.extractor import handles
from gate.extract.narrowing import SAYS_NOTHING, Condition
from gate.facts.exprs import NULL, UNKNOWN, Expr
from gate.facts.file import TESTED
from gate.languages.nominal.context import NominalContext
from gate.languages.nominal.null_checks import condition_of
from gate.regex import lazy
from gate.syntax.nodes import nth

_JUMPS = frozenset({"return_statement", "throw_statement", "break_statement", "continue_statement", "goto_statement"})
_NEVER_RETURNS = lazy(rb"(\w+\.)*([tT]hrow(?!If)[A-Z]\w*|[fF]ail|[eE]xit)\(")
"""`ThrowNotFound()` or `Assert.Fail()`. Its `[DoesNotReturn]` stands in another file."""


def read_condition(cx: NominalContext, node: Node | None) -> Condition:
    cx.use(cx.expr(node), TESTED)
    return condition_of(cx, node)


def read_guarded(cx: NominalContext, condition: Condition, node: Node | None, wanted: Expr = UNKNOWN) -> Expr:
    """Read code that runs only if `condition` holds."""
    with narrowing.branch(cx, condition):
        return cx.expecting(wanted, node)


@handles("if_statement")
def read_if_statement(cx: NominalContext, node: Node) -> None:
    """A chain of `else if` is read in a loop, so that a long one needs no recursion."""
    arms: list[tuple[Condition, Node | None]] = []
    tested_after: list[set[str]] = []
    link: Node | None = node
    failed = SAYS_NOTHING
    while link is not None and link.type == "if_statement":
        with narrowing.branch(cx, failed):
            condition = read_condition(cx, link.child_by_field_name("condition"))
        body = link.child_by_field_name("consequence")
        tested_after += _read_arm(cx, failed.both(condition) if failed.if_true else condition, body)
        arms.append((condition, body))
        failed = Condition(failed.if_true + condition.if_false, () if len(arms) > 1 else condition.if_true)
        link = link.child_by_field_name("alternative")
    tested_after += _read_arm(cx, failed, link)
    for condition, body in arms:
        if not _ends_in_jump(body):
            break
        narrowing.assume(cx, condition.negated())
    # After `if (cart == null) cart = new Cart();`, the field is not null whichever way was taken.
    for path in set.intersection(*tested_after).difference(cx.locals.tested_paths) if tested_after else ():
        cx.locals.refine_path(path, (NULL, False))


def _read_arm(cx: NominalContext, condition: Condition, body: Node | None) -> list[set[str]]:
    """Gives the paths that are not null at its end, or nothing if that end is not reached."""
    with narrowing.branch(cx, condition):
        cx.expr(body)
        return [] if _ends_in_jump(body) else [set(cx.locals.tested_paths)]


def _ends_in_jump(node: Node | None) -> bool:
    while node is not None and node.type == "block":
        node = nth(node, -1)
    if node is not None and node.type == "if_statement":
        branches = [node.child_by_field_name(name) for name in ("consequence", "alternative")]
        return all(each is not None and each.type != "if_statement" and _ends_in_jump(each) for each in branches)
    if node is not None and node.type == "expression_statement":
        return _NEVER_RETURNS.match(node.text or b"") is not None
    return node is not None and node.type in _JUMPS


@handles("while_statement", "for_statement")
def read_loop(cx: NominalContext, node: Node) -> None:
    with cx.locals.block():
        for start in (*node.children_by_field_name("init"), *node.children_by_field_name("initializer")):
            cx.expr(start)
        with narrowing.branch(cx, read_condition(cx, node.child_by_field_name("condition"))):
            cx.field(node, "body")
            for step in node.children_by_field_name("update"):
                cx.expr(step)


@handles("do_statement")
def read_do_statement(cx: NominalContext, node: Node) -> None:
    cx.field(node, "body")
    read_condition(cx, node.child_by_field_name("condition"))
