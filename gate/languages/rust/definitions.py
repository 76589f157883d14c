"""What every named item needs: `define` makes its symbol, and `publish` its declaration.

For `fn sail()` in `impl Boat`, the symbol is `Boat.sail`, and it is declared in the extension table of `Boat`.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import TYPE, UNKNOWN, Expr
from gate.facts.file import (
    BINDS,
    CONDITIONAL,
    NO_FLAGS,
    SIGNATURE_UNKNOWN,
    STATIC,
    TEST,
    Decl,
    Flags,
    Kind,
    Scope,
)
from gate.languages.rust import cosmetics, standard, tables
from gate.languages.rust.attributes import Attributes, attribute_name
from gate.languages.rust.context import RustContext
from gate.languages.rust.decorators import decorators_of
from gate.languages.rust.syntax import identifier, visibility


def define(
    cx: RustContext, node: Node, kind: Kind, attributes: Attributes, body: Node | None, distinct: str = ""
) -> int:
    """Make a symbol of a named item."""
    name, block = node.child_by_field_name("name"), cx.member_block
    if name is None:
        return -1
    flags = TEST * (attributes.is_test or cx.in_tests)
    within = block.within if block else None
    distinct = block.distinct if block and block.distinct else distinct
    symbol = cx.symbol(name, kind, node, body, flags=flags, distinct=distinct, within=within)
    _attach_attributes(cx, symbol, attributes)
    notes = [*(block.notes if block else ()), *cx.conditions]
    notes += cosmetics.derives(attributes) if attributes.derives else ()
    if node.type in ("struct_item", "enum_variant") and node.child_by_field_name("body") is None:
        notes.append("unit")  # `struct A;` is also a value, and `struct A {}` is not.
    for note in notes if symbol > 0 else ():
        # Notes are sorted, and `#[cfg(unix)] fn f` and `#[cfg(windows)] fn f` are one symbol: number them.
        cx.outline.note(symbol, f"{len(cx.outline.parts[symbol].names)} {note}")
    if cx.wrapping_macro not in ("", *standard.TRANSPARENT_MACROS):
        cx.outline.in_sequence(symbol, cx.wrapping_macro)
    return symbol


def _attach_attributes(cx: RustContext, symbol: int, attributes: Attributes) -> None:
    """Attributes are part of a signature. Derives are noted one by one instead, since their order is cosmetic."""
    for each in attributes.nodes if symbol > 0 else ():
        if attribute_name(each) == "derive":
            cx.outline.ignore(each)
        else:
            cx.outline.attach(symbol, each)


def publish(
    cx: RustContext, node: Node, kind: Kind, attributes: Attributes, symbol: int, value: Expr, flags: Flags = NO_FLAGS
) -> Decl:
    """Declare an item in its module, or a member in its trait or for its type."""
    name, block = identifier(node.child_by_field_name("name")), cx.member_block
    # A macro may change the parameters of what it wraps, and its visibility.
    is_wrapped = cx.wrapping_macro not in ("", *standard.TRANSPARENT_MACROS)
    flags |= SIGNATURE_UNKNOWN * is_wrapped | CONDITIONAL * bool(cx.guarded or cx.conditions or attributes.has("cfg"))
    decorators = decorators_of(cx, attributes)
    if block is None:
        flags |= visibility(node) * (not is_wrapped)
        return cx.declare(name, kind, symbol, value, flags=flags, decorators=decorators)
    if cx.scope.contract is not None and (named := node.child_by_field_name("name")) is not None:
        # The trait must still have this member.
        with cx.inside(symbol):
            cx.refer(x.Attr(x.TypeOf(cx.scope.contract), name), named, BINDS)
    flags |= block.flags | (NO_FLAGS if block.is_trait else STATIC)
    if not block.is_trait and cx.scope.contract is None and not is_wrapped:
        flags |= visibility(node)
    return cx.declare(
        name, kind, symbol, value, table=block.table, flags=flags, receiver=block.receiver, key=block.distinct,
        decorators=decorators,
    )  # fmt: skip


def members_table(cx: RustContext, name: str) -> str:
    return f"{cx.scope.table}.{name}"


def own_type(cx: RustContext, name: str, type_params: Sequence[str]) -> Expr:
    """A value of the type that is being declared."""
    args = tuple([cx.local_type(param) or UNKNOWN for param in type_params])
    return x.Of(x.Attr(x.Table(cx.scope.table), name, TYPE), args)


def implements_standard(cx: RustContext, name: str, trait: str) -> None:
    """Record that a type derives or implements a well-known trait, if that gives it members."""
    if standard.TRAITS.get(trait, True):
        cx.declare(trait, "marker", table=tables.standard_traits_table(name)).scope = Scope("")
