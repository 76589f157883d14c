"""Namespaces and `extern "C"`. Neither is a symbol.

`namespace shop { int total(); }` declares `total` in the table `cpp|shop`, which all files share.
"""

from __future__ import annotations

import re

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import TYPE, UNKNOWN, Expr
from gate.facts.file import FILE, NO_FLAGS, SHARED, Scope
from gate.languages.cpp.context import CppContext, NamespaceBody
from gate.languages.cpp.declarations import current_home, exclude_from_fingerprints, publish
from gate.languages.cpp.records import read_members
from gate.languages.cpp.tables import GLOBAL, namespace_table
from gate.languages.language import PRELUDE
from gate.syntax.nodes import nth, text


@handles("namespace_definition")
def read_namespace_definition(cx: CppContext, node: Node) -> None:
    name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    if body is None:
        return
    exclude_from_fingerprints(cx, node.start_byte, body.start_byte + 1)
    exclude_from_fingerprints(cx, body.end_byte - 1, body.end_byte)
    before, scope = (cx.namespace, cx.in_unnamed_namespace), cx.scope
    cx.in_unnamed_namespace = cx.in_unnamed_namespace or name is None
    for inline_word, word in re.findall(r"(inline\s+)?(\w+)", text(name)):
        inline = inline_word or node.children[0].type == "inline"
        table = cx.namespace if inline else namespace_table(cx.namespace, word)
        outer = GLOBAL if cx.dialect == PRELUDE and cx.namespace == FILE else cx.namespace
        cx.declare(word, "namespace", table=outer, flags=SHARED, members=table).scope = Scope("")
        cx.namespace, scope = table, scope if inline else Scope(table, scope)
    cx.namespaces.append(NamespaceBody(body.start_byte, body.end_byte, scope))
    with cx.inside(scope=scope):
        read_members(cx, body)
    cx.namespace, cx.in_unnamed_namespace = before


@handles("namespace_alias_definition")
def read_namespace_alias_definition(cx: CppContext, node: Node) -> None:
    meant: Expr | None = None
    for word in re.findall(r"\w+", text(nth(node, -1))):
        meant = x.Name(word, TYPE) if meant is None else x.Attr(meant, word, TYPE)
    publish(cx, current_home(cx), text(node.child_by_field_name("name")), "alias", -1, meant or UNKNOWN, NO_FLAGS)


@handles("linkage_specification")
def read_linkage_specification(cx: CppContext, node: Node) -> None:
    body = node.child_by_field_name("body")
    if body is not None and body.type == "declaration_list":
        read_members(cx, body)
    elif body is not None:
        cx.pending_declaration = node
        cx.expr(body)
