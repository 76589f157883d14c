"""Reads traits and `impl` blocks.

`impl Hull for Boat { fn draft(&self) {} }` gives `Boat` the base `Hull` and the method `draft`.
"""

from __future__ import annotations

import re

from tree_sitter import Node

from gate.extract.declarations import read_base
from gate.facts import exprs as x
from gate.facts.exprs import SELF, UNKNOWN, Expr
from gate.facts.file import BASES, CONFORMS, EXTENDS, IMPLEMENTS, SIGNATURE_UNKNOWN, TYPE_KINDS, RefKind, Scope
from gate.languages.language import PRELUDE
from gate.languages.rust import cosmetics, standard, tables
from gate.languages.rust.attributes import Attributes, attributed
from gate.languages.rust.context import MemberBlock, RustContext
from gate.languages.rust.definitions import define, implements_standard, members_table, own_type, publish
from gate.languages.rust.items import has_only_symbols, read_items
from gate.languages.rust.syntax import identifier, invocation_in, type_name, where_clause
from gate.languages.rust.type_parameters import bind_generics
from gate.languages.rust.types import read_type
from gate.syntax.nodes import children, nth, text

_GENERIC_OVER = {"Iterator": "Item", "IntoIterator": "Item", "Future": "Output", "IntoFuture": "Output"}
"""The prelude declares these traits with their associated type as a parameter."""


def read_trait(cx: RustContext, node: Node, attributes: Attributes) -> None:
    name, body = identifier(node.child_by_field_name("name")), node.child_by_field_name("body")
    symbol = define(cx, node, "trait", attributes, body)
    table = members_table(cx, name)
    with cx.inside(symbol), cx.locals.block():
        cx.bind_type(SELF, x.Var(SELF))
        type_params = bind_generics(cx, node)
        decl = publish(cx, node, "trait", attributes, symbol, UNKNOWN)
        decl.members, decl.type_params = table, tuple(type_params)
        decl.bases = tuple(_read_supertraits(cx, name, node))
        this = x.Var(SELF, own_type(cx, name, type_params))
        cx.bind_type(SELF, this)
        if attributes.is_macro:
            cx.leave_open(table)
        block = MemberBlock(table, is_trait=True, flags=SIGNATURE_UNKNOWN * attributes.is_macro)
        _read_members(cx, body, block, Scope("", cx.scope, this))
    for member in children(body):
        if member.type.startswith("function") and cx.dialect != PRELUDE:
            method = identifier(member.child_by_field_name("name"))
            cx.declare(method, "marker", table=tables.TRAIT_METHODS, data=[name]).scope = Scope("")


def _read_supertraits(cx: RustContext, name: str, node: Node) -> list[Expr]:
    lists = [node.child_by_field_name("bounds")]
    lists += [each.child_by_field_name("bounds") for each in children(where_clause(node)) if text(nth(each, 0)) == SELF]
    bases = []
    for bound in [each for bounds in lists for each in children(bounds)]:
        value = _read_supertype(cx, bound, EXTENDS)
        if type_name(bound) in standard.TRAITS or type_name(bound) == "Iterator":
            implements_standard(cx, name, type_name(bound))
        if value is not UNKNOWN and type_name(bound) not in standard.MARKERS:
            bases.append(value)
    return bases


def read_impl(cx: RustContext, node: Node, attributes: Attributes) -> None:
    subject, trait, body = (node.child_by_field_name(name) for name in ("type", "trait", "body"))
    name = type_name(subject)
    within = ".".join(filter(None, (cx.symbols[cx.owner].qualified, name)))
    owner = _type_symbol(cx, within) if not cx.nested else -1
    header = [child for child in node.children if child != body]
    notes = [" ".join(filter(None, map(cosmetics.token_text, [*attributes.nodes, *header])))]
    if has_only_symbols(body) and not cx.nested:
        # The header goes with each member, so that a new block changes neither its file nor its type.
        cx.stand_ins[node.id] = children(body)
        cx.stand_ins |= dict.fromkeys([each.id for each in attributes.nodes], ())
    elif trait is not None and owner > 0 and not children(body):
        for each in (node, *attributes.nodes):
            cx.outline.attach(owner, each)
    with cx.inside(owner), cx.locals.block():
        type_params = bind_generics(cx, node)
        this = read_type(cx, subject)
        cx.bind_type(SELF, this)
        contract = _read_supertype(cx, trait, IMPLEMENTS) if trait is not None else None
        _bind_associated_types(cx, body)
        table = tables.impl_table(name)
        is_generic = all(
            identifier(each) in type_params or each.type == "lifetime" for each in _type_argument_nodes(subject)
        )
        is_plain = is_generic and subject is not None and subject.type != "reference_type"
        distinct = [_spelling_in_id(trait), "" if is_plain else _spelling_in_id(subject)]
        block = MemberBlock(
            table,
            within=within,
            node=node,
            receiver=this,
            type_params=type_params,
            distinct=",".join(filter(None, distinct)),
            notes=notes,
            flags=SIGNATURE_UNKNOWN * attributes.is_macro,
        )
        if name in type_params:
            # `impl<T: Display> Shout for T` names no type, so its members are kept under the trait.
            block.table = f"rust blanket|{type_name(trait)}"
        if attributes.is_macro:
            cx.leave_open(table)
        # `impl !Send for Boat` implements nothing.
        if contract is not None and not any(child.type == "!" for child in header):
            _declare_implementation(cx, node, block, contract, attributes)
        _read_members(cx, body, block, Scope("", cx.scope, this, contract))


