"""Reads Kotlin's calls, with their named arguments and trailing lambdas.

`send(mail, retries = 2) { log(it) }` has three arguments, the last of which fills the last parameter.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.extract import narrowing
from gate.extract.extractor import handles
from gate.extract.undo import NOTHING
from gate.facts import exprs as x
from gate.facts.exprs import CALLABLE, LAST_PARAMETER, NULL, UNKNOWN, Expr
from gate.facts.file import CANNOT_WAIT
from gate.languages.kotlin import conditions, names
from gate.languages.kotlin.context import KotlinContext
from gate.languages.kotlin.syntax import Argument, arguments_of, bare, has_type_arguments, is_prefix, name_of
from gate.languages.kotlin.types import read_type_arguments, read_type_in_index
from gate.languages.nominal.variables import declared_type, not_null
from gate.syntax.nodes import child, children, nth

_ASSERT_TRUE = ("require", "check", "assert", "assertTrue")
_ASSERT_NOT_NULL = ("requireNotNull", "checkNotNull", "assertNotNull")
_ASSERT_A_TYPE = ("assertIs", "assertIsNot", "shouldBeInstanceOf", "shouldBeTypeOf")


@handles("call_expression")
def read_call_expression(cx: KotlinContext, node: Node) -> Expr:
    """The grammar reads `f(a) { }` as a call of `f(a)`."""
    trailing, call = bare(child(node, "annotated_lambda")), node
    callee = nth(node, 0)
    if trailing is not None and child(callee, "value_arguments") and not child(callee, "annotated_lambda"):
        call, callee = callee or node, nth(callee, 0)
    indexed: Sequence[Node] = ()
    if callee is not None and has_type_arguments(callee):
        callee, *indexed = children(callee)
    while callee is not None and is_prefix(callee):
        callee = nth(callee, 0)
    if callee is None:
        return UNKNOWN
    type_args = read_type_arguments(cx, child(call, "type_arguments"))
    type_args += tuple([read_type_in_index(cx, each) for each in indexed])
    listed = child(call, "value_arguments")
    is_safe = callee.type == "navigation_expression" and child(callee, "?.") is not None
    named, at = _read_callee(cx, callee, is_safe)
    with narrowing.branch(cx, conditions.not_null(nth(callee, 0))) if is_safe else NOTHING:
        made = call_with(cx, named, at, listed, trailing, type_args)
    _assume_asserted(cx, name_of(at), arguments_of(listed), nth(callee, 0), type_args)
    return x.either(made, NULL) if is_safe else made


def _read_callee(cx: KotlinContext, node: Node, is_safe: bool) -> tuple[Expr, Node]:
    """What is called, and the node at which the call is reported."""
    if node.type == "identifier":
        local = cx.locals.get(name_of(node))
        if local is not None and type(x.without_null(declared_type(local))) is x.Func:
            return x.Indirect(local), node
        if local is not None:
            # After `val total = total()`, the next `total()` is the function again, since a number cannot be called.
            return x.Intrinsic(names.LOCAL_OR_FUNCTION, (local, x.Name(name_of(node), CALLABLE)), name_of(node)), node
        with cx.inside(scope=conditions.scope_of_names(cx)):
            return cx.refer(x.Name(name_of(node), CALLABLE), node), node
    name = nth(node, -1)
    if node.type != "navigation_expression" or name is None or child(node, "::") is not None:
        return x.Indirect(cx.expr(node)), node
    base = cx.expr(nth(node, 0))
    local = cx.locals.get(name_of(name))
    if local is not None and _has_receiver(x.without_null(declared_type(local))):
        return x.Indirect(local), name  # `builder.block()`, where `block` is a `Builder.() -> Unit`.
    return cx.refer(x.Attr(not_null(x.without_null(base)) if is_safe else base, name_of(name), CALLABLE), name), name


def _has_receiver(value: Expr) -> bool:
    return type(value) is x.Func and bool(value.params) and x.last_name(value.params[0]) == names.RECEIVER_TYPE


def call_with(
    cx: KotlinContext,
    callee: Expr,
    at: Node,
    listed: Node | None,
    trailing: Node | None = None,
    type_args: Sequence[Expr] = (),
) -> Expr:
    """A named argument before one without a name stands in its own position, and counts as that."""
    given = arguments_of(listed)
    plain = max((index + 1 for index, each in enumerate(given) if each.name is None), default=0)
    keywords = [name_of(each.name) for each in given[plain:]] + [LAST_PARAMETER] * (trailing is not None)
    values = [_unlabelled(each.value) for each in given] + ([trailing] if trailing is not None else [])
    spread = any(each.type == "spread_expression" for each in values)
    made = cx.call(callee, at, values, keywords, spread=spread, type_args=type_args, new=type(callee) is x.TypeOf)
    if cx.cannot_suspend:
        cx.use(made, CANNOT_WAIT)
    if x.last_name(callee)[:1].isupper() or x.last_name(callee) == "copy" or type(callee) is x.TypeOf:
        with cx.guard():
            for name in (each.name for each in given if each.name is not None):
                cx.refer(x.Attr(x.Intrinsic(names.BUILT, (made,), name_of(name)), name_of(name), x.VALUE), name)
    return made


def _unlabelled(node: Node) -> Node:
    return (nth(node, -1) or node) if node.type == "labeled_expression" else node


@handles("infix_expression")
def read_infix_expression(cx: KotlinContext, node: Node) -> Expr:
    """A chain such as `a or b or c` is read in a loop."""
    links = [node]
    while (left := nth(links[-1], 0)) is not None and left.type == "infix_expression":
        links.append(left)
    value = cx.expr(left)
    for each in reversed(links):
        _, name, right = children(each)[:3]
        value = cx.call(cx.refer(x.Attr(value, name_of(name), CALLABLE), name), name, [right])
        if cx.cannot_suspend:
            cx.use(value, CANNOT_WAIT)
    return value


def _assume_asserted(
    cx: KotlinContext, name: str, given: Sequence[Argument], receiver: Node | None, type_args: Sequence[Expr]
) -> None:
    first = given[0].value if given else receiver
    if name in _ASSERT_TRUE:
        narrowing.assume(cx, conditions.condition_of(cx, first))
    elif name in _ASSERT_NOT_NULL:
        narrowing.assume(cx, conditions.not_null(first))
    elif name in _ASSERT_A_TYPE:
        conditions.note_test(cx, first)
        if type_args and name != "assertIsNot":
            narrowing.assume(cx, conditions.is_of_type(first, type_args[0]))
