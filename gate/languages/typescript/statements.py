"""Reads blocks and control flow, and keeps the scopes of local variables.

In `{ use(a); const a = 1 }`, both `a` are the local, and neither refers to an `a` of the module.
"""

from __future__ import annotations

import re

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN
from gate.facts.file import EntryPoint
from gate.languages.typescript.conditions import read_condition
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.declarations import new_table
from gate.languages.typescript.patterns import store
from gate.languages.typescript.syntax import bound_names
from gate.languages.typescript.values import awaited, part_of, type_local
from gate.syntax.nodes import children, text

_DECLARES_A_TYPE = frozenset(
    {"class_declaration", "abstract_class_declaration", "enum_declaration"}
    | {"interface_declaration", "type_alias_declaration"}
)
_RUN_AS_MAIN = re.compile(
    r"require\.main\s*===?\s*module|module\s*===?\s*require\.main|import\.meta\.main|!module\.parent"
)


def hoist(cx: TypeScriptContext, block: Node) -> None:
    """A block's names hide outer ones from its first line on."""
    for statement in block.named_children:
        kind = statement.type
        if kind == "lexical_declaration":
            _bind_declared_names(cx, statement)
        elif kind in _DECLARES_A_TYPE:
            name = text(statement.child_by_field_name("name"))
            value = x.Attr(x.Table(new_table(cx)), name)
            cx.locals.bind(type_local(name), value)
            if kind not in ("interface_declaration", "type_alias_declaration"):
                cx.locals.bind(name, value, declared=True)
        elif kind.endswith("function_declaration") and cx.nested:
            cx.locals.bind(text(statement.child_by_field_name("name")))
        elif kind in ("switch_case", "switch_default"):
            hoist(cx, statement)


def _bind_declared_names(cx: TypeScriptContext, declaration: Node) -> None:
    for declarator in children(declaration):
        for name in bound_names(declarator.child_by_field_name("name")):
            cx.locals.bind(text(name))


@handles("statement_block", "switch_body", "for_statement")
def read_statement_block(cx: TypeScriptContext, node: Node) -> None:
    with cx.locals.block(), cx.locals.branch():
        hoist(cx, node)
        cx.descend(node)


@handles("if_statement")
def read_if_statement(cx: TypeScriptContext, node: Node) -> None:
    test = node.child_by_field_name("condition")
    if not cx.nested and _RUN_AS_MAIN.search(text(test)):
        cx.entry_points.append(EntryPoint("main", "", 0, cx.scope))
    read_condition(cx, test)
    with cx.locals.branch():
        cx.field(node, "consequence")
        cx.field(node, "alternative")


@handles("while_statement")
def read_while_statement(cx: TypeScriptContext, node: Node) -> None:
    read_condition(cx, node.child_by_field_name("condition"))
    with cx.locals.branch():
        cx.field(node, "body")


@handles("switch_case")
def read_switch_case(cx: TypeScriptContext, node: Node) -> None:
    with cx.locals.branch():
        read_condition(cx, node.child_by_field_name("value"))
        for statement in node.children_by_field_name("body"):
            cx.expr(statement)


@handles("for_in_statement")
def read_for_in_statement(cx: TypeScriptContext, node: Node) -> None:
    items = cx.field(node, "right")
    item = awaited(part_of(items)) if text(node.child_by_field_name("operator")) == "of" else UNKNOWN
    with cx.locals.block(), cx.locals.branch():
        store(
            cx, node.child_by_field_name("left"), item, "inferred" if node.child_by_field_name("kind") else "assigned"
        )
        cx.field(node, "body")


@handles("try_statement")
def read_try_statement(cx: TypeScriptContext, node: Node) -> None:
    """A module that is loaded inside `try` is allowed to be absent."""
    first = len(cx.refs)
    cx.field(node, "body")
    for ref in cx.refs[first:] if node.child_by_field_name("handler") is not None else ():
        ref.guarded |= type(ref.expr) is x.Module
    cx.field(node, "handler")
    cx.field(node, "finalizer")


@handles("catch_clause")
def read_catch_clause(cx: TypeScriptContext, node: Node) -> None:
    with cx.locals.block():
        store(cx, node.child_by_field_name("parameter"), cx.field(node, "type"), "inferred")
        cx.field(node, "body")
