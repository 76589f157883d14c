"""Declares C# types and delegates, with the members that the compiler adds.

`record Point(int X);` publishes `Point`, its property `X`, a constructor and `Deconstruct`.
"""

from __future__ import annotations

from typing import NamedTuple

from tree_sitter import Node

from gate.extract.declarations import read_base, this_of
from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import ARITY, TYPE, UNKNOWN, Expr, builtin
from gate.facts.file import (
    ABSTRACT,
    CONFORMS,
    EXTENDS,
    FILE,
    INTERNAL,
    NEW,
    PRIVATE,
    STATIC,
    Flags,
    Kind,
    Scope,
)
from gate.languages.csharp import namespaces
from gate.languages.csharp.context import CSharpContext, EnclosingType
from gate.languages.csharp.flags import PARTIAL, VALUE_TYPE
from gate.languages.csharp.functions import read_attributes, read_parameter, read_type_parameters
from gate.languages.csharp.members import attribute_names, flags_of, member_symbol
from gate.languages.csharp.methods import call_constructor, read_primary_constructor
from gate.languages.csharp.names import read_stated_type, read_type
from gate.languages.csharp.syntax import identifier, modifiers, parameters_of
from gate.languages.nominal.declarations import ANY_ARGUMENTS, publish_bounds
from gate.syntax.nodes import child, children, squeezed, text

_KINDS: dict[str, Kind] = {
    "class_declaration": "class",
    "struct_declaration": "struct",
    "interface_declaration": "interface",
    "record_declaration": "record",
    "enum_declaration": "enum",
}
_INERT_ATTRIBUTES = frozenset(
    {"Obsolete", "Serializable", "NonSerialized", "Flags", "Pure", "MethodImpl", "SuppressMessage", "EditorBrowsable"}
    | {"DebuggerDisplay", "DebuggerStepThrough", "DebuggerBrowsable", "ExcludeFromCodeCoverage", "StructLayout"}
    | {"Fact", "Theory", "InlineData", "MemberData", "Test", "TestCase", "TestFixture", "TestClass", "TestMethod"}
    | {"Conditional", "ThreadStatic", "CLSCompliant", "Description", "MemberNotNull", "NotNullIfNotNull"}
)
"""Any other attribute in a partial type may make a source generator add members."""


class _Place(NamedTuple):
    symbol: int
    table: str
    name: str
    """With its number of type parameters, if it has any."""
    members: str
    """The table of its members."""


def _place_type(cx: CSharpContext, node: Node, kind: Kind, flags: Flags) -> _Place:
    """Make a type's symbol, and say where it and its members are published."""
    name_node, listed = node.child_by_field_name("name") or node, child(node, "type_parameter_list")
    name = identifier(name_node) + (f"{ARITY}{len(children(listed))}" if listed is not None else "")
    table = cx.enclosing.members if cx.enclosing is not None else cx.scope.table
    outer = (
        cx.enclosing.members.removeprefix(FILE).removeprefix(namespaces.PARTIAL_TYPES) if cx.enclosing else cx.namespace
    )
    members = (namespaces.PARTIAL_TYPES if flags & PARTIAL else FILE) + f"{outer}.{name}"
    distinct = ",".join(filter(None, (squeezed(listed), _namesake_namespace(cx, name_node))))
    symbol = member_symbol(cx, name_node, kind, node, node.child_by_field_name("body"), flags, "", distinct)
    return _Place(symbol, table, name, members)


def _namesake_namespace(cx: CSharpContext, name: Node) -> str:
    """The namespace of a top-level type, if another namespace of this file has had a type of its name."""
    if cx.enclosing is not None:
        return ""
    return cx.namespace if cx.first_namespace.setdefault(text(name), cx.namespace) != cx.namespace else ""


