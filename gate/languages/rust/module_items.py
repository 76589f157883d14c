"""Reads a file, its `mod` items and its `extern` blocks.

`mod dock;` declares `dock` as the module of another file, and `mod dock { .. }` as one with a table in this file.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.file import EXPORTED, IMPORTS, TEST
from gate.languages.rust import cosmetics, tables
from gate.languages.rust.attributes import Attributes
from gate.languages.rust.context import RustContext
from gate.languages.rust.definitions import define, publish
from gate.languages.rust.items import has_only_symbols, note_import, read_items
from gate.languages.rust.syntax import identifier
from gate.syntax.nodes import children


def read_file(cx: RustContext) -> None:
    with cx.locals.block():
        _read_module_body(cx, cx.root)


def read_mod(cx: RustContext, node: Node, attributes: Attributes) -> None:
    name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    if name is None:
        return
    if body is None:
        files = [x.Module(path, tables.AT_PATH) for path in attributes.paths()]
        if not attributes.has("path"):
            files.append(x.Module(identifier(name), tables.CHILD))
        for file in files:
            with cx.guard(len(files) > 1 or attributes.is_macro):
                publish(cx, node, "module", attributes, -1, cx.refer(file, name, IMPORTS), EXPORTED)
        note_import(cx, node, attributes)
        return
    symbol = define(cx, node, "module", attributes, body)
    table = tables.inline_table(cx.scope.table, identifier(name))
    publish(cx, node, "module", attributes, symbol, x.Module(table, tables.INLINE))
    # Under `#[path]`, the files of its children are elsewhere.
    with cx.inside(symbol, tables.module_scope(table)), cx.guard(attributes.has("path")):
        if attributes.is_macro:
            cx.leave_open()
        _read_module_body(cx, body)


def _read_module_body(cx: RustContext, body: Node) -> None:
    inner = Attributes([child for child in body.named_children if child.type == "inner_attribute_item"])
    outer, cx.in_tests = cx.in_tests, cx.in_tests or inner.is_test
    cx.symbols[cx.owner].flags |= TEST * inner.is_test
    with cx.guard(inner.is_conditional):
        read_items(cx, body)
    cx.in_tests = outer


def read_extern_block(cx: RustContext, node: Node, attributes: Attributes) -> None:
    body, outer = node.child_by_field_name("body"), cx.conditions
    header = [cosmetics.token_text(each) for each in (*attributes.nodes, *node.children) if each != body]
    # `extern {` and `extern "C" {` are the same. `token_text` gives a string without its closing quote.
    cx.conditions += (" ".join(header).removesuffix(' "C'),)
    if has_only_symbols(body) and not cx.nested:
        cx.stand_ins[node.id] = children(body)
    read_items(cx, body)
    cx.conditions = outer
