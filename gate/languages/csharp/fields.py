"""Declares the C# members that hold a value: fields, events, enum members, properties and indexers.

`public int Total { get; }` publishes the property `Total`, and `int this[int at]` the method `this[]`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN
from gate.facts.file import READ_ONLY, STATIC, Flags, Kind
from gate.languages.csharp.builtin_types import VOID
from gate.languages.csharp.calls import INDEXER
from gate.languages.csharp.context import CSharpContext
from gate.languages.csharp.flags import REQUIRED_MEMBERS
from gate.languages.csharp.functions import bind_parameters, read_attributes, read_body
from gate.languages.csharp.members import (
    condition_flag,
    flags_of,
    member_flags,
    member_symbol,
    overload_key,
    publish_extension,
)
from gate.languages.csharp.names import read_stated_type, read_type
from gate.languages.csharp.syntax import identifier, modifiers, operand, parameters_of
from gate.languages.nominal.declarations import ANY_ARGUMENTS, UNTYPED_METHODS, constant_value
from gate.syntax.nodes import all_of, child, children, nth, text


@handles("field_declaration", "event_field_declaration")
def read_field_declaration(cx: CSharpContext, node: Node) -> None:
    declaration = child(node, "variable_declaration") or node
    stated, declarators = declaration.child_by_field_name("type"), all_of(declaration, "variable_declarator")
    flags = member_flags(cx, node, flags_of(cx, node), has_body=False)
    kind: Kind = "constant" if "const" in modifiers(node) else "event" if "event" in node.type else "field"
    for declarator in declarators:
        name, initial = declarator.children[0], operand(declarator) if child(declarator, "=") else None
        if cx.is_prelude and text(stated) == UNTYPED_METHODS:
            cx.declare(text(name), "method", table=cx.member_table, params=ANY_ARGUMENTS, key="...")
            continue
        whole = node if len(declarators) == 1 else declarator
        symbol = member_symbol(cx, name, kind, whole, initial, flags)
        for shared in (*all_of(node, "modifier", "attribute_list"), stated) if whole is not node else ():
            if shared is not None:
                cx.outline.attach(symbol, shared)
        if initial is not None and kind != "constant":
            cx.outline.in_sequence(symbol, _initialiser_sequence(flags))
        with cx.inside(symbol), cx.function():
            attributes = read_attributes(cx, node)
            value = read_type(cx, stated)
            first = cx.expecting(value, initial)
        if kind == "constant" or {"static", "readonly"} <= modifiers(node):
            value = constant_value(value, first)
        _note_required(cx, node, name)
        published: Kind = "property" if kind == "event" else kind
        cx.declare(
            identifier(name), published, symbol, value, table=cx.member_table, flags=flags, decorators=attributes
        )


@handles("enum_member_declaration")
def read_enum_member_declaration(cx: CSharpContext, node: Node) -> None:
    name = node.child_by_field_name("name") or node
    symbol = member_symbol(cx, name, "enum_member", node, node.child_by_field_name("value"), STATIC)
    with cx.inside(symbol):
        attributes = read_attributes(cx, node)
        cx.field(node, "value")
    value = x.Of(cx.enclosing.named) if cx.enclosing is not None else UNKNOWN
    flags = STATIC | condition_flag(cx, node)
    cx.declare(
        identifier(name), "enum_member", symbol, value, table=cx.member_table, flags=flags, decorators=attributes
    )


@handles("property_declaration", "event_declaration", "indexer_declaration")
def read_property_declaration(cx: CSharpContext, node: Node) -> None:
    name = node.child_by_field_name("name")
    accessors, initial = children(node.child_by_field_name("accessors")), node.child_by_field_name("value")
    bodies = [body for each in accessors if (body := each.child_by_field_name("body")) is not None]
    listed = parameters_of(node.child_by_field_name("parameters"))
    flags = member_flags(cx, node, flags_of(cx, node), bool(bodies) or initial is not None)
    kind: Kind = "event" if "event" in node.type else "property"
    flags |= READ_ONLY * (node.type == "property_declaration" and not _can_be_set(node, accessors))
    first = bodies[0] if bodies else initial
    symbol = member_symbol(cx, name or INDEXER, kind, node, first, flags, ",".join(each.written for each in listed))
    is_stored = accessors and not bodies and not flags & STATIC
    if is_stored and cx.enclosing is not None and cx.enclosing.kind == "struct":
        # The hidden field of `int X { get; }` has a place in the struct's layout.
        cx.outline.in_sequence(symbol, _initialiser_sequence(flags))
    elif initial is not None and initial.type != "arrow_expression_clause":
        cx.outline.in_sequence(symbol, _initialiser_sequence(flags))
    if symbol > 0:
        cx.outline.parts[symbol].bodies += [each for each in (*bodies, initial) if each is not None and each != first]
        shown = cx.symbols[symbol]
        shown.signature = shown.signature.partition(" {")[0]
    with cx.inside(symbol), cx.function():
        attributes = read_attributes(cx, node)
        read_type(cx, nth(child(node, "explicit_interface_specifier"), 0))
        value, params = read_stated_type(cx, node), bind_parameters(cx, listed)
        if initial is not None and initial.type != "arrow_expression_clause":
            cx.expecting(value, initial)
        else:
            read_body(cx, initial, value)
        for accessor in accessors:
            with cx.locals.block():
                read_attributes(cx, accessor)
                is_getter = text(accessor.child_by_field_name("name")) == "get"
                if not is_getter:
                    cx.locals.bind("value", value)
                read_body(cx, accessor.child_by_field_name("body"), value if is_getter else VOID)
    if name is None:
        cx.declare(
            INDEXER,
            "method",
            symbol,
            value,
            table=cx.member_table,
            flags=flags,
            params=params,
            key=overload_key(cx, INDEXER, listed),
            decorators=attributes,
        )
    else:
        decl = cx.declare(
            identifier(name), "property", symbol, value, table=cx.member_table, flags=flags, decorators=attributes
        )
        _note_required(cx, node, name)
        if cx.extended is not None:
            publish_extension(cx, decl, symbol, cx.extended, ())


def _can_be_set(node: Node, accessors: list[Node]) -> bool:
    """Whether another type may assign to a property. An override inherits a setter, and `ref int X` needs none."""
    setters = [each for each in accessors if text(each.child_by_field_name("name")) in ("set", "init")]
    is_shared = any("private" not in modifiers(each) or "protected" in modifiers(each) for each in setters)
    return is_shared or "override" in modifiers(node) or child(node, "ref_type") is not None


def _note_required(cx: CSharpContext, node: Node, name: Node) -> None:
    if "required" in modifiers(node) and not cx.guarded:
        cx.declare(REQUIRED_MEMBERS, "marker", table=cx.member_table, data=[identifier(name)])


def _initialiser_sequence(flags: Flags) -> str:
    """Fields, events and properties get their first values from top to bottom, the static ones on their own."""
    return "static" if flags & STATIC else "instance"