def _type_symbol(cx: RustContext, qualified: str) -> int:
    """The symbol of a type that this file defines, or -1."""
    for at in range(cx.symbols_searched, len(cx.symbols)):
        if cx.symbols[at].kind in TYPE_KINDS:
            cx.type_symbols.setdefault(cx.symbols[at].qualified, at)
    cx.symbols_searched = len(cx.symbols)
    return cx.type_symbols.get(qualified, -1)


def _bind_associated_types(cx: RustContext, body: Node | None) -> None:
    """Inside an `impl`, `Self::Name` is this block's own, whatever other traits call theirs."""
    for member in children(body):
        if member.type == "type_item" and member.child_by_field_name("type_parameters") is None:
            with cx.without_references():
                value = read_type(cx, member.child_by_field_name("type"))
            cx.bind_type(f"{SELF}::{identifier(member.child_by_field_name('name'))}", value)


def _declare_implementation(
    cx: RustContext, node: Node, block: MemberBlock, contract: Expr, attributes: Attributes
) -> None:
    """Record what `impl Trait for Type` owes the trait, and what it gives the type."""
    subject, members = node.child_by_field_name("type"), children(node.child_by_field_name("body"))
    name, trait, this = type_name(subject), type_name(node.child_by_field_name("trait")), block.receiver or UNKNOWN
    if not attributes.is_macro and not any(invocation_in(member) for member in members):
        listed = attributed(node.child_by_field_name("body"))
        names = tuple([identifier(member.child_by_field_name("name")) for member, _ in listed])
        cx.refer(
            x.TupleOf((this, contract, x.Shape(names, tuple([_arity_of(*each) for each in listed])))), node, CONFORMS
        )
    if name in block.type_params:
        bound = this.bound if type(this) is x.Var else UNKNOWN
        bounds = bound.options if type(bound) is x.Either else (bound,)
        # `impl<T: Hull> Hull for &T` only passes on what `T` has already.
        if x.last_name(contract) not in map(x.last_name, bounds):
            cx.declare(trait, "marker", value=contract, table=tables.BLANKETS, bases=bounds, data=[block.table, name])
        return
    if trait in standard.TRAITS or trait == "Iterator":
        implements_standard(cx, name, trait)
    if trait in _GENERIC_OVER and type(contract) is x.Of:
        contract = x.Of(contract.type, (cx.local_type(f"{SELF}::{_GENERIC_OVER[trait]}") or UNKNOWN,))
    as_base = tables.AS_KNOWN_BASE if trait in standard.TRAITS else tables.AS_BASE
    base = contract if cx.dialect == PRELUDE else x.Intrinsic(as_base, (contract, this))
    cx.declare(BASES, "marker", value=contract, table=block.table, bases=[base], receiver=this)


def _read_supertype(cx: RustContext, node: Node | None, kind: RefKind) -> Expr:
    """Read a trait after `impl` or `trait Name:`, and make the reference to it one of `kind`."""
    return read_base(cx, kind, lambda: read_type(cx, node))


def _read_members(cx: RustContext, body: Node | None, block: MemberBlock, scope: Scope) -> None:
    outer, cx.member_block = cx.member_block, block
    with cx.inside(scope=scope):
        read_items(cx, body)
    cx.member_block = outer


def _type_argument_nodes(type_: Node | None) -> list[Node]:
    return children(type_.child_by_field_name("type_arguments")) if type_ is not None else []


def _arity_of(member: Node, attributes: Attributes) -> Expr:
    """A function with as many parameters as a method has, where that is certain."""
    params = attributed(member.child_by_field_name("parameters"))
    if member.type != "function_item" or attributes.is_macro or attributes.is_conditional:
        return UNKNOWN
    return UNKNOWN if any(each.nodes for _, each in params) else x.Func((UNKNOWN,) * len(params), UNKNOWN)


def _spelling_in_id(node: Node | None) -> str:
    """A type as it stands in an id: without module paths, lifetimes and spaces."""
    spelled = re.sub(r"(:: )?(\w+ :: )+|' \w+|[()]", "", cosmetics.token_text(node))
    return spelled.replace(" ", "").replace(",", "").replace("<>", "")
