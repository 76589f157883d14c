"""Reads Python's names and attributes. These are the most frequent nodes, so their references are built in place.

`cart.total` refers to the free name `cart`, unless that is a local, and to its member `total`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import CALLS, FILE, USES, Ref, Scope
from gate.languages.python.context import PythonContext

THIS = "<self>"
"""The local that holds the receiver of the enclosing method, whatever the source calls it."""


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
    return found


@handles("attribute")
def read_attribute(cx: PythonContext, node: Node) -> Expr:
    parts = node.named_children
    base, name = cx.expr(parts[0]), parts[-1]
    found = cx.shared_attr(base, cx.source[name.start_byte : name.end_byte].decode())
    row, column = name.start_point
    cx.refs.append(Ref(cx.owner, USES, found, cx.scope, row + 1, column, cx.guarded > 0))
    return found


def implicit_call(cx: PythonContext, base: Expr, method: str, node: Node, *args: Expr) -> Expr:
    """A call that the syntax makes, such as `__enter__` for `with`. It has dependents, and is never broken."""
    if base is UNKNOWN:
        return UNKNOWN
    made = x.Call(x.Attr(base, method), args)
    if not (type(base) is x.Row or (type(base) is x.Of and type(base.type) is x.Builtin)):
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
