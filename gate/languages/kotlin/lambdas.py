"""Reads Kotlin's lambdas and blocks, and binds the variables that they declare.

In `cart.apply { add(item) }`, the body is read in a scope whose receiver is whatever `apply` gives its lambda.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import NEVER, UNKNOWN, Expr
from gate.facts.file import DROPPED, RETURNED, Scope
from gate.languages.java.builtin_types import VOID
from gate.languages.kotlin import names
from gate.languages.kotlin.context import KotlinContext
from gate.languages.kotlin.operators import implied_call
from gate.languages.kotlin.syntax import TYPES, name_of
from gate.languages.nominal.blocks import MAX_ALTERNATIVES
from gate.syntax.nodes import all_of, child, children, text

FUNCTIONS = ("lambda_literal", "anonymous_function")
_RUN_IN_PLACE = frozenset({"let", "run", "with", "apply", "also", "forEach", "takeIf", "repeat", "use"})
"""Their lambdas are inlined, and may suspend only where their caller may."""


def read_statements(cx: KotlinContext, statements: Sequence[Node], wanted: Expr = UNKNOWN) -> Expr:
    """Gives the value of the last."""
    for each in statements[:-1]:
        value = cx.expr(each)
        if each.type == "call_expression":
            cx.use(value, DROPPED)
    return cx.expecting(wanted, statements[-1]) if statements else VOID


@handles("block")
def read_block(cx: KotlinContext, node: Node) -> Expr:
    wanted = cx.take_expected()
    with cx.locals.block():
        return read_statements(cx, children(node), wanted)


def bind_variable(cx: KotlinContext, variable: Node | None, value: Expr, stated: Expr | None = None) -> None:
    """Bind `name`, `name: Type` or `(a, b)`. Give `stated` if its type has been read already."""
    if variable is not None and variable.type == "multi_variable_declaration":
        for at, each in enumerate(all_of(variable, "variable_declaration"), 1):
            if text(each) != "_":
                bind_variable(cx, each, implied_call(cx, value, f"component{at}", each))
        return
    name, stated = name_of(child(variable, "identifier")), stated or cx.expr(child(variable, *TYPES))
    cx.locals.bind(name, value if stated is UNKNOWN else stated, declared=stated is not UNKNOWN)
    cx.tested.discard(name)
    if cx.locals.tested_paths:
        cx.locals.forget_path(name)


def unread_lambda(cx: KotlinContext, node: Node) -> Expr:
    """A lambda's parameters are NEVER, which tells it from Java's. With one it may also have none: `it` is implied."""
    if node.type not in FUNCTIONS:
        return UNKNOWN
    listed = child(node, "lambda_parameters", "function_value_parameters")
    count = sum(each.type.endswith(("declaration", "parameter")) for each in children(listed))
    return x.Func((NEVER,) * max(count, 1), UNKNOWN)


@handles("lambda_literal")
def read_lambda_literal(cx: KotlinContext, node: Node) -> Expr:
    expected, listed = cx.take_expected(), child(node, "lambda_parameters")
    callee = x.last_name(expected.call) if type(expected) is x.Expected else ""
    receiver: Expr | None = x.Intrinsic(names.RECEIVER, (expected,), callee) if expected is not UNKNOWN else None
    if receiver is None and getattr(node.parent, "type", "") not in ("property_declaration", "function_body"):
        receiver = UNKNOWN  # In `block ?: { }`, nothing says what type it has.
    before = cx.cannot_suspend, cx.tested
    cx.cannot_suspend, cx.tested = cx.cannot_suspend and callee in _RUN_IN_PLACE, set(cx.tested)
    if receiver is not None:
        outer = cx.receivers[-1][1] if cx.receivers else UNKNOWN
        label = text(child(node.parent, "label")).rstrip("@") or callee
        cx.receivers.append((label, x.Intrinsic(names.FIRST, (receiver, outer))))
    with (
        cx.inside(scope=Scope("", cx.scope, receiver=receiver) if receiver is not None else None),
        cx.function() as frame,
    ):
        for at, each in enumerate(children(listed)):
            bind_variable(cx, each, _parameter(expected, at))
        if child(node, "->") is None:
            cx.tested.discard("it")
            cx.locals.forget_path("it")
            cx.locals.bind("it", _implied_parameter(cx, expected))
        last = cx.use(read_statements(cx, [each for each in children(node) if each != listed]), RETURNED)
    result = x.either(last, *frame.returns[:MAX_ALTERNATIVES])
    if receiver is not None:
        cx.receivers.pop()
        result = x.Intrinsic(names.WITHIN, (receiver, result))
    cx.cannot_suspend, cx.tested = before
    return x.Func((NEVER,) * max(len(children(listed)), 1), result)


def _parameter(expected: Expr, index: int) -> Expr:
    return x.Intrinsic(names.PARAMETER, (expected,), str(index)) if expected is not UNKNOWN else UNKNOWN


def _implied_parameter(cx: KotlinContext, expected: Expr) -> Expr:
    """In a lambda that takes nothing, `it` is still that of the lambda around it."""
    own, outer = _parameter(expected, 0), cx.locals.get("it")
    return x.Intrinsic(names.FIRST, (own, outer or UNKNOWN))
