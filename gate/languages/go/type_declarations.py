"""Declares Go's named types, with their fields and the methods of interfaces.

`type Admin struct { User; Level int }` declares `Admin` with the base `User`, and the fields `User` and `Level`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.declarations import read_base
from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import ABSTRACT, EXTENDS, RECEIVER, Kind, Param, Scope
from gate.languages.go import names
from gate.languages.go.context import GoContext
from gate.languages.go.expressions import may_be_named
from gate.languages.go.names import visibility
from gate.languages.go.strings import read_tag
from gate.languages.go.types import (
    NAMED_TYPES,
    bind_type_parameters,
    names_of,
    pointer_to,
    read_signature,
    result_value,
    type_name,
)
from gate.languages.go.variables import value_symbol
from gate.syntax.nodes import children, nth, squeezed, text

_KINDS: dict[str, Kind] = {"struct_type": "struct", "interface_type": "interface"}


@handles("type_spec", "type_alias")
def read_type_spec(cx: GoContext, node: Node) -> None:
    name_node, stated = children(node)[0], children(node)[-1]
    name, is_alias = text(name_node), node.type == "type_alias"
    kind: Kind = "type" if is_alias else _KINDS.get(stated.type, "type")
    symbol = cx.symbol(name_node, kind, node, flags=visibility(name))
    if symbol > 0:
        cx.symbols[symbol].signature = "type " + cx.outline.header(node, None if kind == "type" else stated.children[1])
    else:
        # A type inside a function is no symbol, but its members still need a table.
        cx.local_scope()
        cx.locals.unbind(name)
    table = cx.scope.table if cx.nested else cx.package_table
    members = "" if is_alias else f"{table}.{name}"
    with cx.inside(symbol), cx.locals.block():
        params = bind_type_parameters(cx, node)
        decl = cx.declare(
            name, kind, symbol, table=table, flags=visibility(name), members=members,
            type_params=[param.name for param in params],
        )  # fmt: skip
        if is_alias:
            decl.value = cx.expr(stated)
            if stated.type == "type_identifier":
                cx.declare(names.ALIASES, "marker", table=f"{table}.{text(stated)}", data=[name])
            return
        for at, param in enumerate(params):
            cx.declare(names.constraint_member(at), "variable", value=param.bound, table=members)
        if kind == "struct":
            decl.bases = _declare_fields(cx, stated, name, members)
        elif kind == "interface":
            decl.bases = _declare_methods(cx, stated, name, table)
        else:
            decl.bases = _read_underlying(cx, stated, members)
            decl.data = (text(stated),) if text(stated) in names.BASIC_TYPES else ()


def _read_underlying(cx: GoContext, node: Node, members: str) -> tuple[Expr, ...]:
    """The bases of `type Users []User`, which can be indexed as its slice can. A function type can be called."""
    value = cx.expr(node)
    if type(value) is x.Func:
        cx.declare(names.CALL, "variable", value=value, table=members)
        return ()
    is_basic = value is UNKNOWN or x.last_name(value) in names.BASIC_TYPES
    return () if is_basic else (value,)


def _read_embedded(cx: GoContext, node: Node) -> Expr:
    """An embedded type is a base: it lends its members, and it is part of the outer type's signature."""
    return read_base(cx, EXTENDS, lambda: cx.expr(node))


def _declare_fields(cx: GoContext, struct: Node, owner: str, members: str) -> tuple[Expr, ...]:
    """Declare a struct's fields, and give the types that it embeds. Each of those is a field too."""
    bases, first = [], len(cx.symbols)
    is_padded = False
    for field in children(nth(struct, 0)):
        stated, tag = field.child_by_field_name("type"), field.child_by_field_name("tag")
        decorators = read_tag(cx, tag)
        for own in names_of(field):
            symbol = value_symbol(cx, own, "field", field, [stated, tag])
            is_padded = is_padded or symbol < 0
            with cx.inside(symbol):
                value = cx.expr(stated)
            cx.declare(
                text(own), "field", symbol, value, table=members, flags=visibility(text(own)), decorators=decorators
            )
        if stated is not None and not names_of(field) and (name := text(type_name(stated))):
            bases.append(_read_embedded(cx, stated))
            cx.embedded.setdefault(owner, []).append(name)
            if not cx.nested:
                cx.outline.note(cx.owner, squeezed(stated))  # `*User` is not `User`.
            symbol = cx.symbol(name, "field", field, flags=visibility(name))
            held = pointer_to(bases[-1]) if field.children[0].type == "*" else bases[-1]
            cx.declare(name, "field", symbol, held, table=members, flags=visibility(name), decorators=decorators)
    for symbol in range(first, len(cx.symbols)) if is_padded else ():
        cx.outline.pin(symbol)  # Where `_ [4]byte` stands decides the layout.
    return tuple([base for base in bases if x.last_name(base) not in names.BASIC_TYPES])


def _declare_methods(cx: GoContext, interface: Node, owner: str, table: str) -> tuple[Expr, ...]:
    """Declare an interface's methods, and give the interfaces that it embeds."""
    bases = []
    scope = Scope("", cx.scope, x.Of(x.Attr(x.Table(table), owner)))
    for member in children(interface):
        parts = children(member)
        if member.type == "method_elem":
            flags = ABSTRACT | visibility(text(parts[0]))
            symbol = cx.symbol(parts[0], "method", member, flags=flags)
            with cx.inside(symbol, scope):
                params, results = read_signature(cx, member)
                cx.declare(
                    text(parts[0]), "method", symbol, result_value(results), table=f"{table}.{owner}", flags=flags,
                    params=[Param("", UNKNOWN, RECEIVER), *params],
                )  # fmt: skip
        else:
            bases.append(
                _read_embedded(cx, parts[0]) if len(parts) == 1 and parts[0].type in NAMED_TYPES else cx.expr(member)
            )
    return tuple([base for base in bases if may_be_named(base)])