@handles("class_declaration", "struct_declaration", "interface_declaration", "record_declaration", "enum_declaration")
def read_type_declaration(cx: CSharpContext, node: Node) -> None:
    kind, words, body = _KINDS[node.type], modifiers(node), node.child_by_field_name("body")
    is_value = kind in ("struct", "enum") or "struct" in words
    flags = flags_of(cx, node, INTERNAL if cx.enclosing is None else PRIVATE) | STATIC | PARTIAL * ("partial" in words)
    flags |= ABSTRACT * (kind == "interface") | VALUE_TYPE * is_value
    symbol, table, name, members = _place_type(cx, node, kind, flags)
    header = node.child_by_field_name("name") or node
    with cx.inside(symbol), cx.locals.block():
        variables = publish_bounds(cx, read_type_parameters(cx, node), members)
        stated = [each for each in children(child(node, "base_list")) if each.type != "argument_list"]
        bases = [_read_supertype(cx, each) for each in stated] if kind != "enum" else []
        first = bases[0].type if bases and type(bases[0]) is x.Of and not is_value else None
        enclosing = EnclosingType(
            kind, members, x.Attr(x.Table(table), name, TYPE), [x.last_name(each) for each in bases], first
        )
        decl = cx.declare(
            name, kind, symbol, table=table, flags=flags, members=members,
            bases=[builtin("Enum")] if kind == "enum" else bases, type_params=[each.name for each in variables],
        )  # fmt: skip
        if _may_gain_members(cx, node, flags):
            cx.leave_open(members)
        outer, cx.enclosing = cx.enclosing, enclosing
        with cx.inside(scope=Scope("", cx.scope, this_of(table, name, variables))):
            decl.decorators = read_attributes(cx, node)
            if (listed := child(node, "parameter_list")) is not None:
                read_primary_constructor(cx, node, listed, symbol)
            for member in children(body):
                cx.expr(member)
            _declare_implicit_members(cx, kind, is_value)
            if not enclosing.has_constructor and kind != "interface" and not flags & PARTIAL:
                call_constructor(cx, None, header)
            if bases and not flags & ABSTRACT:
                with cx.guard(
                    any(header.end_byte < each.start < (body or node).start_byte for each in cx.prepared.branches)
                ):
                    cx.refer(x.TupleOf((cx.this, UNKNOWN)), header, CONFORMS)
        cx.enclosing = outer


def _read_supertype(cx: CSharpContext, node: Node) -> Expr:
    read = read_stated_type if node.type == "primary_constructor_base_type" else read_type
    return read_base(cx, EXTENDS, lambda: read(cx, node))


def _may_gain_members(cx: CSharpContext, node: Node, flags: Flags) -> bool:
    """Whether a branch of an `#if` that was not read, or a source generator, may add members to a type."""
    members = children(node.child_by_field_name("body"))
    for start, _ in cx.prepared.hidden:
        inner = [body for each in members if (body := each.child_by_field_name("body")) is not None]
        if node.start_byte < start < node.end_byte and not any(b.start_byte < start < b.end_byte for b in inner):
            return True
    used = {name for each in (node, *members) for name, _ in attribute_names(each)} if flags & PARTIAL else set()
    return not used <= _INERT_ATTRIBUTES


def _declare_implicit_members(cx: CSharpContext, kind: Kind, is_value: bool) -> None:
    if is_value:
        cx.declare(NEW, "constructor", table=cx.member_table)
    if kind == "record":
        for name in ("Deconstruct", "PrintMembers"):
            cx.declare(name, "method", table=cx.member_table, params=ANY_ARGUMENTS, key="...")
        cx.declare("EqualityContract", "property", table=cx.member_table)


@handles("delegate_declaration")
def read_delegate_declaration(cx: CSharpContext, node: Node) -> None:
    flags = flags_of(cx, node, INTERNAL if cx.enclosing is None else PRIVATE) | STATIC
    symbol, table, name, members = _place_type(cx, node, "type", flags)
    with cx.inside(symbol), cx.locals.block():
        attributes = read_attributes(cx, node)
        names = [each.name for each in read_type_parameters(cx, node)]
        bases = [builtin("Delegate")]
        decl = cx.declare(
            name, "type", symbol, table=table, flags=flags, members=members, bases=bases, type_params=names
        )
        decl.decorators = attributes
        result = read_stated_type(cx, node)
        params = [read_parameter(cx, each).param for each in parameters_of(node.child_by_field_name("parameters"))]
        cx.declare("Invoke", "method", symbol, result, table=members, params=params)
