"""Reads namespaces, `declare module` and `declare global`.

`namespace Shop { export const tax = 1 }` puts `tax` in the table of `Shop`.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import Expr
from gate.facts.file import Scope, extension_table
from gate.languages.language import PRELUDE
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.declarations import define, new_table
from gate.languages.typescript.exports import declared_names
from gate.languages.typescript.names import EXPORTS, FAMILY, GLOBAL_SCOPE, GLOBALS, members_table, standard_module
from gate.languages.typescript.syntax import literal, words
from gate.syntax.nodes import children, nth, squeezed


@handles("ambient_declaration")
def read_ambient_declaration(cx: TypeScriptContext, node: Node) -> None:
    inner, before = nth(node, 0), cx.is_ambient
    cx.statement, cx.is_ambient = cx.statement or node, True
    if inner is not None and inner.type == "statement_block":
        table, first = new_table(cx), len(cx.symbols)
        with _augmenting(cx, x.Intrinsic(GLOBAL_SCOPE)):
            _read_namespace_body(cx, inner, table)
        _note_container(cx, first, "global")
        publish_globals(cx, table)
    else:
        cx.expr(inner)
    cx.statement, cx.is_ambient = None, before


@contextmanager
def _augmenting(cx: TypeScriptContext, module: Expr | None) -> Iterator[None]:
    before, cx.augmented_module = cx.augmented_module, module
    yield
    cx.augmented_module = before


def _read_namespace_body(cx: TypeScriptContext, body: Node | None, members: str) -> None:
    cx.statement = None
    before, cx.exports_table = cx.exports_table, members
    own = members if cx.is_ambient else f"{members} own"
    with cx.inside(scope=Scope(own, cx.scope if cx.is_ambient else Scope(members, cx.scope))):
        for statement in children(body):
            cx.expr(statement)
    cx.exports_table = before


def _note_container(cx: TypeScriptContext, first: int, header: str) -> None:
    """A namespace is no symbol, so its name and form are part of the signature of what it holds."""
    for at in range(first, len(cx.symbols)):
        if cx.symbols[at].parent < first:
            cx.outline.note(at, f"in {header}")


@handles("internal_module", "module")
def read_internal_module(cx: TypeScriptContext, node: Node) -> None:
    name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    if name is None:
        return
    first, whole = len(cx.symbols), cx.statement or node
    _read_namespace(cx, name, body)
    if len(cx.symbols) > first:
        cx.outline.ignore(name)
        marks = sorted(words(whole) & {"export", "declare"})
        _note_container(cx, first, " ".join([*marks, squeezed(name).replace("'", '"')]))


def _read_namespace(cx: TypeScriptContext, name: Node, body: Node | None) -> None:
    spec = literal(name)
    if spec is not None:
        table = standard_module(spec)
        cx.leave_open(table)
        with _augmenting(cx, x.Module(spec) if cx.dialect != PRELUDE else None):
            _read_namespace_body(cx, body, table)
        if not cx.is_module and cx.dialect != PRELUDE:
            cx.star(x.Table(table), table=EXPORTS)
        elif spec.startswith("."):
            _declare_added_exports(cx, body)
        return
    table = cx.scope.table
    for part in squeezed(name).split("."):
        if (table, part) not in cx.declared_here:
            define(cx, part, "namespace", -1, table, members_table(table, part))
        table = members_table(table, part)
    if cx.is_ambient:
        cx.leave_open(table)
    _read_namespace_body(cx, body, table)


def _declare_added_exports(cx: TypeScriptContext, body: Node | None) -> None:
    """Note the names that `declare module "./a" { ... }` may add to another file's exports."""
    for statement in children(body):
        for name in declared_names(statement.child_by_field_name("declaration") or statement):
            cx.declare(name, "marker", table=extension_table(FAMILY, EXPORTS))


def publish_globals(cx: TypeScriptContext, table: str) -> None:
    """Make what `table` declares visible to every file."""
    for (where, name), decl in list(cx.declared_here.items()):
        if where == table and decl.kind != "alias":
            cx.alias(name, x.Attr(x.Table(table), name), table=GLOBALS, flags=cx.dialect_flags)
            if decl.kind == "interface":
                cx.leave_open(decl.members)  # Any other script may add to it.
