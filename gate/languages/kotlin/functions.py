"""Declares Kotlin's functions and secondary constructors, and reads their bodies.

`fun Cart.total() = items.size` is published in its package with the receiver `Cart`, and gives what `items.size` does.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import NEW, RECEIVER, RETURNED, Kind, Param, Scope
from gate.languages.java.builtin_types import VOID
from gate.languages.kotlin import java_view, names
from gate.languages.kotlin.calls import call_with
from gate.languages.kotlin.context import KotlinContext
from gate.languages.kotlin.declarations import (
    bind_context_parameters,
    erasure,
    flags_of,
    is_local,
    member_flags,
    read_parameters,
    require_expected,
    symbol_for,
    table_for,
    written_key,
)
from gate.languages.kotlin.flags import JVM_OVERLOADS, SUSPENDS
from gate.languages.kotlin.syntax import (
    after,
    annotation_name,
    annotation_text,
    annotations_of,
    arguments_of,
    name_of,
    parameters_of,
    receiver_of,
)
from gate.languages.kotlin.types import read_annotations, read_type_parameters
from gate.syntax.nodes import child, nth, text

_BESIDE_A_CLASS = " "
"""The `distinct` of a function without parameters: `class Cart` and `fun Cart()` are two symbols."""
_LABELLING_ARGUMENTS = ("", "value", "path", "name", "topics", "queues")


@contextmanager
def body_of(cx: KotlinContext, label: str, receiver: Expr | None, result: Expr, suspends: bool) -> Iterator[None]:
    """The parameters and body of a function or an accessor, with its receiver as `this`."""
    before = cx.result, cx.cannot_suspend, cx.tested
    cx.result, cx.cannot_suspend, cx.tested = result, not suspends, set(cx.tested)
    cx.receivers += [(label, receiver)] if receiver is not None else []
    with cx.inside(scope=Scope("", cx.scope, receiver=receiver) if receiver is not None else None), cx.function():
        if receiver is not None:
            cx.locals.forget_path("this")
        yield
    del cx.receivers[len(cx.receivers) - (receiver is not None) :]
    cx.result, cx.cannot_suspend, cx.tested = before


def read_body(cx: KotlinContext, body: Node | None, receiver: Expr | None) -> Expr:
    """Gives the function's result: the stated one, else that of `= expression`."""
    inner = nth(body, 0)
    if inner is None or child(body, "=") is None:
        cx.expr(inner)
        return VOID if cx.result is UNKNOWN else cx.result
    value = cx.flow("returned", "", cx.use(cx.expecting(cx.result, inner), RETURNED), cx.result, inner)
    if cx.result is not UNKNOWN:
        return cx.result
    return x.widened(value) if receiver is None else x.Intrinsic(names.WITHIN, (receiver, x.widened(value)))


@handles("function_declaration")
def read_function_declaration(cx: KotlinContext, node: Node) -> None:
    name, body = node.child_by_field_name("name"), child(node, "function_body")
    if name is None:
        return
    table, type_ = table_for(cx, node), None if is_local(node) else cx.enclosing
    kind: Kind = "method" if type_ is not None else "function"
    flags = member_flags(cx, node, body is not None)
    flags |= JVM_OVERLOADS * (annotation_text(node, "JvmOverloads") is not None)
    listed, extended = parameters_of(node), receiver_of(node)
    key = written_key(listed)
    symbol = symbol_for(
        cx, name, kind, node, body, flags, key=key, distinct="" if key else _BESIDE_A_CLASS, receiver=extended
    )
    with cx.inside(symbol), cx.locals.block():
        annotations = read_annotations(cx, child(node, "modifiers"))
        require_expected(cx, name, flags)
        if not cx.nested:
            _note_entry_points(cx, name_of(name), node)
        variables = read_type_parameters(cx, node)
        receiver = cx.expr(extended) if extended is not None else None
        with body_of(cx, name_of(name), receiver, cx.expr(after(node, ":")), bool(flags & SUSPENDS)):
            bind_context_parameters(cx, node)
            params = read_parameters(cx, listed)
            result = read_body(cx, body, receiver)
    if type_ is not None and symbol < 0:
        symbol = type_.holder
    decl = cx.declare(
        name_of(name), kind, symbol, result, table=table, flags=flags, receiver=receiver, decorators=annotations,
        params=params if receiver is None else [Param("", receiver, RECEIVER), *params],
        type_params=[each.name for each in variables], key=erasure(listed, extended),
    )  # fmt: skip
    if not is_local(node):
        java_view.publish_function(cx, decl, symbol, node)


@handles("anonymous_function")
def read_anonymous_function(cx: KotlinContext, node: Node) -> Expr:
    cx.take_expected()
    extended = receiver_of(node)
    receiver = cx.expr(extended) if extended is not None else None
    with body_of(cx, "", receiver, cx.expr(after(node, ":")), True):
        params = read_parameters(cx, parameters_of(node))
        return x.Func((x.NEVER,) * max(len(params), 1), read_body(cx, child(node, "function_body"), receiver))


@handles("secondary_constructor")
def read_secondary_constructor(cx: KotlinContext, node: Node) -> None:
    type_, listed, body = cx.enclosing, parameters_of(node), child(node, "block")
    if type_ is None:
        return
    flags = flags_of(cx, node) | JVM_OVERLOADS * (annotation_text(node, "JvmOverloads") is not None)
    delegation = child(node, "constructor_delegation_call")
    symbol = cx.symbol(x.last_name(type_.named), "constructor", node, delegation or body, key=written_key(listed))
    if symbol > 0 and delegation is not None and body is not None:
        cx.outline.parts[symbol].bodies.append(body)
    with cx.inside(symbol), body_of(cx, "", None, UNKNOWN, False):
        annotations = read_annotations(cx, child(node, "modifiers"))
        params = read_parameters(cx, listed)
        if delegation is not None:
            called = type_.named if child(delegation, "this") is not None else type_.superclass
            call_with(
                cx, x.TypeOf(x.Of(called)) if called else UNKNOWN, delegation, child(delegation, "value_arguments")
            )
        cx.expr(body)
    cx.declare(
        NEW, "constructor", symbol, table=type_.members, flags=flags, params=params, key=erasure(listed),
        decorators=annotations,
    )  # fmt: skip


def _note_entry_points(cx: KotlinContext, name: str, node: Node) -> None:
    if cx.enclosing is None or cx.enclosing.is_object:
        cx.entry_point("function", name)
    for base in cx.enclosing.base_names if cx.enclosing is not None else ():
        cx.entry_point("method", name, base)
    annotations = annotations_of(node)
    paths = [each for each in annotations if annotation_name(each) == "Path"]
    for each in annotations:
        cx.entry_point("decorator", annotation_name(each), label=_label((paths or [each])[0]) or name)


def _label(annotation: Node) -> str:
    """The path or name that an annotation gives a handler."""
    for arg in arguments_of(child(child(annotation, "constructor_invocation"), "value_arguments")):
        value = nth(arg.value, 0) if arg.value.type == "collection_literal" else arg.value
        if name_of(arg.name) in _LABELLING_ARGUMENTS and value is not None and value.type == "string_literal":
            return text(value).strip('"')
    return ""
