"""Declares C# methods, constructors and operators.

`Cart(int size) : base(size) { }` publishes a constructor, which calls that of the base class.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import Expr
from gate.facts.file import NEW, NO_FLAGS, PRIVATE, SIGNATURE_UNKNOWN, STATIC, Flags, Kind, Param
from gate.languages.csharp.builtin_types import BASE_OF, awaited, positional_member
from gate.languages.csharp.calls import read_call
from gate.languages.csharp.context import CSharpContext
from gate.languages.csharp.flags import NEEDS_TYPE_ARGUMENTS
from gate.languages.csharp.functions import (
    bind_parameters,
    read_attributes,
    read_body,
    read_parameter,
    read_type_parameters,
)
from gate.languages.csharp.members import (
    attribute_names,
    flags_of,
    member_flags,
    member_symbol,
    overload_key,
    publish_extension,
)
from gate.languages.csharp.names import read_stated_type, read_type
from gate.languages.csharp.syntax import identifier, modifiers, operand, parameters_of
from gate.syntax.nodes import child, children, nth, squeezed, text

_STATIC_CONSTRUCTOR = "<static>"


class _Names(NamedTuple):
    title: Node | str
    """The name of its symbol."""
    kind: Kind
    published: str
    """The name that a lookup finds."""


def _function_names(cx: CSharpContext, node: Node, flags: Flags) -> _Names:
    name = node.child_by_field_name("name")
    if node.type == "constructor_declaration":
        return _Names(name or "", "constructor", _STATIC_CONSTRUCTOR if flags & STATIC else NEW)
    if name is not None and node.type != "destructor_declaration":
        return _Names(name, "method" if cx.enclosing is not None else "function", identifier(name))
    spelled = squeezed(node.child_by_field_name("operator") or node.child_by_field_name("type"))
    title = f"~{text(name)}" if name is not None else "operator" + " " * ("conversion" in node.type) + spelled
    return _Names(title.replace(".", "_").replace("(", "[").replace(")", "]"), "method", title)


@handles(
    "method_declaration",
    "constructor_declaration",
    "destructor_declaration",
    "operator_declaration",
    "conversion_operator_declaration",
)
def read_method_declaration(cx: CSharpContext, node: Node) -> None:
    body, words = node.child_by_field_name("body"), modifiers(node)
    flags = member_flags(cx, node, flags_of(cx, node), body is not None)
    title, kind, name = _function_names(cx, node, flags)
    parameter_list = node.child_by_field_name("parameters")
    listed = parameters_of(parameter_list)
    distinct = "static" if name == _STATIC_CONSTRUCTOR else squeezed(child(node, "type_parameter_list"))
    distinct += "".join(f"{each.passing}{at + 1}" for at, each in enumerate(listed) if each.passing)
    symbol = member_symbol(cx, title, kind, node, body, flags, ",".join(each.written for each in listed), distinct)
    initializer = child(node, "constructor_initializer")
    if symbol > 0 and initializer is not None:
        cx.outline.parts[symbol].bodies.append(initializer)
    with cx.inside(symbol), cx.function():
        variables = read_type_parameters(cx, node)
        params = bind_parameters(cx, listed)
        attributes = read_attributes(cx, node)
        read_attributes(cx, parameter_list or node)
        _note_entry_points(cx, node, name, words)
        read_type(cx, nth(child(node, "explicit_interface_specifier"), 0))
        result = read_type(cx, node.child_by_field_name("returns") or node.child_by_field_name("type"))
        if name == NEW:
            call_constructor(cx, initializer, title if isinstance(title, Node) else node)
        read_body(cx, body, awaited(result) if "async" in words else result)
    names, key = [each.name for each in variables], overload_key(cx, name, listed, variables)
    spelled = {word for each in listed for word in re.findall(r"\w+", each.written)} if names else set()
    flags |= NEEDS_TYPE_ARGUMENTS * (not spelled.issuperset(names))
    decl = cx.declare(
        name, kind, symbol, result, table=cx.member_table, flags=flags, params=params, type_params=names, key=key
    )
    decl.decorators = attributes
    if listed and "this" in listed[0].words:
        publish_extension(cx, decl, symbol, params[0], params[1:])
    elif cx.extended is not None:
        publish_extension(cx, decl, symbol, cx.extended, params)


@handles("extension_declaration")
def read_extension_declaration(cx: CSharpContext, node: Node) -> None:
    """A block of members for another type."""
    receiver = child(node, "receiver_parameter") or node
    with cx.locals.block():
        read_type_parameters(cx, node)
        cx.extended = Param(identifier(receiver.child_by_field_name("name")), read_stated_type(cx, receiver))
        cx.locals.bind(cx.extended.name, cx.extended.type)
        cx.descend(child(node, "extension_body") or receiver)
        cx.extended = None


def call_constructor(cx: CSharpContext, initializer: Node | None, at: Node) -> None:
    """The constructor that another calls first: the one that it names, or else the base's without arguments."""
    enclosing = cx.enclosing
    if enclosing is None:
        return
    enclosing.has_constructor = True
    callee: Expr = x.Intrinsic(BASE_OF, (cx.this,))
    if child(initializer, "this") is not None:
        callee = x.TypeOf(x.Of(enclosing.named))
    elif initializer is not None and enclosing.first_base is not None:
        callee = enclosing.first_base
    elif initializer is None and enclosing.first_base is None:
        return
    arguments = initializer if initializer is None or initializer.type == "argument_list" else initializer.children[-1]
    read_call(cx, callee, child(initializer, "this", "base") or at, children(arguments), new=True)


