"""Reads Python's names and attributes. These are the most frequent nodes, so their references are built in place.

`cart.total` refers to the free name `cart`, unless that is a local, and to its member `total`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.extract.narrowing import of_path
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import CALLS, FILE, USES, Ref, Scope
from gate.languages.python.context import PythonContext
from gate.languages.python.values import STR, has_no_type

THIS = "<self>"
"""The local that holds the receiver of the enclosing method, whatever the source calls it."""
MAX_PATH_BYTES = 80
"""A longer path than this, `a.b.c...`, is not narrowed."""


@handles("identifier")
def read_name(cx: PythonContext, node: Node) -> Expr:
    """A local, else a name that the class body has defined so far, else a free name."""
    name = cx.source[node.start_byte : node.end_byte].decode()
    for block in reversed(cx.locals.blocks):
        if name in block:
            return block[name].value
    if cx.class_body is not None and name in cx.class_body.names:
        return cx.refer(x.Attr(x.Table(cx.class_body.table), name), node)
    if cx.shadowed_imports and not cx.nested:
        name = cx.shadowed_imports.get(name, name)
    found, (row, column) = cx.shared_name(name), node.start_point
    cx.refs.append(Ref(cx.owner, USES, found, cx.scope, row + 1, column, cx.guarded > 0))
    return of_path(cx, name, found) if name in cx.locals.tested_paths else found


@handles("attribute")
def read_attribute(cx: PythonContext, node: Node) -> Expr:
    parts = node.named_children
    base, name = cx.expr(parts[0]), parts[-1]
    found = cx.shared_attr(base, cx.source[name.start_byte : name.end_byte].decode())
    row, column = name.start_point
    cx.refs.append(Ref(cx.owner, USES, found, cx.scope, row + 1, column, cx.guarded > 0))
    tested = cx.locals.tested_paths
    if tested and node.end_byte - node.start_byte <= MAX_PATH_BYTES and (path := cx.text(node)) in tested:
        return of_path(cx, path, found)
    return found


def implicit_call(cx: PythonContext, base: Expr, method: str, node: Node, *args: Expr) -> Expr:
    """A call that the syntax makes, such as `__enter__` for `with`. It has dependents, and is never broken."""
    if has_no_type(base):
        return UNKNOWN
    made = x.Call(x.Attr(base, method), args)
    is_builtin = (
        type(base) is x.TupleOf or x.widened(base) is STR or (type(base) is x.Of and type(base.type) is x.Builtin)
    )
    if not is_builtin:
        row, column = node.start_point
        cx.refs.append(Ref(cx.owner, CALLS, made, cx.scope, row + 1, column, True))
    return made


def current_table(cx: PythonContext) -> str:
    """Where a class, a type or an import that stands here is declared. A function gets a table on first need."""
    if cx.class_body is not None:
        return cx.class_body.table
    if not cx.nested:
        return FILE
    if cx.local_scope_depth != cx.nested:
        outer = cx.scope
        cx.local_scope()
        cx.scope = Scope(cx.scope.table, outer, outer.this)
        cx.local_scope_depth = cx.nested
    return cx.scope.table
