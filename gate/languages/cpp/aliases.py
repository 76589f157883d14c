"""Other names for things: `typedef`, `using` and concepts.

`typedef Cart *Handle;` declares the type `Handle`, whose values point to a `Cart`. `using shop::Cart;` is an alias.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import TYPE, UNKNOWN, Expr
from gate.facts.file import BINDS, FILE, NEW, NO_FLAGS
from gate.languages.cpp.context import CppContext
from gate.languages.cpp.declarations import (
    add_symbol,
    current_home,
    exclude_from_fingerprints,
    publish,
    share_references,
    shared_specifiers,
    take_template,
)
from gate.languages.cpp.functions import peek_declarator
from gate.languages.cpp.records import declare_forward, define_type, read_stated_type
from gate.languages.cpp.tables import USING
from gate.languages.cpp.types import RECORD_SPECIFIERS, declared_value, read_declarator, read_name
from gate.syntax.nodes import child, nth, text


@handles("type_definition")
def read_type_definition(cx: CppContext, node: Node) -> None:
    """`typedef struct { ... } Cart;` and `typedef struct Cart { ... } Cart;` are one symbol, the struct."""
    stated, declarators = node.child_by_field_name("type"), node.children_by_field_name("declarator")
    if stated is None or not declarators:
        return
    plain = next((each for each in declarators if each.type in ("type_identifier", "primitive_type")), None)
    tag = stated.child_by_field_name("name") if stated.type in RECORD_SPECIFIERS else None
    defines = stated.type in RECORD_SPECIFIERS and stated.child_by_field_name("body") is not None
    first, shared = len(cx.refs), "" if cx.nested else shared_specifiers(cx, node, node)
    if plain is not None and defines and (tag is None or text(tag) == text(plain)):
        base = define_type(cx, stated, node, tag or plain, (), "")
        declarators.remove(plain)
    elif plain is not None and tag is not None and text(tag) == text(plain):
        declare_forward(cx, text(tag), node)
        base = x.Of(x.Name(text(tag), TYPE))
        declarators.remove(plain)
    else:
        with cx.guard(tag is not None and not defines):
            base = read_stated_type(cx, stated, peek_declarator(cx, declarators[0])[0])
        if defines and tag is not None:
            cx.refer(x.Name(text(tag), TYPE), tag)
    refs = [ref for ref in cx.refs[first:] if ref.owner == cx.owner]
    alone = len(node.children_by_field_name("declarator")) == 1
    for each in declarators:
        name = peek_declarator(cx, each)[0]
        if name is not None:
            symbol = add_symbol(cx, name, "type", node if alone else each, None, current_home(cx), part=each)
            cx.outline.note(symbol, shared)
            share_references(cx, refs, symbol)
            with cx.inside(symbol):
                value = declared_value(cx, read_declarator(cx, each, base))
            _declare_type_alias(cx, text(name), symbol, value, ())
    exclude_from_fingerprints(cx, node.start_byte, node.end_byte)


@handles("alias_declaration")
def read_alias_declaration(cx: CppContext, node: Node) -> None:
    whole, template = take_template(cx, node)
    name = node.child_by_field_name("name")
    if name is not None:
        symbol = add_symbol(cx, name, "type", whole, None, current_home(cx))
        with cx.inside(symbol):
            value = cx.field(node, "type")
        _declare_type_alias(cx, text(name), symbol, value, template)


@handles("concept_definition")
def read_concept_definition(cx: CppContext, node: Node) -> None:
    whole, template = take_template(cx, node)
    name, value = node.child_by_field_name("name"), nth(node, -1)
    if name is not None:
        symbol = add_symbol(cx, name, "type", whole, value, current_home(cx))
        with cx.inside(symbol), cx.guard():
            cx.expr(value)
        _declare_type_alias(cx, text(name), symbol, UNKNOWN, template)


def _declare_type_alias(cx: CppContext, name: str, symbol: int, value: Expr, template: Sequence[str]) -> None:
    if cx.nested and cx.record is None:
        cx.locals.bind(name, x.TypeOf(value), declared=True)
        return
    for decl in publish(cx, current_home(cx), name, "type", symbol, value, NO_FLAGS):
        decl.type_params = tuple(template)


@handles("using_declaration")
def read_using_declaration(cx: CppContext, node: Node) -> None:
    named = nth(node, -1)
    if named is None:
        return
    first = len(cx.refs)
    meant = read_name(cx, named)[0]
    name = x.last_name(meant)
    wildcard = child(node, "namespace", "enum") is not None
    if not wildcard and cx.record is None and not cx.is_conditional(node):
        exclude_from_fingerprints(cx, node.start_byte, node.end_byte)
    for ref in cx.refs[first:]:
        ref.kind = BINDS
    if wildcard and (cx.nested or cx.record) and name != "std":
        cx.star(meant, table=current_home(cx).tables[0].table)
    elif wildcard:
        cx.declare(USING, "marker", table=FILE, data=[cx.namespace, *re.findall(r"\w+", text(named))])
    elif cx.record is not None and type(meant) is x.Attr and name == _class_name(meant.base):
        del cx.refs[-1:]
        publish(cx, current_home(cx), NEW, "alias", -1, x.Attr(meant.base, NEW), NO_FLAGS)
    elif name:
        publish(cx, current_home(cx), name, "alias", -1, meant, NO_FLAGS)


def _class_name(expr: Expr) -> str:
    return x.last_name(expr.value if type(expr) is x.TypeOf else expr)
