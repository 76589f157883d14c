"""Declares Go's functions and methods.

`func (db *DB) Close() error` is the symbol `DB.Close`, declared in the table of `DB` whichever file has that type.
"""

from __future__ import annotations

import re

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN
from gate.facts.file import RECEIVER, Param, Scope
from gate.languages.go import names
from gate.languages.go.context import GoContext
from gate.languages.go.directives import attach_directives
from gate.languages.go.names import visibility
from gate.languages.go.statements import read_body
from gate.languages.go.types import bind_type_parameters, read_signature, result_value, type_name
from gate.syntax.nodes import children, nth, text


@handles("function_declaration")
def read_function_declaration(cx: GoContext, node: Node) -> None:
    name_node, body = children(node)[0], node.child_by_field_name("body")
    name = text(name_node)
    symbol = cx.symbol(name_node, "function", node, body, flags=visibility(name))
    attach_directives(cx, symbol, node)
    if body is None:
        cx.outline.note(symbol, "defined elsewhere")  # In assembly, so `func f()` is not `func f() {}`.
    with cx.inside(symbol), cx.locals.block():
        type_params = [param.name for param in bind_type_parameters(cx, node)]
        params, results = read_signature(cx, node)
        if name not in ("init", "_"):  # Nothing can refer to these.
            cx.declare(
                name, "function", symbol, result_value(results),
                table=cx.package_table, flags=visibility(name), params=params, type_params=type_params,
            )  # fmt: skip
        if name != "main" or cx.package == "main":
            cx.entry_point("function", name)
        read_body(cx, body, params, results)


@handles("method_declaration")
def read_method_declaration(cx: GoContext, node: Node) -> None:
    receiver, name_node = nth(node.child_by_field_name("receiver"), 0), node.child_by_field_name("name")
    receiver_type = receiver.child_by_field_name("type") if receiver is not None else None
    owner = type_name(receiver_type)
    if receiver is None or name_node is None or owner is None:
        return
    name, body, table = text(name_node), node.child_by_field_name("body"), f"{cx.package_table}.{text(owner)}"
    symbol = cx.symbol(name_node, "method", node, body, flags=visibility(name), within=text(owner))
    attach_directives(cx, symbol, node)
    receiver_name = receiver.child_by_field_name("name")
    if receiver_name is not None:
        _keep_out_of_signature(cx, symbol, receiver_name, body)
    with cx.inside(symbol), cx.locals.block():
        has_generic_receiver = _bind_receiver_type_parameters(cx, owner, table)
        type_params = []
        if (generic := cx.generic_methods.get(name_node.end_byte)) is not None:
            type_params = [param.name for param in bind_type_parameters(cx, generic)]
            cx.outline.attach(symbol, generic)
        this = Param(text(receiver_name), cx.expr(receiver_type), RECEIVER)
        params, results = read_signature(cx, node)
        decl = cx.declare(
            name, "method", symbol, result_value(results), table=table, flags=visibility(name),
            params=[Param("", UNKNOWN, RECEIVER), *params], receiver=this.type if has_generic_receiver else None,
            type_params=type_params,
        )  # fmt: skip
        decl.scope = Scope("", cx.scope, this.type)
        _note_entry_point(cx, text(owner), name)
        read_body(cx, body, [this, *params], results)


def _bind_receiver_type_parameters(cx: GoContext, owner: Node, table: str) -> bool:
    """Bind `K` and `V` of `func (c Cache[K, V]) Get()`, and say whether there are any."""
    listed = children(owner.parent.child_by_field_name("type_arguments")) if owner.parent is not None else []
    for at, param in enumerate(map(text, listed)):
        cx.locals.bind(param, x.Var(param, x.Attr(x.Table(table), names.constraint_member(at))))
    return bool(listed)


def _note_entry_point(cx: GoContext, owner: str, name: str) -> None:
    """A struct that embeds `UnimplementedShopServer` serves each of its exported methods over gRPC."""
    for base in cx.embedded.get(owner, ()) if names.is_exported(name) else ():
        if base.startswith("Unimplemented"):
            cx.entry_point("method", "*", base, name)
    cx.entry_point("method", name)


def _keep_out_of_signature(cx: GoContext, symbol: int, name: Node, body: Node | None) -> None:
    """Callers do not see the `db` of `func (db *DB)`. It counts as part of the body, if the body uses it."""
    if symbol > 0 and re.search(rf"\b{re.escape(text(name))}\b", text(body)):
        cx.outline.parts[symbol].bodies.append(name)
    else:
        cx.outline.ignore(name)
