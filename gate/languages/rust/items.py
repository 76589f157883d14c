"""Walks the items of a module, trait, `impl` or block, and hands each to its reader with its attributes.

For `#[cfg(unix)] fn open() {}`, the reader of functions runs under a guard, since not every build has the item.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts.exprs import UNKNOWN, Expr
from gate.languages.rust import module_effects
from gate.languages.rust.attributes import Attributes, attributed
from gate.languages.rust.context import FILE_START, ImportItem, RustContext
from gate.languages.rust.syntax import invocation_in, macro_name
from gate.syntax.nodes import children, nth, text

_IMPORTS = frozenset({"use_declaration", "extern_crate_declaration"})
_ITEMS = _IMPORTS | {
    "associated_type", "const_item", "enum_item", "foreign_mod_item", "function_item", "function_signature_item",
    "impl_item", "macro_definition", "mod_item", "static_item", "struct_item", "trait_item", "type_item", "union_item",
}  # fmt: skip


def holds_statics(macro: str) -> bool:
    return macro.endswith(("thread_local", "lazy_static"))


def has_only_symbols(body: Node | None) -> bool:
    """Whether all that a block holds has a fingerprint of its own, which can take over the block's header."""
    items = [each for each in children(body) if each.type not in ("attribute_item", "empty_statement")]
    return bool(items) and all(
        each.type in _ITEMS and text(each.child_by_field_name("name")) not in ("", "_") for each in items
    )


def _is_item(statement: Node) -> bool:
    if statement.type in _ITEMS:
        return True
    invocation = invocation_in(statement)
    return invocation is not None and holds_statics(macro_name(invocation))


def read_items(cx: RustContext, container: Node | None) -> None:
    """`impl` blocks come last: one belongs to its type's symbol, and the type may stand below it."""
    items = attributed(container)
    module_effects.promise_declarations(cx, items)
    for node, attributes in sorted(items, key=lambda each: each[0].type == "impl_item"):
        _read_item(cx, node, attributes)


def _read_item(cx: RustContext, node: Node, attributes: Attributes) -> None:
    outer, cx.in_tests = cx.in_tests, cx.in_tests or attributes.is_test
    with cx.guard(attributes.is_conditional):
        if node.type in _ITEMS:
            cx.item_readers[node.type](cx, node, attributes)
            # An attribute macro may declare more items beside its own.
            if attributes.is_macro and not attributes.is_test and cx.member_block is None and not attributes.derives:
                cx.leave_open()
        elif invocation_in(node) is not None:
            cx.item_readers["macro_invocation"](cx, node, attributes)
        elif node.is_error:
            read_items(cx, node)
    if node.type in _IMPORTS:
        note_import(cx, node, attributes)
    cx.in_tests = outer


def note_import(cx: RustContext, node: Node, attributes: Attributes) -> None:
    """Leave an import out of the fingerprints. `fingerprints.py` puts back what of it is more than a name."""
    if cx.origin == FILE_START:
        cx.imports.append(ImportItem(cx.owner, node, attributes, cx.conditions))
        for each in (node, *attributes.nodes):
            cx.outline.ignore(each)


@handles("block")
def read_block(cx: RustContext, node: Node) -> Expr:
    """A block's items are read first, since a statement may use one that is declared below it."""
    statements = attributed(node)
    value: Expr = UNKNOWN
    with cx.locals.block(), cx.inside():
        items = [each for each in statements if _is_item(each[0])]
        if items:
            cx.local_scope()
            cx.nested += 1
            for item, attributes in items:
                _read_item(cx, item, attributes)
            cx.nested -= 1
        for statement, attributes in statements:
            if not items or not _is_item(statement):
                is_tail = statement.type == "expression_statement" and statement.children[-1].type != ";"
                with cx.guard(attributes.is_conditional):
                    value = cx.expr(nth(statement, 0) if is_tail else statement)
    # The value of `{ struct Local; Local }` names something that cannot be looked up outside the block.
    return UNKNOWN if items else value
