"""Declares Kotlin's properties, and binds its local variables.

`val cart by lazy { Cart() }` is a property that holds what the delegate's `getValue` gives, which is a `Cart`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import CALLABLE, UNKNOWN, Expr
from gate.facts.file import READ_ONLY, RECEIVER, Kind, Param
from gate.languages.kotlin import java_view
from gate.languages.kotlin.context import KotlinContext
from gate.languages.kotlin.declarations import (
    bind_context_parameters,
    erasure,
    is_local,
    member_flags,
    require_expected,
    symbol_for,
    table_for,
)
from gate.languages.kotlin.functions import body_of, read_body
from gate.languages.kotlin.lambdas import bind_variable
from gate.languages.kotlin.operators import implied_call
from gate.languages.kotlin.syntax import TYPES, Parameter, after, modifiers_of, name_of, receiver_of
from gate.languages.kotlin.types import read_annotations, read_type_parameters
from gate.languages.nominal.declarations import constant_value
from gate.syntax.nodes import child, nth

BESIDE_FUNCTIONS = "  "
"""The `distinct` of a property: `size` and `size()` are two symbols, and blanks add nothing to the property's id."""
_DELEGATE_ARGUMENTS = (UNKNOWN, UNKNOWN)
"""`getValue` is given the property's owner and the property."""


@handles("property_declaration")
def read_property_declaration(cx: KotlinContext, node: Node) -> None:
    variable = child(node, "variable_declaration")
    name = child(variable, "identifier")
    if is_local(node) or name is None:
        _read_local(cx, node)
        return
    getter, setter, extended = child(node, "getter"), child(node, "setter"), receiver_of(node)
    initial = after(node, "=") or child(node, "property_delegate")
    bodies = [each for each in (initial, child(getter, "function_body"), child(setter, "function_body")) if each]
    flags = member_flags(cx, node, bool(bodies))
    flags |= READ_ONLY * (child(node, "val") is not None or "private" in modifiers_of(setter))
    kind: Kind = "constant" if "const" in modifiers_of(node) else "property"
    first = next(iter(bodies), None)
    symbol = symbol_for(cx, name, kind, node, first, flags, distinct=BESIDE_FUNCTIONS, receiver=extended)
    if symbol > 0:
        cx.outline.parts[symbol].bodies += bodies[1:]
        if initial is not None and kind != "constant":
            # Initialisers and `init` blocks run from top to bottom.
            cx.outline.pin(symbol)
            cx.outline.in_sequence(symbol, "initialisers")
    with cx.inside(symbol), cx.locals.block():
        annotations = read_annotations(cx, child(node, "modifiers"))
        require_expected(cx, name, flags)
        variables = read_type_parameters(cx, node)
        receiver = cx.expr(extended) if extended is not None else None
        stated = cx.expr(child(variable, *TYPES))
        with body_of(cx, "", None, UNKNOWN, False):
            for each, held in cx.enclosing.parameters.items() if cx.enclosing is not None else ():
                cx.locals.bind(each, held)
            given = _read_initial(cx, node, name_of(name), stated)
        value = stated if stated is not UNKNOWN else x.widened(given)
        for accessor in filter(None, (getter, setter)):
            annotations += read_annotations(cx, child(accessor, "modifiers"))
            with body_of(cx, name_of(name), receiver, stated if accessor is getter else UNKNOWN, False):
                bind_context_parameters(cx, node)
                cx.locals.bind("field", value, declared=True)
                cx.locals.bind(name_of(child(accessor, "identifier")), value)
                result = read_body(cx, child(accessor, "function_body"), receiver)
            value = result if value is UNKNOWN and accessor is getter and child(accessor, "function_body") else value
    if kind == "constant":
        value = given if stated is UNKNOWN else constant_value(stated, given)
    decl = cx.declare(
        name_of(name), kind, symbol, value, table=table_for(cx, node), flags=flags, receiver=receiver,
        params=[Param("", receiver, RECEIVER)] if receiver is not None else [], key=erasure([], extended),
        type_params=[each.name for each in variables], decorators=annotations,
    )  # fmt: skip
    key = erasure([Parameter(node, name, child(variable, *TYPES), None, None)])
    java_view.publish_property(cx, decl, symbol, node, key)


def _read_initial(cx: KotlinContext, node: Node, name: str, stated: Expr) -> Expr:
    """The value after `=`, or what the delegate after `by` gives."""
    delegate = child(node, "property_delegate")
    if delegate is None:
        initial = after(node, "=")
        return cx.flow("assigned", name, cx.expecting(stated, initial), stated, initial)
    held = cx.expr(nth(delegate, 0))
    with cx.guard():  # It may have `provideDelegate` instead.
        if child(node, "var") is not None:
            implied_call(cx, held, "setValue", delegate, (*_DELEGATE_ARGUMENTS, UNKNOWN))
        implied_call(cx, held, "getValue", delegate, _DELEGATE_ARGUMENTS)
    return x.Call(x.Attr(held, "getValue", CALLABLE), _DELEGATE_ARGUMENTS)


def _read_local(cx: KotlinContext, node: Node) -> None:
    read_annotations(cx, child(node, "modifiers"))
    variable = child(node, "variable_declaration", "multi_variable_declaration")
    stated = cx.expr(child(variable, *TYPES))
    value = _read_initial(cx, node, name_of(child(variable, "identifier")), stated)
    bind_variable(cx, variable, x.widened(value) if child(node, "var") is not None else value, stated)
