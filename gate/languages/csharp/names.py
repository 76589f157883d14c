"""Reads C# names, which may be qualified or generic, and the types that are made of them.

`Shop.Box<int>` refers to `Shop` and to its member `Box` with one type parameter, and gives a box of `Int32`.
"""

from __future__ import annotations

from typing import NamedTuple

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import ANY, ARITY, CALLABLE, TYPE, UNKNOWN, VALUE, Expr, Space
from gate.facts.file import USES, RefKind
from gate.languages.csharp import namespaces
from gate.languages.csharp.builtin_types import KEYWORD, generic, nullable, tuple_of
from gate.languages.csharp.context import CSharpContext
from gate.languages.csharp.syntax import identifier
from gate.languages.nominal.declarations import find_type_parameter
from gate.languages.nominal.null_checks import as_tested
from gate.syntax.nodes import child, children, nth, text

_TYPE_NAMES = ("identifier", "generic_name", "qualified_name", "alias_qualified_name", "member_access_expression")


class Named(NamedTuple):
    value: Expr
    type_args: tuple[Expr, ...] = ()


def read_name(cx: CSharpContext, node: Node | None, space: Space, kind: RefKind = USES, suffix: str = "") -> Named:
    """`kind` is that of a reference to a member. `suffix` completes the last name, as `Attribute` does `[Obsolete]`."""
    if node is None:
        return Named(UNKNOWN)
    last: Node | None = node.child_by_field_name("name")
    base: Expr | None = None
    if node.type == "qualified_name":
        base = _read_qualifier(cx, node.child_by_field_name("qualifier"))
    elif node.type == "alias_qualified_name":
        alias = node.child_by_field_name("alias") or node.children[0]
        base = x.Table(namespaces.ROOT) if text(alias) == "global" else x.Name(text(alias), TYPE)
    elif node.type == "member_access_expression":
        base = _read_receiver(cx, node.child_by_field_name("expression") or node.children[0])
    elif node.type == "member_binding_expression":
        base = cx.null_checked
    elif node.type in ("identifier", "generic_name"):
        last = node
    else:
        return Named(cx.expr(node))
    arguments = child(last, "type_argument_list")
    last = nth(last, 0) if arguments is not None else last
    name = identifier(last) + suffix
    if arguments is not None and space != CALLABLE:
        name += f"{ARITY}{1 + sum(each.type == ',' for each in arguments.children)}"
    if base is None and space != TYPE and (known := cx.locals.get(identifier(last))) is not None:
        value = known
    elif base is None and space != CALLABLE and (known := find_type_parameter(cx, name)) is not None:
        value = x.TypeOf(known)
    else:
        value = x.Name(name, space) if base is None else x.Attr(base, name, space)
        cx.refer(value, last or node, USES if base is None else kind)
    return Named(value, tuple([read_type(cx, each) for each in children(arguments)]))


def _read_qualifier(cx: CSharpContext, node: Node | None, space: Space = TYPE) -> Expr:
    value, args = read_name(cx, node, space)
    return x.TypeOf(x.Of(value, args)) if args else value


def _read_receiver(cx: CSharpContext, node: Node) -> Expr:
    if node.type == "predefined_type":
        return x.TypeOf(read_type(cx, node))
    if cx.is_read_ahead(node):
        return UNKNOWN
    return as_tested(cx, node, _read_qualifier(cx, node, ANY))


def read_type(cx: CSharpContext, node: Node | None) -> Expr:
    """A value of the type that `node` names."""
    if node is None or node.type == "implicit_type":
        return UNKNOWN
    if node.type == "predefined_type":
        return KEYWORD.get(text(node), UNKNOWN)
    if node.type in _TYPE_NAMES:
        if text(node) in ("var", "dynamic", "nint", "nuint", "notnull", "unmanaged"):
            return KEYWORD.get(text(node), UNKNOWN)
        named, args = read_name(cx, node, TYPE)
        return named.value if type(named) is x.TypeOf else x.Of(named, args)
    if node.type == "tuple_type":
        items = children(node)
        values = [read_type(cx, item.child_by_field_name("type")) for item in items]
        return tuple_of([text(item.child_by_field_name("name")) for item in items], values)
    inner = node.child_by_field_name("type")
    if inner is None:
        cx.expr(node)
        return UNKNOWN
    value = read_type(cx, inner)
    if node.type == "array_type":
        cx.field(node, "rank")
        return generic("__Array", value)
    return nullable(value) if node.type == "nullable_type" else UNKNOWN if "function" in node.type else value


def read_stated_type(cx: CSharpContext, node: Node) -> Expr:
    """A value of the type that a declaration or a cast states."""
    return read_type(cx, node.child_by_field_name("type"))


@handles("identifier")
def read_identifier(cx: CSharpContext, node: Node) -> Expr:
    if text(node) == "_" and cx.locals.get("_") is None:
        return UNKNOWN
    return as_tested(cx, node, read_name(cx, node, VALUE).value)


@handles("generic_name")
def read_generic_name(cx: CSharpContext, node: Node) -> Expr:
    return read_name(cx, node, CALLABLE).value  # As a value, it is a method that becomes a delegate.


@handles("member_access_expression", "member_binding_expression", "qualified_name", "alias_qualified_name")
def read_member_access_expression(cx: CSharpContext, node: Node) -> Expr:
    space = CALLABLE if child(node.children[-1], "type_argument_list") else VALUE
    return as_tested(cx, node, read_name(cx, node, space).value)


@handles('"this"')
def read_this(cx: CSharpContext, node: Node) -> Expr:
    return cx.this


@handles('"base"')
def read_base(cx: CSharpContext, node: Node) -> Expr:
    return x.Super(cx.this)
