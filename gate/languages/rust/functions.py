"""Reads functions, constants and statics: the items that have code.

`async fn load(id: u32) -> Boat` declares `load` with one parameter and the value `Future<Boat>`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import SELF, UNKNOWN, builtin
from gate.facts.file import ABSTRACT, OPTIONAL, RECEIVER, REST, SIGNATURE_UNKNOWN, TEST, Flags, Kind, Param
from gate.languages.rust.attributes import Attributes, attributed
from gate.languages.rust.context import RustContext
from gate.languages.rust.definitions import define, publish
from gate.languages.rust.patterns import read_pattern
from gate.languages.rust.strings import with_stated_type
from gate.languages.rust.syntax import identifier, type_name, where_clause
from gate.languages.rust.type_parameters import bind_generics
from gate.languages.rust.types import read_type
from gate.syntax.nodes import child, nth, text

_AS_FUNCTION = " "
"""The `distinct` of a function, which keeps it apart from a field or module of its name: `len()` and `len`."""


def read_function(cx: RustContext, node: Node, attributes: Attributes) -> None:
    block, body, name = cx.member_block, node.child_by_field_name("body"), identifier(node.child_by_field_name("name"))
    kind: Kind = "method" if block else "function"
    symbol = define(cx, node, kind, attributes, body, _AS_FUNCTION)
    with cx.inside(symbol), cx.locals.block():
        if symbol > 0 and not cx.symbols[symbol].flags & TEST:
            _add_entry_points(cx, name, attributes)
        type_params = bind_generics(cx, node)
        if block and block.node is not None and where_clause(node) is not None:
            # `fn sort(&self) where T: Ord` adds a bound to the `T` of `Self`.
            with cx.without_references():
                cx.bind_type(SELF, read_type(cx, block.node.child_by_field_name("type")))
        cx.member_block = None
        with cx.function() as frame:
            params = _read_parameters(cx, node.child_by_field_name("parameters"))
            value = read_type(cx, node.child_by_field_name("return_type"))
            # A `return` inside an `async` block leaves only the block.
            frame.result = UNKNOWN if "async" in text(body) else value
            last = nth(body, -1)
            cx.returns(cx.expr(body), None if last is None or text(last).endswith(";") else last)
        cx.member_block = block
    if any(child.type == "function_modifiers" and "async" in text(child) for child in node.children):
        value = builtin("Future", value)
    decl = publish(
        cx,
        node,
        kind,
        attributes,
        symbol,
        value,
        SIGNATURE_UNKNOWN * attributes.is_macro | _abstract_if_required(cx, body, attributes),
    )
    if derive := attributes.defined_derive():
        cx.declare(derive, "macro", symbol, flags=SIGNATURE_UNKNOWN)
    decl.flags |= SIGNATURE_UNKNOWN * (attributes.has("proc_macro") or attributes.has("proc_macro_attribute"))
    is_associated = block is not None and not (params and params[0].flags & RECEIVER)
    decl.params = tuple(params)
    decl.type_params = (*type_params, *(block.type_params if block and is_associated else ()))


def _add_entry_points(cx: RustContext, name: str, attributes: Attributes) -> None:
    if cx.member_block is None and cx.symbols[cx.owner].parent == 0:
        cx.entry_point("function", name)
    elif cx.member_block is not None and cx.member_block.node is not None:
        cx.entry_point("method", name, type_name(cx.member_block.node.child_by_field_name("trait")))
    for last, receiver, label in attributes.labelled():
        cx.entry_point("decorator", last, receiver, label)


def _read_parameters(cx: RustContext, node: Node | None) -> list[Param]:
    params = []
    for each, attributes in attributed(node):
        pattern = each.child_by_field_name("pattern")
        if each.type == "self_parameter" or text(pattern) == "self":
            stated = read_type(cx, each.child_by_field_name("type"))
            cx.locals.bind("self", stated if stated is not UNKNOWN else cx.local_type(SELF) or UNKNOWN)
            params.append(Param("self", stated, RECEIVER))
        elif each.type == "variadic_parameter":
            params.append(Param("", UNKNOWN, REST))
        else:
            stated = read_type(cx, each.child_by_field_name("type") if each.type == "parameter" else each)
            read_pattern(cx, pattern, stated)
            name = identifier(pattern) if pattern is not None and pattern.type == "identifier" else ""
            is_reference = text(each.child_by_field_name("type")).startswith("&")
            stated = x.Of(stated.type, stated.args, 1) if is_reference and type(stated) is x.Of else stated
            params.append(Param(name, stated, OPTIONAL * attributes.has("cfg")))
    return params


def read_constant(cx: RustContext, node: Node, attributes: Attributes) -> None:
    body, block = node.child_by_field_name("value"), cx.member_block
    kind: Kind = "constant" if node.type == "const_item" else "variable"
    is_named = text(node.child_by_field_name("name")) != "_"
    symbol = define(cx, node, kind, attributes, body) if is_named else -1
    with cx.inside(symbol), cx.function():
        cx.member_block = None
        stated = read_type(cx, node.child_by_field_name("type"))
        value = cx.expecting(stated, body)
        cx.member_block = block
    # An `impl` may replace a trait's constant, and code may assign to a `static mut`.
    if not (block and block.is_trait) and child(node, "mutable_specifier") is None:
        stated = with_stated_type(value, stated)
    if node.type == "static_item" and cx.wrapping_macro not in ("", "cfg_if", "lazy_static"):
        stated = builtin("LocalKey", stated) if cx.wrapping_macro.endswith("thread_local") else stated
    if is_named:
        publish(cx, node, kind, attributes, symbol, stated, _abstract_if_required(cx, body, attributes))


def _abstract_if_required(cx: RustContext, body: Node | None, attributes: Attributes) -> Flags:
    """ABSTRACT for a member of a trait that every `impl` must have, in every build."""
    is_optional = body is not None or attributes.is_conditional or attributes.is_macro or cx.guarded > 0
    return ABSTRACT * (cx.member_block is not None and cx.member_block.is_trait and not is_optional)