def read_primary_constructor(cx: CSharpContext, node: Node, listed: Node, symbol: int) -> None:
    """Its parameters are in scope throughout the type. Those of a record are also its properties."""
    entries, params = parameters_of(listed), []
    is_record = node.type == "record_declaration"
    if is_record:
        cx.outline.note(symbol, ",".join(each.written + "=" * (each.default is not None) for each in entries))
    for at, each in enumerate(entries):
        own = cx.symbol(each.name, "property", each.node) if is_record and each.name is not None else -1
        with cx.inside(own):
            param, value = read_parameter(cx, each)
        params.append(param)
        cx.declare(param.name, "property", own, value, table=cx.member_table, flags=NO_FLAGS if is_record else PRIVATE)
        if is_record:
            cx.declare(positional_member(at), "property", value=value, table=cx.member_table)
    flags = SIGNATURE_UNKNOWN * any(listed.start_byte < each.start < listed.end_byte for each in cx.prepared.branches)
    cx.declare(
        NEW,
        "constructor",
        symbol,
        table=cx.member_table,
        flags=flags,
        params=params,
        key=overload_key(cx, NEW, entries),
    )
    bases = child(node, "base_list")
    arguments = child(bases, "argument_list") or child(child(bases, "primary_constructor_base_type"), "argument_list")
    call_constructor(cx, arguments, node.child_by_field_name("name") or node)


def _note_entry_points(cx: CSharpContext, node: Node, name: str, words: set[str]) -> None:
    if node.type != "method_declaration" or cx.enclosing is None:
        return
    if "static" in words:
        cx.entry_point("function", name)
    before = len(cx.entry_points)
    for attribute, each in attribute_names(node):
        first = nth(child(each, "attribute_argument_list"), 0)
        label = cx.extractor.string(operand(first)) if first is not None else None
        cx.entry_point("decorator", attribute, label=label or name)
    del cx.entry_points[before + 1 :]
    for base in cx.enclosing.base_names if len(cx.entry_points) == before else ():
        cx.entry_point("method", name, base)
        if "public" in words and not words & {"static", "override"}:
            cx.entry_point("method", "*", base, name)
