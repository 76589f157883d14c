"""Reads what all C# functions have, and those inside others: lambdas and local functions.

In `items.Select(item => item.Id)`, `item` gets its type from the parameter of `Select`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tree_sitter import Node

from gate.extract import literals
from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import (
    DROPPED,
    OPTIONAL,
    REST,
    RETURNED,
    Param,
)
from gate.languages.csharp.builtin_types import VOID, awaited, generic, non_null, nullable
from gate.languages.csharp.context import CSharpContext
from gate.languages.csharp.names import read_stated_type, read_type
from gate.languages.csharp.syntax import Parameter, identifier, modifiers, operand, parameters_of
from gate.languages.nominal.blocks import read_lambda_body
from gate.languages.nominal.declarations import bind_type_parameter
from gate.syntax.nodes import all_of, child, children, nth, text


class TypedParameter(NamedTuple):
    param: Param
    """As callers see it. For `params int[] all`, its type is `int`."""
    value: Expr
    """Its value inside the function."""


def read_parameter(cx: CSharpContext, each: Parameter) -> TypedParameter:
    read_attributes(cx, each.node)
    value = read_type(cx, each.stated)
    if each.default is not None:
        default = cx.expecting(value, each.default)
        value = nullable(value) if default is x.NULL and type(value) is x.Of else value
        return TypedParameter(Param(identifier(each.name), value, OPTIONAL, literals.default(default)), value)
    if "params" not in each.words:
        return TypedParameter(Param(identifier(each.name), value), value)
    listed = non_null(value) if type(value) is x.Intrinsic else value
    item = listed.args[0] if type(listed) is x.Of and listed.args else UNKNOWN
    return TypedParameter(Param(identifier(each.name), item, REST), value)


def read_attributes(cx: CSharpContext, node: Node) -> tuple[Expr, ...]:
    return tuple([cx.expr(each) for listed in all_of(node, "attribute_list") for each in all_of(listed, "attribute")])


def read_type_parameters(cx: CSharpContext, node: Node) -> list[x.Var]:
    listed = children(child(node, "type_parameter_list"))
    found = {
        name: bind_type_parameter(cx, name) for name in [text(each.child_by_field_name("name")) for each in listed]
    }
    for clause in all_of(node, "type_parameter_constraints_clause"):
        bounds = [
            x.builtin("ValueType") if text(each) in ("struct", "unmanaged") else read_stated_type(cx, each)
            for each in all_of(clause, "type_parameter_constraint")
        ]
        name = text(nth(clause, 0))
        if name in found and (known := [bound for bound in bounds if bound is not UNKNOWN]):
            found[name] = bind_type_parameter(cx, name, x.either(*known))
    return list(found.values())


def read_body(cx: CSharpContext, node: Node | None, result: Expr) -> None:
    """A block or an `=>` clause that gives `result`."""
    before, cx.result = cx.result, result
    if node is not None and node.type == "arrow_expression_clause":
        value = cx.use(cx.expecting(result, operand(node)), DROPPED if result is VOID else RETURNED)
        cx.flow("returned", "", value, result, node)
    else:
        cx.expr(node)
    cx.result = before


@handles("block")
def read_block(cx: CSharpContext, node: Node) -> None:
    with cx.locals.block():
        # A local function can be called before its declaration.
        for function in all_of(node, "local_function_statement"):
            plain = child(function, "type_parameter_list") is None
            result = read_stated_type(cx, function) if plain else UNKNOWN
            cx.locals.bind(identifier(function.child_by_field_name("name")), x.Func((), result) if plain else UNKNOWN)
        cx.descend(node)


@handles("local_function_statement")
def read_local_function_statement(cx: CSharpContext, node: Node) -> None:
    with cx.function():
        read_attributes(cx, node)
        variables = read_type_parameters(cx, node)
        result, types = read_stated_type(cx, node), []
        for each in parameters_of(node.child_by_field_name("parameters")):
            param, value = read_parameter(cx, each)
            types.append(value)
            cx.locals.bind(param.name, value)
        read_body(cx, node.child_by_field_name("body"), awaited(result) if "async" in modifiers(node) else result)
    cx.locals.bind(identifier(node.child_by_field_name("name")), UNKNOWN if variables else x.Func(tuple(types), result))


def unread_lambda(cx: CSharpContext, node: Node) -> Expr:
    """What is known of a lambda before it is read: its number of parameters."""
    listed = node.child_by_field_name("parameters")
    return UNKNOWN if listed is None else x.Func((UNKNOWN,) * len(parameters_of(listed)), UNKNOWN)


@handles("lambda_expression", "anonymous_method_expression")
def read_lambda_expression(cx: CSharpContext, node: Node) -> Expr:
    expected, stated, listed = cx.take_expected(), [], node.child_by_field_name("parameters")
    with cx.function():
        read_attributes(cx, node)
        result = read_stated_type(cx, node)
        if result is UNKNOWN and expected is not UNKNOWN:
            result = x.Call(expected, spread=True)
        for at, each in enumerate(parameters_of(listed)):
            param, value = read_parameter(cx, each)
            stated.append(value)
            cx.locals.bind(
                param.name, x.Input(expected, at) if each.stated is None and expected is not UNKNOWN else value
            )
        value = read_lambda_body(cx, node.child_by_field_name("body") or child(node, "block"), result, VOID)
    if "async" in modifiers(node):
        value = x.builtin("Task") if value is VOID else generic("Task", value)
    return UNKNOWN if listed is None else x.Func(tuple(stated), value)


def bind_parameters(cx: CSharpContext, listed: Sequence[Parameter]) -> list[Param]:
    for each in listed:
        cx.locals.bind(identifier(each.name))  # An attribute may name any of them.
    read = [read_parameter(cx, each) for each in listed]
    for param, value in read:
        cx.locals.bind(param.name, value)
    return [param for param, _ in read]
