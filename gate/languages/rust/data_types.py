"""Reads structs, enums, unions and type aliases.

`struct Knots(pub f32);` declares the type `Knots`, its field `0` and a constructor with one parameter.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import SELF, UNKNOWN, Expr
from gate.facts.file import NEW, NO_FLAGS, OPTIONAL, SIGNATURE_UNKNOWN, STATIC, Kind, Param, Scope
from gate.languages.rust import standard, tables
from gate.languages.rust.attributes import Attributes, attributed
from gate.languages.rust.context import RustContext
from gate.languages.rust.decorators import decorators_of
from gate.languages.rust.definitions import define, implements_standard, members_table, own_type, publish
from gate.languages.rust.imports import declare_other_name
from gate.languages.rust.syntax import identifier, type_name, visibility, visibility_flags
from gate.languages.rust.type_parameters import bind_generics
from gate.languages.rust.types import read_type
from gate.syntax.nodes import children

_DATA_TYPE_KINDS: dict[str, Kind] = {"struct_item": "struct", "enum_item": "enum", "union_item": "union"}


def read_data_type(cx: RustContext, node: Node, attributes: Attributes) -> None:
    body, name = node.child_by_field_name("body"), identifier(node.child_by_field_name("name"))
    kind = _DATA_TYPE_KINDS[node.type]
    is_tuple = body is not None and body.type == "ordered_field_declaration_list"
    symbol = define(cx, node, kind, attributes, None if is_tuple else body)
    table = members_table(cx, name)
    with cx.inside(symbol), cx.locals.block():
        type_params = bind_generics(cx, node)
        decl = publish(cx, node, kind, attributes, symbol, UNKNOWN)
        decl.members, decl.type_params, decl.params = table, tuple(type_params), _default_type_arguments(cx, node)
        this = own_type(cx, name, type_params)
        cx.bind_type(SELF, this)
        _apply_derives(cx, name, table, attributes)
        if body is None:
            # A unit struct is also its only value.
            publish(cx, node, "constant", attributes, symbol, this)
        with cx.inside(scope=Scope("", cx.scope, this)):
            if kind == "enum":
                _read_variants(cx, body, table, this, type_params)
            elif body is not None and is_tuple:
                params = _read_tuple_fields(cx, body, table, symbol)
                cx.declare(
                    NEW,
                    "constructor",
                    symbol,
                    table=table,
                    params=params,
                    flags=SIGNATURE_UNKNOWN * attributes.is_macro,
                )
            else:
                _read_named_fields(cx, body, table, public=False)


def read_type_alias(cx: RustContext, node: Node, attributes: Attributes) -> None:
    """An alias, or an associated type, which in its trait stands for its bounds."""
    body, name = node.child_by_field_name("type"), identifier(node.child_by_field_name("name"))
    symbol = define(cx, node, "type", attributes, None)
    with cx.inside(symbol), cx.locals.block():
        type_params = bind_generics(cx, node)
        defaults = _default_type_arguments(cx, node)
        value = read_type(cx, body or node.child_by_field_name("bounds"))
    if cx.member_block is not None and cx.member_block.is_trait:
        value = x.Var(f"{SELF}::{name}", value)
    decl = publish(cx, node, "type", attributes, symbol, value)
    decl.type_params, decl.params = tuple(type_params), defaults
    if cx.member_block is None and type_name(body) != name:
        declare_other_name(cx, type_name(body), name)


def _default_type_arguments(cx: RustContext, item: Node) -> tuple[Param, ...]:
    """The `Error` of `type Result<T, E = Error>`. It has one entry a parameter, or none if there is no default."""
    listed = children(item.child_by_field_name("type_parameters"))
    stated = [p.child_by_field_name("default_type") for p in listed if p.type in ("type_parameter", "const_parameter")]
    with cx.without_references():
        return tuple([Param("", read_type(cx, each), OPTIONAL * bool(each)) for each in stated]) if any(stated) else ()


def _apply_derives(cx: RustContext, name: str, table: str, attributes: Attributes) -> None:
    """An unknown derive such as `Builder` may add members to the type, and names to its module."""
    for trait in attributes.derives:
        if trait in standard.TRAITS:
            implements_standard(cx, name, trait)
        else:
            cx.leave_open(table)
            if trait not in standard.NAMELESS_DERIVES:
                cx.leave_open()
    if attributes.is_macro or cx.wrapping_macro not in ("", "cfg_if"):
        cx.leave_open(table)


def _read_named_fields(cx: RustContext, body: Node | None, table: str, public: bool) -> None:
    for field, attributes in attributed(body):
        if field.type == "field_declaration":
            symbol = define(cx, field, "field", attributes, None)
            with cx.inside(symbol), cx.guard(attributes.is_conditional):
                value = read_type(cx, field.child_by_field_name("type"))
            flags = STATIC | (NO_FLAGS if public else visibility(field))
            name, decorators = identifier(field.child_by_field_name("name")), decorators_of(cx, attributes)
            cx.declare(name, "field", symbol, value, table=table, flags=flags, decorators=decorators)


def _read_tuple_fields(cx: RustContext, body: Node, table: str, symbol: int) -> list[Param]:
    """Numbered fields are part of their type's signature, and using one is using the type."""
    params: list[Param] = []
    modifier, optional = None, False
    for child, attributes in attributed(body):
        optional = optional or attributes.has("cfg")
        if child.type == "visibility_modifier":
            modifier = child
            continue
        value = read_type(cx, child)
        if table:
            cx.declare(str(len(params)), "field", symbol, value, table=table, flags=STATIC | visibility_flags(modifier))
        params.append(Param("", value, OPTIONAL * optional))
        modifier = None
    return params


def _read_variants(cx: RustContext, body: Node | None, table: str, this: Expr, type_params: Sequence[str]) -> None:
    for variant, attributes in attributed(body):
        if variant.type != "enum_variant":
            continue
        name, fields = identifier(variant.child_by_field_name("name")), variant.child_by_field_name("body")
        has_names = fields is not None and fields.type == "field_declaration_list"
        symbol = define(
            cx, variant, "enum_member", attributes, fields if has_names else variant.child_by_field_name("value")
        )
        with cx.inside(symbol), cx.guard(attributes.is_conditional):
            cx.field(variant, "value")
            decl = cx.declare(name, "enum_member", symbol, this, table=table, flags=STATIC, type_params=type_params)
            decl.decorators = decorators_of(cx, attributes)
            if has_names:
                decl.kind, decl.members, decl.flags = "struct", f"{table}.{name}", STATIC | tables.VARIANT
                _read_named_fields(cx, fields, decl.members, public=True)
            elif fields is not None:
                decl.kind, decl.params = "constructor", tuple(_read_tuple_fields(cx, fields, "", symbol))
