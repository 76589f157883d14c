"""Reads `macro_rules!`, and the macros that are invoked where an item can stand.

`lazy_static! { static ref PORT: u16 = 1; }` declares `PORT`. An unknown macro may declare any name in its module.
"""

from __future__ import annotations

import re

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN
from gate.facts.file import EXPORTED, REST, SIGNATURE_UNKNOWN, Param
from gate.languages.rust import cosmetics, standard, tables, tokens
from gate.languages.rust.attributes import Attributes
from gate.languages.rust.context import FILE_START, RustContext
from gate.languages.rust.decorators import decorators_of
from gate.languages.rust.definitions import define
from gate.languages.rust.items import has_only_symbols, holds_statics, read_items
from gate.languages.rust.macros import invoke_macro, read_expansion, read_tokens
from gate.languages.rust.syntax import identifier, invocation_in, macro_arguments, macro_name
from gate.syntax.nodes import children, text


def read_macro_rules(cx: RustContext, node: Node, attributes: Attributes) -> None:
    rules = [rule for rule in children(node) if rule.type == "macro_rule"]
    symbol = define(cx, node, "macro", attributes, rules[0] if rules else None, "macro")
    if symbol > 0:
        cx.outline.parts[symbol].bodies += rules[1:]
    flags = SIGNATURE_UNKNOWN | EXPORTED * attributes.has("macro_export")
    name = identifier(node.child_by_field_name("name"))
    decl = cx.declare(name, "macro", symbol, table=tables.MACROS, flags=flags, params=[Param("", UNKNOWN, REST)])
    decl.decorators = decorators_of(cx, attributes)
    with cx.inside(symbol), cx.guard(), cx.function():
        for body in [body for rule in rules for body in rule.children_by_field_name("right")]:
            # The value starts as unknown and stays open: what a macro gives may depend on its arguments.
            decl.value = x.either(decl.value, read_expansion(cx, body))
            if re.search(r"\bimpl\b", text(body)):
                _leave_named_types_open(cx, body)


def read_item_macro(cx: RustContext, statement: Node, attributes: Attributes) -> None:
    """Read a macro's tokens as items if they parse as such, each branch of a `cfg_if!` apart."""
    node = invocation_in(statement)
    if node is None or (tree := macro_arguments(node)) is None:
        return
    name = macro_name(node)
    invoke_macro(cx, node)
    trees = tokens.branches(tree) or [tree]
    parsed = [tokens.as_items(cx.source, each) if cx.origin == FILE_START else None for each in trees]
    outer, around = cx.wrapping_macro, cx.conditions
    if outer in ("", "cfg_if") or holds_statics(name):
        cx.wrapping_macro = name
    for each, items in zip(trees, parsed, strict=True):
        # A branch of `cfg_if!` depends on every condition before it.
        before = [part for part in tree.children[1:] if part.end_byte <= each.start_byte and part not in trees]
        stated = [*attributes.nodes, node.children[0], *[part for part in before if not part.is_extra]]
        cx.conditions = (*around, " ".join(map(cosmetics.token_text, stated)))
        with cx.guard(name not in ("lazy_static", "thread_local")):
            if items is None:
                read_tokens(cx, each)
            else:
                cx.stand_ins[each.id] = children(items)
                read_items(cx, items)
    cx.wrapping_macro, cx.conditions = outer, around
    if trees == [tree] and parsed[0] is not None:
        label = [] if has_only_symbols(parsed[0]) and not cx.nested else node.children[:1]
        cx.stand_ins[statement.id] = [*label, *children(parsed[0])]
    elif any(parsed):
        cx.stand_ins[node.id] = node.children
    if name not in standard.TRANSPARENT_MACROS or (None in parsed and name != "compile_error"):
        cx.leave_open(cx.member_block.table if cx.member_block else None)
        if not all(parsed):
            _leave_named_types_open(cx, tree)


def _leave_named_types_open(cx: RustContext, tree: Node) -> None:
    """A macro may give members to any type that it names."""
    for name in sorted(tokens.capitalised(tree)):
        cx.leave_open(tables.impl_table(name))
