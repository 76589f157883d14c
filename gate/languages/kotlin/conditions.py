"""Works out what a Kotlin condition says of the values that it tests, which is what smart casts rest on.

`cart?.owner is Member` says, where it holds, that `cart` is not null and that `cart.owner` is a `Member`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract import narrowing
from gate.extract.narrowing import SAYS_NOTHING, Condition, Test
from gate.facts import exprs as x
from gate.facts.exprs import NULL, UNKNOWN, Expr
from gate.facts.file import Scope
from gate.languages.kotlin.context import KotlinContext
from gate.languages.kotlin.syntax import bare, is_postfix, is_prefix, name_of, prefixes_of
from gate.syntax.nodes import child, nth, operator_chain, text

_TRUE_OF_NULL = ("isNullOrEmpty", "isNullOrBlank")
_NEVER_RETURN = ("error", "TODO", "fail", "exitProcess")
_MAX_PATH_BYTES = 120


def subject_of(node: Node | None) -> str:
    """`cart.owner` for `this.cart?.owner!!`. Nothing for an expression that is no such path."""
    node = bare(node)
    if node is None or node.end_byte - node.start_byte > _MAX_PATH_BYTES:
        return ""
    if node.type == "unary_expression":
        return subject_of(nth(node, 0))
    if node.type == "navigation_expression" and child(node, "::") is None:
        base = subject_of(nth(node, 0))
        return f"{base}.{name_of(nth(node, -1))}".removeprefix("this.") if base else ""
    return name_of(node) if node.type in ("identifier", "this_expression") else ""


def not_null(node: Node | None) -> Condition:
    """That an expression is not null, and with it each receiver of a safe call in it."""
    tests = []
    node = bare(node)
    while node is not None:
        tests += [Test(subject, NULL, False)] if (subject := subject_of(node)) else []
        node = nth(node, 0) if is_postfix(node) or is_prefix(node) or node.type == "as_expression" else None
        node = bare(node)
    return Condition(tuple(tests))


def is_of_type(node: Node | None, tested: Expr) -> Condition:
    subject = subject_of(node)
    own = narrowing.is_instance(subject, x.without_null(tested)) if subject else SAYS_NOTHING
    return Condition(own.if_true + (not_null(node).if_true if x.without_null(tested) is tested else ()), own.if_false)


def condition_of(cx: KotlinContext, node: Node | None) -> Condition:
    """For a condition that has been read."""
    node = bare(node)
    if node is None:
        return SAYS_NOTHING
    if node.type == "binary_expression":
        first, operations = operator_chain(node)
        found, left = condition_of(cx, first), first
        for each in operations:
            found, left = combined(cx, found, left, each), each
        return found
    if node.type == "is_expression":
        found = is_of_type(nth(node, 0), cx.tested_types.get(node.id, UNKNOWN))
        return found.negated() if child(node, "!is") is not None else found
    found, inner = SAYS_NOTHING, node
    while is_prefix(inner) and (operand := nth(inner, 0)) is not None:
        inner = operand
    if inner.type == "call_expression" and name_of(nth(nth(inner, 0), -1)) in _TRUE_OF_NULL:
        found = not_null(nth(nth(inner, 0), 0)).negated()
    elif inner is not node:
        found = condition_of(cx, inner) if not is_postfix(inner) else found
    return found.negated() if prefixes_of(node).count("!") % 2 else found


def combined(cx: KotlinContext, before: Condition, left: Node | None, operation: Node) -> Condition:
    """What a binary operation says, where `before` is what its left side does."""
    operator, right = text(operation.child_by_field_name("operator")), operation.child_by_field_name("right")
    if operator in ("&&", "||"):
        other = condition_of(cx, right)
        return before.both(other) if operator == "&&" else before.one_of(other)
    if operator not in ("==", "===", "!=", "!=="):
        return SAYS_NOTHING
    if "null" in (text(left), text(right)):
        found = not_null(right if text(left) == "null" else left).negated()
    else:
        found = (
            not_null(left)
            if text(right) in ("true", "false") or "literal" in getattr(right, "type", "")
            else SAYS_NOTHING
        )
    return found.negated() if operator.startswith("!") else found


def note_test(cx: KotlinContext, node: Node | None) -> None:
    """From here on, a smart cast that is not followed may give this value another type."""
    if subject := subject_of(node):
        cx.tested.add(subject)


def as_tested(cx: KotlinContext, node: Node, value: Expr) -> Expr:
    """A name or a path, as the tests so far leave it. One that was tested is a Narrowed, even if nothing follows."""
    if not (cx.tested or cx.locals.tested_paths) or not (subject := subject_of(node)):
        return value
    value = narrowing.of_path(cx, subject, value)
    return x.Narrowed(value, UNKNOWN, False) if subject in cx.tested and type(value) is not x.Narrowed else value


def scope_of_names(cx: KotlinContext) -> Scope:
    """Under `if (this is Member)`, a bare name may be one of a `Member`. After another such test, it may be any."""
    passed = [tested for tested, holds in cx.locals.tested_paths.get("this", ()) if holds and tested is not NULL]
    if passed or "this" in cx.tested:
        return Scope("", cx.scope, receiver=passed[-1] if passed else UNKNOWN)
    return cx.scope


def is_jump(node: Node | None) -> bool:
    """Whether code never reaches its end."""
    node = bare(node)
    while node is not None and node.type == "block":
        node = bare(nth(node, -1))
    if node is None or node.type == "call_expression":
        is_run = name_of(nth(node, 0)) == "run"
        return is_jump(nth(bare(nth(node, -1)), -1)) if is_run else name_of(nth(node, 0)) in _NEVER_RETURN
    return node.type in ("return_expression", "throw_expression") or text(node).partition("@")[0] in (
        "break",
        "continue",
    )
